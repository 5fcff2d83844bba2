package io.kindsmith.runtime.internal;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.client.KubernetesClientException;
import io.kindsmith.runtime.TestLog;
import io.kindsmith.runtime.time.FakeClock;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;

class FailureLogTest {
    private final FakeClock clock = new FakeClock();
    private final TestLog log = new TestLog();
    private final FailureLog failures = new FailureLog(LoggerFactory.getLogger("failures"), clock);

    @Test
    void aFloodIsOneTraceAndThenAFewLinesWithTheCount() {
        for (int i = 1; i <= 3701; i++) {
            if (i == 3701) {
                clock.advance(Duration.ofSeconds(10));
            }
            failures.limited(Level.ERROR, "flood " + i, new IllegalStateException("object " + i));
        }
        assertThat(log.linesWith("IllegalStateException: object")).hasSize(1);
        assertThat(log.linesWith("flood")).hasSize(11).last().asString().contains("flood 3701 (3701 such failures");
    }

    @Test
    void anotherClassCauseCodeOrPlaceHasItsOwnTrace() {
        for (int i = 0; i < 3; i++) {
            for (int code : new int[] {403, 500}) {
                failures.always(Level.WARN, "line", new KubernetesClientException("distinct", code, null));
            }
            for (Throwable cause : new Throwable[] {null, new Error(), new Exception()}) {
                failures.always(Level.WARN, "line", new IllegalStateException("distinct", cause));
            }
            failures.always(Level.WARN, "line", new IllegalStateException("distinct"));
        }
        assertThat(log.linesWith("Exception: distinct")).hasSize(6);
        assertThat(log.linesWith("failures - line")).hasSize(18);
    }
}
