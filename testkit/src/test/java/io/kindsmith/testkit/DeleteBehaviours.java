package io.kindsmith.testkit;

import static io.kindsmith.testkit.Wire.text;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

abstract class DeleteBehaviours extends Behaviours {
    private static final String HOLD = "finalizers: ['example.com/hold']";
    private static final String RELEASE = "{metadata: {finalizers: null}}";

    DeleteBehaviours(KubernetesExtension kubernetes) {
        super(kubernetes);
    }

    private static String reference(JsonNode owner, String more) {
        return "{apiVersion: '%s', kind: '%s', name: '%s', uid: '%s', %s}"
                .formatted(
                        text(owner, "/apiVersion"),
                        text(owner, "/kind"),
                        text(owner, "/metadata/name"),
                        uid(owner),
                        more.isEmpty() ? "blockOwnerDeletion: true" : more);
    }

    private ObjectNode child(String name, String metadata, JsonNode... owners) {
        String references = Stream.of(owners).map(owner -> reference(owner, "")).collect(Collectors.joining(","));
        return wire.post(
                        configMaps,
                        "{metadata: {name: '" + name + "', ownerReferences: [" + references + "]"
                                + (metadata.isEmpty() ? "" : ", " + metadata) + "}}")
                .ok();
    }

    /** The real collector acts on what its watches have shown it, so a test first waits until it has seen all so far. */
    private void awaitCollector(ObjectNode owner) {
        ObjectNode gone = owner.deepCopy();
        gone.withObjectProperty("metadata").put("uid", UUID.randomUUID().toString());
        child("probe", "", gone);
        awaitGone(configMaps + "/probe");
    }

    @Test
    void deleteAnswersWithASuccessStatus() {
        String uid = uid(create("a", ""));
        assertAt(
                wire.delete(a).ok(),
                "",
                "{kind: 'Status', apiVersion: 'v1', metadata: {}, status: 'Success',"
                        + " details: {name: 'a', group: 'testkit.example.com', kind: 'widgets', uid: '" + uid + "'}}");
        wire.delete(a).failure(404, "NotFound");
    }

    @Test
    void preconditionsMustHold() {
        ObjectNode created = create("a", "");
        assertThat(wire.delete(a, "{preconditions: {uid: 'other'}}").failure(409, "Conflict"))
                .contains("UID in the precondition (other)");
        assertThat(wire.delete(a, "{preconditions: {resourceVersion: '1'}}").failure(409, "Conflict"))
                .contains("ResourceVersion in the precondition (1)");
        wire.delete(a, "{preconditions: {uid: '" + uid(created) + "', resourceVersion: '" + version(created) + "'}}")
                .ok();
    }

    @Test
    void aFinalizerHoldsAnObjectUntilItIsRemoved() {
        createWith("name: 'a', " + HOLD);
        ObjectNode held = wire.delete(a).ok();
        assertThat(text(held, "/metadata/deletionTimestamp")).isNotEmpty();
        assertAt(held, "/metadata/generation", "2");
        assertThat((Object) wire.delete(a).ok()).isEqualTo(held);

        wire.merge(a, RELEASE).ok();
        wire.get(a).failure(404, "NotFound");
    }

    @Test
    void anObjectBeingDeletedTakesNoNewFinalizerAndCannotBeSaved() {
        createWith("name: 'a', " + HOLD);
        wire.delete(a).ok();
        assertThat(wire.merge(a, "{metadata: {finalizers: ['example.com/new']}}")
                        .failure(422, "Invalid"))
                .contains("no new finalizers");
        assertThat(text(wire.merge(a, "{metadata: {deletionTimestamp: null}}").ok(), "/metadata/deletionTimestamp"))
                .isNotEmpty();
    }

    @Test
    void deleteCollectionFollowsItsSelector() {
        createWith("name: 'a', labels: {old: 'yes'}");
        create("b", "");
        assertThat(names(wire.delete(widgets + "?labelSelector=old").ok())).containsExactly("a");
        assertThat(names(wire.get(widgets).ok())).containsExactly("b");
    }

