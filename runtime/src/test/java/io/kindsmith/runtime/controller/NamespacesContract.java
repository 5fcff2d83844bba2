package io.kindsmith.runtime.controller;

import static io.kindsmith.runtime.controller.Rig.CONFIG_MAPS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.awaitility.Awaitility.await;

import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.ConfigMapBuilder;
import io.fabric8.kubernetes.api.model.Namespace;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import io.fabric8.kubernetes.api.model.rbac.Role;
import io.fabric8.kubernetes.api.model.rbac.RoleBinding;
import io.fabric8.kubernetes.api.model.rbac.RoleBindingBuilder;
import io.fabric8.kubernetes.api.model.rbac.RoleBuilder;
import io.kindsmith.runtime.cache.Index;
import io.kindsmith.runtime.cache.Informer;
import io.kindsmith.runtime.cache.InformerFactory;
import io.kindsmith.runtime.cache.InformerHealth;
import io.kindsmith.runtime.cache.InformerOptions;
import io.kindsmith.runtime.cache.NamespaceSet;
import io.kindsmith.runtime.client.ApiClient;
import io.kindsmith.runtime.client.ObjectKey;
import io.kindsmith.runtime.client.Patch;
import io.kindsmith.runtime.client.ResourceType;
import io.kindsmith.runtime.client.Selector;
import io.kindsmith.runtime.metrics.FakeMetrics;
import io.kindsmith.runtime.time.FakeClock;
import io.kindsmith.testkit.ClusterUser;
import io.kindsmith.testkit.KubernetesExtension;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** A controller whose namespaces come and go. Both servers run it. */
@Timeout(180)
abstract class NamespacesContract {
    static final String FINALIZER = "example.com/clean-up";
    private static final ResourceType<Namespace> NAMESPACES = ResourceType.of(Namespace.class);

    final FakeClock clock = new FakeClock();
    final FakeMetrics metrics = new FakeMetrics();
    final NamespaceSet set = NamespaceSet.of();
    /** Such as {@code reconcile a}, in order. */
    final List<String> calls = new CopyOnWriteArrayList<>();

    final List<AutoCloseable> toClose = new ArrayList<>();
    final String label = UUID.randomUUID().toString();

    InformerOptions options = InformerOptions.defaults()
            .namespaces(set)
            .resyncPeriod(Duration.ZERO)
            .idleTimeout(Duration.ofDays(30))
            .mutationDetector(false);
    ApiClient admin;
    ApiClient api;
    /** Always watched, so that {@link #settle} can send a marker through it. */
    String home;

    String other;
    InformerFactory factory;
    Informer<Widget> widgets;
    Informer<ConfigMap> configMaps;
    Reconciler<Widget> reconciler = widget -> Result.done();
    Reconciler<Widget> cleanUp = widget -> Result.done();

    private final Set<String> markers = ConcurrentHashMap.newKeySet();

    abstract KubernetesExtension kubernetes();

    /** Does for a deleted namespace what Kubernetes' namespace controller would, if the server does not. */
    abstract void emptyTerminating(String namespace);

    abstract void finishTerminating(String namespace);

    @BeforeEach
    void setUp() {
        admin = ApiClient.create(kubernetes().client());
        api = admin.withClock(clock);
        home = kubernetes().namespace();
        other = kubernetes().cluster().createNamespace();
        set.add(home);
    }

    @AfterEach
    void tearDown() throws Exception {
        Collections.reverse(toClose);
        for (AutoCloseable closeable : toClose) {
            closeable.close();
        }
    }

    InformerFactory newFactory(InformerOptions options) {
        InformerFactory made = InformerFactory.create(api, options);
        toClose.add(made);
        return made;
    }

    Controller start() {
        factory = newFactory(options);
        widgets = factory.informer(Widget.TYPE);
        if (configMaps == null) {
            configMaps = factory.informer(CONFIG_MAPS);
        }
        Controller controller = Controller.of(widgets)
                .owns(configMaps)
                .reconciler(widget -> {
                    if (widget.name().startsWith("marker")) {
                        markers.add(widget.name());
                        return Result.done();
                    }
                    calls.add("reconcile " + widget.name());
                    return reconciler.reconcile(widget);
                })
                .finalizer(FINALIZER, widget -> {
                    calls.add("clean up " + widget.name());
                    return cleanUp.reconcile(widget);
                })
                .whenGone(key -> {
                    calls.add("gone " + key.name());
                    return Result.done();
                })
                .build();
        toClose.add(controller);
        factory.start();
        controller.start(ControllerOptions.defaults().metrics(metrics));
        return controller;
    }

