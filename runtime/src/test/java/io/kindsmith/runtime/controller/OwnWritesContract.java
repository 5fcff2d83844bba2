package io.kindsmith.runtime.controller;

import static io.kindsmith.runtime.controller.Rig.until;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.ConfigMap;
import io.kindsmith.runtime.client.ApplyOptions;
import io.kindsmith.runtime.client.Patch;
import io.kindsmith.runtime.client.WriteOptions;
import io.kindsmith.testkit.KubernetesExtension;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What a controller makes of its own writes, finalizers included. It rests on what the server answers, so both run it. */
@Timeout(180)
abstract class OwnWritesContract {
    private static final String FINALIZER = "example.com/clean-up";
    private static final Result AGAIN = Result.requeueAfter(Duration.ZERO);

    Rig rig;

    abstract KubernetesExtension kubernetes();

    @BeforeEach
    void setUp() {
        rig = new Rig(kubernetes());
    }

    @AfterEach
    void tearDown() {
        rig.close();
    }

    private void awaitHeld() {
        rig.clock.awaitWait(ofSeconds(1)::equals);
    }

    private void writeStatus(String how, Widget widget, String value) {
        Map<String, String> status = Map.of("seen", value);
        Widget applied = Widget.named(widget.name());
        applied.setStatus(status);
        widget.setStatus(status);
        switch (how) {
            case "update" -> rig.widgetClient.updateStatus(widget);
            case "apply" -> rig.widgetClient.applyStatus(applied, ApplyOptions.fieldManager("test"));
            default -> rig.widgetClient.patchStatus(widget.name(), Patch.merge(Map.of("status", status)));
        }
    }

    @Test
    void childThatWasJustCreatedIsNeverMissingAndOtherObjectsGoOnMeanwhile() {
        AtomicInteger creates = new AtomicInteger();
        rig.start(rig.controller(widget -> {
                    if (widget.name().equals("a")
                            && rig.configMaps.get(rig.key("child")).isEmpty()) {
                        creates.incrementAndGet();
                        rig.configMapClient.create(OwnerReferences.setController(rig.configMap("child"), widget));
                        return AGAIN;
                    }
                    return Result.done();
                })
                .owns(rig.configMaps));
        rig.freeze(ConfigMap.class);
        rig.create("a");
        awaitHeld();
        rig.create("b");
        rig.settle();
        assertThat(rig.callNames()).containsExactly("a", "b");

        rig.thaw(ConfigMap.class);
        rig.awaitCalls(3);
        assertThat(creates).hasValue(1);
    }

    @Test
    void childThatWasJustDeletedIsNeverStillThere() {
        List<Boolean> present = new CopyOnWriteArrayList<>();
        rig.configMapClient.create(rig.configMap("child"));
        rig.start(rig.controller(widget -> {
                    present.add(rig.configMaps.get(rig.key("child")).isPresent());
                    if (present.size() > 1) {
                        return Result.done();
                    }
                    rig.configMapClient.delete("child");
                    return AGAIN;
                })
                .owns(rig.configMaps));
        rig.freeze(ConfigMap.class);
        rig.configMapClient.create(rig.configMap("blocks-the-watch"));
        rig.create("a");
        awaitHeld();
        rig.thaw(ConfigMap.class);
        until(() -> present.size() == 2);
        assertThat(present).containsExactly(true, false);
    }

    @Test
    void objectIsNeverOlderThanTheLastWriteToIt() {
        rig.create("a");
        rig.start(rig.controller(widget -> {
            if (rig.calls.size() > 1) {
                return Result.done();
            }
            rig.freeze(Widget.class);
            writeStatus("update", widget, "first");
            return AGAIN;
        }));
        awaitHeld();
        assertThat(rig.calls).hasSize(1);
        rig.thaw(Widget.class);
        rig.awaitCalls(2);
        assertThat(rig.calls.get(1).getStatus()).containsEntry("seen", "first");
    }

