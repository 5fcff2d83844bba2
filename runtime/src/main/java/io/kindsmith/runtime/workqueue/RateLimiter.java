package io.kindsmith.runtime.workqueue;

import io.kindsmith.runtime.time.Clock;
import java.time.Duration;
import java.util.List;

/**
 * Decides how long a key waits before it is retried. Implementations are thread-safe.
 *
 * @param <K> the type of the keys
 */
public interface RateLimiter<K> {

    /** Counts one more retry of {@code key} and returns how long it must wait. */
    Duration nextDelay(K key);

    /** Resets the count of {@code key}, and frees what was kept for it. */
    void forget(K key);

    /** Returns the number of retries of {@code key} since it was last forgotten. */
    int retries(K key);

    /** Returns a limiter that gives this one's delays, but never more than {@code max}. */
    default RateLimiter<K> maxWait(Duration max) {
        return new RateLimiters.MaxWait<>(this, max);
    }

    /** Returns a limiter that delays a key's nth retry, counted from 0, by {@code base} × 2^n, up to {@code max}. */
    static <K> RateLimiter<K> exponential(Duration base, Duration max) {
        return RateLimiters.exponential(base, max);
    }

    /** Returns a limiter that delays a key's first {@code fastTries} retries by {@code fast}, then by {@code slow}. */
    static <K> RateLimiter<K> fastSlow(Duration fast, Duration slow, int fastTries) {
        return RateLimiters.fastSlow(fast, slow, fastTries);
    }

    /** Returns a token bucket, full at first, that all keys share. It does not count retries. */
    static <K> RateLimiter<K> bucket(double perSecond, int burst) {
        return bucket(perSecond, burst, Clock.system());
    }

    /** Returns a token bucket that refills by {@code clock}. */
    static <K> RateLimiter<K> bucket(double perSecond, int burst, Clock clock) {
        return new RateLimiters.Bucket<>(perSecond, burst, clock);
    }

    /** Returns a limiter that consults both and gives the longer delay. Nest it to combine more. */
    static <K> RateLimiter<K> maxOf(RateLimiter<K> first, RateLimiter<K> second) {
        return new RateLimiters.MaxOf<>(List.of(first, second));
    }

    /** Returns the larger of an exponential delay from 5 ms to 1000 s, and a bucket of 10 a second with burst 100. */
    static <K> RateLimiter<K> controllerDefault() {
        return controllerDefault(Clock.system());
    }

    /** Returns {@link #controllerDefault()} with a bucket that refills by {@code clock}. */
    static <K> RateLimiter<K> controllerDefault(Clock clock) {
        return maxOf(RateLimiters.controllerBackoff(), bucket(10, 100, clock));
    }

    /** Returns an exponential delay from 1 ms to 1000 s, with no overall limit. */
    static <K> RateLimiter<K> perItemDefault() {
        return exponential(Duration.ofMillis(1), Duration.ofSeconds(1000));
    }
}
