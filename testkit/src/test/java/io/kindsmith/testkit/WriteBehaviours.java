package io.kindsmith.testkit;

import static io.kindsmith.testkit.Wire.json;
import static io.kindsmith.testkit.Wire.text;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.node.ObjectNode;

abstract class WriteBehaviours extends Behaviours {
    WriteBehaviours(KubernetesExtension kubernetes) {
        super(kubernetes);
    }

    @Test
    void createFillsInTheServersMetadata() {
        Wire.Answer answer = wire.post(widgets, widget("a", ""));
        assertThat(answer.code()).isEqualTo(201);
        assertThat(uid(answer.ok())).hasSize(36);
        assertThat(version(answer.ok())).containsOnlyDigits();
        assertThat(text(answer.ok(), "/metadata/creationTimestamp"))
                .matches("\\d{4}-\\d\\d-\\d\\dT\\d\\d:\\d\\d:\\d\\dZ");
        assertAt(answer.ok(), "/metadata/generation", "1");
        assertThat((Object) wire.get(a).ok()).isEqualTo(answer.ok());
    }

    @Test
    void aRecreatedObjectHasANewUid() {
        String first = uid(create("a", ""));
        wire.delete(a).ok();
        assertThat(uid(create("a", ""))).isNotEqualTo(first);
    }

    @Test
    void generateNameAddsFiveCharacters() {
        assertThat(text(createWith("generateName: 'w-'"), "/metadata/name")).matches("w-[a-z0-9]{5}");
    }

    @Test
    void aSecondCreateIsAlreadyExists() {
        create("a", "");
        assertThat((Object) wire.post(widgets, widget("a", "")).body()).isEqualTo(json("""
                {kind: 'Status', apiVersion: 'v1', metadata: {}, status: 'Failure', reason: 'AlreadyExists', code: 409,
                 message: 'widgets.testkit.example.com "a" already exists',
                 details: {name: 'a', group: 'testkit.example.com', kind: 'widgets'}}"""));
    }

    @Test
    void aMissingObjectIsNotFound() {
        assertThat((Object) wire.get(configMaps + "/a").body()).isEqualTo(json("""
                {kind: 'Status', apiVersion: 'v1', metadata: {}, status: 'Failure', reason: 'NotFound', code: 404,
                 message: 'configmaps "a" not found', details: {name: 'a', kind: 'configmaps'}}"""));
    }

    @Test
    void aNameMustBeADnsSubdomain() {
        assertThat(wire.post(widgets, widget("Bad_Name", "")).failure(422, "Invalid"))
                .contains("metadata.name: Invalid value: \"Bad_Name\": a lowercase RFC 1123 subdomain");
    }

    @Test
    void aLabelValueIsLimitedTo63Characters() {
        create("a", "");
        assertThat(wire.merge(a, "{metadata: {labels: {a: '" + "x".repeat(64) + "'}}}")
                        .failure(422, "Invalid"))
                .contains("metadata.labels", "must be no more than 63");
    }

    @Test
    void anObjectNeedsAnExistingNamespace() {
        assertThat(wire.post("/api/v1/namespaces/nowhere/configmaps", "{metadata: {name: 'a'}}")
                        .failure(404, "NotFound"))
                .isEqualTo("namespaces \"nowhere\" not found");
    }

    @Test
    void aStaleUpdateIsAConflict() {
        ObjectNode stale = create("a", "");
        wire.merge(a, "{spec: {color: 'red'}}").ok();
        assertThat((Object) wire.put(a, stale).body()).isEqualTo(json("""
                {kind: 'Status', apiVersion: 'v1', metadata: {}, status: 'Failure', reason: 'Conflict', code: 409,
                 message: 'Operation cannot be fulfilled on widgets.testkit.example.com "a": the object has been modified; \
                please apply your changes to the latest version and try again',
                 details: {name: 'a', group: 'testkit.example.com', kind: 'widgets'}}"""));
    }

    @Test
    void oneOfManyRacingUpdatesWins() {
        ObjectNode object = create("a", "");
        List<CompletableFuture<Wire.Answer>> racing = new ArrayList<>();
        for (int replicas = 2; replicas < 8; replicas++) {
            object.withObjectProperty("spec").put("replicas", replicas);
            racing.add(wire.start("PUT", a, "application/json", object.toString()));
        }
        assertThat(racing.stream().map(answer -> answer.join().code()))
                .containsExactlyInAnyOrder(200, 409, 409, 409, 409, 409);
    }

