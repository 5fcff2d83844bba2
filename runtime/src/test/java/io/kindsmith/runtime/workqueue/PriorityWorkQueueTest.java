package io.kindsmith.runtime.workqueue;

import static io.kindsmith.runtime.workqueue.WorkQueueTest.drain;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import io.kindsmith.runtime.time.FakeClock;
import java.time.Duration;
import org.junit.jupiter.api.Test;

class PriorityWorkQueueTest {
    private final FakeClock clock = new FakeClock();
    private final PriorityWorkQueue<String> queue =
            PriorityWorkQueue.create(WorkQueueOptions.defaults().clock(clock));

    @Test
    void higherPriorityGoesFirstAndTiesInOrderOfArrival() throws Exception {
        queue.add("low1", -100);
        queue.add("normal1");
        queue.add("low2", -100);
        queue.add("normal2");
        queue.add("high", Integer.MAX_VALUE);
        assertThat(drain(queue)).containsExactly("high", "normal1", "normal2", "low1", "low2");
    }

    @Test
    void removeIfTakesOutWaitingAndDelayedKeysAndForgetsThem() throws Exception {
        queue.add("x-held");
        assertThat(queue.get()).contains("x-held");
        queue.add("x-held");
        queue.add("x-waiting");
        queue.addRateLimited("x-delayed");
        queue.addRateLimited("kept");

        assertThat(queue.removeIf(key -> key.startsWith("x-"))).isTrue();
        assertThat(queue.removeIf("absent"::equals)).isFalse();
        queue.done("x-held");
        clock.advance(Duration.ofHours(1));
        assertThat(queue.retries("x-delayed")).isZero();
        assertThat(queue.retries("kept")).isOne();
        assertThat(drain(queue)).containsExactly("kept");
    }

    @Test
    void waitingKeyKeepsTheHighestPriorityAskedFor() throws Exception {
        queue.add("a", -100);
        queue.add("b", -100);
        queue.add("b", 0);
        queue.add("b", -200);
        assertThat(drain(queue)).containsExactly("b", "a");
    }

    @Test
    void delayedKeyKeepsTheEarliestTimeAndTheHighestPriority() throws Exception {
        queue.addAfter("a", ofSeconds(1), -100);
        queue.addAfter("a", ofSeconds(9), 5);
        clock.advance(ofSeconds(1));
        assertThat(queue.get()).contains("a");
        assertThat(queue.priorityOf("a")).isEqualTo(5);
    }

    @Test
    void immediateAddUsesUpTheTimerAndTakesItsPriority() throws Exception {
        queue.add("other");
        queue.addAfter("a", ofSeconds(1), 5);
        queue.add("a", -100);
        assertThat(drain(queue)).containsExactly("a", "other");
        clock.advance(ofSeconds(1));
        assertThat(drain(queue)).isEmpty();
    }

    @Test
    void delayedAddOfAKeyThatIsDueSetsNoTimer() throws Exception {
        queue.add("a");
        queue.get();
        queue.add("a");
        queue.addAfter("a", ofSeconds(1));
        queue.done("a");
        assertThat(drain(queue)).containsExactly("a");
        clock.advance(ofSeconds(1));
        assertThat(drain(queue)).isEmpty();
    }

    @Test
    void retryCanKeepItsPriority() throws Exception {
        queue.add("low", -100);
        queue.get();
        queue.addRateLimited("low", queue.priorityOf("low"));
        queue.done("low");
        clock.advance(ofMillis(5));
        queue.add("normal");
        assertThat(drain(queue)).containsExactly("normal", "low");
    }

    @Test
    void defaultLimiterHasNoSharedBucket() {
        for (int i = 0; i < 500; i++) {
            queue.addRateLimited("key" + i);
        }
        clock.advance(ofMillis(4));
        assertThat(queue.size()).isZero();
        clock.advance(ofMillis(1));
        assertThat(queue.size()).isEqualTo(500);
    }
}