    @Test
    void anObjectHasAtMostOneController() {
        String owners =
                reference(create("a", ""), "controller: true") + "," + reference(create("b", ""), "controller: true");
        assertThat(wire.post(configMaps, "{metadata: {name: 'c', ownerReferences: [" + owners + "]}}")
                        .failure(422, "Invalid"))
                .contains("Only one reference can have Controller set to true");
    }

    @Test
    void dependentsAreCollectedAtEveryDepth() {
        child("grandchild", "", child("child", "", create("a", "")));
        wire.delete(a).ok();
        awaitGone(configMaps + "/child");
        awaitGone(configMaps + "/grandchild");
    }

    @Test
    void aDependentStaysWhileOneOwnerDoes() {
        ObjectNode other = create("b", "");
        child("child", "", create("a", ""), other);
        wire.delete(a).ok();
        eventually(() -> assertThat(wire.get(configMaps + "/child")
                        .ok()
                        .at("/metadata/ownerReferences")
                        .findValuesAsString("uid"))
                .containsExactly(uid(other)));
    }

    @Test
    void anOwnerInAnotherNamespaceCountsAsGone() {
        child(
                "child",
                "",
                wire.post("/api/v1/namespaces/default/configmaps", "{metadata: {generateName: 'owner-'}}")
                        .ok());
        awaitGone(configMaps + "/child");
    }

    @Test
    void aNewObjectWithTheOwnersNameIsNotTheOwner() {
        ObjectNode first = create("a", "");
        wire.delete(a).ok();
        create("a", "");
        child("child", "", first);
        awaitGone(configMaps + "/child");
    }

    @Test
    void orphaningKeepsDependentsAndDropsTheirReference() {
        ObjectNode owner = create("a", "");
        child("child", "", owner);
        awaitCollector(owner);
        assertAt(wire.delete(a, "{propagationPolicy: 'Orphan'}").ok(), "/metadata/finalizers", "['orphan']");
        awaitGone(a);
        assertAbsent(wire.get(configMaps + "/child").ok(), "/metadata/ownerReferences");
    }

    @Test
    void foregroundDeletionWaitsForBlockingDependents() {
        ObjectNode owner = create("a", "");
        child("child", HOLD, owner);
        awaitCollector(owner);
        wire.delete(a, "{propagationPolicy: 'Foreground'}").ok();
        eventually(() -> assertThat(text(wire.get(configMaps + "/child").ok(), "/metadata/deletionTimestamp"))
                .isNotEmpty());
        assertAt(wire.get(a).ok(), "/metadata/finalizers", "['foregroundDeletion']");

        wire.merge(configMaps + "/child", RELEASE).ok();
        awaitGone(a);
    }

    @Test
    void foregroundDeletionEndsWhenObjectsOwnEachOther() {
        ObjectNode first = wire.post(configMaps, "{metadata: {name: 'first'}}").ok();
        ObjectNode second = child("second", "", first);
        wire.merge(configMaps + "/first", "{metadata: {ownerReferences: [" + reference(second, "") + "]}}")
                .ok();
        awaitCollector(first);
        wire.delete(configMaps + "/first", "{propagationPolicy: 'Foreground'}").ok();
        awaitGone(configMaps + "/first");
        awaitGone(configMaps + "/second");
    }

    @Test
    void aDeletedNamespaceRefusesNewObjectsAndGoesWithItsLastOne() {
        child("held", HOLD);
        assertAt(wire.delete("/api/v1/namespaces/" + namespace).ok(), "/status/phase", "'Terminating'");
        eventually(() -> assertThat(text(wire.get(configMaps + "/held").ok(), "/metadata/deletionTimestamp"))
                .isNotEmpty());
        Wire.Answer refused = wire.post(configMaps, "{metadata: {name: 'new'}}");
        refused.failure(403, "Forbidden");
        assertAt(refused.body(), "/details/causes/0/reason", "'NamespaceTerminating'");

        wire.merge(configMaps + "/held", RELEASE).ok();
        awaitGone("/api/v1/namespaces/" + namespace);
    }
}
