package io.kindsmith.webhook.internal.http;

import static java.util.Objects.requireNonNull;

import io.kindsmith.runtime.internal.concurrent.Threads;
import java.time.Duration;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Gives each exchange a thread and a deadline. The JDK's server has no time limits of its own but global ones. It does
 * the TLS handshake and reads the headers on this thread, from a channel that an interrupt closes.
 */
final class ExchangeThreads implements Executor {
    /** Twice the requests that an API server has in flight by default. Past it, connections are closed. */
    private static final int MOST_THREADS = 1200;

    /** How long a last word to a slow client may take. */
    private static final Duration FAREWELL = Duration.ofSeconds(1);

    private static final ThreadLocal<@Nullable Deadline> CURRENT = new ThreadLocal<>();

    private final ThreadPoolExecutor pool = new ThreadPoolExecutor(
            0, MOST_THREADS, 1, TimeUnit.MINUTES, new SynchronousQueue<>(), task -> Threads.daemon("webhook", task));
    private final ScheduledThreadPoolExecutor timer =
            new ScheduledThreadPoolExecutor(1, task -> Threads.daemon("webhook-timer", task));
    private final Duration limit;

    /** Guarded by `this`. */
    private int running;

    ExchangeThreads(Duration limit) {
        this.limit = limit;
        timer.setRemoveOnCancelPolicy(true);
    }

    @Override
    public void execute(Runnable exchange) {
        count(1);
        try {
            pool.execute(() -> run(exchange));
        } catch (RuntimeException | Error e) {
            count(-1);
            throw e;
        }
    }

    private void run(Runnable exchange) {
        Deadline deadline = new Deadline();
        CURRENT.set(deadline);
        try {
            deadline.start();
            exchange.run();
        } finally {
            deadline.stop();
            CURRENT.remove();
            count(-1);
        }
    }

    private synchronized void count(int change) {
        running += change;
        notifyAll();
    }

    /** Returns the deadline of the exchange on this thread. */
    Deadline deadline() {
        return requireNonNull(CURRENT.get());
    }

    synchronized void awaitIdle() throws InterruptedException {
        while (running > 0) {
            wait();
        }
    }

    void close() {
        pool.shutdownNow();
        timer.shutdownNow();
    }

    /** Runs while the exchange waits for its client, and then interrupts it. */
    final class Deadline {
        private final Thread thread = Thread.currentThread();
        private @Nullable Future<?> alarm;
        private @Nullable Runnable farewell;
        private boolean passed;

        synchronized void start() {
            alarm = timer.schedule(this::pass, limit.toNanos(), TimeUnit.NANOSECONDS);
        }

        /** Sets what another thread does before the connection is cut. */
        synchronized void onPassing(@Nullable Runnable farewell) {
            this.farewell = farewell;
        }

        /** Returns false if it is too late. No interrupt follows. */
        synchronized boolean stop() {
            if (alarm != null) {
                alarm.cancel(false);
            }
            alarm = null;
            farewell = null;
            return !passed;
        }

        private synchronized void pass() {
            if (alarm == null) {
                return;
            }
            passed = true;
            Runnable last = farewell;
            farewell = null;
            if (last == null) {
                thread.interrupt();
            } else {
                alarm = timer.schedule(this::pass, FAREWELL.toNanos(), TimeUnit.NANOSECONDS);
                pool.execute(last);
            }
        }
    }
}
