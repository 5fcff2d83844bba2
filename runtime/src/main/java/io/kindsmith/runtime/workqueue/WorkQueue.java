package io.kindsmith.runtime.workqueue;

import static java.util.Objects.requireNonNull;

import io.kindsmith.runtime.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Predicate;
import java.util.function.Supplier;

/**
 * A first-in, first-out queue of keys for any number of producers and workers, with delays and rate-limited retries.
 *
 * <ul>
 *   <li>A key waits at most once: adding one that is already waiting changes nothing.
 *   <li>No key is held by two workers. However often it is added between {@link #get} and {@link #done}, it is queued
 *       once more, at the back, when it is done.
 *   <li>The queue starts no thread.
 * </ul>
 *
 * @param <K> the type of the keys, which need {@code equals} and {@code hashCode} and must not change
 */
public sealed class WorkQueue<K> implements AutoCloseable permits PriorityWorkQueue {
    private final Clock clock;
    private final RateLimiter<? super K> limiter;
    private final QueueMetrics metrics;

    private final Lock lock = new ReentrantLock();
    private final Condition changed = lock.newCondition();
    // Guarded by `lock`.
    private final Schedule<K> schedule;
    private boolean shutdown;
    private boolean draining;

    WorkQueue(WorkQueueOptions options, RateLimiter<? super K> limiter, boolean oneEntryPerKey) {
        this.clock = options.clock();
        this.limiter = requireNonNull(limiter, "limiter");
        this.metrics = new QueueMetrics(options);
        this.schedule = new Schedule<>(clock, metrics, oneEntryPerKey);
    }

    /** Returns a queue with the default options and {@link RateLimiter#controllerDefault}. */
    public static <K> WorkQueue<K> create() {
        return create(WorkQueueOptions.defaults());
    }

    /** Returns a queue whose retries are spaced by {@link RateLimiter#controllerDefault}. */
    public static <K> WorkQueue<K> create(WorkQueueOptions options) {
        return create(options, RateLimiter.<K>controllerDefault(options.clock()));
    }

    /** Returns a queue whose retries are spaced by {@code limiter}. */
    public static <K> WorkQueue<K> create(WorkQueueOptions options, RateLimiter<? super K> limiter) {
        WorkQueue<K> queue = new WorkQueue<>(options, limiter, false);
        queue.openGauges();
        return queue;
    }

    /** Queues {@code key} now. This is never rate-limited, and is ignored after shutdown. */
    public final void add(K key) {
        enqueue(key, Duration.ZERO, 0, false);
    }

    /**
     * Queues {@code key} once {@code delay} has passed, or now if that is zero or less. A key has one timer, and the
     * earlier time wins.
     */
    public final void addAfter(K key, Duration delay) {
        enqueue(key, delay, 0, true);
    }

    /** Queues {@code key} after the delay that the rate limiter gives for its next retry. */
    public final void addRateLimited(K key) {
        retry(key, 0);
    }

    /** Resets the retry count of {@code key}, without taking it out of the queue. Call it on success. */
    public final void forget(K key) {
        limiter.forget(key);
    }

    /**
     * Takes the waiting and delayed keys that match out of the queue, and {@linkplain #forget forgets} them. A key that a
     * worker holds stays with it.
     *
     * @return whether it took any
     */
    public final boolean removeIf(Predicate<? super K> filter) {
        List<K> removed = read(() -> schedule.removeIf(filter));
        removed.forEach(this::forget);
        return !removed.isEmpty();
    }

    /** Returns how often {@code key} has been added rate-limited since it was last forgotten. */
    public final int retries(K key) {
        return limiter.retries(key);
    }

    /**
     * Waits for a key, which the caller must later pass to {@link #done}. After shutdown, it hands out the keys that
     * are still waiting and then returns empty.
     */
    public final Optional<K> get() throws InterruptedException {
        lock.lockInterruptibly();
        try {
            while (true) {
                K key = schedule.take();
                if (key != null || shutdown) {
                    return Optional.ofNullable(key);
                }
                OptionalLong timer = schedule.nextTimer();
                if (timer.isPresent()) {
                    clock.awaitUntil(lock, changed, timer.getAsLong());
                } else {
                    changed.await();
                }
            }
        } finally {
            lock.unlock();
        }
    }

    /** Ends the processing of {@code key}. It does nothing for a key that no worker holds. */
    public final void done(K key) {
        change(() -> schedule.done(key));
    }

    /** Returns the number of keys that {@link #get} could hand out now. */
    public final int size() {
        return read(schedule::size);
    }

    /** Returns whether the queue has been shut down. */
    public final boolean isShutdown() {
        return read(() -> shutdown);
    }

    /** Ignores further adds, drops all timers, and releases callers of {@link #shutdownAndDrain}. */
    public final void shutdown() {
        shutdown(false);
    }

    private void shutdown(boolean drain) {
        change(() -> {
            shutdown = true;
            draining = drain;
            schedule.dropTimers();
        });
        metrics.closeGauges();
    }

    /** Shuts down, then waits until no key is being processed. It does not wait for keys that nobody has taken. */
    public final void shutdownAndDrain() throws InterruptedException {
        shutdown(true);
        lock.lockInterruptibly();
        try {
            while (draining && schedule.isProcessing()) {
                changed.await();
            }
        } finally {
            lock.unlock();
        }
    }

    /** The same as {@link #shutdown()}. */
    @Override
    public final void close() {
        shutdown();
    }

    final void openGauges() {
        metrics.openGauges(
                this::size,
                () -> read(() -> schedule.secondsInProcessing().sum()),
                () -> read(() -> schedule.secondsInProcessing().max().orElse(0)));
    }

    final void retry(K key, int priority) {
        enqueue(key, limiter.nextDelay(requireNonNull(key, "key")), priority, true);
    }

    final void enqueue(K key, Duration delay, int priority, boolean isRetry) {
        requireNonNull(key, "key");
        change(() -> {
            if (!shutdown) {
                schedule.add(key, delay, priority);
                if (isRetry) {
                    metrics.retries.increment();
                }
            }
        });
    }

    final int takenPriority(K key) {
        return read(() -> schedule.takenPriority(key));
    }

    private void change(Runnable action) {
        lock.lock();
        try {
            action.run();
            changed.signalAll();
        } finally {
            lock.unlock();
        }
    }

    private <V> V read(Supplier<V> value) {
        lock.lock();
        try {
            return value.get();
        } finally {
            lock.unlock();
        }
    }
}