    @Test
    void afterTheTimeoutTheObjectIsReadFromTheServerForAsLongAsTheCacheIsBehind() {
        rig.create("a");
        rig.start(rig.controller(widget -> {
                    if (rig.calls.size() == 1) {
                        rig.freeze(Widget.class);
                        rig.freeze(ConfigMap.class);
                        writeStatus("update", widget, "first");
                        rig.configMapClient.create(rig.configMap("child"));
                    }
                    return rig.calls.size() < 3 ? AGAIN : Result.done();
                })
                .owns(rig.configMaps));
        awaitHeld();
        rig.clock.advance(ofSeconds(29));
        awaitHeld();
        assertThat(rig.calls).hasSize(1);
        rig.clock.advance(ofSeconds(1));
        rig.awaitCalls(3);
        assertThat(rig.calls.subList(1, 3))
                .allMatch(widget -> widget.getStatus().containsKey("seen"));
    }

    @Test
    void theTimeoutCanBeChosen() {
        rig.create("a");
        rig.start(rig.controller(widget -> {
                    if (rig.calls.size() > 1) {
                        return Result.done();
                    }
                    rig.freeze(Widget.class);
                    writeStatus("update", widget, "first");
                    return AGAIN;
                })
                .ownWritesTimeout(ofSeconds(1)));
        awaitHeld();
        assertThat(rig.calls).hasSize(1);
        rig.clock.advance(ofSeconds(1));
        rig.awaitCalls(2);
    }

    @Test
    void writesThatNoCacheWillShowHoldNothingUp() {
        rig.create("a");
        String elsewhere = kubernetes().cluster().createNamespace();
        rig.start(rig.controller(widget -> {
                    if (rig.calls.size() > 1) {
                        return Result.done();
                    }
                    rig.widgetClient.update(widget);
                    rig.configMapClient.create(
                            rig.configMap("dry"), WriteOptions.defaults().dryRun(true));
                    ConfigMap unwatched = rig.configMap("unwatched");
                    unwatched.getMetadata().setNamespace(elsewhere);
                    rig.api.resource(Rig.CONFIG_MAPS, elsewhere).create(unwatched);
                    return AGAIN;
                })
                .owns(rig.configMaps));
        rig.awaitCalls(2);
        assertThat(rig.metrics.count("controller_runtime_reconcile_errors_total{controller=widget}"))
                .isZero();
    }

    @ParameterizedTest
    @ValueSource(strings = {"update", "apply", "patch"})
    void ownStatusWriteStartsNoReconcileButAnyoneElsesDoes(String how) {
        rig.create("a");
        rig.start(rig.controller(widget -> {
            writeStatus(how, widget, "call " + rig.calls.size());
            return Result.done();
        }));
        until(() -> rig.widgetClient.get("a").getStatus() != null);
        rig.settle();
        assertThat(rig.calls).hasSize(1);

        rig.widgetClient.patchStatus("a", Patch.merge(Map.of("status", Map.of("other", "x"))));
        until(() -> "call 2".equals(rig.widgetClient.get("a").getStatus().get("seen")));
        rig.settle();
        assertThat(rig.calls).hasSize(2);
    }

    @Test
    void ownStatusWriteDoesNotCutABackoffShortButADeleteDoes() {
        CompletableFuture<Void> gone = new CompletableFuture<>();
        rig.create("a");
        rig.start(rig.controller(widget -> {
                    writeStatus("update", widget, "failure " + rig.calls.size());
                    throw new IOException("down");
                })
                .whenGone(key -> {
                    gone.complete(null);
                    return Result.done();
                }));
        rig.clock.awaitWait(ofMillis(5)::equals);
        rig.settle();
        assertThat(rig.calls).hasSize(1);
        rig.pass(ofMillis(5));
        rig.clock.awaitWait(ofMillis(10)::equals);
        assertThat(rig.calls).hasSize(2);

        rig.widgetClient.delete("a");
        gone.join();
    }

    @Test
    void statusWriteThatChangesNothingDoesNotHideTheChangeWhoseVersionItReturns() {
        rig.create("a");
        writeStatus("patch", Widget.named("a"), "same");
        rig.start(rig.controller(widget -> {
            if (rig.calls.size() == 1) {
                rig.freeze(Widget.class);
                Patch other = Patch.merge(Map.of("status", Map.of("other", "x")));
                Background.run(() -> rig.widgetClient.patchStatus("a", other)).join();
                writeStatus("patch", widget, "same");
                rig.thaw(Widget.class);
            }
            return Result.done();
        }));
        rig.awaitCalls(2);
        assertThat(rig.calls.get(1).getStatus()).containsEntry("other", "x");
    }

