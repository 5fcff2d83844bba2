package io.kindsmith.runtime.workqueue;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.kindsmith.runtime.metrics.FakeMetrics;
import io.kindsmith.runtime.time.FakeClock;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicIntegerArray;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(120)
class WorkQueueTest {
    private final FakeClock clock = new FakeClock();
    private final FakeMetrics metrics = new FakeMetrics();
    private final WorkQueueOptions options =
            WorkQueueOptions.defaults().name("q").metrics(metrics).clock(clock);
    private final WorkQueue<String> queue = WorkQueue.create(options);

    static List<String> drain(WorkQueue<String> queue) throws InterruptedException {
        List<String> keys = new ArrayList<>();
        while (queue.size() > 0) {
            String key = queue.get().orElseThrow();
            keys.add(key);
            queue.done(key);
        }
        return keys;
    }

    private static <V> Future<V> blockedIn(Callable<V> call) {
        FutureTask<V> task = new FutureTask<>(call);
        Thread thread = new Thread(task);
        thread.start();
        await().pollInterval(ofMillis(1)).atMost(ofSeconds(60)).until(() -> thread.getState() == Thread.State.WAITING);
        return task;
    }

    private Future<Boolean> blockedInDrain() {
        return blockedIn(() -> {
            queue.shutdownAndDrain();
            return true;
        });
    }

    @Test
    void keysComeOutInOrderAndWaitOnlyOnce() throws Exception {
        List.of("a", "b", "a", "c", "b").forEach(queue::add);
        assertThat(queue.size()).isEqualTo(3);
        assertThat(drain(queue)).containsExactly("a", "b", "c");
    }

    @Test
    void addsDuringProcessingQueueTheKeyOnceAtTheBackWhenItIsDone() throws Exception {
        queue.add("a");
        assertThat(queue.get()).contains("a");
        queue.add("a");
        queue.add("a");
        assertThat(queue.size()).isZero();
        queue.add("b");
        queue.done("a");
        assertThat(drain(queue)).containsExactly("b", "a");
    }

    @Test
    void doneForAKeyThatNobodyHoldsDoesNotDuplicateIt() throws Exception {
        queue.add("a");
        queue.done("a");
        assertThat(drain(queue)).containsExactly("a");
    }

    @Test
    void concurrentWorkersNeverShareAKeyAndMissNoAdd() throws Exception {
        WorkQueue<Integer> numbers = WorkQueue.create();
        Set<Integer> held = ConcurrentHashMap.newKeySet();
        AtomicIntegerArray written = new AtomicIntegerArray(8);
        AtomicIntegerArray seen = new AtomicIntegerArray(8);
        List<Future<Boolean>> workers = new ArrayList<>();
        for (int i = 0; i < 4; i++) {
            workers.add(blockedIn(() -> {
                boolean alone = true;
                for (Optional<Integer> next = numbers.get(); next.isPresent(); next = numbers.get()) {
                    int key = next.get();
                    alone &= held.add(key);
                    seen.set(key, written.get(key));
                    held.remove(key);
                    numbers.done(key);
                }
                return alone;
            }));
        }
        new Random(1).ints(20_000, 0, 8).forEach(key -> {
            written.incrementAndGet(key);
            numbers.add(key);
        });
        numbers.shutdown();
        for (Future<Boolean> worker : workers) {
            assertThat(worker.get()).isTrue();
        }
        assertThat(seen.toString()).isEqualTo(written.toString());
    }

    @Test
    void afterShutdownWaitingKeysAreHandedOutAndAddsAreIgnored() throws Exception {
        queue.add("a");
        queue.shutdown();
        queue.add("b");
        assertThat(queue.isShutdown()).isTrue();
        assertThat(queue.get()).contains("a");
        assertThat(queue.get()).isEmpty();
    }

    @Test
    void shutdownWakesEveryBlockedWorker() throws Exception {
        Future<Optional<String>> first = blockedIn(queue::get);
        Future<Optional<String>> second = blockedIn(queue::get);
        queue.close();
        assertThat(first.get()).isEmpty();
        assertThat(second.get()).isEmpty();
    }

    @Test
    void drainWaitsForKeysInProcessingButNotForUntakenOnes() throws Exception {
        queue.add("taken");
        queue.add("untaken");
        queue.get();
        Future<Boolean> drained = blockedInDrain();
        assertThat(drained).isNotDone();
        queue.done("taken");
        assertThat(drained.get()).isTrue();
        assertThat(queue.size()).isOne();
    }

