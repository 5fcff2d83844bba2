package io.kindsmith.runtime.manager;

import static io.kindsmith.runtime.manager.Replica.createConfigMap;
import static io.kindsmith.runtime.manager.Replica.until;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.kindsmith.runtime.controller.Background;
import io.kindsmith.runtime.controller.Controller;
import io.kindsmith.runtime.controller.Result;
import io.kindsmith.runtime.metrics.FakeMetrics;
import io.kindsmith.runtime.time.FakeClock;
import io.kindsmith.testkit.EmbeddedServer;
import io.kindsmith.testkit.Fault;
import io.kindsmith.testkit.KubernetesExtension;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;

@Timeout(180)
class ManagerTest {
    @RegisterExtension
    static final KubernetesExtension kubernetes = KubernetesExtension.embedded();

    private final FakeClock clock = new FakeClock();
    private final ManagerOptions options = ManagerOptions.defaults().clock(clock);
    private EmbeddedServer server;

    @BeforeEach
    void setUp() {
        server = kubernetes.embeddedServer();
        createConfigMap(kubernetes, "a");
    }

    private static Controller second(Manager manager, String name, CountDownLatch reconciled) {
        return Controller.of(manager.informerFactory().informer(Replica.CONFIG_MAPS))
                .name(name)
                .workers(1)
                .reconciler(map -> {
                    reconciled.countDown();
                    return Result.done();
                })
                .build();
    }

    @Test
    void controllersShareInformersAndReportUnderTheUsualNames() throws Exception {
        CountDownLatch reconciled = new CountDownLatch(1);
        try (Replica replica = new Replica(kubernetes, options.workers(3))) {
            replica.manager.add(second(replica.manager, "second", reconciled));
            replica.manager.start();
            reconciled.await();
            until(() -> replica.get("/metrics").text().contains("work_duration_seconds_count{name=\"configmap\"} 1"));

            assertThat(server.requests())
                    .filteredOn(request -> request.verb().equals("list")
                            && request.resource().equals("configmaps")
                            && request.namespace().equals(kubernetes.namespace()))
                    .hasSize(1);
            assertThat(replica.get("/metrics").text())
                    .contains(
                            "\ncontroller_runtime_reconcile_total{controller=\"configmap\",result=\"success\"} 1.0",
                            "\ncontroller_runtime_reconcile_errors_total{controller=\"configmap\"} 0.0",
                            "\ncontroller_runtime_terminal_reconcile_errors_total{",
                            "\ncontroller_runtime_reconcile_time_seconds_bucket{controller=\"configmap\",le=",
                            "\ncontroller_runtime_max_concurrent_reconciles{controller=\"configmap\"} 3.0",
                            "\ncontroller_runtime_max_concurrent_reconciles{controller=\"second\"} 1.0",
                            "\ncontroller_runtime_active_workers{",
                            "\nworkqueue_depth{name=\"configmap\"} 0.0",
                            "\nworkqueue_adds_total{name=\"configmap\"} 1.0",
                            "\nworkqueue_retries_total{",
                            "\nworkqueue_queue_duration_seconds_bucket{",
                            "\nworkqueue_unfinished_work_seconds{",
                            "\nworkqueue_longest_running_processor_seconds{",
                            "\ninformer_synced{");
            assertThat(replica.get("/other").status()).isEqualTo(404);
            Duration resync = clock.awaitWait(wait -> wait.toHours() > 1 && wait.toHours() < 20);
            assertThat(resync).isBetween(Duration.ofHours(9), Duration.ofHours(11));
        }
    }

    @Test
    void applicationsOwnMetricsTakeThePlaceOfTheEndpoint() throws Exception {
        FakeMetrics metrics = new FakeMetrics();
        try (Replica replica = new Replica(kubernetes, options.metrics(metrics))) {
            replica.manager.start();
            assertThat(metrics.count("workqueue_adds_total{name=configmap}")).isOne();
            assertThat(replica.get("/metrics").status()).isEqualTo(404);
        }
    }

