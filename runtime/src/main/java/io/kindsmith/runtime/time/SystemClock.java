package io.kindsmith.runtime.time;

import java.time.Instant;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.Lock;

enum SystemClock implements Clock {
    INSTANCE;

    @Override
    public long nanoTime() {
        return System.nanoTime();
    }

    @Override
    public Instant now() {
        return Instant.now();
    }

    @Override
    @SuppressWarnings("WaitNotInLoop") // The caller loops.
    public void awaitUntil(Lock lock, Condition condition, long deadline) throws InterruptedException {
        condition.awaitNanos(deadline - System.nanoTime());
    }
}