    @Test
    void updatingACustomResourceNeedsAResourceVersion() {
        create("a", "");
        assertThat(wire.put(a, widget("a", "")).failure(422, "Invalid")).contains("must be specified for an update");
    }

    @Test
    void updatingAConfigMapNeedsNoResourceVersion() {
        wire.post(configMaps, "{metadata: {name: 'a'}}").ok();
        assertAt(
                wire.put(configMaps + "/a", "{metadata: {name: 'a'}, data: {b: 'c'}}")
                        .ok(),
                "/data",
                "{b: 'c'}");
    }

    @Test
    void anUpdateMeantForAnEarlierObjectOfThatNameIsAConflict() {
        ObjectNode earlier = create("a", "");
        wire.delete(a).ok();
        earlier.withObjectProperty("metadata").put("resourceVersion", version(create("a", "")));
        assertThat(wire.put(a, earlier).failure(409, "Conflict")).contains("UID in precondition: " + uid(earlier));
    }

    @Test
    void anUpdateThatChangesNothingKeepsTheResourceVersion() {
        ObjectNode created = create("a", "color: 'red'");
        assertThat((Object) wire.put(a, created).ok()).isEqualTo(created);
        assertThat((Object) wire.merge(a, "{spec: {color: 'red', unknown: 1}}").ok())
                .isEqualTo(created);
    }

    @Test
    void generationCountsSpecChangesOnly() {
        create("a", "");
        assertAt(wire.merge(a, "{metadata: {labels: {b: 'c'}}}").ok(), "/metadata/generation", "1");
        assertAt(wire.merge(a + "/status", "{status: {phase: 'up'}}").ok(), "/metadata/generation", "1");
        assertAt(wire.merge(a, "{spec: {color: 'red'}}").ok(), "/metadata/generation", "2");
    }

    @Test
    void withNoStatusSubresourceStatusIsAFieldLikeAnyOther() {
        wire.post(ZONES, "{apiVersion: 'testkit.example.com/v1', kind: 'Zone', metadata: {name: 'plain'}}")
                .ok();
        assertAt(wire.merge(ZONES + "/plain", "{status: {up: true}}").ok(), "/metadata/generation", "2");
        wire.merge(ZONES + "/plain/status", "{}").failure(404, "NotFound");
    }

    @Test
    void statusIsIgnoredOutsideItsSubresource() {
        assertAbsent(
                wire.post(widgets, "{" + WIDGET + ", metadata: {name: 'a'}, status: {phase: 'up'}}")
                        .ok(),
                "/status");
        assertAbsent(wire.merge(a, "{status: {phase: 'up'}}").ok(), "/status");
    }

    @Test
    void theStatusSubresourceChangesOnlyStatus() {
        create("a", "color: 'red'");
        ObjectNode after = wire.merge(
                        a + "/status", "{metadata: {labels: {b: 'c'}}, spec: {color: 'blue'}, status: {phase: 'up'}}")
                .ok();
        assertAt(after, "/spec/color", "'red'");
        assertAt(after, "/status", "{phase: 'up'}");
        assertAbsent(after, "/metadata/labels");
    }

    @Test
    void aStaleStatusUpdateIsAConflict() {
        ObjectNode stale = create("a", "");
        wire.merge(a, "{spec: {color: 'red'}}").ok();
        wire.put(a + "/status", stale).failure(409, "Conflict");
    }

    @Test
    void scaleShowsAndSetsReplicas() {
        create("a", "replicas: 3");
        wire.merge(a + "/status", "{status: {replicas: 2, selector: 'b=c'}}").ok();
        ObjectNode scale = wire.get(a + "/scale").ok();
        assertAt(scale, "/spec", "{replicas: 3}");
        assertAt(scale, "/status", "{replicas: 2, selector: 'b=c'}");

        scale.putObject("spec");
        wire.put(a + "/scale", scale).ok();
        assertAt(wire.get(a).ok(), "/spec/replicas", "0");
        wire.put(a + "/scale", scale).failure(409, "Conflict");
    }

    @Test
    void aDeploymentCanBeScaled() {
        wire.post(deployments, deployment("{name: 'web', image: 'web:1'}")).ok();
        assertAt(wire.merge(deployments + "/web/scale", "{spec: {replicas: 4}}").ok(), "/status/selector", "'app=web'");
        assertAt(wire.get(deployments + "/web").ok(), "/spec/replicas", "4");
    }

