package io.kindsmith.testkit;

import static io.kindsmith.testkit.Wire.text;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.ConfigMapBuilder;
import io.fabric8.kubernetes.api.model.StatusBuilder;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;

/** What only the embedded server offers: seeding, the record of requests, faults and control over watches. */
@Timeout(180)
class EmbeddedControlsTest {
    @RegisterExtension
    static KubernetesExtension kubernetes = KubernetesExtension.embedded().crds(Gadget.class);

    private EmbeddedServer server;
    private Wire wire;
    private String maps;

    @BeforeEach
    void connect() {
        server = kubernetes.embeddedServer();
        wire = new Wire(kubernetes.client(), kubernetes.url());
        maps = "/api/v1/namespaces/" + kubernetes.namespace() + "/configmaps";
    }

    @AfterEach
    void disconnect() {
        wire.close();
        server.watches().drop();
    }

    private static ConfigMap map(String name, String value) {
        return new ConfigMapBuilder()
                .withNewMetadata()
                .withName(name)
                .endMetadata()
                .addToData("key", value)
                .build();
    }

    @Test
    void seedingKeepsStatusAndUidAndMakesTheNamespaceWithNoRequest() {
        Gadget gadget = Gadget.named("one");
        gadget.getMetadata().setNamespace("made-by-seeding");
        gadget.getMetadata().setUid("chosen");
        gadget.setStatus(Map.of("ready", true));

        Gadget stored = server.seed(gadget);

        assertThat(server.requests()).isEmpty();
        assertThat(stored.getStatus()).containsEntry("ready", true);
        assertThat(stored.getMetadata().getUid()).isEqualTo("chosen");
        assertThat(kubernetes.client().resource(gadget).require()).isEqualTo(stored);
    }

    @Test
    void aServiceAccountIsMadeThoughTheAnswerToItsCreateIsLost() {
        server.inject(Fault.status(500)
                .afterProcessing()
                .verbs("create")
                .resource("serviceaccounts")
                .times(1));

        ClusterUser user = kubernetes.cluster().serviceAccount(kubernetes.namespace(), "twice");

        assertThat(user.name()).endsWith(":twice");
        assertThat(server.requests())
                .filteredOn(request ->
                        request.verb().equals("create") && request.subresource().isEmpty())
                .hasSize(2);
    }

    @Test
    void seedingAgainReplacesTheObjectAndWatchesSeeBoth() {
        Wire.Events events = wire.watch(maps);
        server.seed(List.of(map("a", "1"), map("a", "2")));
        assertThat(events.take(2)).containsExactly("ADDED a", "MODIFIED a");
    }

    @Test
    void seedingSomethingInvalidSaysWhy() {
        assertThatThrownBy(() -> server.seed(map("Not_A_Name", "")))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining("metadata.name");
    }

    @Test
    void requestsAreRecordedInOrderWithTheirParts() {
        wire.post(maps, "{metadata: {name: 'a'}}").ok();
        wire.get(maps + "?labelSelector=a%3Db&limit=5").ok();
        wire.get(maps + "/missing");

        List<RecordedRequest> requests = server.requests();
        assertThat(requests).extracting(RecordedRequest::verb).containsExactly("create", "list", "get");
        assertThat(requests.get(0).body()).isEqualTo("{\"metadata\":{\"name\":\"a\"}}");
        assertThat(requests.get(1).parameter("labelSelector")).contains("a=b");
        assertThat(requests.get(2))
                .extracting(RecordedRequest::resource, RecordedRequest::namespace, RecordedRequest::name)
                .containsExactly("configmaps", kubernetes.namespace(), "missing");
    }

    @Test
    void aFaultHitsOnlyTheChosenRequestsTheChosenNumberOfTimes() {
        server.inject(Fault.status(429)
                .retryAfter(Duration.ofSeconds(7))
                .verbs("list")
                .resource("configmaps")
                .times(2));

        wire.get("/api/v1/secrets").ok();
        wire.post(maps, "{metadata: {name: 'a'}}").ok();
        wire.get(maps).failure(429, "TooManyRequests");
        assertThat(wire.get(maps).header("Retry-After")).containsExactly("7");
        wire.get(maps).ok();
    }

    @Test
    void aFaultCanSendAnyStatusAndLeavesTheStoreAlone() {
        server.inject(Fault.status(new StatusBuilder()
                        .withCode(403)
                        .withReason("Forbidden")
                        .withMessage("over quota")
                        .build())
                .verbs("create"));
        assertThat(wire.post(maps, "{metadata: {name: 'a'}}").failure(403, "Forbidden"))
                .isEqualTo("over quota");
        wire.get(maps + "/a").failure(404, "NotFound");
    }

    @Test
    void anAnswerCanBeLostAfterTheWriteHappened() {
        server.inject(Fault.disconnect().afterProcessing().verbs("create"));
        assertThatThrownBy(() -> wire.post(maps, "{metadata: {name: 'a'}}")).hasCauseInstanceOf(Exception.class);
        wire.get(maps + "/a").ok();
    }

