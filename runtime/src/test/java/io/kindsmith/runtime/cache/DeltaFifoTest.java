package io.kindsmith.runtime.cache;

import static io.kindsmith.runtime.cache.ScriptedTest.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(180)
class DeltaFifoTest {
    private final Recorder cache = new Recorder();
    private final List<Runnable> handedOver = new ArrayList<>();
    private final DeltaFifo<String> fifo = new DeltaFifo<>(
            delta -> cache.record("" + ((Delta.Resync<String>) delta).nanoTime()),
            handedOver::add,
            failure -> cache.record("lost"));

    private Thread addOnAnotherThread(int number) {
        Thread thread = new Thread(() -> fifo.add(new Delta.Resync<>(number)));
        thread.start();
        eventually(() -> thread.getState() == Thread.State.WAITING);
        return thread;
    }

    private Thread fillWhileTheCacheIsBusy() {
        cache.blocking();
        Thread applying = addOnAnotherThread(0);
        cache.expect("0");
        IntStream.rangeClosed(1, DeltaFifo.CAPACITY).forEach(i -> fifo.add(new Delta.Resync<>(i)));
        return applying;
    }

    @Test
    void anIdleQueueAppliesOnTheCallersThread() {
        fifo.add(new Delta.Resync<>(1));
        cache.expect("1");
        assertThat(handedOver).isEmpty();
    }

    @Test
    void aFullQueueBlocksTheCallerAndThenAppliesEverythingInOrder() throws Exception {
        Thread applying = fillWhileTheCacheIsBusy();
        Thread blocked = addOnAnotherThread(DeltaFifo.CAPACITY + 1);
        cache.release();
        applying.join();
        blocked.join();
        cache.expectNoMore();

        handedOver.forEach(Runnable::run);
        cache.expect(IntStream.rangeClosed(1, DeltaFifo.CAPACITY + 1)
                .mapToObj(Integer::toString)
                .toArray(String[]::new));
    }

    @Test
    void closingWakesABlockedCallerAndDropsTheRest() throws Exception {
        Thread applying = fillWhileTheCacheIsBusy();
        Thread blocked = addOnAnotherThread(-1);
        fifo.close();
        blocked.join();
        cache.release();
        applying.join();
        assertThat(handedOver).isEmpty();
        cache.expectNoMore();
    }
}
