package io.kindsmith.runtime.manager;

import io.kindsmith.runtime.cache.InformerFactory;
import io.kindsmith.runtime.controller.Controller;
import io.kindsmith.runtime.controller.EventRecorder;
import io.kindsmith.runtime.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Stops a manager's parts in order: controllers, the election, events, informers, the health server, and last the user's
 * callback. So the Lease is never released while a reconcile runs.
 */
final class Shutdown {
    private static final Logger log = LoggerFactory.getLogger(Manager.class);

    /** At the JVM's exit, the time for releasing the Lease and sending events. */
    private static final int LAST_REQUESTS_SECONDS = 8;

    private static final int CALLBACK_SECONDS = 2;

    private final ManagerOptions options;
    private final List<Controller> controllers;
    private final InformerFactory informers;
    private final EventRecorder events;
    private final CountDownLatch stopped = new CountDownLatch(1);

    /** Follows {@link #stopped} once the user's callback has returned, which may itself close the manager. */
    private final CountDownLatch terminated = new CountDownLatch(1);

    /** The JVM is exiting. A handler may have called for that, so closing the informers could wait for ever. */
    private volatile boolean exiting;

    Shutdown(ManagerOptions options, List<Controller> controllers, InformerFactory informers, EventRecorder events) {
        this.options = options;
        this.controllers = controllers;
        this.informers = informers;
        this.events = events;
    }

    /** Called once. After a failure it waits for neither reconciles nor events, since another leader may soon start. */
    void run(boolean failed, @Nullable HealthServer server, @Nullable LeaderElection election) {
        if (failed) {
            events.close(Duration.ZERO);
        }
        InformerFactory closing = exiting ? null : informers;
        try (server;
                closing;
                events) {
            boolean idle = !failed && drainControllers();
            if (election != null) {
                election.close(idle);
            }
        } finally {
            stopped.countDown();
            try {
                if (election != null) {
                    election.announceStop();
                }
            } finally {
                terminated.countDown();
            }
        }
    }

    private boolean drainControllers() {
        Clock clock = options.clock();
        long deadline = clock.deadlineAfter(options.shutdownTimeout());
        controllers.forEach(Controller::shutdown);
        try {
            for (Controller controller : controllers) {
                if (!controller.awaitTermination(Duration.ofNanos(deadline - clock.nanoTime()))) {
                    log.warn("Cancelling the reconciles that did not finish in time");
                    return false;
                }
            }
            return true;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return false;
        } finally {
            controllers.forEach(Controller::shutdownNow);
        }
    }

    /** Waits for everything but the user's callback. An interrupt ends the wait, and is kept. */
    void awaitStopped() {
        try {
            stopped.await();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    void awaitTerminated() throws InterruptedException {
        terminated.await();
    }

    /**
     * Runs {@code close} for a shutdown hook. A handler or a callback may be inside {@code System.exit}, which never
     * returns, so the work is on another thread and each wait has a limit, in real time.
     */
    void atExit(Runnable close) {
        exiting = true;
        Manager.daemon("kindsmith-manager-stop", close).start();
        try {
            long limit = Math.min(options.shutdownTimeout().toSeconds(), Integer.MAX_VALUE) + LAST_REQUESTS_SECONDS;
            if (stopped.await(limit, TimeUnit.SECONDS) && !terminated.await(CALLBACK_SECONDS, TimeUnit.SECONDS)) {
                log.debug("Exiting while the callback for leaving the election runs");
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
