package io.kindsmith.runtime.manager;

import static io.kindsmith.runtime.manager.Replica.CONFIG_MAPS;
import static io.kindsmith.runtime.manager.Replica.createConfigMap;
import static io.kindsmith.runtime.manager.Replica.until;
import static java.time.Duration.ZERO;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchRuntimeException;

import io.fabric8.kubernetes.api.model.ConfigMap;
import io.kindsmith.runtime.cache.InformerFactory;
import io.kindsmith.runtime.client.ApiClient;
import io.kindsmith.runtime.client.ConnectionException;
import io.kindsmith.runtime.client.NotFoundException;
import io.kindsmith.runtime.client.Patch;
import io.kindsmith.runtime.client.ResourceClient;
import io.kindsmith.runtime.client.WatchOptions;
import io.kindsmith.runtime.controller.Background;
import io.kindsmith.runtime.controller.Controller;
import io.kindsmith.runtime.controller.ControllerOptions;
import io.kindsmith.runtime.controller.EventPredicate;
import io.kindsmith.runtime.controller.Result;
import io.kindsmith.runtime.metrics.FakeMetrics;
import io.kindsmith.runtime.time.FakeClock;
import io.kindsmith.testkit.Fault;
import io.kindsmith.testkit.KubernetesExtension;
import java.util.Arrays;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;

/** How a manager's requests are limited and measured. */
@Timeout(180)
class RequestsTest {
    @RegisterExtension
    static final KubernetesExtension kubernetes = KubernetesExtension.embedded();

    private final FakeClock clock = new FakeClock();
    private final ManagerOptions options = ManagerOptions.defaults().clock(clock);

    @BeforeEach
    void setUp() {
        createConfigMap(kubernetes, "a");
        kubernetes.embeddedServer().clearRequests();
    }

    private static ResourceClient<ConfigMap> maps(ApiClient client) {
        return client.resource(CONFIG_MAPS, kubernetes.namespace());
    }

    private static long requests(String verb, String resource) {
        return kubernetes.embeddedServer().requests().stream()
                .filter(request ->
                        request.verb().equals(verb) && request.resource().equals(resource))
                .count();
    }

    @Test
    void pastTheBurstRequestsWaitTheirTurnButWatchesDoNot() {
        FakeMetrics metrics = new FakeMetrics();
        ApiClient client = ApiClient.create(kubernetes.client())
                .withClock(clock)
                .withMetrics(metrics)
                .withRateLimit(4, 2);
        maps(client).get("a");
        maps(client.withoutRetries()).list();
        CompletableFuture<ConfigMap> third = Background.call(() -> maps(client).get("a"));
        clock.awaitWait(ofMillis(250)::equals);
        maps(client).watch(WatchOptions.defaults()).close();
        assertThat(requests("get", "configmaps")).isOne();

        clock.advance(ofMillis(250));
        third.join();
        String host = kubernetes.url().getAuthority();
        assertThat(metrics.durations("rest_client_rate_limiter_duration_seconds{host=" + host + ", verb=GET}"))
                .containsExactly(ZERO, ZERO, ofMillis(250));
    }

    @Test
    void theLeaseIsTakenRenewedAndReleasedWhileEverythingElseWaits() {
        LeaderElectionOptions election = LeaderElectionOptions.defaults()
                .leaseDuration(ofMinutes(3))
                .renewDeadline(ofMinutes(2))
                .retryPeriod(ofMillis(20))
                .releaseOnStop(true);
        // The informer's list takes the one token.
        try (Replica replica =
                new Replica(kubernetes, options.rateLimit(0.001, 1).leaderElection(election))) {
            replica.manager.start();
            CompletableFuture<ConfigMap> waiting =
                    Background.call(() -> maps(replica.manager.apiClient()).get("a"));
            clock.awaitWait(ofSeconds(1000)::equals);
            until(() -> requests("update", "leases") >= 3);
            replica.manager.close();

            var lease = kubernetes.client().leases().withName("tester").get();
            assertThat(lease.getSpec().getHolderIdentity()).isNullOrEmpty();
            assertThat(waiting).isNotDone();
            clock.advance(ofSeconds(1000));
            waiting.join();
        }
    }