    @Test
    void plainShutdownReleasesADrain() throws Exception {
        queue.add("taken");
        queue.get();
        Future<Boolean> drained = blockedInDrain();
        queue.shutdown();
        assertThat(drained.get()).isTrue();
    }

    @Test
    void delayOfZeroOrLessAddsNow() throws Exception {
        queue.addAfter("a", Duration.ZERO);
        queue.addAfter("b", ofSeconds(-1));
        assertThat(drain(queue)).containsExactly("a", "b");
    }

    @Test
    void keyHasOneTimerAndTheEarlierTimeWins() throws Exception {
        queue.addAfter("a", ofSeconds(5));
        queue.addAfter("a", ofSeconds(2));
        queue.addAfter("a", ofSeconds(9));
        clock.advance(ofMillis(1999));
        assertThat(drain(queue)).isEmpty();
        clock.advance(ofMillis(1));
        assertThat(drain(queue)).containsExactly("a");
        clock.advance(ofSeconds(60));
        assertThat(drain(queue)).isEmpty();
    }

    @Test
    void timersFireInOrderOfTimeAndBeforeLaterAdds() throws Exception {
        queue.addAfter("never", ChronoUnit.FOREVER.getDuration());
        queue.addAfter("second", ofSeconds(2));
        queue.addAfter("first", ofSeconds(1));
        clock.advance(ofSeconds(3));
        queue.add("third");
        assertThat(drain(queue)).containsExactly("first", "second", "third");
    }

    @Test
    void blockedWorkerWakesForATimerThatWasMovedForward() throws Exception {
        queue.addAfter("late", ofSeconds(100));
        Future<Optional<String>> worker = blockedIn(queue::get);
        queue.addAfter("soon", ofSeconds(1));
        clock.awaitWait(ofSeconds(1)::equals);
        clock.advance(ofSeconds(1));
        assertThat(worker.get()).contains("soon");
    }

    @Test
    void plainAddLeavesTheTimerRunning() throws Exception {
        queue.addAfter("a", ofSeconds(1));
        queue.add("a");
        assertThat(drain(queue)).containsExactly("a");
        clock.advance(ofSeconds(1));
        assertThat(drain(queue)).containsExactly("a");
    }

    @Test
    void shutdownDropsTimers() throws Exception {
        queue.addAfter("a", ofSeconds(1));
        queue.shutdown();
        clock.advance(ofSeconds(1));
        assertThat(queue.get()).isEmpty();
    }

    @Test
    void forgetResetsTheCountAndLeavesTheKeyQueued() throws Exception {
        queue.addRateLimited("a");
        assertThat(queue.retries("a")).isOne();
        queue.forget("a");
        assertThat(queue.retries("a")).isZero();
        assertThat(drain(queue)).isEmpty();
        clock.advance(ofMillis(5));
        assertThat(drain(queue)).containsExactly("a");
    }

    @Test
    void plainAddsAreNeverLimited() {
        for (int i = 0; i < 200; i++) {
            queue.addRateLimited("failing");
            queue.add("key" + i);
        }
        assertThat(queue.size()).isEqualTo(200);
    }

    @Test
    void reportsClientGosMetrics() throws Exception {
        List.of("a", "a", "b", "c").forEach(queue::add);
        queue.addAfter("d", ofSeconds(100));
        queue.addAfter("a", Duration.ZERO);
        clock.advance(ofSeconds(1));
        queue.get();
        clock.advance(ofSeconds(2));
        queue.get();
        clock.advance(ofSeconds(4));

        assertThat(metrics.count("workqueue_adds_total{name=q}")).isEqualTo(3);
        assertThat(metrics.count("workqueue_retries_total{name=q}")).isEqualTo(2);
        assertThat(metrics.value("workqueue_depth{name=q}")).isEqualTo(1);
        assertThat(metrics.value("workqueue_unfinished_work_seconds{name=q}")).isEqualTo(10);
        assertThat(metrics.value("workqueue_longest_running_processor_seconds{name=q}"))
                .isEqualTo(6);
        assertThat(metrics.durations("workqueue_queue_duration_seconds{name=q}"))
                .containsExactly(ofSeconds(1), ofSeconds(3));
        queue.done("a");
        assertThat(metrics.durations("workqueue_work_duration_seconds{name=q}")).containsExactly(ofSeconds(6));
        queue.shutdown();
        assertThat(metrics.names()).doesNotContain("workqueue_depth{name=q}");
    }

    @Test
    void queueWithNoNameReportsNothing() {
        FakeMetrics unused = new FakeMetrics();
        WorkQueue.create(WorkQueueOptions.defaults().metrics(unused)).add("a");
        assertThat(unused.names()).isEmpty();
    }
}
