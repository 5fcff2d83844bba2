package io.kindsmith.runtime.internal.concurrent;

import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.Executor;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Runs tasks that may block, on as few threads as will do.
 *
 * <p>A fixed pool would let blocked handlers starve the rest, and a cached pool would start a thread for each handler
 * at every event. Here one spare thread is on its way to the queue whenever a task waits, and calls the next spare as
 * it takes its task.
 */
public final class Dispatcher implements Executor {
    private static final Logger log = LoggerFactory.getLogger(Dispatcher.class);
    /** Enough that a steady stream of quick calls starts no new threads. */
    public static final int MAX_IDLE = 4;

    /** Waking a thread is a large part of an event's cost, so in a burst the tasks gather for this long. */
    private static final long GATHER_NANOS = 500_000;

    private final Threads threads;

    // The lock covers the fields below.
    private final Lock lock = new ReentrantLock();
    private final Condition work = lock.newCondition();
    private final Queue<Runnable> tasks = new ArrayDeque<>();
    private int idle;
    private boolean spareCalled;
    private boolean closed;
    private long ranOutAt = System.nanoTime() - 2 * GATHER_NANOS;

    /** The last try to start a thread failed. Written under the lock. */
    private volatile boolean starved;

    public Dispatcher(Threads threads) {
        this.threads = threads;
    }

    @Override
    public void execute(Runnable task) {
        lock.lock();
        try {
            if (!closed) {
                tasks.add(task);
                callSpare();
            }
        } finally {
            lock.unlock();
        }
    }

    /** Tries again to start a thread for the tasks that were refused one: none may be running to take them. */
    public void retryIfStarved() {
        if (starved) {
            lock.lock();
            try {
                starved = false;
                callSpare();
            } finally {
                lock.unlock();
            }
        }
    }

    private void callSpare() {
        if (spareCalled || tasks.isEmpty()) {
            return;
        }
        try {
            if (idle > 0) {
                work.signal();
            } else {
                threads.start("handlers", this::work);
            }
            spareCalled = true;
        } catch (RuntimeException | OutOfMemoryError e) {
            starved = true;
            log.error("Cannot start a thread for handlers; their calls wait until there is one", e);
        }
    }

    private void work() {
        for (Runnable task = take(true); task != null; task = take(false)) {
            task.run();
        }
    }

    private @Nullable Runnable take(boolean newThread) {
        lock.lock();
        try {
            if (newThread) {
                spareCalled = false;
            }
            if (tasks.isEmpty() && !spareCalled && !closed) {
                gatherIfInBurst();
            }
            while (tasks.isEmpty()) {
                if (closed || idle >= MAX_IDLE) {
                    return null;
                }
                idle++;
                work.awaitUninterruptibly();
                idle--;
                spareCalled = false;
            }
            Runnable task = tasks.remove();
            callSpare();
            return task;
        } finally {
            lock.unlock();
        }
    }

    /** Stands in as the spare, so that new tasks wake nobody. It only batches, so it is in real time whatever the clock. */
    private void gatherIfInBurst() {
        long now = System.nanoTime();
        boolean burst = now - ranOutAt < 2 * GATHER_NANOS;
        ranOutAt = now;
        if (burst) {
            spareCalled = true;
            lock.unlock();
            try {
                LockSupport.parkNanos(GATHER_NANOS);
            } finally {
                lock.lock();
                spareCalled = false;
            }
        }
    }

    /** Drops the waiting tasks, and lets each thread end when its task returns. */
    public void close() {
        lock.lock();
        try {
            closed = true;
            tasks.clear();
            work.signalAll();
        } finally {
            lock.unlock();
        }
    }
}
