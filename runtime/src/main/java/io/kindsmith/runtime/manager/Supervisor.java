package io.kindsmith.runtime.manager;

import io.kindsmith.runtime.client.ApiClient;
import io.kindsmith.runtime.controller.Controller;
import io.kindsmith.runtime.controller.ControllerOptions;
import io.kindsmith.runtime.internal.concurrent.Threads;
import io.kindsmith.runtime.manager.HealthServer.Page;
import io.kindsmith.runtime.metrics.Metrics;
import java.net.InetSocketAddress;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Starts a manager's parts in order, keeps its phase, and decides when and how gently {@link Shutdown} stops them. */
final class Supervisor {
    private static final Logger log = LoggerFactory.getLogger(Manager.class);

    private final String name;
    private final ManagerOptions options;

    /** It has no rate limit, so that no backlog of reconciles can cost the Lease. */
    private final ApiClient leaseClient;

    private final Metrics metrics;
    private final Parts parts;
    private final Shutdown shutdown;

    // Written while holding `this`. Once the phase is STOPPING or FAILED, no server or election is started.
    private volatile Phase phase = Phase.NEW;
    private volatile @Nullable HealthServer server;
    private volatile @Nullable LeaderElection election;
    private volatile @Nullable ManagerException failure;

    Supervisor(String name, ManagerOptions options, ApiClient leaseClient, Metrics metrics, Parts parts) {
        this.name = name;
        this.options = options;
        this.leaseClient = leaseClient;
        this.metrics = metrics;
        this.parts = parts;
        this.shutdown = new Shutdown(options, parts);
    }

    Phase phase() {
        return phase;
    }

    Optional<InetSocketAddress> healthAddress() {
        return Optional.ofNullable(server).map(HealthServer::address);
    }

    /** Makes a change that is allowed only before the start. */
    synchronized void whileNew(Runnable change) {
        if (phase != Phase.NEW) {
            throw new IllegalStateException("manager " + name + " has already been started or closed");
        }
        change.run();
    }

    void start(Map<String, Supplier<Page>> pages) {
        whileNew(() -> advance(Phase.STARTING));
        try {
            serve(pages);
            if (startInOrder()) {
                return;
            }
        } catch (RuntimeException | Error e) {
            abort(e);
        }
        if (failure != null) {
            shutdown.awaitStopped();
            throwIfFailed();
        }
    }

    /** Returns false if the manager began to stop on the way. */
    private boolean startInOrder() {
        options.sharding().limit(parts);
        Components components = parts.components();
        if (!components.start(Stage.BEFORE_INFORMERS) || !advance(Phase.SYNCING)) {
            return false;
        }
        components.run(Stage.BEFORE_INFORMERS);
        parts.informers().sync(options.syncTimeout());
        LeaderElectionOptions electionOptions = options.leaderElection();
        boolean started = !phase.isStopping()
                && components.start(Stage.EVERY_REPLICA)
                && (electionOptions == null ? startLeading() : campaign(electionOptions));
        if (started) {
            components.run(Stage.EVERY_REPLICA);
        }
        return started;
    }

    private synchronized void serve(Map<String, Supplier<Page>> pages) {
        InetSocketAddress address = options.healthAddress();
        if (address != null && !phase.isStopping()) {
            server = new HealthServer(address, pages);
            log.info(
                    "Serving /healthz, /readyz and /metrics on port {}",
                    server.address().getPort());
        }
    }

    private synchronized boolean campaign(LeaderElectionOptions electionOptions) {
        if (!advance(Phase.STANDING_BY)) {
            return false;
        }
        String unsharded = electionOptions.leaseName().isEmpty() ? name : electionOptions.leaseName();
        LeaderElection begun =
                new LeaderElection(options.sharding().leaseName(unsharded), leaseClient, electionOptions, metrics);
        election = begun;
        begun.start();
        inBackground("manager", () -> {
            if (begun.awaitLeading()) {
                // A component may take long to start, and the Lease may be lost meanwhile.
                inBackground("manager-start", this::startLeading);
                begun.awaitEnd();
            }
        });
        return true;
    }

    private void inBackground(String thread, Component step) {
        Threads.daemon(thread, () -> {
                    try {
                        step.run();
                    } catch (Throwable e) {
                        // Whatever it is, a leader whose controllers do not run must not go on renewing its Lease.
                        abort(e);
                    }
                })
                .start();
    }

    private boolean startLeading() {
        if (phase.isStopping() || !parts.components().start(Stage.LEADER)) {
            return false;
        }
        ControllerOptions controllerOptions = ControllerOptions.defaults()
                .workers(options.workers())
                .syncTimeout(options.syncTimeout())
                .metrics(metrics)
                .events(parts.events())
                .whileLeading(this::mayAct);
        parts.controllers().forEach(controller -> controller.start(controllerOptions));
        if (!advance(Phase.RUNNING)) {
            return false;
        }
        parts.components().run(Stage.LEADER);
        return true;
    }

    private synchronized boolean advance(Phase next) {
        if (phase.isStopping()) {
            return false;
        }
        phase = next;
        return true;
    }

    boolean mayAct() {
        LeaderElection current = election;
        return current == null || current.isLeading();
    }

    void close() {
        if (parts.components().ownCurrentThread()) {
            stopFromComponent(null);
            return;
        }
        if (beginStop(null)) {
            shutdown.run(true, server, election);
        }
        shutdown.awaitStopped();
    }

    /** Stops in order, on another thread, since the stop waits for the component's own. */
    void stopFromComponent(@Nullable ManagerException cause) {
        if (beginStop(cause)) {
            Threads.daemon("manager-stop", () -> shutdown.run(true, server, election))
                    .start();
        }
    }

    /** Stops with no grace, even in the middle of a clean stop: the next leader may be about to start. */
    private void abort(Throwable cause) {
        parts.controllers().forEach(Controller::shutdownNow);
        boolean first = beginStop(
                cause instanceof ManagerException known
                        ? known
                        : new ManagerException(ManagerException.describe(cause), cause));
        parts.components().cancel(Stage.LEADER);
        if (first) {
            shutdown.run(false, server, election);
        }
    }

    private synchronized boolean beginStop(@Nullable ManagerException cause) {
        if (phase.isStopping()) {
            return false;
        }
        // A failure to start is thrown to the caller, and needs no second line.
        boolean starting = phase == Phase.STARTING || phase == Phase.SYNCING;
        if (phase != Phase.NEW && (cause == null || !starting)) {
            log.info("Stopping{}", cause == null ? "" : ": " + cause.getMessage());
        }
        failure = cause;
        phase = cause == null ? Phase.STOPPING : Phase.FAILED;
        return true;
    }

    void closeAtExit() {
        shutdown.atExit(this::close);
    }

    void awaitTermination() throws InterruptedException {
        shutdown.awaitTerminated();
        throwIfFailed();
    }

    private void throwIfFailed() {
        ManagerException cause = failure;
        if (cause != null) {
            throw cause;
        }
    }
}
