package io.kindsmith.runtime.client.internal.http;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.kindsmith.runtime.time.FakeClock;
import java.lang.ref.WeakReference;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ResponseBodyTest {
    private static final Duration IDLE = Duration.ofSeconds(90);

    private final FakeClock clock = new FakeClock();

    @ParameterizedTest
    @CsvSource({"89, 0", "90, 1"})
    void closingReportsSilenceOnlyAfterTheIdleTimeout(int seconds, int reports) {
        AtomicInteger silences = new AtomicInteger();
        ResponseBody body = new ResponseBody(clock, IDLE, quiet -> silences.incrementAndGet());
        clock.advance(Duration.ofSeconds(seconds));
        body.close();
        body.close();
        assertThat(silences).hasValue(reports);
    }

    @Test
    void aClosedBodyDoesNotKeepItsConnectionPoolAlive() {
        Queue<AtomicBoolean> pool = new ArrayDeque<>(List.of(new AtomicBoolean()));
        WeakReference<Object> weak = new WeakReference<>(pool.element());
        ResponseBody body = new ResponseBody(clock, IDLE, pool.remove()::set);
        body.close();
        await().atMost(Duration.ofMinutes(1)).until(() -> {
            System.gc();
            return weak.get() == null;
        });
        // This keeps the body itself reachable until now.
        body.close();
    }
}
