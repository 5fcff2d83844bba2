package io.kindsmith.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.ConfigMapBuilder;
import io.fabric8.kubernetes.api.model.EventBuilder;
import io.fabric8.kubernetes.api.model.apps.Deployment;
import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.ConfigBuilder;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import io.fabric8.kubernetes.client.extended.leaderelection.LeaderCallbacks;
import io.fabric8.kubernetes.client.extended.leaderelection.LeaderElectionConfigBuilder;
import io.fabric8.kubernetes.client.extended.leaderelection.resourcelock.LeaseLock;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** A client that knows only the embedded server's address, with no extension. */
@Timeout(120)
class Fabric8ClientTest {
    private final EmbeddedServer server = EmbeddedServer.start();
    private final KubernetesClient client = new KubernetesClientBuilder()
            .withConfig(new ConfigBuilder(Config.empty())
                    .withMasterUrl(server.url().toString())
                    .withNamespace("default")
                    .withRequestTimeout(60_000)
                    .build())
            .build();

    @AfterEach
    void close() {
        client.close();
        server.close();
    }

    private static ConfigMap map(String value) {
        return new ConfigMapBuilder()
                .withNewMetadata()
                .withName("settings")
                .endMetadata()
                .addToData("key", value)
                .build();
    }

    @Test
    void createsListsPatchesAppliesAndDeletes() {
        client.resource(map("one")).create();
        var settings = client.configMaps().withName("settings");
        settings.edit(
                map -> new ConfigMapBuilder(map).addToData("edited", "yes").build());
        settings.patch("{\"data\":{\"patched\":\"yes\"}}");
        client.resource(map("two")).forceConflicts().serverSideApply();

        assertThat(client.configMaps().list().getItems())
                .singleElement()
                .extracting(ConfigMap::getData)
                .isEqualTo(Map.of("key", "two", "edited", "yes", "patched", "yes"));
        assertThat(settings.delete()).hasSize(1);
        assertThat(settings.get()).isNull();
    }

    @Test
    void findsKindsThroughDiscovery() {
        server.installCrds(List.of(Crds.fromClass(Gadget.class)));
        client.resource(Gadget.named("one")).create();

        assertThat(client.genericKubernetesResources("testkit.example.com/v1", "Gadget")
                        .list()
                        .getItems())
                .hasSize(1);
        assertThat(client.supports(Deployment.class)).isTrue();
        assertThat(client.getKubernetesVersion().getMinor()).isEqualTo("34");
    }

    @Test
    void anInformerFollowsChangesWithLongNonAsciiText() {
        String value = "日本語".repeat(5_000);
        try (var informer = client.configMaps().inform()) {
            client.resource(map(value)).create();
            await().forever().until(() -> !informer.getStore().list().isEmpty());
            assertThat(informer.getStore().list().get(0).getData()).containsEntry("key", value);
        }
    }

    @Test
    void electsALeaderWithALease() {
        CompletableFuture<Void> leading = new CompletableFuture<>();
        var elector = client.leaderElector()
                .withConfig(new LeaderElectionConfigBuilder()
                        .withName("test")
                        .withLock(new LeaseLock("default", "lock", "me"))
                        .withLeaseDuration(Duration.ofMinutes(3))
                        .withRenewDeadline(Duration.ofMinutes(2))
                        .withRetryPeriod(Duration.ofSeconds(1))
                        .withLeaderCallbacks(new LeaderCallbacks(() -> leading.complete(null), () -> {}, holder -> {}))
                        .build())
                .build()
                .start();
        leading.join();
        assertThat(client.leases().withName("lock").require().getSpec().getHolderIdentity())
                .isEqualTo("me");
        elector.cancel(true);
    }

    @Test
    void recordsAndFindsEvents() {
        client.resource(new EventBuilder()
                        .withNewMetadata()
                        .withName("web.1")
                        .endMetadata()
                        .withNewInvolvedObject()
                        .withName("web")
                        .withNamespace("default")
                        .endInvolvedObject()
                        .withReason("Synced")
                        .build())
                .create();
        assertThat(client.v1()
                        .events()
                        .withField("involvedObject.name", "web")
                        .list()
                        .getItems())
                .hasSize(1);
        assertThat(client.v1()
                        .events()
                        .withField("involvedObject.name", "other")
                        .list()
                        .getItems())
                .isEmpty();
    }
}