    /** Lets short waits pass, such as a backoff, until the condition holds. */
    void eventually(Callable<Boolean> condition) {
        await().pollInSameThread()
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(5))
                .atMost(Duration.ofMinutes(1))
                .until(() -> {
                    if (condition.call()) {
                        return true;
                    }
                    clock.pendingWaits().stream()
                            .filter(wait -> wait.toSeconds() < 60)
                            .findFirst()
                            .ifPresent(clock::advance);
                    return false;
                });
    }

    /** Returns once the lone worker has dealt with every change to a widget that is in the cache. */
    void settle() {
        String name = "marker" + markers.size();
        create(home, name);
        Rig.until(() -> markers.contains(name)
                && metrics.value("workqueue_depth{name=widget}") == 0
                && metrics.value("controller_runtime_active_workers{controller=widget}") == 0);
    }

    /** The widget has the finalizer already, so that adding it causes no second reconcile. */
    Widget create(String namespace, String name) {
        Widget widget = Widget.named(name);
        widget.addFinalizer(FINALIZER);
        return admin.resource(Widget.TYPE, namespace).create(widget);
    }

    ConfigMap childOf(Widget widget) {
        ConfigMap child = new ConfigMapBuilder()
                .withNewMetadata()
                .withNamespace(widget.getMetadata().getNamespace())
                .withName(widget.name())
                .endMetadata()
                .build();
        return OwnerReferences.setController(child, widget);
    }

    void label(String namespace, boolean selected) {
        Map<String, String> labels = Collections.singletonMap("tenant", selected ? label : null);
        admin.resource(NAMESPACES).patch(namespace, Patch.merge(Map.of("metadata", Map.of("labels", labels))));
    }

    void followLabel() {
        options = options.namespaceSelector(Selector.of("tenant", label));
        label(home, true);
    }

    private void grant(ClusterUser user, String namespace, String... resources) {
        ObjectMeta name = new ObjectMetaBuilder()
                .withNamespace(namespace)
                .withName(String.join("-", resources))
                .build();
        admin.resource(ResourceType.of(Role.class))
                .create(new RoleBuilder()
                        .withMetadata(name)
                        .addNewRule()
                        .withApiGroups("", Widget.TYPE.group())
                        .withResources(resources)
                        .withVerbs("list", "watch", "patch")
                        .endRule()
                        .build());
        admin.resource(ResourceType.of(RoleBinding.class))
                .create(new RoleBindingBuilder()
                        .withMetadata(name)
                        .withNewRoleRef("rbac.authorization.k8s.io", "Role", name.getName())
                        .addNewSubject("rbac.authorization.k8s.io", "User", user.name(), null)
                        .build());
    }

    @Test
    void leavingANamespaceIsNotADeletion() {
        admin.resource(CONFIG_MAPS).create(childOf(create(other, "a")));
        set.add(other);
        start();
        Rig.until(() -> calls.contains("reconcile a"));
        settle();
        calls.clear();

        set.remove(other);
        assertThat(widgets.byIndex(Index.namespace(), other)).isEmpty();
        assertThat(configMaps.byIndex(Index.namespace(), other)).isEmpty();
        admin.resource(Widget.TYPE, other).delete("a");
        settle();
        assertThat(calls).isEmpty();
        assertThat(admin.resource(Widget.TYPE, other).get("a").getFinalizers()).containsExactly(FINALIZER);

        set.add(other);
        Rig.until(() -> calls.contains("gone a"));
        assertThat(calls).startsWith("clean up a");
    }

    @Test
    void aCleanUpThatIsUnderWayRemovesNoFinalizer() {
        create(other, "a");
        admin.resource(Widget.TYPE, other).delete("a");
        cleanUp = widget -> {
            set.remove(other);
            return Result.done();
        };
        set.add(other);
        start();
        Rig.until(() -> calls.contains("clean up a"));
        settle();

        assertThat(admin.resource(Widget.TYPE, other).get("a").getFinalizers()).containsExactly(FINALIZER);
        assertThat(calls).containsExactly("clean up a");
        assertThat(metrics.count("controller_runtime_reconcile_errors_total{controller=widget}"))
                .isZero();
    }

    @Test
    void aReconcileThatOutlivesItsCachesMayNotWriteEvenIfTheNamespaceIsBack() {
        Widget a = create(other, "a");
        List<Throwable> refusals = new CopyOnWriteArrayList<>();
        reconciler = widget -> {
            if (calls.size() == 1) {
                set.remove(other);
                set.add(other);
                Rig.until(() -> widgets.hasSynced(other) && configMaps.hasSynced(other));
                refusals.add(catchThrowable(() -> api.resource(CONFIG_MAPS).create(childOf(a))));
            }
            return Result.done();
        };
        set.add(other);
        start();

        Rig.until(() -> calls.size() >= 2);
        assertThat(refusals).singleElement().isInstanceOf(CancellationException.class);
        assertThat(admin.resource(CONFIG_MAPS, other).find("a")).isEmpty();
    }

    @Test
    void aForbiddenNamespaceHoldsUpOnlyItselfUntilEveryInformerHasListedIt() {
        ClusterUser user = kubernetes().cluster().serviceAccount(home, "operator");
        grant(user, home, "widgets", "configmaps");
        grant(user, other, "widgets");
        api = ApiClient.create(user.client()).withClock(clock);
        admin.resource(CONFIG_MAPS).create(childOf(create(other, "a")));
        List<Boolean> childSeen = new CopyOnWriteArrayList<>();
        reconciler = widget -> {
            childSeen.add(configMaps.get(ObjectKey.of(widget)).isPresent());
            return Result.done();
        };
        set.add(other);
        start();
        eventually(() -> widgets.hasSynced(other) && widgets.hasSynced(home) && configMaps.hasSynced(home));
        settle();

        assertThat(calls).isEmpty();
        assertThat(configMaps.hasSynced(other)).isFalse();
        InformerHealth health = configMaps.health();
        assertThat(health.forbiddenNamespaces()).containsExactly(other);
        assertThat(health.synced() && health.connected()).isTrue();

        grant(user, other, "configmaps");
        eventually(() -> !childSeen.isEmpty());
        assertThat(childSeen).containsOnly(true);
        assertThat(configMaps.health().forbiddenNamespaces()).isEmpty();
    }

    @Test
    void aSelectorIsFollowedAsLabelsChange() {
        followLabel();
        options = options.labelSelector(Selector.parse("!hidden,!tenant"));
        create(other, "a");
        start();
        settle();
        assertThat(calls).isEmpty();

        label(other, true);
        Rig.until(() -> calls.contains("reconcile a"));
        label(other, false);
        Rig.until(() -> !widgets.hasSynced(other));
        settle();
        assertThat(calls).containsExactly("reconcile a");
        assertThat(admin.resource(Widget.TYPE, other).get("a").getFinalizers()).containsExactly(FINALIZER);
    }

    @Test
    void aSelectorThatMatchesNothingWatchesNothing() {
        create(home, "a");
        options = options.namespaceSelector(Selector.of("tenant", label));
        start();
        assertThat(widgets.health().connected()).isTrue();
        assertThat(widgets.hasSynced(home)).isFalse();
        assertThat(widgets.list()).isEmpty();
    }

    @Test
    void aSelectorThatMayNotListNamespacesSaysSo() {
        api = ApiClient.create(
                        kubernetes().cluster().serviceAccount(home, "operator").client())
                .withClock(clock);
        factory = newFactory(options.namespaceSelector(Selector.everything()));
        widgets = factory.informer(Widget.TYPE);
        factory.start();
        Rig.until(() -> factory.informers().get(0).health().lastError().isPresent());

        assertThat(factory.waitForCacheSync(Duration.ZERO).toString()).contains("v1/namespaces", "cannot list");
        assertThat(widgets.hasSynced()).isFalse();
    }

    @Test
    void aNamespaceThatIsBeingDeletedIsFollowedToItsEndThoughItLosesItsLabel() {
        followLabel();
        label(other, true);
        create(other, "a");
        AtomicBoolean released = new AtomicBoolean();
        cleanUp = widget -> released.get() ? Result.done() : Result.requeueAfter(Duration.ofHours(1));
        Controller controller = start();
        admin.resource(NAMESPACES).delete(other);
        emptyTerminating(other);
        Rig.until(() -> calls.contains("clean up a"));

        label(other, false);
        String later = kubernetes().cluster().createNamespace();
        label(later, true);
        Rig.until(() -> widgets.hasSynced(later));
        released.set(true);
        controller.enqueue(new ObjectKey(other, "a"));
        Rig.until(() -> calls.contains("gone a"));

        finishTerminating(other);
        clock.advance(clock.awaitWait(Duration.ofSeconds(10)::equals));
        Rig.until(() -> !widgets.hasSynced(other) && !configMaps.hasSynced(other));
    }

    @Test
    void aSecondFactoryWithTheSameSelectorIsWaitedFor() {
        followLabel();
        // The Namespace watch of the children's factory is held in the first step that it takes for a new namespace.
        Semaphore threads = new Semaphore(0);
        AtomicBoolean slow = new AtomicBoolean();
        InformerFactory second = newFactory(options.threadFactory(task -> {
            if (slow.get()) {
                threads.acquireUninterruptibly();
            }
            return new Thread(task);
        }));
        toClose.add(() -> threads.release(1000));
        configMaps = second.informer(CONFIG_MAPS);
        second.start();
        create(other, "a");
        start();
        slow.set(true);
        label(kubernetes().cluster().createNamespace(), true);
        label(other, true);
        Rig.until(() -> widgets.hasSynced(other));
        settle();
        assertThat(calls).isEmpty();

        threads.release(1000);
        Rig.until(() -> calls.contains("reconcile a"));
    }
}
