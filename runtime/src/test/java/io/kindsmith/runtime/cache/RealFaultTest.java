package io.kindsmith.runtime.cache;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import io.fabric8.kubernetes.api.model.rbac.RoleBindingBuilder;
import io.fabric8.kubernetes.api.model.rbac.RoleBuilder;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.model.annotation.Group;
import io.fabric8.kubernetes.model.annotation.Version;
import io.kindsmith.runtime.Vertx;
import io.kindsmith.runtime.client.ApiClient;
import io.kindsmith.runtime.client.ConnectionException;
import io.kindsmith.runtime.client.DecodeException;
import io.kindsmith.runtime.client.ForbiddenException;
import io.kindsmith.runtime.client.NotFoundException;
import io.kindsmith.runtime.client.ObjectKey;
import io.kindsmith.runtime.client.Patch;
import io.kindsmith.runtime.client.ResourceClient;
import io.kindsmith.runtime.client.ResourceType;
import io.kindsmith.runtime.client.Selector;
import io.kindsmith.runtime.controller.Background;
import io.kindsmith.testkit.ClusterUser;
import io.kindsmith.testkit.Crds;
import io.kindsmith.testkit.KubernetesExtension;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The faults that an informer must report and outlive, on a real API server. */
class RealFaultTest extends ProxiedTest {
    @RegisterExtension
    static KubernetesExtension kubernetes = KubernetesExtension.real().crds(Widget.class);

    @Group("cache.example.com")
    @Version("v1")
    @SuppressWarnings("serial")
    public static class Latecomer extends Widget {}

    @Override
    KubernetesExtension kubernetes() {
        return kubernetes;
    }

    @ParameterizedTest
    @ValueSource(strings = {"JDK", "Vert.x"})
    void aSilentConnectionIsLeftWithinTheIdleTimeout(String httpClient) {
        if (httpClient.equals("Vert.x")) {
            transport = Vertx.factory();
        }
        Duration idle = Duration.ofSeconds(90);
        options = options.idleTimeout(InformerOptions.defaults().idleTimeout());
        create("deleted");
        start();
        expectWatching();
        // Leaves idle connections in an HTTP/1.1 pool, to die along with the watch's.
        ResourceClient<Widget> sameClient = factory.apiClient().resource(Widget.TYPE, kubernetes.namespace());
        Stream.generate(() -> Background.run(sameClient::list))
                .limit(3)
                .toList()
                .forEach(CompletableFuture::join);

        proxy.silence();
        create("missed");
        widgets.delete("deleted");
        clock.advance(clock.awaitWait(idle::equals));

        expectFresh();
        assertThat(errors).singleElement().asString().contains("silent for 90 s");
        assertThat(replay.tombstones()).isZero();
        assertThat(sameClient.get("missed")).isNotNull();
    }

    @Test
    void anObjectThatDoesNotFitIsReportedAndTheRestGoOn() {
        create("listed");
        create("watched");
        assertThatExceptionOfType(DecodeException.class).isThrownBy(() -> resize("listed", "huge"));
        start();
        eventually(() -> assertThat(informer.hasSynced()).isTrue());
        assertThatExceptionOfType(DecodeException.class).isThrownBy(() -> resize("watched", "7"));
        create("later");

        eventually(() -> assertThat(informer.list()).hasSize(2));
        assertThat(informer.health().skipped()).extracting(ObjectKey::name).containsExactly("listed", "watched");
        assertThat(errors).hasSize(2).allMatch(error -> error.getMessage().contains("spec.size"));

        resize("listed", 2);
        widgets.delete("watched");
        expectFresh();
        assertThat(informer.health().skipped()).isEmpty();
    }

    @Test
    void anInformerStartedBeforeItsCrdSyncsWhenTheCrdComes() {
        ResourceType<Latecomer> type = ResourceType.of(Latecomer.class);
        createFactory();
        Informer<Latecomer> late = factory.informer(type);
        factory.start();
        expectReported(NotFoundException.class);
        assertThat(factory.waitForCacheSync(Duration.ZERO).unsynced()).containsExactly(type);

        kubernetes.cluster().installCrds(List.of(Crds.fromClass(Latecomer.class)));
        Latecomer first = new Latecomer();
        first.getMetadata().setName("first");
        direct.resource(type, kubernetes.namespace()).create(first);
        eventually(() -> assertThat(late.list()).hasSize(1));
        eventually(() -> assertThat(late.hasSynced()).isTrue());
    }

