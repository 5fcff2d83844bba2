package io.kindsmith.runtime.controller;

import static io.kindsmith.runtime.controller.Rig.until;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.Event;
import io.fabric8.kubernetes.api.model.Quantity;
import io.fabric8.kubernetes.api.model.apps.Deployment;
import io.fabric8.kubernetes.api.model.autoscaling.v1.Scale;
import io.kindsmith.runtime.TestLog;
import io.kindsmith.runtime.cache.Informer;
import io.kindsmith.runtime.client.DecodeException;
import io.kindsmith.runtime.client.FieldSelector;
import io.kindsmith.runtime.client.ObjectKey;
import io.kindsmith.runtime.client.Patch;
import io.kindsmith.runtime.client.ResourceClient;
import io.kindsmith.runtime.client.ResourceType;
import io.kindsmith.runtime.client.Selector;
import io.kindsmith.testkit.KubernetesExtension;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * What a controller does with objects that do not fit their class, that a filter hides, or that its informers do not
 * select. The clock stands still, so a key that waits for a timeout fails its test.
 */
@Timeout(180)
abstract class LifecycleContract {
    private static final String FINALIZER = "example.com/clean-up";
    private static final Result AGAIN = Result.requeueAfter(Duration.ZERO);
    private static final EventPredicate<Object> NO_UPDATES = (before, after) -> false;
    private static final Patch BREAK = Patch.merge("{\"spec\":{\"size\":{\"not\":\"text\"}}}");
    private static final Patch BREAK_TANK = Patch.merge("{\"spec\":{\"volume\":\"\"}}");
    private static final Patch REPAIR_TANK = Patch.merge("{\"spec\":{\"volume\":\"2Gi\"}}");

    private final KubernetesExtension kubernetes;
    private final TestLog log = new TestLog();
    private final List<Widget> cleanedUp = new CopyOnWriteArrayList<>();
    private final List<String> gone = new CopyOnWriteArrayList<>();
    private Rig rig;
    private ResourceClient<Tank> tanks;

    LifecycleContract(KubernetesExtension kubernetes) {
        this.kubernetes = kubernetes;
    }

    @BeforeEach
    void setUp() {
        rig = new Rig(
                kubernetes,
                options -> options.labelSelector(Selector.parse("shard!=other"))
                        .fieldSelector(Widget.TYPE, FieldSelector.notEqual("spec.zone", "other"))
                        .fieldSelector(Rig.CONFIG_MAPS, FieldSelector.notEqual("metadata.name", "excluded")));
        tanks = rig.api.resource(Tank.TYPE, rig.namespace);
    }

    @AfterEach
    void tearDown() {
        rig.close();
    }

    private ControllerBuilder<Widget> withFinalizer() {
        return rig.controller(widget -> Result.done())
                .finalizer(FINALIZER, widget -> {
                    cleanedUp.add(widget);
                    return Result.done();
                })
                .whenGone(key -> {
                    gone.add(key.name());
                    return Result.done();
                });
    }

    private void createWithFinalizers(String... finalizers) {
        Widget widget = Widget.named("a");
        widget.getMetadata().setFinalizers(List.of(finalizers));
        rig.widgetClient.create(widget);
    }

    private static void patchToMisfit(ResourceClient<?> client, String name, Patch patch) {
        assertThatThrownBy(() -> client.patch(name, patch)).isInstanceOf(DecodeException.class);
    }

    private static Patch leaving(String selector) {
        return Patch.merge(
                selector.equals("label")
                        ? "{\"metadata\":{\"labels\":{\"shard\":\"other\"}}}"
                        : "{\"spec\":{\"zone\":\"other\"}}");
    }

    private Event awaitWarning(String reason, String text) {
        until(() -> warning(reason, text).isPresent());
        return warning(reason, text).orElseThrow();
    }

    private Optional<Event> warning(String reason, String text) {
        return kubernetes.client().v1().events().list().getItems().stream()
                .filter(event ->
                        event.getType().equals("Warning") && event.getReason().equals(reason))
                .filter(event -> event.getMessage().contains(text))
                .findFirst();
    }

