package io.kindsmith.runtime.cache;

import static org.assertj.core.api.Assertions.assertThat;

import io.kindsmith.runtime.cache.InformerException.Reason;
import io.kindsmith.runtime.cache.ScriptedServer.Request;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class WatchTest extends ScriptedTest {

    @ParameterizedTest
    @CsvSource({"300, 300, 599", "60, 300, 599", "1000, 1000, 1999"})
    void eachWatchAsksForBookmarksAndAFreshTimeout(int minimum, String lowest, String highest) {
        double[] random = {0};
        options = options.minWatchTimeout(Duration.ofSeconds(minimum)).random(() -> random[0]);
        Request first = startWith().expect("allowWatchBookmarks", "true").expect("timeoutSeconds", lowest);
        random[0] = 0.99999;
        first.bookmark("11").end();
        server.expectWatch("11").expect("timeoutSeconds", highest);
    }

    @Test
    void eventsAndBookmarksMoveTheVersionAndOnlyEventsReachHandlers() {
        startWith().event("ADDED", widget("a", 11)).end();
        server.expectWatch("11").open().event("MODIFIED", widget("a", 12)).end();
        server.expectWatch("12").open().bookmark("20").end();
        Request watch = server.expectWatch("20");
        assertThat(informer.lastAppliedResourceVersion("ns")).hasValue("20");
        watch.open().event("DELETED", widget("a", 21)).end();
        server.expectWatch("21");
        handler.expect("add a@11", "update a@11 a@12", "delete a@21");
        assertThat(errors).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"0, 0", "'',"})
    void aReplayOfExistingObjectsDoesNotMoveTheVersion(String listed, String sent) {
        start();
        server.expectList("0").list(listed);
        server.expectWatch(sent).open().event("ADDED", widget("a", 7)).end();
        server.expectWatch(sent)
                .open()
                .event("MODIFIED", widget("a", 8))
                .event("ADDED", widget("b", 9))
                .end();
        server.expectWatch("9");
    }

    @Test
    void aWatchThatEndsWithNoEventAfterASecondIsReopenedAtOnce() {
        Request watch = startWith();
        clock.advance(Duration.ofSeconds(1));
        watch.end();
        server.expectWatch("10");
        assertThat(errors).isEmpty();
    }

    @Test
    void aWatchThatEndsWithNoEventWithinASecondIsAFailure() throws Exception {
        Request watch = startWith();
        clock.advance(Duration.ofMillis(999));
        watch.end();
        assertThat(expectError(Reason.WATCH)).hasMessageContaining("ended at once");
        passBackoff();
        server.expectList("10");
    }

    @ParameterizedTest
    @CsvSource({
        "410, Expired",
        "410, Gone",
        "401, Unauthorized",
        "403, Forbidden",
        "404, NotFound",
        "500, InternalError",
        "504, Timeout"
    })
    void aRefusalOrAnErrorEventLeadsToARelist(int code, String reason) throws Exception {
        startWith().event("ADDED", widget("a", 11)).error(code, reason);
        assertThat(expectError(Reason.WATCH)).hasMessageContaining(reason);
        passBackoff();
        server.expectList("11").list("12");
        server.expectWatch("12").fail(code, reason);
        expectError(Reason.WATCH);
        passBackoff();
        server.expectList("12");
    }

    @Test
    void tooManyRequestsBacksOffWithNoList() {
        startWith().error(429, "TooManyRequests");
        passBackoff();
        server.expectWatch("10").fail(429, "TooManyRequests");
        passBackoff();
        server.expectWatch("10");
    }

    @ParameterizedTest
    @ValueSource(strings = {"<html>\n", "{\"type\":\"RENAMED\",\"object\":{}}\n"})
    void aLineThatIsNoEventLeadsToARelist(String line) throws Exception {
        Request watch = startWith().bookmark("11").send(line);
        expectError(Reason.WATCH);
        watch.expectClosedByClient();
        passBackoff();
        server.expectList("11");
    }

    @Test
    void internalErrorsAreRewatchedForTheTimeSet() {
        options = options.rewatchAfterInternalError(Duration.ofSeconds(2));
        startWith().error(500, "InternalError");
        assertThat(passBackoff()).hasMillis(800);
        server.expectWatch("10").open().error(500, "InternalError");
        assertThat(passBackoff()).hasMillis(1600);
        server.expectWatch("10").open().error(500, "InternalError");
        passBackoff();
        server.expectList("10");
    }

    @Test
    void anEventOfAnotherKindOrWithNoMetadataIsSkipped() throws Exception {
        startWith(widget("a", 1))
                .bookmark("11")
                .event("DELETED", widget("a", 98).replace("Widget", "Gadget"))
                .event("ADDED", "{\"kind\":\"Widget\"}")
                .end();
        server.expectWatch("11");
        assertThat(expectError(Reason.DECODE)).hasMessageContaining("Gadget");
        assertThat(expectError(Reason.DECODE)).hasMessageContaining("no name");
        assertThat(cached()).containsExactly("a@1");
    }

    @Test
    void closingEndsABackoff() {
        start();
        server.next().fail(500, "InternalError");
        clock.awaitWait(Duration.ofMillis(800)::equals);
        factory.close();
        assertThat(threads).isNotEmpty().noneMatch(Thread::isAlive);
    }

    @Test
    void closingEndsAReflectorWhoseErrorHandlerSwallowsTheInterrupt() {
        Recorder slow = new Recorder().blocking();
        options = options.errorHandler(error -> slow.record("error"));
        start();
        server.next().fail(500, "InternalError");
        slow.expect("error");
        factory.close();
        slow.expect("interrupted");
    }
}
