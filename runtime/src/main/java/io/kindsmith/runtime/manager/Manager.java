package io.kindsmith.runtime.manager;

import io.fabric8.kubernetes.client.KubernetesClient;
import io.kindsmith.runtime.cache.InformerFactory;
import io.kindsmith.runtime.cache.InformerOptions;
import io.kindsmith.runtime.cache.SyncReport;
import io.kindsmith.runtime.client.ApiClient;
import io.kindsmith.runtime.controller.Controller;
import io.kindsmith.runtime.controller.ControllerOptions;
import io.kindsmith.runtime.controller.EventRecorder;
import io.kindsmith.runtime.internal.Names;
import io.kindsmith.runtime.manager.HealthServer.Page;
import io.kindsmith.runtime.metrics.Metrics;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Runs controllers on shared informers, with leader election, health checks and metrics if the options ask for them.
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
 * things for a main class. A manager runs once. Thread-safe.
 */
public final class Manager implements AutoCloseable {
    private static final Logger log = LoggerFactory.getLogger(Manager.class);

    enum Phase {
        NEW,
        SYNCING,
        STANDING_BY,
        RUNNING,
        STOPPING,
        FAILED;

        String description() {
            return name().toLowerCase(Locale.ROOT).replace('_', ' ');
        }
    }

    private final String name;
    private final ManagerOptions options;
    private final ApiClient client;
    private final @Nullable Prometheus prometheus;
    private final Metrics metrics;
    private final InformerFactory informers;
    private final EventRecorder events;
    private final List<Controller> controllers = new CopyOnWriteArrayList<>();
    private final Shutdown shutdown;

    // Written while holding `this`. Once the phase is STOPPING or FAILED, no server or election is started.
    private volatile Phase phase = Phase.NEW;
    private volatile @Nullable HealthServer server;
    private volatile @Nullable LeaderElection election;
    private volatile @Nullable ManagerException failure;

    private Manager(String name, KubernetesClient kubernetesClient, ManagerOptions options) {
        this.name = checkName(name);
        this.options = options;
        this.client = apiClient(name, kubernetesClient, options);
        Metrics given = options.metrics();
        this.prometheus = given == null && options.healthAddress() != null
                ? Prometheus.ifAvailable().orElse(null)
                : null;
        this.metrics = given != null ? given : prometheus != null ? prometheus.metrics() : Metrics.none();
        // Ten hours, give or take 10%, so that processes started together do not resync together.
        Duration resync = Duration.ofSeconds(ThreadLocalRandom.current().nextLong(9 * 3600, 11 * 3600));
        InformerOptions base = InformerOptions.defaults().metrics(metrics).resyncPeriod(resync);
        this.informers = InformerFactory.create(client, options.informers().apply(base));
        this.events = EventRecorder.create(client, name, metrics);
        this.shutdown = new Shutdown(options, controllers, informers, events);
    }

    private static ApiClient apiClient(String name, KubernetesClient kubernetesClient, ManagerOptions options) {
        ApiClient client = ApiClient.create(kubernetesClient).withClock(options.clock());
        String userAgent = kubernetesClient.getConfiguration().getUserAgent();
        if (userAgent == null || userAgent.startsWith("fabric8-kubernetes-client")) {
            client = client.withUserAgent(name);
        }
        Duration timeout = options.requestTimeout();
        return timeout == null ? client : client.withRequestTimeout(timeout);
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
        return events;
    }

    /** Returns where the manager reports its measurements, for adding more. */
    public Metrics metrics() {
        return metrics;
    }

    /** Returns where the health checks are served, once the manager has started and if the options ask for that. */
    public Optional<InetSocketAddress> healthAddress() {
        return Optional.ofNullable(server).map(HealthServer::address);
    }

    /** Returns whether the controllers are running, which with leader election is only while this replica leads. */
    public boolean isLeading() {
        return phase == Phase.RUNNING && mayAct();
    }

    /**
     * Adds a controller, which the manager will start and stop.
     *
     * @throws IllegalArgumentException if another has its name
     * @throws IllegalStateException if the manager has started
     */
    public synchronized void add(Controller controller) {
        requireNew();
        if (controllers.stream().anyMatch(other -> other.name().equals(controller.name()))) {
            throw new IllegalArgumentException(
                    "there is already a controller named " + controller.name() + "; give one of them another name");
        }
        controllers.add(controller);
    }