    @Test
    void objectWhoseQuantityIsEmptiedGetsAWarningAndNoReconcileAndIsStillCleanedUp() {
        List<Tank> reconciled = new CopyOnWriteArrayList<>();
        List<Tank> cleaned = new CopyOnWriteArrayList<>();
        Informer<Tank> informer = rig.factory.informer(Tank.TYPE);
        Tank created = tanks.create(Tank.of(rig.namespace, "a"));
        rig.start(Controller.of(informer)
                .owns(rig.configMaps)
                .reconciler(tank -> {
                    reconciled.add(tank);
                    if (rig.configMaps.get(rig.key("child")).isEmpty()) {
                        rig.configMapClient.create(OwnerReferences.setController(rig.configMap("child"), tank));
                    }
                    return Result.done();
                })
                .finalizer(FINALIZER, tank -> {
                    cleaned.add(tank);
                    return Result.done();
                }));
        until(() -> rig.configMaps.get(rig.key("child")).isPresent());

        patchToMisfit(tanks, "a", BREAK_TANK);
        Event warning = awaitWarning("Unreadable", "spec.volume");
        assertThat(warning.getInvolvedObject().getUid())
                .isEqualTo(created.getMetadata().getUid());
        assertThat(warning.getInvolvedObject().getKind()).isEqualTo("Tank");
        reconciled.clear();
        rig.configMapClient.delete("child");
        until(() -> rig.configMaps.get(rig.key("child")).isEmpty());
        tanks.delete("a");

        until(() -> informer.list().isEmpty());
        assertThat(tanks.find("a")).isEmpty();
        assertThat(reconciled).isEmpty();
        assertThat(rig.configMapClient.find("child")).isEmpty();
        assertThat(cleaned).singleElement().satisfies(tank -> {
            assertThat(tank.getSpec()).containsEntry("volume", new Quantity("1Gi"));
            assertThat(tank.getMetadata().getDeletionTimestamp()).isNotNull();
        });
    }

    @Test
    void workResumesAtTheRepairWhateverTheFilter() {
        rig.create("a");
        rig.start(rig.controller(widget -> Result.done())
                .filter(NO_UPDATES)
                .watches(rig.configMaps, map -> List.of(rig.key("a"))));
        rig.awaitCalls(1);
        patchToMisfit(rig.widgetClient, "a", BREAK);
        awaitWarning("Unreadable", "spec.size");
        rig.configMapClient.create(rig.configMap("nudge"));
        until(() -> rig.metrics.count("controller_runtime_terminal_reconcile_errors_total{controller=widget}") == 2);
        assertThat(rig.calls).hasSize(1);

        rig.resize("a", "2");
        rig.awaitCalls(2);
        assertThat(rig.calls.get(1).getSpec()).containsEntry("size", "2");
    }

    @Test
    void objectWhoseTransformFailsIsTreatedTheSame() {
        rig.close();
        rig = new Rig(
                kubernetes,
                options -> options.transform(Widget.TYPE, widget -> {
                    Integer.parseInt(widget.getSpec().get("size"));
                    return widget;
                }));
        rig.create("a");
        rig.start(withFinalizer());
        rig.awaitCalls(2);
        rig.resize("a", "huge");
        awaitWarning("Unreadable", "transform: For input string: \"huge\"");
        rig.widgetClient.delete("a");
        until(() -> gone.contains("a"));
        assertThat(cleanedUp)
                .singleElement()
                .satisfies(widget -> assertThat(widget.getSpec()).containsEntry("size", "1"));
    }

