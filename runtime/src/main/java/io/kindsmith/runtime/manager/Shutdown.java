package io.kindsmith.runtime.manager;

import io.kindsmith.runtime.controller.Controller;
import io.kindsmith.runtime.controller.EventRecorder;
import io.kindsmith.runtime.internal.concurrent.Threads;
import io.kindsmith.runtime.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Stops a manager's parts, each before what it may need: controllers, the leader's components, the election, every
 * replica's components, events, informers, the components that serve them, the health server, and last the user's
 * callback. So the Lease is never released while a reconcile or a leader's task runs.
 */
final class Shutdown {
    private static final Logger log = LoggerFactory.getLogger(Manager.class);

    /** At the JVM's exit, the time for releasing the Lease and sending events. */
    private static final int LAST_REQUESTS_SECONDS = 8;

    private static final int CALLBACK_SECONDS = 2;

    private final ManagerOptions options;
    private final Parts parts;
    private final CountDownLatch stopped = new CountDownLatch(1);

    /** Follows {@link #stopped} once the user's callback has returned, which may itself close the manager. */
    private final CountDownLatch terminated = new CountDownLatch(1);

    /** The JVM is exiting. A handler may have called for that, so closing the informers could wait for ever. */
    private volatile boolean exiting;

    Shutdown(ManagerOptions options, Parts parts) {
        this.options = options;
        this.parts = parts;
    }

    /** Called once. Without grace it waits for neither reconciles nor events, since another leader may soon start. */
    void run(boolean graceful, @Nullable HealthServer server, @Nullable LeaderElection election) {
        Clock clock = options.clock();
        long deadline = clock.deadlineAfter(graceful ? options.shutdownTimeout() : Duration.ZERO);
        Supplier<Duration> timeLeft = () -> Duration.ofNanos(deadline - clock.nanoTime());
        EventRecorder events = parts.events();
        if (!graceful) {
            events.close(Duration.ZERO);
        }
        Step servers = () -> parts.components().stop(Stage.BEFORE_INFORMERS, timeLeft);
        InformerFactories informers = exiting ? null : parts.informers();
        Step everyReplica = () -> parts.components().stop(Stage.EVERY_REPLICA, timeLeft);
        try (server;
                servers;
                informers;
                events;
                everyReplica) {
            boolean idle = graceful && drainControllers(timeLeft);
            idle &= parts.components().stop(Stage.LEADER, idle ? timeLeft : () -> Duration.ZERO);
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

    /** A step that is taken even if an earlier one threw. */
    private interface Step extends AutoCloseable {
        @Override
        void close();
    }

    private boolean drainControllers(Supplier<Duration> timeLeft) {
        List<Controller> controllers = parts.controllers();
        controllers.forEach(Controller::shutdown);
        try {
            for (Controller controller : controllers) {
                if (!controller.awaitTermination(timeLeft.get())) {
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
        Threads.daemon("manager-stop", close).start();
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
