package io.kindsmith.runtime.cache;

import static io.kindsmith.runtime.cache.ScriptedServer.status;
import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.model.annotation.Group;
import io.fabric8.kubernetes.model.annotation.Version;
import io.kindsmith.runtime.cache.InformerException.Reason;
import io.kindsmith.runtime.cache.ScriptedServer.Request;
import io.kindsmith.runtime.client.FieldSelector;
import io.kindsmith.runtime.client.ResourceType;
import io.kindsmith.runtime.client.Selector;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ListTest extends ScriptedTest {

    @Test
    void listsAnyVersionInPagesAndCachesNothingBeforeTheLast() {
        options = options.labelSelector(Selector.parse("app=web")).fieldSelector(FieldSelector.parse("a=b"));
        start();
        server.expectList("0").expect("limit", "500").page("10", "next", widget("a", 1));
        Request second = server.expectList(null)
                .expect("continue", "next")
                .expect("limit", "500")
                .expect("labelSelector", "app=web")
                .expect("fieldSelector", "a=b");
        assertThat(cached()).isEmpty();
        assertThat(informer.hasSynced()).isFalse();

        second.list("10", widget("b", 2));
        handler.expect("initial a@1", "initial b@2");
        server.expectWatch("10").expect("labelSelector", "app=web").expect("fieldSelector", "a=b");
    }

    @Test
    void anExpiredContinueTokenStartsOneListWithNoLimit() {
        start();
        server.expectList("0").page("10", "next", widget("gone", 1));
        server.expectList(null).fail(410, "Expired");
        server.expectList("0").expect("limit", null).expect("continue", null).list("20", widget("b", 2));
        server.expectWatch("20");
        assertThat(cached()).containsExactly("b@2");
    }

    @Test
    void aRelistIsUnpagedAtTheLastVersionSeen() {
        startWith().event("ADDED", widget("a", 11)).error(410, "Expired");
        passBackoff();
        server.expectList("11").expect("limit", null);
    }

    @Test
    void aRelistIsPagedIfTheFirstListCameInPages() {
        start();
        server.expectList("0").page("10", "next");
        server.expectList(null).list("10");
        server.expectWatch("10").fail(410, "Gone");
        passBackoff();
        server.expectList("10").expect("limit", "500");
    }

    @Test
    void aRelistIsPagedIfAPageSizeIsSet() {
        options = options.pageSize(7);
        startWith().error(410, "Expired");
        passBackoff();
        server.expectList("10").expect("limit", "7");
    }

    @Test
    void aPagedRelistThatGainedNothingIsFollowedByOneForTheLatest() {
        options = options.pageSize(7);
        relist(startWith(), "10").error(410, "Expired");
        passBackoff();
        server.expectList(null).expect("limit", "7").list("20");
        server.expectWatch("20");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            410 | Expired | too old                            | ''
            504 | Timeout | slow                               | "causes":[{"reason":"ResourceVersionTooLarge"}]
            504 | Timeout | Too large resource version: 10 > 9 | "retryAfterSeconds":1
            504 | Timeout | slow                               | "causes":[{"message":"Too large resource version"}]
            """)
    void anUnavailableVersionIsDroppedAtOnceAndUntilAListSucceeds(
            int code, String reason, String message, String details) {
        startWith().error(410, "Expired");
        passBackoff();
        server.expectList("10").answer(code, "Retry-After: 1\r\n", status(code, reason, message, details));
        server.expectList(null).expect("limit", "500").fail(500, "InternalError");
        passBackoff();
        server.expectList(null).page("20", "next");
        server.expectList(null).list("20");
        server.expectWatch("20").fail(410, "Expired");
        passBackoff();
        server.expectList("20").expect("limit", null);
    }

    @Test
    void anyOtherTimeoutKeepsTheVersion() {
        startWith().error(410, "Expired");
        passBackoff();
        server.expectList("10").fail(504, "Timeout");
        passBackoff();
        server.expectList("10");
    }

    @Test
    void noFailureOfTheFirstListIsFinalEvenIfTheErrorHandlerThrows() throws Exception {
        options = options.errorHandler(error -> {
            errors.add(error);
            throw new AssertionError("stop!");
        });
        start();
        for (int code : List.of(401, 403, 404, 500)) {
            server.expectList("0").fail(code, "Code" + code);
            assertThat(expectError(Reason.LIST))
                    .hasMessageStartingWith("cache.example.com/v1/widgets: list failed: ")
                    .hasMessageEndingWith("the server says Code" + code);
            passBackoff();
        }
        server.expectList("0").answer(200, "", "<html>");
        assertThat(expectError(Reason.LIST)).hasMessageContaining("not JSON");
        passBackoff();
        server.expectList("0").list("10", widget("a", 1));
        handler.expect("initial a@1");
    }

    @Test
    void eachItemIsTransformedOrReportedBeforeTheNextHasCome() throws Exception {
        List<String> transformed = new CopyOnWriteArrayList<>();
        options = options.transform(object -> {
            transformed.add(object.getMetadata().getName());
            return object;
        });
        start();
        ScriptedServer.Request list = server.expectList("0").open().send("{\"items\":[" + widget("a", 1));
        eventually(() -> transformed.contains("a"));
        list.send("," + misfit("b", 2));
        assertThat(expectError(Reason.DECODE).key()).contains(key("b"));
        list.send("],\"metadata\":{\"resourceVersion\":\"10\"}}").end();
        handler.expect("initial a@1");

        relist(server.expectWatch("10").open(), "20", widget("a", 1), misfit("b", 2));
        awaitApplied("20");
        assertThat(transformed).containsExactly("a");
        assertThat(errors).filteredOn(error -> error.reason() == Reason.DECODE).hasSize(1);
        assertThat(informer.health().skipped()).containsExactly(key("b"));
    }

    @Test
    void runningOutOfMemoryFailsTheListByThatName() throws Exception {
        factory = InformerFactory.create(client, options);
        factory.informer(ResourceType.builder(Greedy.class).plural("widgets").build());
        factory.start();
        server.expectList("0").list("10", widget("a", 1));
        assertThat(expectError(Reason.LIST))
                .hasMessageEndingWith("list failed: java.lang.OutOfMemoryError: Java heap space");
    }

    @Group("cache.example.com")
    @Version("v1")
    @SuppressWarnings("serial")
    public static final class Greedy extends Widget {
        @Override
        public void setSpec(Spec spec) {
            throw new OutOfMemoryError("Java heap space");
        }
    }

    @Test
    void aListCutShortReachesNobody() throws Exception {
        start();
        server.expectList("0")
                .open()
                .send("{\"metadata\":{\"resourceVersion\":\"9\"},\"items\":[" + widget("gone", 1))
                .cut();
        expectError(Reason.LIST);
        passBackoff();
        server.expectList("0").list("10", widget("a", 2));
        handler.expect("initial a@2");
    }

    @Test
    void waitsDoubleToThirtySecondsAcrossListsAndWatches() {
        start();
        List<Long> waits = new ArrayList<>();
        for (int i = 0; i < 5; i++) {
            server.expectList(i == 0 ? "0" : "10").fail(500, "InternalError");
            waits.add(passBackoff().toMillis());
            server.next().list("10");
            server.expectWatch("10").fail(500, "InternalError");
            waits.add(passBackoff().toMillis());
        }
        // The last comes more than two minutes after the first, but with no calm between them.
        assertThat(waits).containsExactly(800L, 1600L, 3200L, 6400L, 12800L, 25600L, 30000L, 30000L, 30000L, 30000L);
    }

    @Test
    void jitterAddsUpToTheBaseAgain() {
        options = options.random(() -> 0.75);
        start();
        server.next().fail(500, "InternalError");
        assertThat(passBackoff()).hasMillis(1400);
        server.next().fail(500, "InternalError");
        assertThat(passBackoff()).hasMillis(2800);
    }

    @Test
    void waitsStartOverOnlyAfterTwoCalmMinutes() {
        Request watch = relist(startWith(), "10");
        clock.advance(Duration.ofSeconds(119));
        watch.error(429, "TooManyRequests");
        assertThat(passBackoff()).hasMillis(1600);
        watch = server.expectWatch("10").open();
        clock.advance(Duration.ofMinutes(2));
        watch.error(429, "TooManyRequests");
        assertThat(passBackoff()).hasMillis(800);
    }

    @Test
    void aWaitIsNeverShorterThanRetryAfter() throws Exception {
        start();
        server.next().answer(429, "Retry-After: 7\r\n", "slow down");
        expectError(Reason.LIST);
        assertThat(passBackoff()).hasSeconds(7);
        server.expectList("0").list("10");
        server.expectWatch("10").answer(429, "Retry-After: 9\r\n", "slow down");
        expectError(Reason.WATCH);
        assertThat(passBackoff()).hasSeconds(9);
        server.expectWatch("10").answer(429, "Retry-After: 1\r\n", "slow down");
        assertThat(passBackoff()).hasMillis(3200);
    }
}
