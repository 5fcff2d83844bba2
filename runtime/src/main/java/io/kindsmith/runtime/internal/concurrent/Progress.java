package io.kindsmith.runtime.internal.concurrent;

import io.kindsmith.runtime.time.Clock;
import java.time.Duration;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.BooleanSupplier;

/** Lets threads wait for a state that is kept elsewhere. Whoever changes that state calls {@link #signal} afterwards. */
public final class Progress {
    private final Clock clock;
    private final Lock lock = new ReentrantLock();
    private final Condition changed = lock.newCondition();

    public Progress(Clock clock) {
        this.clock = clock;
    }

    public void signal() {
        lock.lock();
        try {
            changed.signalAll();
        } finally {
            lock.unlock();
        }
    }

    /** Returns whether {@code reached}, which must not block, came true in time. An interrupt ends the wait, and is kept. */
    public boolean await(BooleanSupplier reached, Duration timeout) {
        long deadline = clock.deadlineAfter(timeout);
        lock.lock();
        try {
            while (!reached.getAsBoolean()) {
                if (deadline - clock.nanoTime() <= 0) {
                    return false;
                }
                clock.awaitUntil(lock, changed, deadline);
            }
            return true;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return false;
        } finally {
            lock.unlock();
        }
    }
}
