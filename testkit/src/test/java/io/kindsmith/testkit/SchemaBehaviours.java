package io.kindsmith.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

abstract class SchemaBehaviours extends Behaviours {
    SchemaBehaviours(KubernetesExtension kubernetes) {
        super(kubernetes);
    }

    @Test
    void defaultsAreFilledInAtEveryDepth() {
        assertAt(create("a", "parts: [{name: 'p'}]"), "/spec", "{replicas: 1, parts: [{name: 'p', shape: 'round'}]}");
    }

    @Test
    void aRemovedFieldGetsItsDefaultBack() {
        create("a", "replicas: 5");
        assertAt(wire.merge(a, "{spec: {replicas: null}}").ok(), "/spec/replicas", "1");
    }

    @Test
    void unknownFieldsAreDroppedWithAWarning() {
        Wire.Answer answer = wire.post(widgets, widget("a", "colour: 'red'"));
        assertAbsent(answer.ok(), "/spec/colour");
        assertThat(answer.header("Warning")).containsExactly("299 - \"unknown field \\\"spec.colour\\\"\"");
    }

    @Test
    void strictValidationRefusesUnknownFields() {
        assertThat(wire.post(widgets + "?fieldValidation=Strict", widget("a", "colour: 'red'"))
                        .failure(400, "BadRequest"))
                .endsWith("strict decoding error: unknown field \"spec.colour\"");
    }

    @Test
    void freeFormValuesAreKeptExactly() {
        String extra = "{b: [1, null, {}], c: 9007199254740993, d: '日本', e: 0.25}";
        assertAt(create("a", "extra: " + extra), "/spec/extra", extra);
    }

    @Test
    void nullSurvivesOnlyWhereItIsAllowed() {
        assertAt(create("a", "note: null, color: null, replicas: null"), "/spec", "{note: null, replicas: 1}");
    }

    @Test
    void anInvalidValueIsRefusedWithItsCause() {
        Wire.Answer answer = wire.post(widgets, widget("a", "replicas: 11"));
        answer.failure(422, "Invalid");
        assertAt(answer.body(), "/details", """
                {name: 'a', group: 'testkit.example.com', kind: 'Widget', causes: [{reason: 'FieldValueInvalid', field: 'spec.replicas',
                 message: 'Invalid value: 11: spec.replicas in body should be less than or equal to 10'}]}""");
    }

    @Test
    void everyProblemIsReportedAtOnce() {
        JsonNode status = wire.post(
                        widgets, widget("a", "color: 'pink', code: 'ab', parts: [{size: 'big'}], tags: ['t', 't']"))
                .body();
        assertThat(status.findValuesAsString("field"))
                .containsExactlyInAnyOrder(
                        "spec.color", "spec.code", "spec.parts[0].name", "spec.parts[0].size", "spec.tags[1]");
    }

    @Test
    void statusIsValidatedToo() {
        create("a", "");
        assertThat(wire.merge(a + "/status", "{status: {phase: 1}}").failure(422, "Invalid"))
                .contains("status.phase: Invalid value");
    }

    @Test
    void everyServedVersionShowsTheSameObject() {
        String uid =
                uid(wire.post(ZONES, "{apiVersion: 'testkit.example.com/v1', kind: 'Zone', metadata: {name: 'both'}}")
                        .ok());
        ObjectNode beta =
                wire.get("/apis/testkit.example.com/v1beta1/zones/both").ok();
        assertAt(beta, "/apiVersion", "'testkit.example.com/v1beta1'");
        assertThat(uid(beta)).isEqualTo(uid);
        assertThat(wire.get("/apis/testkit.example.com/v1alpha1/zones/both").code())
                .isEqualTo(404);
    }

    @Test
    void aChangedCrdDefaultsStoredObjectsAndToleratesTheirOldValuesUntilItIsDeleted() {
        String things = defineThings("{type: 'object', properties: {size: {type: 'integer'}}}");
        wire.post(things, thing("a", "size: 9")).ok();

        defineThings(
                "{type: 'object', properties: {size: {type: 'integer', maximum: 5}, unit: {type: 'string', default: 'cm'}}}");
        eventually(() -> assertAt(wire.get(things + "/a").body(), "/unit", "'cm'"));
        wire.merge(things + "/a", "{unit: 'mm'}").ok();
        wire.merge(things + "/a", "{size: 8}").failure(422, "Invalid");

        wire.delete(CRDS + "/things." + namespace + ".example.com").ok();
        awaitGone(things);
    }

    @Test
    void discoveryListsACrdWithItsSubresources() {
        assertThat(wire.get("/apis/testkit.example.com/v1").ok().findValuesAsString("name"))
                .contains("widgets", "widgets/status", "widgets/scale", "zones")
                .doesNotContain("zones/status");
    }

    @Test
    void aDeploymentComesBackWithDefaultsAndRespelledQuantities() {
        ObjectNode created = wire.post(
                        deployments,
                        deployment(
                                "{name: 'web', image: 'web', args: [], resources: {limits: {cpu: 0.5, memory: '1024Mi'}}}"))
                .ok();
        assertAt(created, "/spec/replicas", "1");
        assertAt(created, "/spec/template/spec/containers/0", """
                {name: 'web', image: 'web', imagePullPolicy: 'Always', resources: {limits: {cpu: '500m', memory: '1Gi'}},
                 terminationMessagePath: '/dev/termination-log', terminationMessagePolicy: 'File'}""");
    }

    @Test
    void aDeploymentsSelectorCannotChange() {
        wire.post(deployments, deployment("{name: 'web', image: 'web'}")).ok();
        assertThat(wire.merge(
                                deployments + "/web",
                                "{spec: {selector: {matchLabels: {b: 'c'}}, template: {metadata: {labels: {b: 'c'}}}}}")
                        .failure(422, "Invalid"))
                .contains("spec.selector", "field is immutable");
    }

    @Test
    void aServiceKeepsItsAddress() {
        String services = "/api/v1/namespaces/" + namespace + "/services";
        String service = "{metadata: {name: 'web'}, spec: {ports: [{port: 80}]}}";
        ObjectNode created = wire.post(services, service).ok();
        assertThat(Wire.text(created, "/spec/clusterIP")).startsWith("127.1.");
        assertThat((Object) wire.put(services + "/web", service).ok().get("spec"))
                .isEqualTo(created.get("spec"));
        assertThat(wire.merge(services + "/web", "{spec: {clusterIP: 'None'}}").failure(422, "Invalid"))
                .contains("may not change once set");
    }

    @Test
    void aSecretsStringDataBecomesData() {
        ObjectNode secret = wire.post(
                        "/api/v1/namespaces/" + namespace + "/secrets", "{metadata: {name: 'a'}, stringData: {b: 'c'}}")
                .ok();
        assertAt(secret, "/data", "{b: 'Yw=='}");
        assertAbsent(secret, "/stringData");
    }
}
