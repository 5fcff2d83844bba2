package io.kindsmith.runtime.manager;

import io.kindsmith.runtime.client.internal.WriteScope;
import io.kindsmith.runtime.internal.concurrent.Progress;
import io.kindsmith.runtime.internal.concurrent.Threads;
import io.kindsmith.runtime.time.Clock;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Takes one component through its life. The user's code runs only on the two threads here, so no caller can hang in it. */
final class ComponentRunner {
    private static final Logger log = LoggerFactory.getLogger(Manager.class);

    private final String name;
    private final Stage stage;
    private final Component component;
    private final BooleanSupplier mayWrite;
    private final Consumer<ManagerException> onFailure;
    private final Thread runner;
    private final Thread stopper;
    private final Progress progress;

    /** Whether {@link Component#start} succeeded; false too if it was never called. */
    private final CompletableFuture<Boolean> started = new CompletableFuture<>();

    private final CountDownLatch mayRun = new CountDownLatch(1);
    private final CompletableFuture<Boolean> stoppedCleanly = new CompletableFuture<>();

    // Written while holding `this`.
    private volatile boolean stopping;
    private volatile boolean cancelled;
    private boolean launched;

    ComponentRunner(
            String name,
            Stage stage,
            Component component,
            Clock clock,
            BooleanSupplier leading,
            Consumer<ManagerException> onFailure) {
        this.name = name;
        this.stage = Objects.requireNonNull(stage, "stage");
        this.component = Objects.requireNonNull(component, "component");
        this.mayWrite = () -> stage != Stage.LEADER || (!cancelled && leading.getAsBoolean());
        this.onFailure = onFailure;
        this.runner = Threads.daemon(name, this::startAndRun);
        this.stopper = Threads.daemon(name + "-stop", this::stopAndJoin);
        this.progress = new Progress(clock);
    }

    String name() {
        return name;
    }

    Stage stage() {
        return stage;
    }

    boolean hasStarted() {
        return started.getNow(false);
    }

    boolean isOnCurrentThread() {
        return Thread.currentThread().equals(runner) || Thread.currentThread().equals(stopper);
    }

    /** Waits for the component's start, and returns false if that failed or the component was stopped first. */
    boolean start() {
        synchronized (this) {
            if (stopping) {
                return false;
            }
            runner.start();
            launched = true;
        }
        progress.await(() -> started.isDone() || stopping, Duration.ofSeconds(Long.MAX_VALUE));
        if (!started.isDone() && !stopping) {
            throw new ManagerException("interrupted while " + name + " was starting");
        }
        return hasStarted() && !stopping;
    }

    void run() {
        mayRun.countDown();
    }

    /** Begins to stop the component, and does not wait. */
    synchronized void stop() {
        if (stopping) {
            return;
        }
        stopping = true;
        if (!launched) {
            stoppedCleanly.complete(true);
            return;
        }
        if (!started.isDone()) {
            runner.interrupt();
        }
        mayRun.countDown();
        stopper.start();
        progress.signal();
    }

    /** Stops with no grace. */
    synchronized void cancel() {
        if (!cancelled) {
            cancelled = true;
            stop();
            runner.interrupt();
        }
    }

    /** Returns whether it stopped within this time on the manager's clock. */
    boolean awaitStopped(Duration timeout) {
        return progress.await(stoppedCleanly::isDone, timeout);
    }

    /** Like {@link #awaitStopped}, but in real time. */
    boolean join(Duration timeout) throws InterruptedException {
        stopper.join(Math.max(1, timeout.toMillis()));
        return stoppedCleanly.isDone();
    }

    /** Returns whether nothing of the component can still be acting. */
    boolean isIdle() {
        return stoppedCleanly.getNow(false);
    }

    private void startAndRun() {
        try {
            call(component::start);
            synchronized (this) {
                started.complete(true);
            }
            progress.signal();
            mayRun.await();
            if (!stopping) {
                call(component);
            }
        } catch (Throwable e) {
            if (stopping || !mayWrite.getAsBoolean()) {
                logEnd(e);
            } else {
                // A failure to start is usually the set-up's, and its one line says it all.
                if (hasStarted()) {
                    log.error("{} failed", name, e);
                }
                onFailure.accept(new ManagerException(name + " failed: " + ManagerException.describe(e), e));
            }
        } finally {
            started.complete(false);
            progress.signal();
        }
    }

    /** An interrupt, or a socket that the stop has closed, is thrown in too many shapes to tell it from a fault. */
    private void logEnd(Throwable e) {
        if (!(e instanceof InterruptedException)) {
            log.info("{} ended with {}", name, e.toString());
        }
    }

    private void stopAndJoin() {
        boolean clean = true;
        try {
            if (started.join()) {
                call(component::stop);
            }
        } catch (Throwable e) {
            clean = false;
            log.error("{} failed to stop", name, e);
        }
        synchronized (this) {
            // A second interrupt would cut short what the task does about the first.
            if (!cancelled) {
                runner.interrupt();
            }
        }
        // The component's stop may have left the flag set.
        Thread.interrupted();
        try {
            runner.join();
        } catch (InterruptedException e) {
            clean = false;
        }
        stoppedCleanly.complete(clean);
        progress.signal();
    }

    private void call(Component step) throws Exception {
        WriteScope.call(this::refuseIfStopped, (write, send) -> send.get(), () -> {
            step.run();
            return true;
        });
    }

    private void refuseIfStopped() {
        if (!mayWrite.getAsBoolean()) {
            throw new CancellationException(name + " has been stopped, and may not write");
        }
    }
}
