package io.kindsmith.runtime.cache;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import io.fabric8.kubernetes.client.http.HttpClient;
import io.fabric8.kubernetes.client.jdkhttp.JdkHttpClientFactory;
import io.kindsmith.runtime.client.ApiClient;
import io.kindsmith.runtime.client.ObjectKey;
import io.kindsmith.runtime.client.Patch;
import io.kindsmith.runtime.client.ResourceClient;
import io.kindsmith.runtime.time.FakeClock;
import io.kindsmith.testkit.KubernetesExtension;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.awaitility.core.ThrowingRunnable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;

/** Runs an informer on a fake clock, behind a proxy, while the test writes straight to the API server. */
abstract class ProxiedTest {
    final FakeClock clock = new FakeClock();
    final List<InformerException> errors = new CopyOnWriteArrayList<>();
    final Replay replay = new Replay();
    final List<String> namespaces = new ArrayList<>();

    InformerOptions options = InformerOptions.defaults()
            .resyncPeriod(Duration.ZERO)
            .idleTimeout(Duration.ofDays(1))
            .mutationDetector(false)
            .errorHandler(errors::add);
    HttpClient.Factory transport = new JdkHttpClientFactory();
    Config config;
    TcpProxy proxy;
    ApiClient direct;
    ResourceClient<Widget> widgets;
    KubernetesClient proxied;
    InformerFactory factory;
    Informer<Widget> informer;

    abstract KubernetesExtension kubernetes();

    @BeforeEach
    void connect() throws IOException {
        config = kubernetes().config();
        proxy = new TcpProxy(kubernetes().url());
        direct = ApiClient.create(kubernetes().client());
        widgets = direct.resource(Widget.TYPE, kubernetes().namespace());
        namespaces.add(kubernetes().namespace());
    }

    @AfterEach
    void disconnect() throws IOException {
        if (factory != null) {
            factory.close();
            proxied.close();
        }
        proxy.close();
    }

    void createFactory() {
        proxied = new KubernetesClientBuilder()
                .withConfig(proxy.route(config))
                .withHttpClientFactory(transport)
                .build();
        factory = InformerFactory.create(ApiClient.create(proxied).withClock(clock), options.namespaces(namespaces));
    }

    void start() {
        createFactory();
        informer = factory.informer(Widget.TYPE);
        informer.addHandler(replay);
        factory.start();
    }

    Widget create(String name) {
        return widgets.create(Widget.of(kubernetes().namespace(), name, 1));
    }

    Widget resize(String name, Object size) {
        return widgets.patch(name, Patch.merge(Map.of("spec", Map.of("size", size))));
    }

    /** Lets each backoff pass at once, and no other time, until the assertions hold. */
    void eventually(ThrowingRunnable assertions) {
        await().pollInSameThread()
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(20))
                .atMost(Duration.ofMinutes(2))
                .untilAsserted(() -> {
                    clock.pendingWaits().stream()
                            .filter(wait -> wait.compareTo(Duration.ofMinutes(1)) < 0)
                            .findFirst()
                            .ifPresent(clock::advance);
                    assertions.run();
                });
    }

    List<Widget> onServer() {
        List<Widget> all = new ArrayList<>();
        namespaces.forEach(
                each -> all.addAll(direct.resource(Widget.TYPE, each).list().items()));
        return all;
    }

    void expectFresh() {
        Map<ObjectKey, String> server = Replay.stateOf(onServer());
        eventually(() -> {
            assertThat(informer.health().connected()).isTrue();
            assertThat(Replay.stateOf(informer.list())).isEqualTo(server);
            assertThat(replay.state()).isEqualTo(server);
        });
        assertThat(replay.violations()).isEmpty();
    }

    /** Returns once an event has come by the watch, and so not by a list. */
    void expectWatching() {
        expectFresh();
        create("marker");
        expectFresh();
    }

    void expectReported(Class<? extends Throwable> cause) {
        eventually(() -> assertThat(errors).anyMatch(error -> cause.isInstance(error.getCause())));
    }
}
