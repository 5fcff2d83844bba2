package io.kindsmith.runtime.time;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

class SystemClockTest {
    @Test
    void aWaitOnAPoolsOnlyThreadLetsItsOtherTasksRun() throws InterruptedException {
        ForkJoinPool pool = new ForkJoinPool(1);
        CountDownLatch ran = new CountDownLatch(1);
        try {
            var unused = pool.submit(() -> {
                pool.execute(ran::countDown);
                Clock.system().sleep(Duration.ofDays(1));
                return null;
            });
            assertThat(ran.await(1, TimeUnit.MINUTES)).isTrue();
        } finally {
            pool.shutdownNow();
        }
    }
}