    @Test
    void cleanUpOfAnUnreadableObjectMayWriteItsStatusAndOutliveAnotherFinalizer() {
        createWithFinalizers("example.com/leaves", FINALIZER, "example.com/stays");
        List<Widget> terminating = new CopyOnWriteArrayList<>();
        rig.start(rig.controller(widget -> Result.done())
                .finalizer(FINALIZER, widget -> {
                    widget.setStatus(Map.of("phase", "Deleting"));
                    cleanedUp.add(rig.widgetClient.updateStatus(widget));
                    rig.widgetClient.patch(
                            "a", Patch.json(List.of(Map.of("op", "remove", "path", "/metadata/finalizers/0"))));
                    return Result.done();
                })
                .whenTerminating(widget -> {
                    terminating.add(widget);
                    return Result.done();
                }));
        rig.awaitCalls(1);
        patchToMisfit(rig.widgetClient, "a", BREAK);
        rig.widgetClient.delete("a");

        until(() -> !terminating.isEmpty());
        assertThat(terminating.get(0).getFinalizers()).containsExactly("example.com/stays");
        assertThat(cleanedUp).hasSize(1);
        assertThat(rig.resize("a", "2").getStatus()).containsEntry("phase", "Deleting");
    }

    @Test
    void statusWriteOfAnUnreadableObjectDoesNotStartItsCleanUpAgain() {
        Duration delay = Duration.ofMinutes(7);
        createWithFinalizers(FINALIZER);
        rig.start(rig.controller(widget -> Result.done()).finalizer(FINALIZER, widget -> {
            widget.setStatus(Map.of("phase", "Try " + cleanedUp.size()));
            cleanedUp.add(rig.widgetClient.updateStatus(widget));
            return Result.requeueAfter(delay);
        }));
        rig.awaitCalls(1);
        patchToMisfit(rig.widgetClient, "a", BREAK);
        awaitWarning("Unreadable", "spec.size");
        rig.widgetClient.delete("a");
        until(() -> !cleanedUp.isEmpty());
        rig.settle();
        assertThat(cleanedUp).hasSize(1);

        rig.pass(delay);
        until(() -> cleanedUp.size() == 2);
    }

    @Test
    void objectThatHasNotFittedSinceTheStartKeepsItsFinalizerUntilItIsRepaired() {
        createWithFinalizers(FINALIZER);
        patchToMisfit(rig.widgetClient, "a", BREAK);
        rig.start(withFinalizer().filter(NO_UPDATES));
        awaitWarning("Unreadable", "Not reconciled");

        rig.widgetClient.delete("a");
        assertThat(awaitWarning("Unreadable", "Not cleaned up").getMessage()).contains(FINALIZER, "spec.size");
        assertThat(cleanedUp).isEmpty();
        assertThat(gone).isEmpty();

        rig.resize("a", "2");
        until(() -> gone.contains("a"));
        assertThat(cleanedUp).hasSize(1);
        assertThat(rig.calls).isEmpty();
    }

