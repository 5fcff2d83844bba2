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
 * at every event. Here, whenever a task waits, exactly one thread is about to take it: the spare. As it does, it wakes
 * or starts the next spare if more tasks wait, so a task that blocks holds up no other.
 */
public final class Dispatcher implements Executor {
    private static final Logger log = LoggerFactory.getLogger(Dispatcher.class);
    /** Enough that a steady stream of quick calls starts no new threads. */
    public static final int MAX_IDLE = 4;

    /** Waking a thread is a large part of an event's cost, so in a burst the tasks gather for this long. */
    private static final long GATHER_NANOS = 500_000;

    /** What the thread that will take the next task is doing. */
    private enum Spare {
        /** There is none, because no task waits. */
        NONE,
        /** It has been woken or started, and has yet to take the lock. */
        WAKING,
        /** It has run out of tasks during a burst, and sleeps briefly so that it can take the next ones as a batch. */
        GATHERING,
        /** There is none, because no thread could be started. The next task or {@link #retryIfStarved} tries again. */
        REFUSED;

        boolean isComing() {
            return this == WAKING || this == GATHERING;
        }
    }

    private final Threads threads;

    // The lock covers the fields below.
    private final Lock lock = new ReentrantLock();
    private final Condition work = lock.newCondition();
    private final Queue<Runnable> tasks = new ArrayDeque<>();
    private int idle;
    private volatile Spare spare = Spare.NONE;
    private boolean closed;
    private long ranOutAt = System.nanoTime() - 2 * GATHER_NANOS;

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
        if (spare == Spare.REFUSED) {
            lock.lock();
            try {
                callSpare();
            } finally {
                lock.unlock();
            }
        }
    }

    private void callSpare() {
        if (spare.isComing()) {
            return;
        }
        if (tasks.isEmpty()) {
            spare = Spare.NONE;
            return;
        }
        try {
            if (idle > 0) {
                work.signal();
            } else {
                threads.start("handlers", this::work);
            }
            spare = Spare.WAKING;
        } catch (RuntimeException | OutOfMemoryError e) {
            spare = Spare.REFUSED;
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
                spare = Spare.NONE;
            }
            if (tasks.isEmpty() && !spare.isComing() && !closed) {
                gatherIfInBurst();
            }
            while (tasks.isEmpty()) {
                if (closed || idle >= MAX_IDLE) {
                    return null;
                }
                idle++;
                work.awaitUninterruptibly();
                idle--;
                spare = Spare.NONE;
            }
            Runnable task = tasks.remove();
            callSpare();
            return task;
        } finally {
            lock.unlock();
        }
    }

    /** New tasks wake no thread during the sleep. It uses real time, since no behaviour depends on its length. */
    private void gatherIfInBurst() {
        long now = System.nanoTime();
        boolean burst = now - ranOutAt < 2 * GATHER_NANOS;
        ranOutAt = now;
        if (burst) {
            spare = Spare.GATHERING;
            lock.unlock();
            try {
                LockSupport.parkNanos(GATHER_NANOS);
            } finally {
                lock.lock();
                spare = Spare.NONE;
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
