package io.kindsmith.runtime.connection;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.ConfigMapBuilder;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.api.model.Service;
import io.fabric8.kubernetes.api.model.apps.Deployment;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import io.fabric8.kubernetes.client.http.BasicBuilder;
import io.fabric8.kubernetes.client.http.HttpRequest;
import io.fabric8.kubernetes.client.http.Interceptor;
import io.kindsmith.runtime.cache.Informer;
import io.kindsmith.runtime.cache.InformerFactory;
import io.kindsmith.runtime.cache.InformerOptions;
import io.kindsmith.runtime.client.ApiClient;
import io.kindsmith.runtime.client.ResourceClient;
import io.kindsmith.runtime.client.ResourceType;
import io.kindsmith.testkit.KubernetesExtension;
import java.lang.ref.WeakReference;
import java.time.Duration;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** Many requests on a client that the user made, to a real API server that sends GOAWAY now and then. */
@ParameterizedClass
@EnumSource(HttpTransport.class)
class ManyRequestsTest extends ConnectionTestBase {
    private static final ResourceType<ConfigMap> CONFIG_MAPS = ResourceType.of(ConfigMap.class);
    private static final Duration PATIENCE = Duration.ofMinutes(4);

    @RegisterExtension
    static final KubernetesExtension kubernetes = realServer();

    ManyRequestsTest(HttpTransport transport) {
        super(kubernetes, transport);
    }

    private ApiClient usersClient() {
        return ApiClient.create(closedAfterTest(transport.client(kubernetes.config())));
    }

    private static ConfigMap named(String name) {
        return new ConfigMapBuilder()
                .withNewMetadata()
                .withName(name)
                .endMetadata()
                .build();
    }

    /** A namespace need not exist to be watched. */
    @Test
    void twoHundredNamespacesOfFiveKindsSyncAndWritesGoOn() {
        List<String> namespaces = Stream.concat(
                        IntStream.range(1, 200).mapToObj(i -> "team-" + i), Stream.of(kubernetes.namespace()))
                .toList();
        ApiClient api = usersClient();
        try (InformerFactory factory =
                InformerFactory.create(api, InformerOptions.defaults().namespaces(namespaces))) {
            Informer<ConfigMap> maps = factory.informer(CONFIG_MAPS);
            Stream.of(Secret.class, Service.class, Pod.class, Deployment.class)
                    .forEach(kind -> factory.informer(ResourceType.of(kind)));
            factory.start();
            assertThat(factory.waitForCacheSync(PATIENCE).unsynced()).isEmpty();
            await().atMost(PATIENCE).pollInterval(Duration.ofSeconds(1)).until(() -> watchesInNamespaces() >= 1000);

            api.resource(CONFIG_MAPS, kubernetes.namespace()).create(named("written"));
            await().atMost(PATIENCE).until(() -> maps.list().size() == 1);
        }
    }

    private static int watchesInNamespaces() {
        return kubernetes
                .client()
                .raw("/metrics")
                .lines()
                .filter(line -> line.startsWith("apiserver_longrunning_requests{")
                        && line.contains("scope=\"namespace\"")
                        && line.contains("verb=\"WATCH\""))
                .mapToInt(line -> Integer.parseInt(line.substring(line.lastIndexOf(' ') + 1)))
                .sum();
    }

    @Test
    void noCallFailsForAGoaway() {
        ResourceClient<ConfigMap> maps = usersClient().withoutRetries().resource(CONFIG_MAPS, kubernetes.namespace());
        for (int i = 0; i < 300; i++) {
            maps.create(named("map-" + i));
            maps.get("map-" + i);
        }
        assertThat(maps.list().items()).hasSize(300);
    }

    /** A header's value stands for all that the transport keeps of a request. */
    @Test
    void aClosedWatchIsFreed() {
        Queue<WeakReference<String>> marks = new ConcurrentLinkedQueue<>();
        Interceptor marking = new Interceptor() {
            @Override
            public void before(BasicBuilder builder, HttpRequest request, RequestTags tags) {
                String mark = "watch-" + marks.size();
                marks.add(new WeakReference<>(mark));
                builder.setHeader("X-Mark", mark);
            }
        };
        ApiClient api = ApiClient.create(closedAfterTest(new KubernetesClientBuilder()
                .withConfig(kubernetes.config())
                .withHttpClientFactory(transport.factory())
                .withHttpClientBuilderConsumer(http -> http.addOrReplaceInterceptor("MARK", marking))
                .build()));
        for (int i = 0; i < 50; i++) {
            api.resource(CONFIG_MAPS, kubernetes.namespace()).watch().close();
        }

        assertThat(marks).hasSize(50);
        await().atMost(Duration.ofMinutes(1)).untilAsserted(() -> {
            System.gc();
            // A thread or a selector may still refer to the last one that it served.
            assertThat(marks).filteredOn(mark -> mark.get() != null).hasSizeLessThan(5);
        });
    }
}
