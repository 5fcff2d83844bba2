package io.kindsmith.runtime.cache;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.kindsmith.runtime.cache.InformerException.Reason;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/** A handler and its unbounded buffer. It borrows a thread from the dispatcher only while the buffer holds something. */
final class HandlerQueue<T extends HasMetadata> implements Registration {
    private static final int INITIAL_SLOTS = 1024;
    /** Keeps a handler that always throws from flooding the log. */
    private static final Duration PAUSE_AFTER_FAILURE = Duration.ofSeconds(1);

    private final EventHandler<? super T> handler;
    private final Handlers<T> owner;
    private final FactoryServices services;
    private final Reporter reporter;

    // The lock covers the fields below. While the buffer is not empty, one drain is scheduled or running.
    private final Lock lock = new ReentrantLock();
    private final Condition changed = lock.newCondition();
    private Queue<Notification<T>> buffer = new ArrayDeque<>(INITIAL_SLOTS);
    private boolean grown;
    private boolean scheduled;
    private @Nullable Thread caller;
    private volatile int initialAddsLeft;
    private volatile boolean removed;

    HandlerQueue(EventHandler<? super T> handler, Handlers<T> owner, FactoryServices services, Reporter reporter) {
        this.handler = handler;
        this.owner = owner;
        this.services = services;
        this.reporter = reporter;
    }

    @SuppressWarnings("NonAtomicVolatileUpdate") // Written only under the lock.
    void add(Notification<T> notification) {
        if (!notification.isFor(handler)) {
            return;
        }
        lock.lock();
        try {
            if (notification.initialList()) {
                initialAddsLeft++;
            }
            if (removed) {
                return;
            }
            buffer.add(notification);
            grown |= buffer.size() > INITIAL_SLOTS;
            if (scheduled) {
                return;
            }
            scheduled = true;
        } finally {
            lock.unlock();
        }
        services.dispatcher().execute(this::drain);
    }

    private void drain() {
        for (Notification<T> next = take(); next != null; next = take()) {
            Throwable failure = null;
            try {
                next.deliverTo(handler);
            } catch (Throwable e) {
                failure = e;
            }
            // An interrupt that one call leaves behind is not meant for the next.
            Thread.interrupted();
            if (failure != null) {
                String message = "handler " + handler.getClass().getName() + " failed";
                reporter.report(Reason.HANDLER, message, next.key(), failure);
            }
            if (next.initialList()) {
                countInitialAdd();
            }
            if (failure != null) {
                pause();
            }
        }
    }

    private @Nullable Notification<T> take() {
        lock.lock();
        try {
            Notification<T> next = buffer.poll();
            if (next != null) {
                caller = Thread.currentThread();
                return next;
            }
            if (grown) {
                buffer = new ArrayDeque<>(INITIAL_SLOTS);
                grown = false;
            }
            scheduled = false;
            caller = null;
            changed.signalAll();
            return null;
        } finally {
            lock.unlock();
        }
    }

    @SuppressWarnings("NonAtomicVolatileUpdate") // Written only under the lock.
    private void countInitialAdd() {
        lock.lock();
        try {
            if (--initialAddsLeft > 0) {
                return;
            }
        } finally {
            lock.unlock();
        }
        services.progress().signal();
    }

    private void pause() {
        long deadline = services.clock().deadlineAfter(PAUSE_AFTER_FAILURE);
        lock.lock();
        try {
            while (!removed && deadline - services.clock().nanoTime() > 0) {
                services.clock().awaitUntil(lock, changed, deadline);
            }
        } catch (InterruptedException e) {
            // An interrupt only shortens the pause: the buffer must still be drained.
        } finally {
            lock.unlock();
        }
    }

    @Override
    public boolean hasSynced() {
        // In this order: once the informer has synced, every initial add has been counted.
        return owner.hasSynced() && initialAddsLeft == 0;
    }

    @Override
    public boolean waitForSync(Duration timeout) {
        services.progress().await(() -> hasSynced() || removed, timeout);
        return hasSynced();
    }

    @Override
    public int backlog() {
        lock.lock();
        try {
            return buffer.size();
        } finally {
            lock.unlock();
        }
    }

    @Override
    public void remove() {
        lock.lock();
        try {
            removed = true;
            buffer = new ArrayDeque<>(0);
            changed.signalAll();
        } finally {
            lock.unlock();
        }
        owner.forget(this);
        services.progress().signal();
    }

    @Override
    public void removeAndWait() throws InterruptedException {
        remove();
        lock.lockInterruptibly();
        try {
            if (Thread.currentThread().equals(caller)) {
                throw new IllegalStateException("a handler cannot wait for itself: call remove() instead");
            }
            while (caller != null) {
                changed.await();
            }
        } finally {
            lock.unlock();
        }
    }
}