    @Test
    void aBlockedHandlerStallsOnlyItself() {
        start();
        Recorder blocked = new Recorder().blocking();
        informer.addHandler(blocked);
        try {
            List.of("a", "b", "c").forEach(this::create);
            expectFresh();
            eventually(() -> assertThat(informer.health().backlog()).isEqualTo(2));
        } finally {
            blocked.release();
        }
        assertThat(blocked.take(3)).hasSize(3);
    }

    @Test
    void namespacedPermissionIsEnoughAndItsLossIsReportedUntilRestored() {
        String other = kubernetes.cluster().createNamespace();
        namespaces.add(other);
        ClusterUser user = kubernetes.cluster().serviceAccount(other, "reader");
        namespaces.forEach(namespace -> grant(user, namespace));
        direct.resource(Widget.TYPE, other).create(Widget.of(other, "elsewhere", 1));
        create("deleted");
        config = user.config();
        start();
        expectWatching();

        kubernetes.client().rbac().roleBindings().withName("reader").delete();
        ResourceClient<Widget> asUser = ApiClient.create(user.client()).resource(Widget.TYPE, kubernetes.namespace());
        eventually(() -> assertThatExceptionOfType(ForbiddenException.class).isThrownBy(asUser::list));
        errors.clear();
        // The server checks permission only when a watch opens.
        proxy.drop();
        expectReported(ForbiddenException.class);
        assertThat(informer.health().connected()).isFalse();
        create("missed");
        widgets.delete("deleted");

        grant(user, kubernetes.namespace());
        expectFresh();
        assertThat(replay.tombstones()).isEqualTo(1);
    }

    private static void grant(ClusterUser user, String namespace) {
        var role = new RoleBuilder()
                .withNewMetadata()
                .withNamespace(namespace)
                .withName("reader")
                .endMetadata()
                .addNewRule()
                .withApiGroups(Widget.TYPE.group())
                .withResources("widgets")
                .withVerbs("list", "watch")
                .endRule()
                .build();
        var binding = new RoleBindingBuilder()
                .withMetadata(role.getMetadata())
                .withNewRoleRef("rbac.authorization.k8s.io", "Role", "reader")
                .addNewSubject()
                .withKind("User")
                .withName(user.name())
                .endSubject()
                .build();
        kubernetes.client().resourceList(role, binding).serverSideApply();
    }

    @Test
    void anApiServerKilledDuringWritesLosesNothing() {
        start();
        expectWatching();
        AtomicInteger written = new AtomicInteger();
        AtomicBoolean done = new AtomicBoolean();
        CompletableFuture<Void> restarted = new CompletableFuture<>();
        CompletableFuture<Void> writer = Background.run(() -> {
            for (int i = 0; !done.get(); i++) {
                try {
                    create("w" + i);
                    written.incrementAndGet();
                    widgets.delete("w" + (i - 5));
                } catch (ConnectionException e) {
                    restarted.join();
                } catch (KubernetesClientException e) {
                    // There was nothing to delete yet, or the server is not ready.
                }
            }
        });
        try {
            eventually(() -> assertThat(written).hasValueGreaterThan(20));
            kubernetes.cluster().stopApiServer();
            expectReported(ConnectionException.class);
            assertThat(informer.health().connected()).isFalse();
            int before = written.get();
            kubernetes.cluster().startApiServer();
            restarted.complete(null);
            eventually(() -> assertThat(written).hasValueGreaterThan(before + 20));
        } finally {
            done.set(true);
            restarted.complete(null);
            writer.join();
        }
        expectFresh();
    }

    @Test
    void anObjectThatStopsMatchingTheSelectorArrivesAsADelete() {
        options = options.labelSelector(Widget.TYPE, Selector.parse("!hidden"));
        create("a");
        start();
        expectWatching();
        widgets.patch("a", Patch.merge("{\"metadata\":{\"labels\":{\"hidden\":\"yes\"}}}"));
        eventually(() ->
                assertThat(replay.state().keySet()).extracting(ObjectKey::name).containsExactly("marker"));
        assertThat(replay.tombstones()).isZero();
    }

    @Test
    void theTestKitTurnsTheMutationDetectorOn() {
        create("a");
        InformerFactory plain =
                InformerFactory.create(direct, InformerOptions.defaults().namespaces(namespaces));
        Informer<Widget> shared = plain.informer(Widget.TYPE);
        plain.start();
        eventually(() -> assertThat(shared.list()).hasSize(1));
        shared.list().get(0).getSpec().size++;
        assertThatExceptionOfType(InformerException.class).isThrownBy(plain::close);
    }
}
