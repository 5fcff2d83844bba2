package io.kindsmith.runtime.cache;

import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.Executor;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The bounded queue between an informer's reflectors and its cache. Deltas are applied one at a time in arrival order,
 * and none is merged or dropped.
 *
 * <p>It has no thread. A caller that finds it idle applies its own delta, which saves a hand-off on nearly every event.
 * What queues up meanwhile is left to the executor, so no reflector is kept from its watch by another's work.
 */
final class DeltaFifo<T> {
    static final int CAPACITY = 1024;

    private final Consumer<Delta<T>> applier;
    private final Executor executor;
    private final Consumer<Throwable> onLost;

    // The lock covers the fields below. The queue is empty unless busy.
    private final Lock lock = new ReentrantLock();
    private final Condition notFull = lock.newCondition();
    private final Queue<Delta<T>> queue = new ArrayDeque<>();
    private boolean busy;
    private boolean closed;

    /** If applying a delta fails, that is thrown to its caller, or given to {@code onLost} if the caller has moved on. */
    DeltaFifo(Consumer<Delta<T>> applier, Executor executor, Consumer<Throwable> onLost) {
        this.onLost = onLost;
        this.applier = applier;
        this.executor = executor;
    }

    /** Blocks while the queue is full. After close, it drops the delta. */
    void add(Delta<T> delta) {
        lock.lock();
        try {
            while (queue.size() >= CAPACITY) {
                notFull.awaitUninterruptibly();
            }
            if (closed) {
                return;
            }
            if (busy) {
                queue.add(delta);
                return;
            }
            busy = true;
        } finally {
            lock.unlock();
        }
        try {
            applier.accept(delta);
        } finally {
            handOver();
        }
    }

    private void handOver() {
        Delta<T> next = poll();
        if (next != null) {
            executor.execute(() -> drain(next));
        }
    }

    private void drain(Delta<T> first) {
        try {
            for (Delta<T> next = first; next != null; next = poll()) {
                applier.accept(next);
            }
        } catch (Throwable e) {
            handOver();
            onLost.accept(e);
        }
    }

    private @Nullable Delta<T> poll() {
        lock.lock();
        try {
            Delta<T> next = queue.poll();
            busy = next != null;
            notFull.signal();
            return next;
        } finally {
            lock.unlock();
        }
    }

    /** Drops what is queued and wakes blocked callers. */
    void close() {
        lock.lock();
        try {
            closed = true;
            queue.clear();
            notFull.signalAll();
        } finally {
            lock.unlock();
        }
    }
}
