package io.kindsmith.runtime.workqueue;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.kindsmith.runtime.time.FakeClock;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RateLimiterTest {
    private final FakeClock clock = new FakeClock();

    private static List<Long> millis(RateLimiter<String> limiter, int retries) {
        return IntStream.range(0, retries)
                .mapToObj(i -> limiter.nextDelay("a").toMillis())
                .toList();
    }

    @Test
    void exponentialDoublesPerKeyUpToItsCapUntilForgotten() {
        RateLimiter<String> limiter = RateLimiter.exponential(ofMillis(1), ofMillis(10));
        assertThat(millis(limiter, 6)).containsExactly(1L, 2L, 4L, 8L, 10L, 10L);
        assertThat(limiter.nextDelay("b")).isEqualTo(ofMillis(1));
        assertThat(limiter.retries("a")).isEqualTo(6);
        limiter.forget("a");
        assertThat(millis(limiter, 2)).containsExactly(1L, 2L);
    }

    @Test
    void exponentialDoesNotOverflow() {
        Duration forever = ChronoUnit.FOREVER.getDuration();
        RateLimiter<String> limiter = RateLimiter.exponential(ofSeconds(3), forever);
        assertThat(IntStream.range(0, 1000).mapToObj(i -> limiter.nextDelay("a")))
                .isSorted()
                .endsWith(forever);
    }

    @Test
    void controllerDefaultBacksOffFromFiveMillisecondsToAThousandSeconds() {
        assertThat(millis(RateLimiter.controllerDefault(clock), 30))
                .startsWith(5L, 10L, 20L)
                .endsWith(1_000_000L);
    }

    @Test
    void controllerDefaultSharesABucketBetweenKeys() {
        RateLimiter<Integer> limiter = RateLimiter.controllerDefault(clock);
        assertThat(IntStream.range(0, 100).mapToObj(limiter::nextDelay)).containsOnly(ofMillis(5));
        assertThat(limiter.nextDelay(100)).isEqualTo(ofMillis(100));
        assertThat(limiter.nextDelay(101)).isEqualTo(ofMillis(200));
    }

    @Test
    void bucketRefillsNoFurtherThanItsBurst() {
        RateLimiter<String> limiter = RateLimiter.bucket(1, 2, clock);
        assertThat(millis(limiter, 3)).containsExactly(0L, 0L, 1000L);
        clock.advance(ofSeconds(100));
        assertThat(millis(limiter, 4)).containsExactly(0L, 0L, 1000L, 2000L);
    }

    @Test
    void perItemDefaultBacksOffFromOneMillisecondToAThousandSeconds() {
        assertThat(millis(RateLimiter.perItemDefault(), 30)).startsWith(1L, 2L).endsWith(1_000_000L);
    }

    @Test
    void fastSlowTurnsSlowAfterItsFastTries() {
        assertThat(millis(RateLimiter.fastSlow(ofMillis(1), ofMillis(50), 2), 4))
                .containsExactly(1L, 1L, 50L, 50L);
    }

    @Test
    void maxOfConsultsAndForgetsOnEveryLimiter() {
        RateLimiter<String> flat = RateLimiter.fastSlow(ofMillis(3), ofMillis(3), 0);
        RateLimiter<String> growing = RateLimiter.perItemDefault();
        RateLimiter<String> both = RateLimiter.maxOf(flat, growing);
        assertThat(millis(both, 4)).containsExactly(3L, 3L, 4L, 8L);
        assertThat(both.retries("a")).isEqualTo(4);
        both.forget("a");
        assertThat(List.of(flat.retries("a"), growing.retries("a"))).containsOnly(0);
    }

    @Test
    void maxWaitCapsAnotherLimiter() {
        assertThat(millis(RateLimiter.<String>perItemDefault().maxWait(ofMillis(3)), 4))
                .containsExactly(1L, 2L, 3L, 3L);
    }

    @Test
    void senselessSettingsAreRefusedByName() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> RateLimiter.exponential(ofMillis(-1), ofSeconds(1)))
                .withMessageContaining("base");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> RateLimiter.bucket(0, 1))
                .withMessageContaining("perSecond");
    }
}