    @Test
    void objectThatNeverFittedIsGoneOnceItIsDeleted() {
        rig.create("a");
        patchToMisfit(rig.widgetClient, "a", BREAK);
        rig.start(withFinalizer());
        awaitWarning("Unreadable", "spec.size");
        rig.widgetClient.delete("a");
        until(() -> gone.contains("a"));
        assertThat(cleanedUp).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void ownerWaitsWhileItsChildDoesNotFit(boolean fittedAtTheStart) {
        tanks.create(OwnerReferences.setController(Tank.of(rig.namespace, "child"), rig.create("a")));
        if (!fittedAtTheStart) {
            patchToMisfit(tanks, "child", BREAK_TANK);
        }
        rig.start(rig.controller(widget -> Result.done()).owns(rig.factory.informer(Tank.TYPE), NO_UPDATES));
        rig.settle();
        if (fittedAtTheStart) {
            patchToMisfit(tanks, "child", BREAK_TANK);
        }
        Event warning = awaitWarning("UnreadableChild", "spec.volume");
        assertThat(warning.getInvolvedObject().getName()).isEqualTo("a");
        assertThat(warning.getMessage()).contains("Tank " + rig.key("child"));
        rig.resize("a", "2");
        rig.create("b");
        rig.settle();
        assertThat(rig.callNames()).isEqualTo(fittedAtTheStart ? List.of("a", "b") : List.of("b"));

        rig.calls.clear();
        if (fittedAtTheStart) {
            tanks.patch("child", REPAIR_TANK);
        } else {
            tanks.delete("child");
        }
        rig.awaitCalls(1);
        assertThat(rig.calls.get(0).getSpec()).containsEntry("size", "2");
    }

    @Test
    void watchedObjectThatDoesNotFitStopsNobody() {
        Informer<Tank> informer = rig.factory.informer(Tank.TYPE);
        tanks.create(Tank.of(rig.namespace, "shared"));
        rig.start(rig.controller(widget -> Result.done()).watches(informer, tank -> List.of(rig.key("a"))));
        patchToMisfit(tanks, "shared", BREAK_TANK);
        until(() -> !informer.health().skipped().isEmpty());
        rig.create("a");
        rig.awaitCalls(1);
        rig.settle();

        rig.calls.clear();
        tanks.patch("shared", REPAIR_TANK);
        rig.awaitCalls(1);
    }

    static Stream<EventPredicate<Widget>> filters() {
        return Stream.of(
                EventPredicate.annotationsChanged(),
                EventPredicate.labelsChanged(),
                EventPredicate.generationChanged(),
                (before, after) -> false);
    }

    @ParameterizedTest
    @MethodSource("filters")
    void noFilterHidesTheLossOfTheFinalizerOrTheStartOfADeletion(EventPredicate<Widget> filter) {
        rig.create("a");
        rig.start(withFinalizer().filter(filter));
        rig.settle();
        assertThat(rig.calls).hasSize(1);

        rig.widgetClient.patch("a", Patch.merge("{\"metadata\":{\"finalizers\":null}}"));
        until(() -> rig.widgetClient.get("a").getFinalizers().contains(FINALIZER));
        rig.widgetClient.delete("a");
        until(() -> gone.contains("a"));
        assertThat(cleanedUp).hasSize(1);
    }

    @Test
    void filterThatThrowsDoesNotHideADeletion() {
        createWithFinalizers(FINALIZER);
        rig.start(withFinalizer().filter((before, after) -> {
            throw new IllegalStateException("a faulty filter");
        }));
        rig.awaitCalls(1);
        rig.widgetClient.delete("a");
        until(() -> rig.widgetClient.find("a").isEmpty());
        assertThat(cleanedUp).hasSize(1);
    }

    @Test
    void filterHidesOthersObjectsButNotADeletionFromBeforeTheStart() {
        createWithFinalizers(FINALIZER);
        rig.widgetClient.delete("a");
        rig.start(withFinalizer()
                .filter(EventPredicate.matching(widget -> widget.name().startsWith("marker"))));
        until(() -> rig.widgetClient.find("a").isEmpty());
        rig.create("foreign");
        rig.resize("foreign", "2");
        rig.settle();
        assertThat(cleanedUp).hasSize(1);
        assertThat(rig.calls).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"label", "field"})
    void objectThatLeavesTheSelectorIsNeitherGoneNorCleanedUpAndItsFinalizerIsLogged(String selector) {
        rig.create("a");
        rig.create("b");
        rig.start(withFinalizer());
        rig.settle();
        rig.widgetClient.patch("a", leaving(selector));
        rig.widgetClient.delete("a");
        rig.widgetClient.delete("b");
        until(() -> gone.contains("b"));
        rig.settle();

        assertThat(gone).containsOnly("b");
        assertThat(cleanedUp).extracting(Widget::name).containsExactly("b");
        assertThat(rig.widgetClient.get("a").getFinalizers()).containsExactly(FINALIZER);
        assertThat(log.linesWith("no longer matches"))
                .singleElement()
                .asString()
                .contains("WARN", rig.key("a").toString(), FINALIZER);
    }

    @Test
    void keyInANamespaceThatIsNotWatchedIsNotGone() {
        rig.start(withFinalizer()
                .watches(rig.configMaps, map -> List.of(new ObjectKey("elsewhere", "x"), rig.key("y"))));
        rig.configMapClient.create(rig.configMap("nudge"));
        until(() -> gone.contains("y"));
        assertThat(gone).containsExactly("y");
    }

