package io.kindsmith.runtime.manager;

import static io.kindsmith.runtime.manager.Replica.CONFIG_MAPS;
import static io.kindsmith.runtime.manager.Replica.until;
import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.ConfigMapBuilder;
import io.fabric8.kubernetes.api.model.Secret;
import io.fabric8.kubernetes.api.model.SecretBuilder;
import io.kindsmith.runtime.TestLog;
import io.kindsmith.runtime.cache.Informer;
import io.kindsmith.runtime.client.ApiClient;
import io.kindsmith.runtime.client.ObjectKey;
import io.kindsmith.runtime.client.Patch;
import io.kindsmith.runtime.client.ResourceClient;
import io.kindsmith.runtime.client.ResourceType;
import io.kindsmith.runtime.client.Selector;
import io.kindsmith.runtime.controller.Controller;
import io.kindsmith.runtime.controller.EventPredicate;
import io.kindsmith.runtime.controller.OwnerReferences;
import io.kindsmith.runtime.controller.Result;
import io.kindsmith.runtime.metrics.FakeMetrics;
import io.kindsmith.testkit.KubernetesExtension;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each case runs with an informer that holds only the shard, and with one that another controller keeps whole. */
@Timeout(180)
class ShardTest {
    @RegisterExtension
    static final KubernetesExtension kubernetes = KubernetesExtension.embedded();

    private static final ResourceType<Secret> SECRETS = ResourceType.of(Secret.class);
    private static final String FINALIZER = "example.com/clean-up";

    /** A controller for Secrets that own ConfigMaps. */
    private static final class Shard implements AutoCloseable {
        final List<String> calls = new CopyOnWriteArrayList<>();
        final FakeMetrics metrics = new FakeMetrics();
        final AtomicInteger goneFailures = new AtomicInteger();
        final Manager manager;
        final Informer<Secret> informer;
        final Controller controller;

        Shard(String name, boolean whole) {
            manager = Manager.create(
                    "tester",
                    kubernetes.client(),
                    ManagerOptions.defaults()
                            .namespaces(kubernetes.namespace())
                            .metrics(metrics)
                            .shard(Selector.of("shard", name)));
            informer = manager.informerFactory().informer(SECRETS);
            controller = Controller.of(informer)
                    .filter((before, after) -> false)
                    .owns(manager.informerFactory().informer(CONFIG_MAPS))
                    .reconciler(secret -> call("reconcile", ObjectKey.of(secret)))
                    .finalizer(FINALIZER, secret -> call("clean up", ObjectKey.of(secret)))
                    .whenGone(key -> goneFailures.getAndDecrement() > 0 ? Result.requeue() : call("gone", key))
                    .build();
            manager.add(controller);
            if (whole) {
                manager.add(Controller.of(manager.informerFactory().informer(CONFIG_MAPS))
                        .filter(EventPredicate.matching(map -> false))
                        .watches(informer, secret -> List.of())
                        .reconciler(map -> Result.done())
                        .build());
            }
            manager.start();
        }

        private Result call(String what, ObjectKey key) {
            calls.add(what + " " + key.name());
            return Result.done();
        }

        void await(String call) {
            until(() -> calls.contains(call));
        }

        @Override
        public void close() {
            manager.close();
        }
    }

    private static ResourceClient<Secret> secrets() {
        return ApiClient.create(kubernetes.client()).resource(SECRETS, kubernetes.namespace());
    }

    private static Secret create(String name, String shard) {
        return secrets()
                .create(new SecretBuilder()
                        .withNewMetadata()
                        .withName(name)
                        .addToLabels("shard", shard)
                        .endMetadata()
                        .build());
    }

    private static void createChildOf(Secret owner) {
        var child = new ConfigMapBuilder()
                .withNewMetadata()
                .withGenerateName("child-")
                .withNamespace(kubernetes.namespace())
                .endMetadata()
                .build();
        kubernetes
                .client()
                .resource(OwnerReferences.setController(child, owner))
                .create();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aRelabelledObjectMovesWithItsFinalizer(boolean whole) {
        TestLog log = new TestLog();
        create("moved", "a");
        try (Shard a = new Shard("a", whole);
                Shard b = new Shard("b", whole)) {
            a.await("reconcile moved");
            assertThat(b.informer.list()).hasSize(whole ? 1 : 0);

            secrets().patch("moved", Patch.merge(Map.of("metadata", Map.of("labels", Map.of("shard", "b")))));
            b.await("reconcile moved");
            // Events and keys are handled in order, so the move has been by the time this one is.
            create("first", "a");
            a.await("reconcile first");
            assertThat(secrets().get("moved").getMetadata().getFinalizers()).containsExactly(FINALIZER);

            b.goneFailures.set(2);
            secrets().delete("moved");
            b.await("gone moved");
            create("second", "a");
            a.await("reconcile second");

            assertThat(a.calls).containsExactly("reconcile moved", "reconcile first", "reconcile second");
            assertThat(b.calls).containsExactly("reconcile moved", "clean up moved", "gone moved");
            assertThat(log.linesWith("no longer matches")).isEmpty();
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void keysOfAnotherShardCostNoRequestAndCountAsNoReconcile(boolean whole) {
        Secret theirs = create("theirs", "b");
        Secret ours = create("ours", "a");
        try (Shard a = new Shard("a", whole)) {
            a.await("reconcile ours");
            kubernetes.embeddedServer().clearRequests();
            createChildOf(theirs);
            a.controller.enqueue(ObjectKey.of(theirs));
            a.controller.enqueue(new ObjectKey(kubernetes.namespace(), "absent"));
            createChildOf(ours);
            until(() -> a.calls.size() == 2);
            a.manager.close();

            assertThat(a.calls).containsExactly("reconcile ours", "reconcile ours");
            assertThat(a.metrics.count("controller_runtime_reconcile_total{controller=secret, result=success}"))
                    .isEqualTo(2);
            assertThat(kubernetes.embeddedServer().requests())
                    .filteredOn(request -> !request.verb().equals("watch"))
                    .map(request -> request.verb() + " " + request.resource())
                    .containsExactly("create configmaps", "create configmaps");
        }
    }
}
