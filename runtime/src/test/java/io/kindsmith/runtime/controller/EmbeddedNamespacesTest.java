package io.kindsmith.runtime.controller;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.ConfigMapBuilder;
import io.fabric8.kubernetes.api.model.Namespace;
import io.fabric8.kubernetes.api.model.OwnerReference;
import io.kindsmith.runtime.cache.Index;
import io.kindsmith.runtime.cache.InformerFactory;
import io.kindsmith.runtime.cache.NamespaceSet;
import io.kindsmith.runtime.client.ObjectKey;
import io.kindsmith.runtime.client.Patch;
import io.kindsmith.runtime.internal.concurrent.Dispatcher;
import io.kindsmith.testkit.KubernetesExtension;
import java.lang.ref.WeakReference;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class EmbeddedNamespacesTest extends NamespacesContract {
    @RegisterExtension
    static final KubernetesExtension kubernetes = KubernetesExtension.embedded().crdsFromResource(Widget.CRD);

    @Override
    KubernetesExtension kubernetes() {
        return kubernetes;
    }

    @Override
    void emptyTerminating(String namespace) {}

    @Override
    void finishTerminating(String namespace) {}

    @Test
    void queuedKeysAndRequeuesAreDroppedWithNoRequest() {
        create(other, "later");
        CompletableFuture<Void> blocked = new CompletableFuture<>();
        toClose.add(() -> blocked.complete(null));
        reconciler = widget -> {
            if (widget.name().equals("later")) {
                return Result.requeueAfter(Duration.ofHours(1));
            }
            blocked.get();
            return Result.done();
        };
        set.add(other);
        Controller controller = start();
        clock.awaitWait(Duration.ofHours(1)::equals);
        create(home, "blocker");
        Rig.until(() -> calls.contains("reconcile blocker"));
        create(other, "queued");
        Rig.until(() -> metrics.value("workqueue_depth{name=widget}") == 1);

        set.remove(other);
        kubernetes.embeddedServer().clearRequests();
        Rig.until(() -> metrics.value("workqueue_depth{name=widget}") == 0);
        controller.enqueue(new ObjectKey(other, "from-outside"));
        blocked.complete(null);
        settle();

        assertThat(calls).containsExactly("reconcile later", "reconcile blocker");
        assertThat(clock.pendingWaits()).doesNotContain(Duration.ofHours(1));
        assertThat(kubernetes.embeddedServer().requests())
                .noneMatch(request ->
                        request.namespace().equals(other) && !request.verb().equals("watch"));
    }

    @Test
    void aWriteThatNoCacheShowedIsForgottenThoughTheChildrensInformerLeavesLast() {
        NamespaceSet ofChildren = NamespaceSet.of(home, other);
        InformerFactory second = newFactory(options.namespaces(ofChildren));
        configMaps = second.informer(Rig.CONFIG_MAPS);
        second.start();
        Widget a = create(other, "a");
        set.add(other);
        Controller controller = start();
        settle();
        // An event shows that the watch is open. A count would include the watches that earlier tests closed.
        admin.resource(Rig.CONFIG_MAPS, other).create(ChildrenTestBase.configMap("probe", ""));
        Rig.until(() -> configMaps.get(new ObjectKey(other, "probe")).isPresent());
        kubernetes.embeddedServer().watches("configmaps").silence();
        reconciler = widget -> {
            api.resource(Rig.CONFIG_MAPS).create(childOf(a));
            return Result.done();
        };
        WeakReference<ObjectKey> writer = enqueue(controller, a);
        settle();
        assertThat(admin.resource(Rig.CONFIG_MAPS, other).find("a")).isPresent();

        set.remove(other);
        settle();
        ofChildren.remove(other);
        Rig.until(() -> {
            System.gc();
            return writer.get() == null;
        });
    }

    private static WeakReference<ObjectKey> enqueue(Controller controller, Widget widget) {
        ObjectKey key = ObjectKey.of(widget);
        controller.enqueue(key);
        return new WeakReference<>(key);
    }

    @Test
    void anObjectThatGoesWithItsNamespaceIsGoneThoughItsDeleteComesLater() {
        followLabel();
        label(other, true);
        Widget widget = create(other, "a");
        start();
        Rig.until(() -> calls.contains("reconcile a"));
        kubernetes.embeddedServer().watches("widgets").silence();
        admin.resource(Widget.TYPE, other)
                .patch(widget.name(), Patch.merge(Map.of("metadata", Map.of("finalizers", List.of()))));
        kubernetes.client().namespaces().withName(other).delete();
        clock.awaitWait(Duration.ofSeconds(10)::equals);

        clock.advance(Duration.ofSeconds(5));
        kubernetes.embeddedServer().watches("widgets").drop();
        Rig.until(() -> calls.contains("gone a"));
    }

    /** No gate holds such an owner back, so its children rely on {@link Children} alone. */
    @Test
    void aClusterScopedOwnerKeepsItsChildInANamespaceThatIsLeftAndNotYetListedAgain() {
        AtomicBoolean slow = new AtomicBoolean();
        CompletableFuture<Void> released = new CompletableFuture<>();
        factory = newFactory(options.threadFactory(task -> new Thread(() -> {
            if (slow.get()) {
                released.join();
            }
            task.run();
        })));
        toClose.add(() -> released.complete(null));
        configMaps = factory.informer(Rig.CONFIG_MAPS);
        Children<ConfigMap> children = Children.of(configMaps, "test");
        set.add(other);
        factory.start();
        factory.waitForCacheSync(Duration.ofMinutes(1)).orElseThrow();
        Namespace owner = kubernetes.client().namespaces().withName(other).get();
        ConfigMap first = children.createIfAbsent(owner, password("first"));

        set.remove(other);
        assertThatIllegalArgumentException()
                .isThrownBy(() -> children.createIfAbsent(owner, password("second")))
                .withMessageContaining("does not watch its namespace");

        slow.set(true);
        set.add(other);
        assertThat(children.createIfAbsent(owner, password("third"))).isEqualTo(first);
        assertThat(configMaps.hasSynced(other)).isFalse();
    }

    private ConfigMap password(String value) {
        return new ConfigMapBuilder()
                .withNewMetadata()
                .withNamespace(other)
                .withName("password")
                .endMetadata()
                .addToData("value", value)
                .build();
    }

    /** Children have generated names, so a reconcile that took one for missing would leave a second. */
    @Test
    void namespacesThatComeAndGoAtRandomLoseAndDuplicateNothing() {
        Random random = new Random(Long.getLong("chaos.seed", 1));
        List<String> namespaces = List.of(
                other,
                kubernetes.cluster().createNamespace(),
                kubernetes.cluster().createNamespace());
        List<Thread> threads = new CopyOnWriteArrayList<>();
        options = options.threadFactory(task -> {
            Thread thread = new Thread(task);
            threads.add(thread);
            return thread;
        });
        reconciler = widget -> {
            if (childrenOf(widget).isEmpty()) {
                ConfigMap child = childOf(widget);
                child.getMetadata().setName(null);
                child.getMetadata().setGenerateName("child-");
                api.resource(Rig.CONFIG_MAPS).create(child);
            }
            return Result.done();
        };
        start();

        List<Widget> alive = new ArrayList<>();
        Set<String> deleted = new HashSet<>();
        for (int step = 0; step < Integer.getInteger("chaos.writes", 20_000) / 50; step++) {
            String namespace = namespaces.get(random.nextInt(namespaces.size()));
            int action = random.nextInt(10);
            if (action < 3) {
                alive.add(create(namespace, "w" + step));
            } else if (action < 4 && !alive.isEmpty()) {
                Widget widget = alive.remove(random.nextInt(alive.size()));
                admin.resource(Widget.TYPE, widget.getMetadata().getNamespace()).delete(widget.name());
                deleted.add(widget.name());
            } else if (action < 7) {
                set.remove(namespace);
            } else if (set.add(namespace) && random.nextBoolean()) {
                Rig.until(() -> widgets.hasSynced(namespace));
            }
        }
        namespaces.forEach(set::add);
        eventually(() -> namespaces.stream().allMatch(widgets::hasSynced)
                && widgets.list().size() == alive.size()
                && alive.stream().noneMatch(widget -> childrenOf(widget).isEmpty()));
        settle();

        assertThat(namespaces.stream()
                        .flatMap(namespace -> admin.resource(Rig.CONFIG_MAPS, namespace).list().items().stream())
                        .flatMap(child -> child.getMetadata().getOwnerReferences().stream())
                        .map(OwnerReference::getName))
                .containsExactlyInAnyOrderElementsOf(
                        alive.stream().map(Widget::name).toList());
        assertThat(calls.stream()
                        .filter(call -> !call.startsWith("reconcile "))
                        .map(call -> call.substring(call.lastIndexOf(' ') + 1)))
                .hasSameElementsAs(deleted);

        set.names().forEach(set::remove);
        assertThat(widgets.list()).isEmpty();
        assertThat(widgets.health().connected()).isTrue();
        Rig.until(() -> threads.stream().filter(Thread::isAlive).count() <= Dispatcher.MAX_IDLE);
        Rig.until(() -> {
            // The server finds that a client has gone only when it writes to it.
            kubernetes.embeddedServer().watches().bookmark();
            return kubernetes.embeddedServer().watches().count() == 0;
        });
    }

    private List<ConfigMap> childrenOf(Widget widget) {
        return configMaps.byIndex(Index.namespace(), widget.getMetadata().getNamespace()).stream()
                .filter(child -> OwnerReferences.isControlledBy(child, widget))
                .toList();
    }
}
