package io.kindsmith.example.network;

import static io.kindsmith.example.Fixtures.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import io.kindsmith.example.Clientset;
import io.kindsmith.example.Informers;
import io.kindsmith.example.sdn.v1.Network;
import io.kindsmith.example.sdn.v1.NetworkClient;
import io.kindsmith.example.sdn.v1.NetworkSpec;
import io.kindsmith.runtime.cache.EventHandler;
import io.kindsmith.runtime.cache.InformerOptions;
import io.kindsmith.runtime.client.Patch;
import io.kindsmith.testkit.KubernetesExtension;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.FutureTask;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class NetworkControllerTest {
    @RegisterExtension
    static final KubernetesExtension kubernetes = KubernetesExtension.create().crds(Path.of("src/main/crds"));

    private final List<String> synced = new CopyOnWriteArrayList<>();
    private final AtomicInteger failuresLeft = new AtomicInteger();
    private NetworkClient networks;
    private Informers informers;
    private NetworkController controller;
    private FutureTask<Void> running;
    private String key;

    @BeforeEach
    void startController() {
        Clientset clientset = Clientset.create(kubernetes.client());
        networks = clientset.sdnV1().networks(kubernetes.namespace());
        key = kubernetes.namespace() + "/office";
        informers = Informers.create(
                clientset,
                InformerOptions.defaults().namespaces(kubernetes.namespace()).resyncPeriod(Duration.ofSeconds(1)));
        controller = new NetworkController(informers.sdn().v1().networks(), (name, spec) -> {
            if (failuresLeft.getAndDecrement() > 0) {
                throw new IllegalStateException("the backend is down");
            }
            synced.add(name + " " + spec.map(NetworkSpec::getGateway).orElse("removed"));
        });
        informers.start();
        running = new FutureTask<>(() -> {
            controller.run(2);
            return null;
        });
        new Thread(running).start();
    }

    @AfterEach
    void stopController() throws Exception {
        controller.stop();
        running.get();
        informers.close();
    }

    @Test
    void syncsEachChangeAndSkipsResyncs() {
        AtomicInteger resyncs = new AtomicInteger();
        informers.sdn().v1().networks().addHandler(new EventHandler<Network>() {
            @Override
            public void onUpdate(Network oldNetwork, Network newNetwork) {
                resyncs.incrementAndGet();
            }
        });
        createOffice();
        eventually().until(() -> resyncs.get() > 0 && !synced.isEmpty());
        networks.patch("office", Patch.merge(Map.of("spec", Map.of("gateway", "10.0.0.2"))));
        eventually().until(() -> synced.contains(key + " 10.0.0.2"));
        networks.delete("office");
        eventually().until(() -> synced.contains(key + " removed"));
        assertThat(synced).containsExactly(key + " 10.0.0.1", key + " 10.0.0.2", key + " removed");
    }

    @Test
    void retriesUntilTheBackendWorks() {
        failuresLeft.set(3);
        createOffice();
        eventually().untilAsserted(() -> assertThat(synced).containsExactly(key + " 10.0.0.1"));
    }

    private void createOffice() {
        networks.create(Network.builder()
                .withMetadata(new ObjectMetaBuilder().withName("office").build())
                .withSpec(NetworkSpec.builder()
                        .withCidr("10.0.0.0/8")
                        .withGateway("10.0.0.1")
                        .build())
                .build());
    }
}