    @ParameterizedTest
    @ValueSource(strings = {"label", "field"})
    void writeThatTheSelectorExcludesIsNotWaitedFor(String selector) {
        ConfigMap child = rig.configMap(selector.equals("field") ? "excluded" : "child");
        child.getMetadata().setLabels(selector.equals("field") ? Map.of() : Map.of("shard", "other"));
        rig.create("a");
        rig.start(rig.controller(widget -> {
                    if (rig.calls.size() > 1) {
                        return Result.done();
                    }
                    rig.configMapClient.create(child);
                    return AGAIN;
                })
                .owns(rig.configMaps));
        rig.awaitCalls(2);
        assertThat(rig.configMapClient.find(child.getMetadata().getName())).isPresent();
    }

    @ParameterizedTest
    @ValueSource(strings = {"label", "field"})
    void objectThatItsReconcilerMovesOutOfTheSelectorIsNotReconciledAgainEvenAfterTheTimeout(String selector) {
        rig.create("a");
        rig.start(rig.controller(widget -> {
            rig.freeze(Widget.class);
            rig.widgetClient.patch("a", leaving(selector));
            return AGAIN;
        }));
        rig.clock.awaitWait(Duration.ofSeconds(1)::equals);
        rig.clock.advance(Duration.ofSeconds(30));
        until(() -> rig.metrics.count("controller_runtime_reconcile_total{controller=widget, result=success}") == 1);
        assertThat(rig.calls).hasSize(1);
    }

    /** The answer is a Scale, which lacks the labels that decide. */
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void scalingIsWaitedForOnlyIfTheObjectIsSelected(boolean selected) {
        rig.close();
        ResourceType<Deployment> type = ResourceType.of(Deployment.class);
        rig = new Rig(kubernetes, options -> options.labelSelector(type, Selector.of("shard", "mine")));
        ResourceClient<Deployment> client = rig.api.resource(type, rig.namespace);
        client.create(kubernetes
                .client()
                .getKubernetesSerialization()
                .unmarshal("""
                metadata: {name: web, labels: {shard: %s}}
                spec:
                  selector: {matchLabels: {app: web}}
                  template:
                    metadata: {labels: {app: web}}
                    spec: {containers: [{name: web, image: web}]}
                """.formatted(selected ? "mine" : "other"), Deployment.class));
        rig.create("a");
        rig.start(rig.controller(widget -> {
                    if (rig.calls.size() > 1) {
                        return Result.done();
                    }
                    rig.freeze(Deployment.class);
                    Scale scale = client.getScale("web");
                    scale.getSpec().setReplicas(3);
                    client.updateScale(scale);
                    return AGAIN;
                })
                .owns(rig.factory.informer(type)));
        if (selected) {
            rig.clock.awaitWait(Duration.ofSeconds(1)::equals);
            assertThat(rig.calls).hasSize(1);
            rig.thaw(Deployment.class);
        }
        rig.awaitCalls(2);
    }

    @Test
    void objectThatIsDeletedDuringItsReconcileIsNoError() {
        rig.create("a");
        rig.start(rig.controller(widget -> {
                    Background.run(() -> rig.widgetClient.delete("a")).join();
                    rig.widgetClient.updateStatus(widget);
                    return Result.done();
                })
                .whenGone(key -> {
                    gone.add(key.name());
                    return Result.done();
                }));
        until(() -> gone.contains("a"));
        assertThat(rig.metrics.count("controller_runtime_reconcile_errors_total{controller=widget}"))
                .isZero();
    }

    @Test
    void anythingElseThatIsNotFoundIsAnError() {
        rig.create("a");
        rig.start(rig.controller(widget -> {
            rig.configMapClient.delete("absent");
            return Result.done();
        }));
        until(() -> rig.metrics.count("controller_runtime_reconcile_errors_total{controller=widget}") == 1);
    }
}
