package io.kindsmith.runtime.workqueue;

import java.time.Duration;

/**
 * A work queue that hands out keys of higher priority first, and keys of equal priority in order of arrival. The
 * methods that take no priority use 0.
 *
 * <p>A key has one entry, with the highest priority and the earliest time asked for. So, unlike in a plain
 * {@link WorkQueue}, an immediate add uses up the key's timer, and a delayed add of a waiting key sets none.
 *
 * @param <K> the type of the keys
 */
public final class PriorityWorkQueue<K> extends WorkQueue<K> {

    private PriorityWorkQueue(WorkQueueOptions options, RateLimiter<? super K> limiter) {
        super(options, limiter, true);
    }

    /** Returns a queue with the default options whose retries back off from 5 ms to 1000 s. */
    public static <K> PriorityWorkQueue<K> create() {
        return create(WorkQueueOptions.defaults());
    }

    /** Returns a queue whose retries back off from 5 ms to 1000 s. */
    public static <K> PriorityWorkQueue<K> create(WorkQueueOptions options) {
        return create(options, RateLimiters.<K>controllerBackoff());
    }

    /** Returns a queue whose retries are spaced by {@code limiter}. */
    public static <K> PriorityWorkQueue<K> create(WorkQueueOptions options, RateLimiter<? super K> limiter) {
        PriorityWorkQueue<K> queue = new PriorityWorkQueue<>(options, limiter);
        queue.openGauges();
        return queue;
    }

    /** Queues {@code key} now, or raises its priority if it is waiting with a lower one. */
    public void add(K key, int priority) {
        enqueue(key, Duration.ZERO, priority, false);
    }

    /** Queues {@code key} once {@code delay} has passed. */
    public void addAfter(K key, Duration delay, int priority) {
        enqueue(key, delay, priority, true);
    }

    /** Queues {@code key} after the delay that the rate limiter gives for its next retry. */
    public void addRateLimited(K key, int priority) {
        retry(key, priority);
    }

    /** Returns the priority with which a key now being processed was handed out, so that a retry can keep it; else 0. */
    public int priorityOf(K key) {
        return takenPriority(key);
    }
}
