package io.kindsmith.runtime.cache;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.client.http.HttpClient;
import io.kindsmith.runtime.cache.InformerException.Reason;
import io.kindsmith.runtime.cache.ScriptedServer.Request;
import io.kindsmith.runtime.client.ApiClient;
import io.kindsmith.runtime.client.internal.http.Connections;
import io.kindsmith.runtime.controller.Background;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

/** What a reflector does when a connection misbehaves, which each HTTP client reports in its own way. */
abstract class ConnectionContract extends ScriptedTest {
    private static final Duration IDLE = Duration.ofSeconds(90);

    @Test
    void aWatchThatIsCutOrResetIsReopenedAtOnceWithoutItsUnfinishedLine() throws Exception {
        Request watch = startWith().event("ADDED", widget("a", 11));
        handler.expect("add a@11");
        watch.send("{\"type\":\"DELETED\",\"object\":" + widget("a", 12) + "}").cut();
        watch = server.expectWatch("11").open().event("ADDED", widget("b", 13));
        handler.expect("add b@13");
        watch.reset();
        server.expectWatch("13");
        assertThat(errors).isEmpty();
    }

    @Test
    void eventsSurviveAnyChunking() {
        Request watch = startWith();
        String note = "é 日本 \uD83D\uDE00";
        for (int size : new int[] {1, 2, 3, 5, 150, 1000}) {
            String object = widget("w" + size, 11, "{\"note\":\"" + note + "\"}", "");
            String added = "{\"type\":\"ADDED\",\"object\":" + object + "}\n";
            watch.sendInChunksOf(size, added + added.replace("w" + size, "x" + size));
            handler.expect("add w" + size + "@11", "add x" + size + "@11");
        }
        assertThat(informer.list()).extracting(widget -> widget.getSpec().note).containsOnly(note);
    }

    @Test
    void aRefusedConnectionBacksOffWithNoList() throws Exception {
        Request watch = startWith().bookmark("11");
        server.refuseConnections();
        watch.end();
        expectError(Reason.WATCH);
        assertThat(informer.health().connected()).isFalse();
        server.listen();
        passBackoff();
        server.expectWatch("11");
    }

    @Test
    void aSilentWatchIsClosedAndReopenedAtTheLastVersion() throws Exception {
        options = options.idleTimeout(InformerOptions.defaults().idleTimeout());
        Request watch = startWith().bookmark("11");
        awaitApplied("11");
        clock.awaitWait(IDLE::equals);
        clock.advance(IDLE.minusSeconds(1));
        watch.bookmark("12");
        clock.awaitWait(IDLE::equals);
        assertThat(errors).isEmpty();

        clock.advance(IDLE);
        assertThat(expectError(Reason.WATCH)).hasMessageContaining("silent for 90 s");
        watch.expectClosedByClient();
        server.expectWatch("12");
    }

    @Test
    void aQuietWatchStaysConnectedOnlyIfTheNextOneOpensPromptly() throws Exception {
        options = options.idleTimeout(IDLE);
        startWith().bookmark("11");
        awaitApplied("11");
        clock.advance(clock.awaitWait(IDLE::equals));
        Request next = server.expectWatch("11");
        clock.advance(Duration.ofSeconds(8));
        assertThat(informer.health().connected()).isTrue();

        clock.advance(Duration.ofSeconds(1));
        assertThat(informer.health().connected()).isFalse();

        next.open().bookmark("12");
        awaitApplied("12");
        assertThat(informer.health().connected()).isTrue();
    }

    @Test
    void aWatchThatStaysQuietKeepsItsConnectionPool() throws Exception {
        options = options.idleTimeout(IDLE);
        Request watch = startWith();
        Set<HttpClient> pools = new HashSet<>();
        for (int i = 0; i < 4; i++) {
            // The watch is open once the reflector waits for an event.
            eventually(() -> Arrays.stream(threads.get(0).getStackTrace())
                    .anyMatch(frame -> frame.getMethodName().equals("readEvent")));
            clock.advance(clock.awaitWait(IDLE::equals));
            watch.expectClosedByClient();
            watch = server.expectWatch("10").open();
            pools.add(Connections.of(kubernetes.getHttpClient()).current(kubernetes.getHttpClient()));
        }
        assertThat(pools).hasSize(1);
    }

    @Test
    void aReadWhoseConnectionDropsIsSentAgain() throws Exception {
        CompletableFuture<Widget> read =
                Background.call(() -> client.resource(Widget.TYPE, "default").get("a"));
        server.next().open().send("{\"metadata\":").cut();
        server.next().open().reset();
        clock.advance(clock.awaitWait(Duration.ofSeconds(1)::equals));
        server.next().answer(200, "", widget("a", 11));
        assertThat(read.join().getMetadata().getResourceVersion()).isEqualTo("11");
    }

    @Test
    void aListWhoseConnectionIsResetBeforeItsAnswerIsSentAgain() throws Exception {
        CompletableFuture<?> read = Background.call(client.resource(Widget.TYPE, "default")::list);
        server.next().reset();
        server.next().list("10");
        assertThat(read).succeedsWithin(Duration.ofMinutes(1));
    }

    @Test
    void aListIsCompressedUnlessTheClientNamesAnEncoding() throws Exception {
        start();
        Request list = server.expectList("0");
        assertThat(list.acceptsGzip()).isTrue();
        list.answerCompressed("{\"metadata\":{\"resourceVersion\":\"10\"},\"items\":[" + widget("a", 5) + "]}");
        handler.expect("initial a@5");
        assertThat(server.expectWatch("10").acceptsGzip()).isFalse();

        kubernetes.getConfiguration().setCustomHeaders(Map.of("Accept-Encoding", "identity"));
        CompletableFuture<?> read = Background.call(ApiClient.create(kubernetes).resource(Widget.TYPE)::list);
        list = server.next();
        assertThat(list.acceptsGzip()).isFalse();
        list.list("10");
        read.join();
    }

    @Test
    void aListThatGoesSilentInsideAnObjectFailsAfterOneIdleTimeout() throws Exception {
        options = options.idleTimeout(IDLE);
        start();
        server.expectList("0").open().send("{\"items\":[{\"metadata\":{\"name\":\"a");
        eventually(() -> Arrays.stream(threads.get(0).getStackTrace())
                .anyMatch(frame -> frame.getMethodName().equals("skipString")));
        clock.advance(clock.awaitWait(IDLE::equals));

        assertThat(expectError(Reason.LIST)).hasMessageContaining("sent nothing");
    }

    @Test
    void aRequestWithNoAnswerIsSentAgain() throws Exception {
        options = options.idleTimeout(IDLE);
        start();
        server.expectList("0");
        clock.advance(clock.awaitWait(IDLE::equals));
        expectError(Reason.LIST);
        passBackoff();
        server.expectList("0").list("10");
        server.expectWatch("10");
        clock.advance(clock.awaitWait(IDLE::equals));
        expectError(Reason.WATCH);
        server.expectWatch("10");
    }

    @Test
    void closingDropsTheConnectionOfAWatch() throws Exception {
        Request watch = startWith().bookmark("11");
        awaitApplied("11");
        factory.close();
        watch.expectClosedByClient();
        assertThat(errors).isEmpty();
    }

    @Test
    void closingDropsTheConnectionOfAList() throws Exception {
        start();
        Request list = server.expectList("0");
        factory.close();
        list.open().expectClosedByClient();
        assertThat(errors).isEmpty();
    }
}
