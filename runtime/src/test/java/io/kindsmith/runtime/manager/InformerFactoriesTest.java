package io.kindsmith.runtime.manager;

import static io.kindsmith.runtime.manager.Replica.CONFIG_MAPS;
import static io.kindsmith.runtime.manager.Replica.createConfigMap;
import static io.kindsmith.runtime.manager.Replica.until;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.ConfigMapBuilder;
import io.kindsmith.runtime.cache.EventHandler;
import io.kindsmith.runtime.cache.Informer;
import io.kindsmith.runtime.client.FieldSelector;
import io.kindsmith.runtime.controller.Background;
import io.kindsmith.runtime.time.FakeClock;
import io.kindsmith.testkit.EmbeddedServer;
import io.kindsmith.testkit.Fault;
import io.kindsmith.testkit.KubernetesExtension;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;

@Timeout(180)
class InformerFactoriesTest {
    @RegisterExtension
    static final KubernetesExtension kubernetes = KubernetesExtension.embedded();

    private final FakeClock clock = new FakeClock();
    private final ManagerOptions options = ManagerOptions.defaults().clock(clock);

    private static ConfigMap inDefault(String name) {
        return new ConfigMapBuilder()
                .withNewMetadata()
                .withNamespace("default")
                .withName(name)
                .endMetadata()
                .build();
    }

    private static List<String> names(Informer<ConfigMap> informer) {
        return informer.list().stream().map(map -> map.getMetadata().getName()).toList();
    }

    @Test
    void theyAreStartedProbedMeasuredAndClosedWithTheManagersOwn() throws Exception {
        createConfigMap(kubernetes, "a");
        createConfigMap(kubernetes, "b");
        kubernetes.client().resource(inDefault("unwatched")).create();
        try (EmbeddedServer east = EmbeddedServer.start();
                Replica replica = new Replica(kubernetes, options)) {
            east.seed(inDefault("far"));
            Manager manager = replica.manager;
            Informer<ConfigMap> some = manager.addInformerFactory(
                            "some", own -> own.fieldSelector(FieldSelector.parse("metadata.name!=a")))
                    .informer(CONFIG_MAPS);
            Informer<ConfigMap> far = manager.addInformerFactory("east", east.client(), defaults -> defaults)
                    .informer(CONFIG_MAPS);
            assertThatIllegalArgumentException().isThrownBy(() -> manager.addInformerFactory("east", own -> own));
            manager.start();

            assertThat(names(some)).containsExactly("b");
            assertThat(names(far)).containsExactly("far");
            assertThat(replica.get("/metrics").text().lines().filter(line -> line.startsWith("informer_cached_")))
                    .map(line -> line.replaceAll(".*resource=\"(.*?)\".*}", "$1"))
                    .containsExactlyInAnyOrder("configmaps 2.0", "some:configmaps 1.0", "east:configmaps 1.0");

            east.inject(Fault.status(500));
            until(() -> {
                east.watches().fail(403);
                return replica.get("/readyz").status() == 503;
            });
            assertThat(replica.get("/readyz").text())
                    .contains("[+]v1/configmaps", "[+]some:v1/configmaps", "[-]east:v1/configmaps");

            manager.close();
            for (Informer<ConfigMap> informer : List.of(some, far)) {
                assertThatIllegalStateException().isThrownBy(() -> informer.addHandler(new EventHandler<Object>() {}));
            }
            east.clearFaults();
            assertThat(east.client().configMaps().inNamespace("default").list().getItems())
                    .hasSize(1);
        }
    }

    @Test
    void oneThatNeverSyncsFailsTheStartByName() {
        try (EmbeddedServer east = EmbeddedServer.start();
                Replica replica = new Replica(kubernetes, options)) {
            east.inject(Fault.status(403));
            Informer<ConfigMap> far = replica.manager
                    .addInformerFactory("east", east.client(), defaults -> defaults)
                    .informer(CONFIG_MAPS);
            CompletableFuture<Void> started = Background.run(replica.manager::start);
            until(() -> far.health().lastError().isPresent()
                    && replica.manager.informerFactory().informer(CONFIG_MAPS).hasSynced());
            clock.awaitWait(Duration.ofMinutes(2)::equals);
            clock.advance(Duration.ofMinutes(2));
            assertThatThrownBy(started::join)
                    .cause()
                    .hasMessageStartingWith("cannot start. Informer factory east: Not synced: v1/configmaps");
        }
    }
}
