package io.kindsmith.runtime.controller;

import io.kindsmith.runtime.time.Clock;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/** Interrupts a controller's reconciles that take too long. One thread runs {@link #watch()} for all its workers. */
final class TimeLimit {
    private final Duration limit;
    private final Clock clock;

    private final Lock lock = new ReentrantLock();
    private final Condition changed = lock.newCondition();
    // Guarded by `lock`. All calls have the same limit, so the first deadline is the earliest.
    private final Map<Thread, Long> deadlines = new LinkedHashMap<>();
    private boolean closed;

    TimeLimit(Duration limit, Clock clock) {
        this.limit = limit;
        this.clock = clock;
    }

    /** Returns a reconciler that fails with a {@link TimeoutException} if it was interrupted, however it ends. */
    <T> Reconciler<T> around(Reconciler<T> reconciler) {
        return object -> {
            begin();
            Result result;
            try {
                result = reconciler.reconcile(object);
            } catch (Throwable e) {
                end(e);
                throw e;
            }
            end(null);
            return result;
        };
    }

    private void begin() {
        lock.lock();
        try {
            if (deadlines.isEmpty()) {
                changed.signal();
            }
            deadlines.put(Thread.currentThread(), clock.deadlineAfter(limit));
        } finally {
            lock.unlock();
        }
    }

    private void end(@Nullable Throwable failure) throws TimeoutException {
        lock.lock();
        try {
            if (deadlines.remove(Thread.currentThread()) != null) {
                return;
            }
        } finally {
            lock.unlock();
        }
        // The error hook must be able to write.
        Thread.interrupted();
        TimeoutException timeout = new TimeoutException("the reconcile took longer than " + limit.toMillis() + " ms");
        timeout.initCause(failure);
        throw timeout;
    }

    /** Runs until {@link #close()}. */
    void watch() {
        lock.lock();
        try {
            while (!closed) {
                try {
                    interruptOrWait();
                } catch (InterruptedException e) {
                    // Only closing ends this thread.
                }
            }
        } finally {
            lock.unlock();
        }
    }

    @SuppressWarnings("WaitNotInLoop") // Its caller has the loop.
    private void interruptOrWait() throws InterruptedException {
        if (deadlines.isEmpty()) {
            changed.await();
            return;
        }
        Map.Entry<Thread, Long> first = deadlines.entrySet().iterator().next();
        if (first.getValue() - clock.nanoTime() > 0) {
            clock.awaitUntil(lock, changed, first.getValue());
        } else {
            first.getKey().interrupt();
            deadlines.remove(first.getKey());
        }
    }

    void close() {
        lock.lock();
        try {
            closed = true;
            changed.signal();
        } finally {
            lock.unlock();
        }
    }
}
