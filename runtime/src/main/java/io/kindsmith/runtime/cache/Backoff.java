package io.kindsmith.runtime.cache;

import io.kindsmith.runtime.time.Clock;
import java.time.Duration;
import java.util.function.DoubleSupplier;

/** A reflector's waits between failures. The figures are client-go's, which API servers are sized for. */
final class Backoff {
    private static final long FIRST = Duration.ofMillis(800).toNanos();
    private static final long LONGEST = Duration.ofSeconds(30).toNanos();
    /** This long without a wait means the trouble is over. */
    private static final long CALM = Duration.ofMinutes(2).toNanos();

    private final Clock clock;
    private final DoubleSupplier random;
    private long base = FIRST;
    private long lastWaitEnded;

    Backoff(Clock clock, DoubleSupplier random) {
        this.clock = clock;
        this.random = random;
        this.lastWaitEnded = clock.nanoTime();
    }

    /** Waits for a random time between the base and twice that, but at least {@code retryAfter}. */
    void await(Duration retryAfter) throws InterruptedException {
        if (clock.nanoTime() - lastWaitEnded >= CALM) {
            base = FIRST;
        }
        Duration wait = Duration.ofNanos(base + (long) (base * random.getAsDouble()));
        base = Math.min(2 * base, LONGEST);
        clock.sleep(wait.compareTo(retryAfter) < 0 ? retryAfter : wait);
        lastWaitEnded = clock.nanoTime();
    }
}