    /** A process that was paused in the queue may wake before the thread that would interrupt it. */
    @Test
    void aWriteThatLosesTheRightToBeSentWhileItWaitsIsRefused() {
        ApiClient client = ApiClient.create(kubernetes.client()).withClock(clock);
        ResourceClient<ConfigMap> limited = maps(client.withRateLimit(1, 1));
        limited.get("a");
        AtomicBoolean leading = new AtomicBoolean(true);
        CompletableFuture<RuntimeException> refusal = new CompletableFuture<>();
        try (InformerFactory informers = InformerFactory.create(client);
                Controller controller = Controller.of(informers.informer(CONFIG_MAPS))
                        .filter(EventPredicate.matching(
                                map -> map.getMetadata().getNamespace().equals(kubernetes.namespace())))
                        .reconciler(map -> {
                            refusal.complete(catchRuntimeException(() -> limited.delete("a")));
                            return Result.done();
                        })
                        .build()) {
            informers.start();
            controller.start(ControllerOptions.defaults().whileLeading(leading::get));
            until(() -> Thread.getAllStackTraces().values().stream()
                    .flatMap(Arrays::stream)
                    .anyMatch(frame -> frame.getMethodName().equals("throttle")));
            clock.awaitWait(ofSeconds(1)::equals);
            leading.set(false);
            clock.advance(ofSeconds(1));
            assertThat(refusal.join()).isInstanceOf(CancellationException.class);
        }
        assertThat(requests("delete", "configmaps")).isZero();
    }

    @Test
    void metricsHaveClientGosNamesAndLabels() throws Exception {
        try (Replica replica = new Replica(kubernetes, options)) {
            replica.manager.start();
            ResourceClient<ConfigMap> maps = maps(replica.manager.apiClient());
            assertThatThrownBy(() -> maps.get("absent")).isInstanceOf(NotFoundException.class);
            kubernetes
                    .embeddedServer()
                    .inject(Fault.status(429).retryAfter(ZERO).verbs("patch").times(1));
            maps.patch("a", Patch.merge("{\"data\":{\"k\":\"é\"}}"));
            kubernetes.embeddedServer().inject(Fault.disconnect().verbs("delete"));
            assertThatThrownBy(() -> maps.delete("a")).isInstanceOf(ConnectionException.class);
            until(() -> replica.get("/metrics").text().matches("(?s).*code=\"200\",host=\\S*method=\"GET\"} 2.0.*"));

            String page =
                    replica.get("/metrics").text().replace(kubernetes.url().getAuthority(), "H");
            assertThat(page.lines())
                    .contains(
                            "rest_client_requests_total{code=\"404\",host=\"H\",method=\"GET\"} 1.0",
                            "rest_client_requests_total{code=\"429\",host=\"H\",method=\"PATCH\"} 1.0",
                            "rest_client_requests_total{code=\"200\",host=\"H\",method=\"PATCH\"} 1.0",
                            "rest_client_requests_total{code=\"<error>\",host=\"H\",method=\"DELETE\"} 1.0",
                            "rest_client_request_retries_total{code=\"200\",host=\"H\",verb=\"PATCH\"} 1.0",
                            // The list and the get, but not the watch.
                            "rest_client_request_duration_seconds_count{host=\"H\",verb=\"GET\"} 2",
                            "rest_client_request_duration_seconds_count{host=\"H\",verb=\"PATCH\"} 1",
                            "rest_client_request_size_bytes_sum{host=\"H\",verb=\"PATCH\"} 19.0",
                            "rest_client_response_size_bytes_bucket{host=\"H\",verb=\"GET\",le=\"64.0\"} 0",
                            "rest_client_response_size_bytes_bucket{host=\"H\",verb=\"GET\",le=\"4096.0\"} 1");
        }
    }
}
