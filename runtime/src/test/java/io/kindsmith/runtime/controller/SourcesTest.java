package io.kindsmith.runtime.controller;

import static io.kindsmith.runtime.controller.Rig.until;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.Namespace;
import io.fabric8.kubernetes.api.model.OwnerReference;
import io.fabric8.kubernetes.api.model.OwnerReferenceBuilder;
import io.kindsmith.runtime.client.ObjectKey;
import io.kindsmith.runtime.client.Patch;
import io.kindsmith.runtime.client.ResourceType;
import io.kindsmith.testkit.KubernetesExtension;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Which events reach which objects. */
@Timeout(180)
class SourcesTest {
    @RegisterExtension
    static final KubernetesExtension kubernetes = KubernetesExtension.embedded().crdsFromResource(Widget.CRD);

    private Rig rig;
    private Widget a;
    private Widget b;
    private Widget last;

    @BeforeEach
    void setUp() {
        rig = new Rig(kubernetes);
        a = rig.create("a");
        b = rig.create("b");
        last = rig.create("last");
    }

    @AfterEach
    void tearDown() {
        rig.close();
    }

    private ControllerBuilder<Widget> controller() {
        return rig.controller(widget -> Result.done());
    }

    private void start(ControllerBuilder<Widget> builder) {
        rig.start(builder);
        rig.awaitCalls(3);
        rig.calls.clear();
    }

    private ConfigMap child(String name, Widget owner) {
        return OwnerReferences.setController(rig.configMap(name), owner);
    }

    /** Returns the widgets reconciled for the changes to ConfigMaps so far, by sending one more through. */
    private List<String> reconciled() {
        ConfigMap marker = child(null, last);
        marker.getMetadata().setGenerateName("last-");
        rig.configMapClient.create(marker);
        until(() -> rig.callNames().contains("last"));
        List<String> names =
                rig.callNames().stream().filter(name -> !name.equals("last")).toList();
        rig.calls.clear();
        return names;
    }

    @Test
    void childReachesItsControllerWhenAddedChangedAndDeleted() {
        start(controller().owns(rig.configMaps));
        rig.configMapClient.create(OwnerReferences.addOwner(child("child", a), b));
        assertThat(reconciled()).containsExactly("a");
        rig.configMapClient.patch("child", Patch.merge(Map.of("data", Map.of("k", "v"))));
        assertThat(reconciled()).containsExactly("a");
        rig.configMapClient.delete("child");
        assertThat(reconciled()).containsExactly("a");
    }

    @Test
    void jointChildReachesEveryOwner() {
        start(controller().ownsJointly(rig.configMaps));
        rig.configMapClient.create(OwnerReferences.addOwner(child("child", a), b));
        assertThat(reconciled()).containsExactly("a", "b");
    }

    @Test
    void ownersMatchOnGroupAndKindButNotVersion() {
        start(controller().owns(rig.configMaps));
        createOwnedBy(a, "other.example.com/v1", "Widget");
        createOwnedBy(a, "controller.example.com/v1", "Gizmo");
        createOwnedBy(b, "controller.example.com/v2", "Widget");
        assertThat(reconciled()).containsExactly("b");
    }

    private void createOwnedBy(Widget owner, String apiVersion, String kind) {
        ConfigMap child = child(null, owner);
        child.getMetadata().setGenerateName("child-");
        OwnerReference reference = new OwnerReferenceBuilder(
                        child.getMetadata().getOwnerReferences().get(0))
                .withApiVersion(apiVersion)
                .withKind(kind)
                .build();
        child.getMetadata().setOwnerReferences(List.of(reference));
        rig.configMapClient.create(child);
    }

    @Test
    void formerOwnerIsToldToo() {
        start(controller().owns(rig.configMaps));
        ConfigMap child = rig.configMapClient.create(child("child", a));
        reconciled();
        child.getMetadata().setOwnerReferences(List.of());
        rig.configMapClient.update(OwnerReferences.setController(child, b));
        assertThat(reconciled()).containsExactlyInAnyOrder("a", "b");
    }

    @Test
    void deleteThatTheWatchMissedReachesTheOwner() {
        rig.configMapClient.create(child("child", a));
        until(() -> {
            kubernetes.embeddedServer().watches().drop();
            return kubernetes.embeddedServer().watches().count() == 0;
        });
        start(controller().owns(rig.configMaps));
        until(() -> kubernetes.embeddedServer().watches("configmaps").count() == 1);
        kubernetes.embeddedServer().watches("configmaps").silence();
        rig.configMapClient.delete("child");
        kubernetes.embeddedServer().compact();
        kubernetes.embeddedServer().watches("configmaps").drop();
        until(() -> {
            rig.clock.advance(Duration.ofMillis(100));
            return !rig.calls.isEmpty();
        });
        assertThat(rig.callNames()).containsExactly("a");
    }