    @Test
    void statusWriteToAnotherObjectStillReconcilesThatOne() {
        rig.create("b");
        rig.start(rig.controller(widget -> {
            if (widget.name().equals("a")) {
                writeStatus("update", rig.widgetClient.get("b"), "by a");
            }
            return Result.done();
        }));
        rig.awaitCalls(1);
        rig.create("a");
        rig.awaitCalls(3);
        assertThat(rig.callNames()).containsExactly("b", "a", "b");
    }

    @Test
    void finalizerIsOnBeforeTheFirstReconcileAndStaysUntilTheCleanUpIsDone() {
        AtomicInteger cleanUps = new AtomicInteger();
        rig.create("a");
        rig.start(rig.controller(widget -> Result.done()).finalizer(FINALIZER, widget -> {
            writeStatus("update", widget, "clean-up " + cleanUps.incrementAndGet());
            return switch (cleanUps.get()) {
                case 1 -> throw new IOException("not yet");
                case 2 -> Result.requeueAfter(ofSeconds(3));
                default -> Result.done();
            };
        }));
        rig.awaitCalls(2);
        assertThat(rig.calls.get(0).getFinalizers()).containsExactly(FINALIZER);

        rig.widgetClient.delete("a");
        rig.pass(ofMillis(5));
        rig.clock.awaitWait(ofSeconds(3)::equals);
        assertThat(rig.widgetClient.get("a").getFinalizers()).containsExactly(FINALIZER);
        rig.clock.advance(ofSeconds(3));
        until(() -> rig.widgets.get(rig.key("a")).isEmpty());
        assertThat(cleanUps).hasValue(3);
        assertThat(rig.callNames()).hasSize(2);
    }

    @Test
    void cleanUpIsNotRepeatedWhileTheCacheStillShowsTheObject() {
        AtomicInteger cleanUps = new AtomicInteger();
        CompletableFuture<Void> gone = new CompletableFuture<>();
        deleteWithFinalizers(FINALIZER);
        rig.start(rig.controller(widget -> Result.done())
                .watches(rig.configMaps, map -> List.of(rig.key("a")))
                .finalizer(FINALIZER, widget -> {
                    cleanUps.incrementAndGet();
                    rig.freeze(Widget.class);
                    Background.run(() -> rig.create("marker")).join();
                    return Result.done();
                })
                .whenGone(key -> {
                    gone.complete(null);
                    return Result.done();
                }));
        until(() -> rig.widgetClient.find("a").isEmpty());
        rig.configMapClient.create(rig.configMap("nudge"));
        awaitHeld();
        rig.thaw(Widget.class);
        gone.join();
        assertThat(cleanUps).hasValue(1);
    }

    @Test
    void deletionWhileTheControllerWasDownIsCleanedUpAndOtherFinalizersAreLeft() {
        AtomicInteger cleanUps = new AtomicInteger();
        CompletableFuture<Widget> terminating = new CompletableFuture<>();
        deleteWithFinalizers("example.com/leaves", FINALIZER, "example.com/stays");
        rig.start(rig.controller(widget -> Result.done())
                .finalizer(FINALIZER, widget -> {
                    cleanUps.incrementAndGet();
                    rig.widgetClient.patch(
                            "a", Patch.json(List.of(Map.of("op", "remove", "path", "/metadata/finalizers/0"))));
                    return Result.done();
                })
                .whenTerminating(widget -> {
                    terminating.complete(widget);
                    return Result.done();
                }));
        assertThat(terminating.join().getFinalizers()).containsExactly("example.com/stays");
        assertThat(cleanUps).hasValue(1);
        assertThat(rig.calls).isEmpty();
    }

    private void deleteWithFinalizers(String... finalizers) {
        Widget widget = Widget.named("a");
        widget.getMetadata().setFinalizers(List.of(finalizers));
        rig.widgetClient.create(widget);
        rig.widgetClient.delete("a");
    }
}