    @Test
    void aHungRequestIsServedOnceFaultsAreCleared() {
        server.inject(Fault.hang().verbs("list"));
        CompletableFuture<Wire.Answer> list = wire.start("GET", maps, "", null);
        await().forever().until(() -> server.requests().size() == 1);
        server.seed(map("later", ""));
        server.clearFaults();
        assertThat(text(list.join().ok(), "/items/0/metadata/name")).isEqualTo("later");
    }

    @Test
    void aDelayedRequestIsServed() {
        server.inject(Fault.delay(Duration.ofMillis(1)));
        wire.get(maps).ok();
        assertThat(server.requests()).hasSize(1);
    }

    @Test
    void aFaultThatCouldNeverWorkIsRefused() {
        assertThatThrownBy(() -> Fault.status(500).verbs("GET")).hasMessageContaining("Choose verbs from");
        assertThatThrownBy(() -> Fault.status(200)).hasMessageContaining("400 to 599");
        assertThatThrownBy(() -> Fault.hang().retryAfter(Duration.ZERO)).hasMessageContaining("status fault");
    }

    @Test
    void watchesCanBeEndedOrDroppedByResourceAfterTheirEarlierEvents() {
        Wire.Events ended = wire.watch(maps);
        Wire.Events dropped = wire.watch("/api/v1/secrets");
        server.seed(map("a", ""));

        server.watches("configmaps").end();
        assertThat(server.watches().count()).isEqualTo(1);
        server.watches().drop();

        assertThat(ended.take(1)).containsExactly("ADDED a");
        assertThat(ended.line()).isEqualTo(Wire.Events.ENDED);
        assertThat(dropped.line()).isEqualTo(Wire.Events.BROKEN);
    }

    @Test
    void aSilencedWatchMissesEventsAndALaterOneDoesNot() {
        Wire.Events silenced = wire.watch(maps);
        server.watches().silence();
        Wire.Events later = wire.watch(maps);
        server.seed(map("a", ""));
        server.watches().end();

        assertThat(silenced.line()).isEqualTo(Wire.Events.ENDED);
        assertThat(later.take(1)).containsExactly("ADDED a");
    }

    @Test
    void bookmarksGoOnlyToWatchesThatAllowThem() {
        Wire.Events allowing = wire.watch(maps + "?allowWatchBookmarks=true");
        Wire.Events other = wire.watch(maps);
        String latest = server.seed(Gadget.named("elsewhere")).getMetadata().getResourceVersion();
        server.watches().bookmark();
        server.watches().end();

        assertThat(allowing.next())
                .isEqualTo(Wire.json(
                        "{type: 'BOOKMARK', object: {apiVersion: 'v1', kind: 'ConfigMap', metadata: {resourceVersion: '"
                                + latest + "'}}}"));
        assertThat(other.line()).isEqualTo(Wire.Events.ENDED);
    }

    @Test
    void aWatchCanBeSplitGivenRawTextAndFailed() {
        Wire.Events events = wire.watch(maps);
        server.watches().split(1);
        server.seed(map("a", "日本"));
        server.watches().write("not json\n");
        server.watches().fail(410);

        String line = events.line();
        assertThat(line).contains("日本");
        assertThat(events.chunks).hasValueGreaterThan(line.length());
        assertThat(events.line()).isEqualTo("not json");
        assertThat(text(events.next(), "/object/reason")).isEqualTo("Expired");
        assertThat(events.line()).isEqualTo(Wire.Events.ENDED);
    }

    @Test
    void compactionExpiresOldVersionsAndPagesButNotOpenWatches() {
        String old = server.seed(map("a", "")).getMetadata().getResourceVersion();
        server.seed(map("b", ""));
        String token = text(wire.get(maps + "?limit=1").ok(), "/metadata/continue");
        Wire.Events open = wire.watch(maps + "?resourceVersion=" + old);
        String current = server.seed(map("c", "")).getMetadata().getResourceVersion();

        server.compact();
        server.seed(map("d", ""));

        assertThat(text(wire.watch(maps + "?resourceVersion=" + old).next(), "/object/code"))
                .isEqualTo("410");
        wire.get(maps + "?limit=1&continue=" + token).failure(410, "Expired");
        assertThat(wire.watch(maps + "?resourceVersion=" + current).take(1)).containsExactly("ADDED d");
        assertThat(open.take(3)).containsExactly("ADDED b", "ADDED c", "ADDED d");
    }

    @Test
    void aWatchGetsEachOfManyConcurrentWritesOnceAndInOrder() {
        Wire.Events events = wire.watch(maps);
        IntStream.range(0, 5_000).parallel().forEach(i -> server.seed(map("m" + i % 500, "v" + i)));

        List<Long> versions = Stream.generate(events::next)
                .limit(5_000)
                .map(event -> Long.valueOf(text(event, "/object/metadata/resourceVersion")))
                .toList();
        assertThat(versions).isSorted();
        assertThat(Set.copyOf(versions)).hasSize(5_000);
    }
}
