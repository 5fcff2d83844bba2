package io.kindsmith.runtime.cache;

import static org.assertj.core.api.Assertions.assertThat;

import io.kindsmith.runtime.cache.ScriptedServer.Request;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;

class ResyncTest extends ScriptedTest {
    private static final String RESYNC = "update a@1 a@1";

    private Recorder handlerEvery(Duration period) {
        Recorder recorder = new Recorder();
        create().addHandler(recorder, period);
        return recorder;
    }

    /** Moves to the next check, which must be {@code period} away, and waits until it has been made. */
    private void tick(Duration period) {
        clock.advance(clock.awaitWait(period::equals));
        clock.awaitWait(period::equals);
    }

    @Test
    void eachHandlerIsResyncedAtItsOwnPeriodWithNoRequest() {
        Duration minute = Duration.ofMinutes(1);
        options = options.resyncPeriod(minute);
        Recorder slower = handlerEvery(Duration.ofMinutes(2));
        Recorder never = handlerEvery(Duration.ZERO);
        Request watch = startWith(widget("a", 1));
        for (int minutes = 1; minutes <= 4; minutes++) {
            tick(minute);
            handler.expect(RESYNC);
        }
        watch.event("ADDED", widget("b", 11));
        slower.expect("initial a@1", RESYNC, RESYNC, "add b@11");
        never.expect("initial a@1", "add b@11");
        server.expectNoRequest();
    }

    @Test
    void beforeTheStartAShorterPeriodLowersTheCheckPeriodToASecondAtLeast() {
        options = options.resyncPeriod(Duration.ofMinutes(1));
        Recorder eager = handlerEvery(Duration.ofMillis(10));
        Request watch = startWith(widget("a", 1));
        tick(Duration.ofSeconds(1));
        eager.expect("initial a@1", RESYNC);
        watch.event("ADDED", widget("b", 11));
        handler.expect("add b@11");
    }

    @Test
    void afterTheStartAShorterPeriodIsRaisedToTheCheckPeriod() {
        options = options.resyncPeriod(Duration.ofMinutes(1));
        Request watch = startWith(widget("a", 1));
        clock.awaitWait(Duration.ofMinutes(1)::equals);
        clock.advance(Duration.ofSeconds(30));
        Recorder eager = handlerEvery(Duration.ofSeconds(5));
        for (int seconds : List.of(30, 60)) {
            clock.advance(clock.awaitWait(Duration.ofSeconds(seconds)::equals));
            handler.expect(RESYNC);
        }
        watch.event("ADDED", widget("b", 11));
        eager.expect("initial a@1", RESYNC, "add b@11");
    }

    @Test
    void anInformerWithNoPeriodResyncsNobody() {
        options = options.resyncPeriod(Duration.ofMinutes(1)).resyncPeriod(Widget.TYPE, Duration.ZERO);
        Recorder eager = handlerEvery(Duration.ofSeconds(5));
        Request watch = startWith(widget("a", 1));
        clock.awaitWait(NEVER::equals);
        assertThat(clock.pendingWaits()).containsOnly(NEVER);
        clock.advance(Duration.ofHours(1));
        watch.event("ADDED", widget("b", 11));
        eager.expect("initial a@1", "add b@11");
    }

    @Test
    void anUnchangedObjectInARelistGoesOnlyToHandlersDueAtTheLastCheck() {
        options = options.resyncPeriod(Duration.ofHours(1));
        Recorder notDue = handlerEvery(Duration.ofHours(5));
        Request watch = startWith(widget("a", 1));
        tick(Duration.ofHours(1));
        handler.expect(RESYNC);
        Recorder unchecked = handlerEvery(Duration.ofHours(5));

        relist(watch, "20", widget("a", 1), widget("b", 11));
        handler.expect(RESYNC, "add b@11");
        unchecked.expect("initial a@1", RESYNC, "add b@11");
        notDue.expect("initial a@1", "add b@11");
    }

    @Test
    void aResyncThatWaitsItsTurnReadsTheCacheThen() {
        Duration minute = Duration.ofMinutes(1);
        options = options.resyncPeriod(minute);
        Recorder slowIndex = new Recorder();
        create().addIndex(Index.of("slow", widget -> {
            slowIndex.record(Recorder.describe(widget));
            return "";
        }));
        Request watch = startWith(widget("a", 1));
        slowIndex.blocking();
        watch.event("MODIFIED", widget("a", 11));
        slowIndex.expect("a@1", "a@11");
        tick(minute);
        assertThat(cached()).containsExactly("a@1");
        slowIndex.release();
        handler.expect("update a@1 a@11", "update a@11 a@11");
    }
}
