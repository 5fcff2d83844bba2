package io.kindsmith.runtime.time;

import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;

/** Tells the time and owns waiting for it. Implementations are thread-safe. */
public interface Clock {

    /** Returns the machine's clock. */
    static Clock system() {
        return SystemClock.INSTANCE;
    }

    /** Returns a reading that never goes backwards, for measuring intervals. Compare readings by subtracting. */
    long nanoTime();

    /** Returns the wall-clock time, for timestamps only. */
    Instant now();

    /**
     * Waits until {@code condition} is signalled or {@link #nanoTime()} reaches {@code deadline}. It may return early,
     * so call it in a loop. The caller holds {@code lock}, which {@code condition} belongs to.
     */
    void awaitUntil(Lock lock, Condition condition, long deadline) throws InterruptedException;

    /** Blocks until {@code duration} has passed on this clock. */
    default void sleep(Duration duration) throws InterruptedException {
        long deadline = deadlineAfter(duration);
        Lock lock = new ReentrantLock();
        Condition never = lock.newCondition();
        lock.lockInterruptibly();
        try {
            while (deadline - nanoTime() > 0) {
                awaitUntil(lock, never, deadline);
            }
        } finally {
            lock.unlock();
        }
    }

    /** Returns what {@link #nanoTime()} will read after {@code duration}, capped at a century so it cannot overflow. */
    default long deadlineAfter(Duration duration) {
        Duration century = Duration.ofDays(36_500);
        if (duration.isNegative()) {
            return nanoTime();
        }
        return nanoTime() + (duration.compareTo(century) > 0 ? century : duration).toNanos();
    }
}
