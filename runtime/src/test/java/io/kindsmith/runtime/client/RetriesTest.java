package io.kindsmith.runtime.client;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.ConfigBuilder;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import io.kindsmith.runtime.controller.Background;
import io.kindsmith.runtime.time.FakeClock;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Which requests are sent, and how often, to a server whose answers are scripted. */
@Timeout(120)
class RetriesTest {
    private record Answer(int code, String retryAfter, String body) {}

    private final Queue<Answer> answers = new ConcurrentLinkedQueue<>();
    private final List<String> requests = new CopyOnWriteArrayList<>();
    private final FakeClock clock = new FakeClock();
    private volatile CompletableFuture<Void> mayAnswer = CompletableFuture.completedFuture(null);
    private HttpServer server;
    private KubernetesClient kubernetes;
    private ApiClient api;

    @BeforeEach
    void start() throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getByAddress(new byte[] {127, 0, 0, 1}), 0), 0);
        server.createContext("/", this::answer);
        server.start();
        Config config = new ConfigBuilder(Config.empty())
                .withMasterUrl("http://127.0.0.1:" + server.getAddress().getPort() + "/prefix")
                .withConnectionTimeout(60_000)
                .build();
        kubernetes = new KubernetesClientBuilder().withConfig(config).build();
        api = ApiClient.create(kubernetes).withClock(clock);
    }

    @AfterEach
    void stop() {
        mayAnswer.complete(null);
        kubernetes.close();
        server.stop(0);
    }

    /** With no answer left, it hangs up. */
    private void answer(HttpExchange exchange) throws IOException {
        try (exchange) {
            requests.add(exchange.getRequestMethod() + " " + exchange.getRequestURI());
            exchange.getRequestBody().readAllBytes();
            mayAnswer.join();
            Answer answer = answers.poll();
            if (answer != null) {
                if (answer.retryAfter() != null) {
                    exchange.getResponseHeaders().add("Retry-After", answer.retryAfter());
                }
                exchange.sendResponseHeaders(answer.code(), 0);
                exchange.getResponseBody().write(answer.body().getBytes(UTF_8));
            }
        }
    }

    private Gadget create(ApiClient client) {
        return client.resource(Gadget.TYPE, "shop").create(Gadget.of("a", 1));
    }

    @Test
    void waitsAsLongAsRetryAfterSays() {
        answers.add(new Answer(429, "7", "slow down"));
        answers.add(new Answer(201, null, "{\"metadata\":{\"name\":\"a\",\"uid\":\"u\"}}"));
        CompletableFuture<Gadget> created = Background.call(() -> create(api));

        clock.awaitWait(Duration.ofSeconds(7)::equals);
        assertThat(requests).containsExactly("POST /prefix/apis/client.example.com/v1/namespaces/shop/gadgets");
        clock.advance(Duration.ofSeconds(7));
        assertThat(created.join().getMetadata().getUid()).isEqualTo("u");
    }

    @Test
    void deletingACollectionMayTakeAsLongAsAList() {
        mayAnswer = new CompletableFuture<>();
        answers.add(new Answer(200, null, "{}"));
        CompletableFuture<Void> deleted =
                Background.run(() -> api.resource(Gadget.TYPE, "shop").deleteCollection(ListOptions.defaults()));

        assertThat(clock.awaitWait(wait -> true)).hasSeconds(90);
        clock.advance(Duration.ofSeconds(89));
        mayAnswer.complete(null);
        deleted.join();
    }

    @Test
    void aCallGivesUpAfterItsClientsRequestTimeout() {
        mayAnswer = new CompletableFuture<>();
        CompletableFuture<Gadget> created =
                Background.call(() -> create(api.withRequestTimeout(Duration.ofSeconds(3))));

        assertThat(clock.awaitWait(wait -> true)).hasSeconds(3);
        clock.advance(Duration.ofSeconds(3));
        assertThat(assertThrows(CompletionException.class, created::join))
                .hasCauseInstanceOf(ConnectionException.class);
    }

    @Test
    void aPathThatIsNotServedSuggestsTheCrd() {
        answers.add(new Answer(404, null, "404 page not found"));
        assertThat(assertThrows(NotFoundException.class, () -> create(api)))
                .hasMessageContaining("is its CRD installed?");
        answers.add(new Answer(404, null, "404 page not found"));
        assertThat(api.resource(Gadget.TYPE, "shop").find("a")).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"NotFound", "Unknown", ""})
    void findIsEmptyForA404WhateverItsReason(String reason) {
        answers.add(new Answer(404, null, "{\"kind\":\"Status\",\"code\":404,\"reason\":\"" + reason + "\"}"));
        assertThat(api.resource(Gadget.TYPE, "shop").find("a")).isEmpty();
    }

    @Test
    void givesUpAfterTenRetries() {
        for (int i = 0; i < 20; i++) {
            answers.add(new Answer(503, "0", "busy"));
        }
        assertThat(assertThrows(ApiException.class, () -> create(api)).getCode())
                .isEqualTo(503);
        assertThat(requests).hasSize(11);
    }

    @Test
    void retriesCanBeTurnedOff() {
        answers.add(new Answer(429, "7", "slow down"));
        assertThat(assertThrows(ApiException.class, () -> create(api.withoutRetries()))
                        .retryAfter())
                .contains(Duration.ofSeconds(7));
    }

    @Test
    void aFailedOrUnansweredWriteIsNeverRepeated() {
        answers.add(new Answer(502, null, "<html>Bad gateway</html>"));
        assertThat(assertThrows(ApiException.class, () -> create(api))).hasMessageContainingAll("502", "Bad gateway");
        assertThrows(ConnectionException.class, () -> create(api));
        assertThat(requests).hasSize(2);
    }

    @ParameterizedTest
    @ValueSource(strings = {"a/b", "..", ".", "%2e%2e", "../secrets"})
    void aNameThatWouldChangeThePathIsRefusedBeforeAnyRequest(String name) {
        ResourceClient<Gadget> gadgets = api.resource(Gadget.TYPE, "shop");
        List<Runnable> calls = List.of(
                () -> api.resource(Gadget.TYPE, name),
                () -> gadgets.get(name),
                () -> gadgets.getScale(name),
                () -> gadgets.delete(name),
                () -> gadgets.delete(""),
                () -> gadgets.patch(name, Patch.merge("{}")),
                () -> gadgets.create(Gadget.of(name, 1)),
                () -> gadgets.update(Gadget.of(name, 1)),
                () -> gadgets.apply(Gadget.of(name, 1), ApplyOptions.fieldManager("test")));

        calls.forEach(call -> assertThatIllegalArgumentException().isThrownBy(call::run));
        assertThat(requests).isEmpty();
    }
}