    @Test
    void clusterScopedOwnerHasAKeyWithNoNamespace() {
        ResourceType<Namespace> type = ResourceType.of(Namespace.class);
        Namespace owner = rig.api.resource(type).get(rig.namespace);
        List<ObjectKey> keys = new CopyOnWriteArrayList<>();
        rig.start(Controller.of(rig.factory.informer(type))
                .filter(EventPredicate.matching(namespace -> false))
                .owns(rig.configMaps)
                .reconciler(namespace -> {
                    keys.add(ObjectKey.of(namespace));
                    return Result.done();
                }));
        rig.configMapClient.create(OwnerReferences.setController(rig.configMap("child"), owner));
        until(() -> !keys.isEmpty());
        assertThat(keys).containsExactly(new ObjectKey("", rig.namespace));
    }

    @Test
    void watchedKindIsMappedToKeysForTheEventsThatItsPredicatePasses() {
        start(controller()
                .owns(rig.configMaps)
                .watches(
                        rig.configMaps,
                        map -> map.getData().keySet().stream().map(rig::key).toList(),
                        EventPredicate.changed(ConfigMap::getData)));
        ConfigMap settings = rig.configMap("settings");
        settings.setData(Map.of("b", ""));
        rig.configMapClient.create(settings);
        rig.awaitCalls(1);
        rig.configMapClient.patch("settings", Patch.merge(Map.of("metadata", Map.of("labels", Map.of("k", "v")))));
        rig.configMapClient.create(
                rig.configMap("other").edit().addToData("a", "").build());
        rig.awaitCalls(2);
        assertThat(rig.callNames()).containsExactly("b", "a");
    }

    @Test
    void referencedObjectReconcilesThoseThatNameItNow() {
        rig.widgetClient.patch("a", Patch.merge(Map.of("spec", Map.of("settings", "first"))));
        start(controller()
                .owns(rig.configMaps)
                .watchesReference(rig.configMaps, widget -> widget.getSpec().get("settings")));
        rig.configMapClient.create(rig.configMap("first"));
        rig.configMapClient.create(rig.configMap("second"));
        assertThat(reconciled()).containsExactly("a");

        rig.widgetClient.patch("a", Patch.merge(Map.of("spec", Map.of("settings", "second"))));
        rig.settle();
        rig.calls.clear();
        rig.configMapClient.delete("first");
        assertThat(reconciled()).isEmpty();
        rig.configMapClient.delete("second");
        assertThat(reconciled()).containsExactly("a");
    }

    @Test
    void referencesMayBeManyAndToClusterScopedObjects() {
        var namespaces = rig.factory.informer(ResourceType.of(Namespace.class));
        ControllerBuilder<Widget> builder = controller()
                .owns(rig.configMaps)
                .watchesReferences(
                        rig.configMaps, widget -> List.of(new ObjectKey("", widget.name() + "-own"), rig.key("shared")))
                .watchesReference(namespaces, widget -> widget.name().equals("b") ? rig.namespace : null);
        rig.start(builder);
        rig.settle();
        rig.calls.clear();
        rig.configMapClient.create(rig.configMap("a-own"));
        assertThat(reconciled()).containsExactly("a");
        rig.api
                .resource(namespaces.type())
                .patch(rig.namespace, Patch.merge(Map.of("metadata", Map.of("labels", Map.of("k", "v")))));
        until(() -> rig.callNames().equals(List.of("b")));
        rig.calls.clear();
        rig.configMapClient.create(rig.configMap("shared"));
        until(() -> rig.callNames().containsAll(List.of("a", "b", "last")));

        assertThatIllegalArgumentException()
                .isThrownBy(() -> Controller.of(namespaces).watchesReference(rig.configMaps, namespace -> "x"))
                .withMessageContaining("use watchesReferences");
    }

    @Test
    void keyFromOutsideIsReconciledWhateverTheFilterAndWaitsForTheStart() {
        try (Controller controller =
                controller().filter(EventPredicate.matching(widget -> false)).build()) {
            controller.enqueue(rig.key("a"));
            controller.enqueue(rig.key("a"));
            rig.factory.start();
            controller.start();
            controller.enqueue(rig.key("absent"));
            controller.enqueue(rig.key("b"));
            rig.awaitCalls(2);
            assertThat(rig.callNames()).containsExactly("a", "b");

            assertThatIllegalArgumentException()
                    .isThrownBy(() -> controller.enqueue(new ObjectKey("", "a")))
                    .withMessage("cannot enqueue a: the key of a Widget needs a namespace");
            controller.shutdown();
            controller.enqueue(rig.key("last"));
        }
        assertThat(rig.calls).hasSize(2);
    }

    @Test
    void filterDropsEventsOfTheControllersOwnKind() {
        start(controller().filter(EventPredicate.<Widget>generationChanged().or(EventPredicate.labelsChanged())));
        rig.widgetClient.patch("last", Patch.merge(Map.of("metadata", Map.of("annotations", Map.of("k", "v")))));
        rig.widgetClient.patch("a", Patch.merge(Map.of("metadata", Map.of("labels", Map.of("k", "v")))));
        rig.resize("b", "2");
        rig.settle();
        assertThat(rig.callNames()).containsExactly("a", "b");
    }
}
