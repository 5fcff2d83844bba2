package io.kindsmith.runtime.controller;

import static org.awaitility.Awaitility.await;

import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.ConfigMapBuilder;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.kindsmith.runtime.cache.Informer;
import io.kindsmith.runtime.cache.InformerFactory;
import io.kindsmith.runtime.cache.InformerOptions;
import io.kindsmith.runtime.client.ApiClient;
import io.kindsmith.runtime.client.ObjectKey;
import io.kindsmith.runtime.client.Patch;
import io.kindsmith.runtime.client.ResourceClient;
import io.kindsmith.runtime.client.ResourceType;
import io.kindsmith.runtime.metrics.FakeMetrics;
import io.kindsmith.runtime.time.FakeClock;
import io.kindsmith.testkit.KubernetesExtension;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.UnaryOperator;

/** A controller for widgets on a stepped clock, with caches that a test can make fall behind. */
final class Rig implements AutoCloseable {
    static final ResourceType<ConfigMap> CONFIG_MAPS = ResourceType.of(ConfigMap.class);

    final FakeClock clock = new FakeClock();
    final FakeMetrics metrics = new FakeMetrics();
    final String namespace;
    final ApiClient api;
    final ResourceClient<Widget> widgetClient;
    final ResourceClient<ConfigMap> configMapClient;
    final InformerFactory factory;
    final Informer<Widget> widgets;
    final Informer<ConfigMap> configMaps;
    /** What the reconciler was given, in order. */
    final List<Widget> calls = new CopyOnWriteArrayList<>();

    private final Map<Class<?>, CompletableFuture<Void>> frozen = new ConcurrentHashMap<>();
    private final List<Controller> controllers = new ArrayList<>();
    private final List<String> markers = new CopyOnWriteArrayList<>();

    Rig(KubernetesExtension kubernetes) {
        this(kubernetes, UnaryOperator.identity());
    }

    Rig(KubernetesExtension kubernetes, UnaryOperator<InformerOptions> change) {
        namespace = kubernetes.namespace();
        api = ApiClient.create(kubernetes.client()).withClock(clock);
        widgetClient = api.resource(Widget.TYPE, namespace);
        configMapClient = api.resource(CONFIG_MAPS, namespace);
        factory = InformerFactory.create(
                api,
                change.apply(InformerOptions.defaults())
                        .namespaces(namespace)
                        .idleTimeout(Duration.ofDays(30))
                        // Its tick, once a second, could be taken for the wait of a held key.
                        .mutationDetector(false)
                        .transform(this::waitWhileFrozen));
        widgets = factory.informer(Widget.TYPE);
        configMaps = factory.informer(CONFIG_MAPS);
    }

    static void until(Callable<Boolean> condition) {
        await().pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(2))
                .atMost(Duration.ofMinutes(1))
                .until(condition);
    }

    ControllerBuilder<Widget> controller(Reconciler<Widget> reconciler) {
        return Controller.of(widgets).reconciler(widget -> {
            if (widget.name().startsWith("marker")) {
                markers.add(widget.name());
                return Result.done();
            }
            calls.add(Widget.TYPE.copy(widget));
            return reconciler.reconcile(widget);
        });
    }

    Controller start(ControllerBuilder<?> builder) {
        return start(builder, ControllerOptions.defaults());
    }

    Controller start(ControllerBuilder<?> builder, ControllerOptions options) {
        Controller controller = builder.build();
        controllers.add(controller);
        factory.start();
        controller.start(options.metrics(metrics));
        return controller;
    }

    /** Returns once a lone worker has dealt with every change to a widget so far, by sending one more through. */
    void settle() {
        String name = "marker" + markers.size();
        widgetClient.create(Widget.named(name));
        until(() -> markers.contains(name));
        awaitIdle();
    }

    void awaitIdle() {
        until(() -> metrics.value("workqueue_depth{name=widget}") == 0
                && metrics.value("controller_runtime_active_workers{controller=widget}") == 0);
    }

    void awaitCalls(int count) {
        until(() -> calls.size() >= count);
    }

    List<String> callNames() {
        return calls.stream().map(Widget::name).toList();
    }

    /** Waits until a worker is waiting exactly this long for a key, and lets the time pass. */
    void pass(Duration delay) {
        clock.awaitWait(delay::equals);
        clock.advance(delay);
    }

    Widget create(String name) {
        return widgetClient.create(Widget.named(name));
    }

    Widget resize(String name, String size) {
        return widgetClient.patch(name, Patch.merge(Map.of("spec", Map.of("size", size))));
    }

    ObjectKey key(String name) {
        return new ObjectKey(namespace, name);
    }

    ConfigMap configMap(String name) {
        return new ConfigMapBuilder()
                .withNewMetadata()
                .withNamespace(namespace)
                .withName(name)
                .endMetadata()
                .build();
    }

    void freeze(Class<?> kind) {
        frozen.put(kind, new CompletableFuture<>());
    }

    void thaw(Class<?> kind) {
        frozen.remove(kind).complete(null);
    }

    private HasMetadata waitWhileFrozen(HasMetadata object) {
        frozen.getOrDefault(object.getClass(), CompletableFuture.completedFuture(null))
                .join();
        return object;
    }

    @Override
    public void close() {
        frozen.keySet().forEach(this::thaw);
        controllers.forEach(Controller::shutdownNow);
        controllers.forEach(Controller::close);
        factory.close();
    }
}
