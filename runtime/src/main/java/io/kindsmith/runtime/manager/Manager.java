package io.kindsmith.runtime.manager;

import io.fabric8.kubernetes.client.KubernetesClient;
import io.kindsmith.runtime.cache.InformerFactory;
import io.kindsmith.runtime.cache.InformerOptions;
import io.kindsmith.runtime.client.ApiClient;
import io.kindsmith.runtime.controller.Controller;
import io.kindsmith.runtime.controller.EventRecorder;
import io.kindsmith.runtime.internal.Names;
import io.kindsmith.runtime.manager.HealthServer.Page;
import io.kindsmith.runtime.metrics.Metrics;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Runs controllers and other {@linkplain Component components} on shared informers, with leader election, health checks
 * and metrics if the options ask for them.
 *
 * <pre>{@code
 * try (Manager manager = Manager.create("bakery", kubernetesClient)) {
 *     manager.add(Controller.of(bakeries).reconciler(...).build());   // on informers from manager.informerFactory()
 *     manager.start();
 *     ...
 * }
 * }</pre>
 *
 * <p>It reads no flags or environment, never exits the JVM, and leaves the client open; {@link Launcher} does those
 * things for a main class. A manager runs once, and adding to it after its start is an
 * {@link IllegalStateException}. Thread-safe.
 */
public final class Manager implements AutoCloseable {
    private final String name;
    private final ManagerOptions options;
    private final @Nullable Prometheus prometheus;
    private final Metrics metrics;
    private final ApiClient client;
    private final InformerFactory informers;
    private final Parts parts;
    private final Probes probes;
    private final Supervisor supervisor;

    private Manager(String name, KubernetesClient kubernetesClient, ManagerOptions options) {
        this.name = checkName(name);
        this.options = options;
        Metrics given = options.metrics();
        this.prometheus = given == null && options.healthAddress() != null
                ? Prometheus.ifAvailable().orElse(null)
                : null;
        this.metrics = given != null ? given : prometheus != null ? prometheus.metrics() : Metrics.none();
        ApiClient unlimited = apiClient(kubernetesClient);
        this.client = limited(unlimited);
        InformerFactories factories = new InformerFactories(metrics, options.clock());
        this.informers = factories.add("", client, options.informers());
        this.parts = new Parts(
                new CopyOnWriteArrayList<>(), new Components(), factories, EventRecorder.create(client, name, metrics));
        this.probes = new Probes(parts, options);
        this.supervisor = new Supervisor(name, options, unlimited, metrics, parts);
    }

    private ApiClient apiClient(KubernetesClient kubernetesClient) {
        ApiClient client =
                ApiClient.create(kubernetesClient).withClock(options.clock()).withMetrics(metrics);
        String userAgent = kubernetesClient.getConfiguration().getUserAgent();
        if (userAgent == null || userAgent.startsWith("fabric8-kubernetes-client")) {
            client = client.withUserAgent(name);
        }
        Duration timeout = options.requestTimeout();
        return timeout == null ? client : client.withRequestTimeout(timeout);
    }

    private ApiClient limited(ApiClient api) {
        return options.qps() == 0 ? api : api.withRateLimit(options.qps(), options.burst());
    }

    /** Returns a manager with the default options; see {@link #create(String, KubernetesClient, ManagerOptions)}. */
    public static Manager create(String name, KubernetesClient client) {
        return create(name, client, ManagerOptions.defaults());
    }

    /**
     * Returns a manager that has not started.
     *
     * @param name the source of its events, the name of its Lease and, unless the client has its own, the user agent
     *     and default field manager; such as {@code bakery-controller}
     */
    public static Manager create(String name, KubernetesClient client, ManagerOptions options) {
        return new Manager(name, client, options);
    }

    /** Returns the name. */
    public String name() {
        return name;
    }

    /** Returns the client to make a {@code Clientset} from. */
    public ApiClient apiClient() {
        return client;
    }

    /** Returns the shared informers, to make an {@code Informers} from. The manager starts and closes them. */
    public InformerFactory informerFactory() {
        return informers;
    }

    /** Returns the recorder for events from this manager. The manager closes it. */
    public EventRecorder events() {
        return parts.events();
    }

    /** Returns where the manager reports its measurements, for adding more. */
    public Metrics metrics() {
        return metrics;
    }

    /** Returns where the health checks are served, once the manager has started and if the options ask for that. */
    public Optional<InetSocketAddress> healthAddress() {
        return supervisor.healthAddress();
    }

    /** Returns whether the controllers are running, which with leader election is only while this replica leads. */
    public boolean isLeading() {
        return supervisor.phase() == Phase.RUNNING && supervisor.mayAct();
    }

    /**
     * Adds a controller, which the manager will start and stop.
     *
     * @throws IllegalArgumentException if another has its name
     * @throws IllegalStateException if the manager has started
     */
    public void add(Controller controller) {
        supervisor.whileNew(() -> {
            checkPartName(
                    "controller",
                    controller.name(),
                    parts.controllers().stream().map(Controller::name));
            parts.controllers().add(controller);
        });
    }