    @Test
    void aDryRunAnswersButStoresNothing() {
        assertAt(wire.post(widgets + "?dryRun=All", widget("a", "")).ok(), "/spec/replicas", "1");
        ObjectNode created = create("a", "");
        assertAt(wire.merge(a + "?dryRun=All", "{spec: {color: 'red'}}").ok(), "/spec/color", "'red'");
        wire.delete(a, "{dryRun: ['All']}").ok();
        assertThat((Object) wire.get(a).ok()).isEqualTo(created);
    }

    @Test
    void aMergePatchMergesMapsReplacesListsAndRemovesNulls() {
        create("a", "color: 'red', settings: {b: '1'}, args: ['x', 'y']");
        assertAt(
                wire.merge(a, "{spec: {color: null, settings: {c: '2'}, args: ['z']}}")
                        .ok(),
                "/spec",
                "{replicas: 1, settings: {b: '1', c: '2'}, args: ['z']}");
    }

    @Test
    void aPatchWithAStaleResourceVersionIsAConflict() {
        String stale = version(create("a", ""));
        wire.merge(a, "{spec: {color: 'red'}}").ok();
        wire.merge(a, "{metadata: {resourceVersion: '" + stale + "'}, spec: {color: 'blue'}}")
                .failure(409, "Conflict");
    }

    @Test
    void aJsonPatchAppliesItsStepsInOrder() {
        create("a", "args: ['x', 'y']");
        assertAt(wire.jsonPatch(a, """
                [{op: 'test', path: '/spec/replicas', value: 1}, {op: 'remove', path: '/spec/args/0'},
                 {op: 'add', path: '/spec/args/-', value: 'z'}, {op: 'move', from: '/spec/args/0', path: '/spec/note'}]""").ok(), "/spec", "{replicas: 1, note: 'y', args: ['z']}");
    }

    @Test
    void aJsonPatchInsertsCopiesAndReplaces() {
        create("a", "args: ['x']");
        ObjectNode patched = wire.jsonPatch(a, """
                [{op: 'add', path: '/spec/args/1', value: 'e'},
                 {op: 'replace', path: '/spec/args/0', value: 'r'}, {op: 'replace', path: '/spec/note', value: 'n'},
                 {op: 'copy', from: '/spec/note', path: '/spec/args/0'}, {op: 'test', path: '/spec/gone', value: null},
                 {op: 'add', path: '/metadata/labels', value: {}},
                 {op: 'add', path: '/metadata/labels/a.io~1b', value: 'c'}]""").ok();
        assertAt(patched, "/spec", "{replicas: 1, note: 'n', args: ['n', 'r', 'e']}");
        assertAt(patched, "/metadata/labels", "{'a.io/b': 'c'}");
    }

    @Test
    void aJsonPatchNeedsThePlacesThatItNames() {
        create("a", "args: ['x']");
        for (String step : List.of(
                "{op: 'add', path: '/spec/args/2', value: 'x'}",
                "{op: 'add', path: '/spec/args/first', value: 'x'}",
                "{op: 'add', path: '/spec/gone/x', value: 'x'}",
                "{op: 'replace', path: '/spec/args/1', value: 'x'}",
                "{op: 'remove', path: '/spec/args/1'}",
                "{op: 'remove', path: '/spec/note'}",
                "{op: 'move', from: '/spec/note', path: '/spec/args/0'}",
                "{op: 'swap', path: '/spec/note'}")) {
            wire.jsonPatch(a, "[" + step + "]").failure(422, "Invalid");
        }
    }

    @Test
    void aJsonPatchWithAFailingTestChangesNothing() {
        ObjectNode created = create("a", "");
        wire.jsonPatch(
                        a,
                        "[{op: 'add', path: '/spec/note', value: 'x'}, {op: 'test', path: '/spec/replicas', value: 2}]")
                .failure(422, "Invalid");
        assertThat((Object) wire.get(a).ok()).isEqualTo(created);
    }

    @Test
    void aCustomResourceTakesNoStrategicMergePatch() {
        create("a", "");
        wire.strategic(a, "{}").failure(415, "UnsupportedMediaType");
    }

    @Test
    void aBodyThatIsNotJsonIsABadRequest() {
        wire.send("POST", configMaps, "application/json", "{\"metadata\": ").failure(400, "BadRequest");
    }
}
