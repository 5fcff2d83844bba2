package io.kindsmith.runtime.time;

import java.time.Instant;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.RejectedExecutionException;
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

    /**
     * Tells a ForkJoinPool that its thread is blocked. The JDK's HTTP client hands over answers on the common pool, so a
     * call made on that pool's last free thread would otherwise wait for itself.
     */
    @Override
    public void awaitUntil(Lock lock, Condition condition, long deadline) throws InterruptedException {
        Wait wait = new Wait(condition, deadline);
        try {
            ForkJoinPool.managedBlock(wait);
        } catch (RejectedExecutionException noSpareThread) {
            wait.block();
        }
    }

    private record Wait(Condition condition, long deadline) implements ForkJoinPool.ManagedBlocker {
        @Override
        @SuppressWarnings("WaitNotInLoop") // The clock's caller loops.
        public boolean block() throws InterruptedException {
            condition.awaitNanos(deadline - System.nanoTime());
            return true;
        }

        @Override
        public boolean isReleasable() {
            return false;
        }
    }
}