    /**
     * Starts the informers, waits for them to sync, starts the controllers and returns. With leader election it returns
     * once the campaign has begun, and the controllers start when it is won. If the manager is closed meanwhile, this
     * returns early.
     *
     * @throws ManagerException if it could not start, in which case it has been closed
     * @throws IllegalStateException if it was started or closed before
     */
    public void start() {
        synchronized (this) {
            requireNew();
            phase = Phase.SYNCING;
        }
        try {
            serve();
            informers.start();
            SyncReport report = informers.waitForCacheSync(options.syncTimeout());
            if (!report.allSynced()) {
                throw new ManagerException("cannot start. " + report);
            }
            LeaderElectionOptions electionOptions = options.leaderElection();
            if (electionOptions == null) {
                startControllers();
            } else {
                campaign(electionOptions);
            }
        } catch (RuntimeException | Error e) {
            stop(e);
            throwIfFailed();
        }
    }

    /**
     * Waits until the manager has stopped.
     *
     * @throws ManagerException if it stopped because it lost its Lease or could not start. Another replica may be
     *     leading by now, so the process should exit.
     */
    public void awaitTermination() throws InterruptedException {
        shutdown.awaitTerminated();
        throwIfFailed();
    }

    /**
     * Stops taking work, waits for running reconciles up to the shutdown timeout, and only then leaves the election and
     * stops the informers. May be repeated.
     */
    @Override
    public void close() {
        stop(null);
        shutdown.awaitStopped();
    }

    /** Closes from a shutdown hook, in a limited time. */
    void closeAtExit() {
        shutdown.atExit(this::close);
    }

    private synchronized void serve() {
        InetSocketAddress address = options.healthAddress();
        if (address != null && phase == Phase.SYNCING) {
            Probes probes = new Probes(informers, options.staleAfter());
            server = new HealthServer(
                    address,
                    Map.of(
                            "/healthz", () -> probes.live(phase),
                            "/readyz", () -> probes.ready(phase),
                            "/metrics", this::scrape));
            log.info(
                    "Serving /healthz, /readyz and /metrics on port {}",
                    server.address().getPort());
        }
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

    private synchronized void campaign(LeaderElectionOptions electionOptions) {
        if (phase == Phase.SYNCING) {
            LeaderElection begun = new LeaderElection(name, client, electionOptions, metrics);
            election = begun;
            phase = Phase.STANDING_BY;
            begun.start();
            daemon("kindsmith-manager", () -> lead(begun)).start();
        }
    }

    private void lead(LeaderElection begun) {
        try {
            if (begun.awaitLeading()) {
                startControllers();
                begun.awaitEnd();
            }
        } catch (Throwable e) {
            // Whatever it is, a leader whose controllers do not run must not go on renewing its Lease.
            stop(e);
        }
    }

    private void startControllers() {
        ControllerOptions controllerOptions = ControllerOptions.defaults()
                .workers(options.workers())
                .syncTimeout(options.syncTimeout())
                .metrics(metrics)
                .events(events)
                .whileLeading(this::mayAct);
        controllers.forEach(controller -> controller.start(controllerOptions));
        synchronized (this) {
            if (!isStopping()) {
                phase = Phase.RUNNING;
            }
        }
    }

    private boolean mayAct() {
        LeaderElection current = election;
        return current == null || current.isLeading();
    }

    private void stop(@Nullable Throwable cause) {
        if (cause != null) {
            // No grace, even in the middle of a clean stop: the next leader may be about to start.
            controllers.forEach(Controller::shutdownNow);
        }
        synchronized (this) {
            if (isStopping()) {
                return;
            }
            // A failure to start is thrown to the caller, and needs no second line.
            if (phase != Phase.NEW && (cause == null || phase != Phase.SYNCING)) {
                log.info("Stopping{}", cause == null ? "" : ": " + cause.getMessage());
            }
            phase = cause == null ? Phase.STOPPING : Phase.FAILED;
            failure = cause == null || cause instanceof ManagerException
                    ? (ManagerException) cause
                    : new ManagerException(String.valueOf(cause.getMessage()), cause);
        }
        shutdown.run(cause != null, server, election);
    }

    private boolean isStopping() {
        return phase == Phase.STOPPING || phase == Phase.FAILED;
    }

    private void requireNew() {
        if (phase != Phase.NEW) {
            throw new IllegalStateException("manager " + name + " has already been started or closed");
        }
    }

    private void throwIfFailed() {
        ManagerException cause = failure;
        if (cause != null) {
            throw cause;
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

    static Thread daemon(String name, Runnable task) {
        Thread thread = new Thread(task, name);
        thread.setDaemon(true);
        return thread;
    }
}