    @Test
    void readyOnlyWhileInformersAreSyncedAndConnectedAndLiveUntilALongOutage() throws Exception {
        server.inject(Fault.hang().verbs("list").resource("configmaps"));
        try (Replica replica = new Replica(kubernetes, options)) {
            CompletableFuture<Void> started = Background.run(replica.manager::start);
            until(() -> replica.manager.healthAddress().isPresent());
            assertThat(replica.get("/readyz").status()).isEqualTo(503);
            assertThat(replica.get("/readyz").text()).contains("[-]v1/configmaps: not synced");
            assertThat(replica.get("/healthz").status()).isEqualTo(200);

            server.clearFaults();
            started.join();
            assertThat(replica.get("/readyz").status()).isEqualTo(200);

            server.inject(Fault.status(403).resource("configmaps"));
            until(() -> {
                server.watches().fail(403);
                return replica.get("/readyz").status() == 503;
            });
            assertThat(replica.get("/readyz").text()).contains("not connected", "injected");
            assertThat(replica.get("/healthz").status()).isEqualTo(200);
            clock.advance(Duration.ofMinutes(10));
            assertThat(replica.get("/healthz").status()).isEqualTo(503);

            server.clearFaults();
            until(() -> {
                clock.advance(Duration.ofSeconds(1));
                return replica.get("/readyz").status() == 200;
            });
            assertThat(replica.get("/healthz").status()).isEqualTo(200);
        }
    }

    @Test
    void startFailsInOneLineIfAnInformerNeverSyncs() {
        server.inject(Fault.status(403).resource("configmaps"));
        try (Replica replica = new Replica(kubernetes, options)) {
            CompletableFuture<Void> started = Background.run(replica.manager::start);
            clock.awaitWait(Duration.ofMinutes(2)::equals);
            clock.awaitWait(backoff -> backoff.toSeconds() < 2);
            clock.advance(Duration.ofMinutes(2));
            assertThatThrownBy(started::join)
                    .cause()
                    .isInstanceOf(ManagerException.class)
                    .hasMessageContaining("configmaps")
                    .hasMessageNotContaining("\n");
            assertThatThrownBy(replica.manager::awaitTermination).isInstanceOf(ManagerException.class);
        }
    }

    @Test
    void closeDuringTheStartIsACleanStop() throws Exception {
        server.inject(Fault.hang().resource("configmaps"));
        Replica replica = new Replica(kubernetes, options);
        CompletableFuture<Void> started = Background.run(replica.manager::start);
        clock.awaitWait(Duration.ofMinutes(2)::equals);
        replica.close();
        started.join();
        replica.manager.awaitTermination();
        assertThat(replica.reconciled).isEmpty();
    }

    @Test
    void closeLetsReconcilesFinishAndLeavesNoThread() throws Exception {
        CountDownLatch go = new CountDownLatch(1);
        Replica replica = new Replica(kubernetes, options);
        replica.reconciler = map -> {
            go.await();
            replica.manager.events().normal(map, "Finished", "");
            return Result.done();
        };
        replica.manager.start();
        until(() -> !replica.reconciled.isEmpty());
        CompletableFuture<Void> closed = Background.run(replica::close);
        clock.awaitWait(Duration.ofSeconds(30)::equals);
        assertThat(replica.get("/readyz").status()).isEqualTo(503);
        assertThat(replica.get("/healthz").status()).isEqualTo(200);
        go.countDown();
        closed.join();

        assertThat(kubernetes.client().v1().events().list().getItems()).hasSize(1);
        until(() -> Thread.getAllStackTraces().keySet().stream()
                .noneMatch(thread -> thread.getName().matches("kindsmith-(configmap|health|events|manager).*")));
    }

    @Test
    void takenPortIsReportedInOneLine() {
        try (Replica first = new Replica(kubernetes, options)) {
            first.manager.start();
            var address = first.manager.healthAddress().orElseThrow();
            Manager second = Manager.create("second", kubernetes.client(), options.healthAddress(address));
            assertThatThrownBy(second::start)
                    .isInstanceOf(ManagerException.class)
                    .hasMessageContaining("cannot serve health checks")
                    .hasMessageContaining(":" + address.getPort());
        }
    }

    @Test
    void misuseIsRefused() {
        try (Replica replica = new Replica(kubernetes, options)) {
            Manager manager = replica.manager;
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> manager.add(second(manager, "configmap", new CountDownLatch(0))))
                    .withMessageContaining("already a controller named configmap");
            manager.start();
            assertThatIllegalStateException().isThrownBy(manager::start);
            assertThatIllegalStateException()
                    .isThrownBy(() -> manager.add(second(manager, "late", new CountDownLatch(0))));
            assertThat(manager.isLeading()).isTrue();
        }
    }
}