    /**
     * Adds a task or a server. Those of one stage start in the order they were added, and stop in the reverse.
     *
     * @param name names its thread, and stands for it in logs and errors
     * @throws IllegalArgumentException if another has that name
     */
    public void add(String name, Stage stage, Component component) {
        ComponentRunner runner = new ComponentRunner(
                name, stage, component, options.clock(), supervisor::mayAct, supervisor::stopFromComponent);
        supervisor.whileNew(() -> parts.components().add(runner));
    }

    /** Makes {@code /readyz} fail while {@code check} is false or throws. It is called for each probe, and must be quick. */
    public void addReadyCheck(String name, Callable<Boolean> check) {
        supervisor.whileNew(() -> probes.readyChecks.add(name, check));
    }

    /** Like {@link #addReadyCheck}, for {@code /healthz}, whose failure makes Kubernetes restart the container. */
    public void addHealthCheck(String name, Callable<Boolean> check) {
        supervisor.whileNew(() -> probes.healthChecks.add(name, check));
    }

    /**
     * Returns more informers on the manager's cluster, which it starts, probes and closes with its own.
     *
     * @param name sets them apart in probes, errors and metrics
     * @param change is applied to the options of the manager's own informers, so its namespaces and selectors hold
     *     unless they are replaced
     * @throws IllegalArgumentException if another has that name
     */
    public InformerFactory addInformerFactory(String name, UnaryOperator<InformerOptions> change) {
        return addInformerFactory(
                name, client, base -> change.apply(options.informers().apply(base)));
    }

    /**
     * Returns informers on another cluster, which the manager starts, probes and closes with its own. Their
     * {@link InformerFactory#apiClient()} has the settings of the manager's client, and a rate limit of its own.
     *
     * @param cluster stays open
     * @param change is applied to the default options: all namespaces, and no selector
     * @throws IllegalArgumentException if another has that name
     */
    public InformerFactory addInformerFactory(
            String name, KubernetesClient cluster, UnaryOperator<InformerOptions> change) {
        return addInformerFactory(name, limited(apiClient(cluster)), change);
    }

    private InformerFactory addInformerFactory(String name, ApiClient api, UnaryOperator<InformerOptions> change) {
        InformerFactories factories = parts.informers();
        supervisor.whileNew(() -> {
            checkPartName("informer factory", name, factories.all().stream().map(InformerFactories.Named::name));
            factories.add(name, api, change);
        });
        return factories.get(name);
    }

    /**
     * Returns the value of one of the program's own flags: the command line's, else that of
     * {@link ManagerOptions#flag}, else its default.
     *
     * @throws ManagerException if it has none, or if a {@link Launcher} made this manager and was not told of the flag
     */
    public <T> T flag(Flag<T> flag) {
        if (!options.mayRead(flag)) {
            throw new ManagerException(flag + " is read, but cannot be given: pass it to Launcher.flags");
        }
        return options.valueOf(flag)
                .orElseThrow(
                        () -> new ManagerException(flag + " is required: give it a value with ManagerOptions.flag"));
    }

    /**
     * Starts the informers, waits for them to sync, starts the controllers and returns; each {@link Stage} of components
     * starts at its place. With leader election it returns once the campaign has begun, and the controllers start when
     * it is won. If the manager is closed meanwhile, this returns early.
     *
     * @throws ManagerException if it could not start, in which case it has been closed
     * @throws IllegalStateException if it was started or closed before
     */
    public void start() {
        supervisor.start(Map.of(
                "/healthz", () -> probes.live(supervisor.phase()),
                "/readyz", () -> probes.ready(supervisor.phase()),
                "/metrics", this::scrape));
    }

    /**
     * Waits until the manager has stopped.
     *
     * @throws ManagerException if it stopped because it lost its Lease, could not start, or had a component that threw.
     *     Another replica may be leading by now, so the process should exit.
     */
    public void awaitTermination() throws InterruptedException {
        supervisor.awaitTermination();
    }

    /**
     * Stops taking work, waits for running reconciles and the leader's components up to the shutdown timeout, and only
     * then leaves the election and stops the rest. Called by a component, it does not wait. May be repeated.
     */
    @Override
    public void close() {
        supervisor.close();
    }

    /** Closes from a shutdown hook, in a limited time. */
    void closeAtExit() {
        supervisor.closeAtExit();
    }

    private Page scrape() {
        if (prometheus != null) {
            return new Page(200, "text/plain; version=0.0.4; charset=utf-8", prometheus.scrape());
        }
        return new Page(
                404,
                options.metrics() != null
                        ? "the metrics go to the application's own registry\n"
                        : "add the dependency io.micrometer:micrometer-registry-prometheus to serve metrics\n");
    }

    static void checkPartName(String kind, String name, Stream<String> taken) {
        if (name.isBlank()) {
            throw new IllegalArgumentException("the name of this " + kind + " must not be blank");
        }
        if (taken.anyMatch(name::equals)) {
            String article = kind.startsWith("i") ? "an " : "a ";
            throw new IllegalArgumentException(
                    "there is already " + article + kind + " named " + name + "; give one of them another name");
        }
    }

    static String checkName(String name) {
        // A dot may stand wherever a hyphen may. The server is stricter, but only about a Lease.
        if (!Names.isDnsSubdomain(name.replace('.', '-'))) {
            throw new IllegalArgumentException("\"" + name + "\" cannot name a manager, because it also names a Lease:"
                    + " use lower-case letters, digits, dots and hyphens");
        }
        return name;
    }
}
