package io.kindsmith.runtime.workqueue;

import io.kindsmith.runtime.time.Clock;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntFunction;

/** The limiters behind the factory methods of {@link RateLimiter}. */
final class RateLimiters {
    private RateLimiters() {}

    static <K> RateLimiter<K> controllerBackoff() {
        return exponential(Duration.ofMillis(5), Duration.ofSeconds(1000));
    }

    static <K> RateLimiter<K> exponential(Duration base, Duration max) {
        requireNotNegative(base, "base");
        requireNotNegative(max, "max");
        Duration half = max.dividedBy(2);
        return new PerKey<>(retry -> {
            Duration delay = base;
            for (int i = 0; i < retry && !delay.isZero(); i++) {
                if (delay.compareTo(half) > 0) {
                    return max;
                }
                delay = delay.plus(delay);
            }
            return min(delay, max);
        });
    }

    static <K> RateLimiter<K> fastSlow(Duration fast, Duration slow, int fastTries) {
        requireNotNegative(fast, "fast");
        requireNotNegative(slow, "slow");
        if (fastTries < 0) {
            throw new IllegalArgumentException("fastTries must not be negative, but is " + fastTries);
        }
        return new PerKey<>(retry -> retry < fastTries ? fast : slow);
    }

    private static Duration min(Duration a, Duration b) {
        return a.compareTo(b) <= 0 ? a : b;
    }

    private static void requireNotNegative(Duration value, String name) {
        if (value.isNegative()) {
            throw new IllegalArgumentException(name + " must not be negative, but is " + value);
        }
    }

    private static final class PerKey<K> implements RateLimiter<K> {
        private final Map<K, Integer> counts = new ConcurrentHashMap<>();
        private final IntFunction<Duration> delayOfRetry;

        PerKey(IntFunction<Duration> delayOfRetry) {
            this.delayOfRetry = delayOfRetry;
        }

        @Override
        public Duration nextDelay(K key) {
            int count = counts.merge(key, 1, (old, one) -> old == Integer.MAX_VALUE ? old : old + one);
            return delayOfRetry.apply(count - 1);
        }

        @Override
        public void forget(K key) {
            counts.remove(key);
        }

        @Override
        public int retries(K key) {
            return counts.getOrDefault(key, 0);
        }
    }

    static final class Bucket<K> implements RateLimiter<K> {
        private final double perSecond;
        private final int burst;
        private final Clock clock;
        // Negative when tokens have been promised to callers who are still waiting for them.
        private double tokens;
        private long refilledAt;

        Bucket(double perSecond, int burst, Clock clock) {
            if (!Double.isFinite(perSecond) || perSecond <= 0 || burst < 1) {
                throw new IllegalArgumentException(
                        "perSecond and burst must be positive, but are " + perSecond + " and " + burst);
            }
            this.perSecond = perSecond;
            this.burst = burst;
            this.clock = clock;
            this.tokens = burst;
            this.refilledAt = clock.nanoTime();
        }

        @Override
        public synchronized Duration nextDelay(K key) {
            long now = clock.nanoTime();
            tokens = Math.min(burst, tokens + (now - refilledAt) * perSecond / 1e9) - 1;
            refilledAt = now;
            return tokens >= 0 ? Duration.ZERO : Duration.ofNanos(Math.round(-tokens * 1e9 / perSecond));
        }

        @Override
        public void forget(K key) {}

        @Override
        public int retries(K key) {
            return 0;
        }
    }

    record MaxOf<K>(List<RateLimiter<K>> limiters) implements RateLimiter<K> {
        @Override
        public Duration nextDelay(K key) {
            return limiters.stream()
                    .map(limiter -> limiter.nextDelay(key))
                    .max(Comparator.naturalOrder())
                    .orElseThrow();
        }

        @Override
        public void forget(K key) {
            limiters.forEach(limiter -> limiter.forget(key));
        }

        @Override
        public int retries(K key) {
            return limiters.stream()
                    .mapToInt(limiter -> limiter.retries(key))
                    .max()
                    .orElseThrow();
        }
    }

    record MaxWait<K>(RateLimiter<K> limiter, Duration max) implements RateLimiter<K> {
        MaxWait {
            requireNotNegative(max, "max");
        }

        @Override
        public Duration nextDelay(K key) {
            return min(limiter.nextDelay(key), max);
        }

        @Override
        public void forget(K key) {
            limiter.forget(key);
        }

        @Override
        public int retries(K key) {
            return limiter.retries(key);
        }
    }
}
