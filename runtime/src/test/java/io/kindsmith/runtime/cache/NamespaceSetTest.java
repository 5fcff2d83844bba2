package io.kindsmith.runtime.cache;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.Namespace;
import io.kindsmith.runtime.cache.InformerException.Reason;
import io.kindsmith.runtime.cache.ScriptedServer.Request;
import io.kindsmith.runtime.cache.internal.InformerInternals;
import io.kindsmith.runtime.client.ResourceType;
import io.kindsmith.runtime.metrics.FakeMetrics;
import java.io.IOException;
import java.lang.ref.WeakReference;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What an informer sends, and its handlers see, as namespaces are added and removed. */
class NamespaceSetTest extends ScriptedTest {
    private final NamespaceSet set = NamespaceSet.of();

    @BeforeEach
    void followTheSet() {
        options = options.namespaces(set);
    }

    /** Adds a namespace to an informer that has synced, and returns its open watch. */
    private Request add(String namespace, String... objects) {
        set.add(namespace);
        Request list = server.expectList(null);
        assertThat(list.path()).endsWith("/namespaces/" + namespace + "/widgets");
        list.list("10", objects);
        return server.expectWatch("10").open();
    }

    @Test
    void anEmptySetIsSyncedAndHealthyWithNoThreadAndNoRequest() {
        start();
        clock.advance(Duration.ofHours(1));
        InformerHealth health = informer.health();
        assertThat(health.synced() && health.connected()).isTrue();
        assertThat(health.lastContact()).contains(clock.now());
        assertThat(informer.hasSynced("ns")).isFalse();
        assertThat(threads).isEmpty();
        server.expectNoRequest();
    }

    @Test
    void aClusterScopedKindIgnoresTheSet() {
        factory = InformerFactory.create(client, options);
        factory.informer(ResourceType.of(Namespace.class));
        factory.start();
        assertThat(server.expectList("0").path()).isEqualTo("/api/v1/namespaces");
    }

    @Test
    void aBadNameIsRefusedAndTheEmptyOneNeverMeansAll() {
        for (String name : List.of("", "Shop", "a,b", " a")) {
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> set.add(name))
                    .withMessage("\"" + name + "\" is not the name of a namespace");
        }
        assertThat(set.names()).isEmpty();
    }

    @Test
    void removalEmptiesTheCacheEndsTheWatchAndTellsHandlers() throws IOException {
        Recorder knowing = new Recorder() {
            @Override
            public void onNamespaceRemoved(HasMetadata object) {
                record("left " + describe(object));
            }
        };
        Registration registration = create().addHandler(EventHandler.filtering(widget -> true, knowing));
        informer.addIndex(Index.ownerUid());
        start();
        add("kept", widget("kept/k", 1));
        Request watch = add("ns", widget("a", 2), misfit("b", 3));
        handler.expect("add k@1", "add a@2");
        assertThat(registration.hasSynced()).isTrue();

        assertThat(set.remove("ns")).isTrue();
        assertThat(set.remove("ns")).isFalse();
        assertThat(cached()).containsExactly("k@1");
        assertThat(informer.health().skipped()).isEmpty();
        assertThat(informer.lastAppliedResourceVersion("ns")).isEmpty();
        handler.expect("tombstone a@2");
        knowing.expect("add k@1", "add a@2", "left a@2");
        watch.expectClosedByClient();
    }

    @Test
    void anEventThatWasReadBeforeTheRemovalDoesNotOutliveIt() {
        options = options.transform(object -> {
            set.remove("ns");
            return object;
        });
        start();
        add("ns").event("ADDED", widget("a", 11));
        eventually(() -> set.names().isEmpty() && !threads.get(0).isAlive());
        assertThat(cached()).isEmpty();
        handler.expectNoMore();
    }

    @Test
    void aNewNamespaceSpoilsHealthOnlyIfItFailsAndOnlyUntilItIsRemoved() throws InterruptedException {
        start();
        set.add("ns");
        Request list = server.expectList(null);
        assertThat(informer.health().connected()).isTrue();
        assertThat(informer.hasSynced("ns")).isFalse();

        list.fail(500, "InternalError");
        expectError(Reason.LIST);
        assertThat(informer.health().connected()).isFalse();
        assertThat(informer.health().lastContact()).contains(clock.now());
        set.remove("ns");
        assertThat(informer.health().connected()).isTrue();
    }

    @Test
    void theStartWaitsForANamespaceThatFailsButNotForOneThatIsForbidden() throws InterruptedException {
        FakeMetrics metrics = new FakeMetrics();
        options = options.metrics(metrics);
        set.add("ns");
        start();
        server.expectList("0").fail(500, "InternalError");
        expectError(Reason.LIST);
        passBackoff();
        assertThat(informer.hasSynced()).isFalse();

        server.expectList("0").fail(403, "Forbidden");
        assertThat(expectError(Reason.LIST)).hasMessageContaining("in namespace ns");
        eventually(informer::hasSynced);
        assertThat(informer.health().toString()).startsWith("synced, connected").contains("forbidden in [ns]");
        assertThat(metrics.names().stream()
                        .filter(name -> name.startsWith("informer_forbidden_namespaces"))
                        .map(metrics::value))
                .containsExactly(1.0);
    }

    @Test
    void aFixedNamespaceThatIsForbiddenStillHoldsUpTheStart() throws InterruptedException {
        options = options.namespaces("ns");
        start();
        server.expectList("0").fail(403, "Forbidden");
        expectError(Reason.LIST);
        passBackoff();
        assertThat(informer.health().toString()).startsWith("not synced, not connected");
    }

    @Test
    void nothingKeepsARemovedNamespaceOrAClosedFactory() {
        start();
        add("ns", widget("a", 1));
        handler.expect("add a@1");
        WeakReference<?> watch =
                new WeakReference<>(InformerInternals.of(informer).watchOf("ns"));
        WeakReference<?> object = new WeakReference<>(informer.list().get(0));
        set.remove("ns");
        expectCollected(watch);
        expectCollected(object);

        WeakReference<?> shared = new WeakReference<>(informer.shared());
        factory.close();
        factory = null;
        informer = null;
        threads.clear();
        expectCollected(shared);
        assertThat(set.add("ns")).isTrue();
    }

    private static void expectCollected(WeakReference<?> reference) {
        eventually(() -> {
            System.gc();
            return reference.get() == null;
        });
    }
}
