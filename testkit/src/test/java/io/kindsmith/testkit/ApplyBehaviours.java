package io.kindsmith.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import tools.jackson.databind.node.ObjectNode;

abstract class ApplyBehaviours extends Behaviours {
    ApplyBehaviours(KubernetesExtension kubernetes) {
        super(kubernetes);
    }

    private Wire.Answer apply(String manager, String spec) {
        return wire.apply(a + "?fieldManager=" + manager, widget("a", spec));
    }

    @Test
    void applyCreatesAndRecordsItsFieldsButNotDefaults() {
        Wire.Answer answer = apply("one", "color: 'red'");
        assertThat(answer.code()).isEqualTo(201);
        assertAt(answer.ok(), "/metadata/managedFields/0/operation", "'Apply'");
        assertAt(answer.ok(), "/metadata/managedFields/0/fieldsV1", "{'f:spec': {'f:color': {}}}");
    }

    @Test
    void applyNeedsAFieldManager() {
        assertThat(wire.apply(a, widget("a", "")).failure(422, "Invalid")).contains("fieldManager: Required value");
    }

    @Test
    void applyTakesYaml() {
        String yaml = "apiVersion: v1\nkind: ConfigMap\nmetadata:\n  name: a\ndata:\n  b: c\n";
        assertAt(
                wire.send("PATCH", configMaps + "/a?fieldManager=one", "application/apply-patch+yaml", yaml)
                        .ok(),
                "/data",
                "{b: 'c'}");
    }

    @Test
    void applyingTheSameAgainChangesNothing() {
        ObjectNode first = apply("one", "color: 'red', parts: [{name: 'p'}]").ok();
        assertThat((Object) apply("one", "color: 'red', parts: [{name: 'p'}]").ok())
                .isEqualTo(first);
    }

    @Test
    void aFieldThatIsNoLongerAppliedIsRemoved() {
        apply("one", "color: 'red', note: 'x'").ok();
        assertAt(apply("one", "note: 'x'").ok(), "/spec", "{note: 'x', replicas: 1}");
    }

    @Test
    void changingAnotherManagersFieldIsAConflict() {
        apply("one", "color: 'red'").ok();
        Wire.Answer answer = apply("two", "color: 'blue'");
        assertThat(answer.failure(409, "Conflict"))
                .isEqualTo("Apply failed with 1 conflict: conflict with \"one\": .spec.color");
        assertAt(
                answer.body(),
                "/details/causes",
                "[{reason: 'FieldManagerConflict', message: 'conflict with \"one\"', field: '.spec.color'}]");
    }

    @Test
    void forceTakesTheField() {
        apply("one", "color: 'red'").ok();
        ObjectNode forced = apply("two&force=true", "color: 'blue'").ok();
        assertAt(forced, "/spec/color", "'blue'");
        assertThat(forced.findValuesAsString("manager")).containsExactly("two");
    }

    @Test
    void aSharedFieldStaysUntilItsLastManagerLetsGo() {
        apply("one", "color: 'red'").ok();
        apply("two", "color: 'red'").ok();
        assertAt(apply("one", "note: 'x'").ok(), "/spec/color", "'red'");
        assertAbsent(apply("two", "note: 'x'").ok(), "/spec/color");
    }

    @Test
    void anUpdateTakesAFieldFromItsApplier() {
        apply("one", "color: 'red'").ok();
        wire.merge(a + "?fieldManager=editor", "{spec: {color: 'blue'}}").ok();
        assertThat(apply("one", "color: 'red'").failure(409, "Conflict"))
                .contains("conflict with \"editor\" using testkit.example.com/v1");
    }

    @Test
    void keyedListsAndSetsAreMergedItemByItem() {
        apply("one", "parts: [{name: 'p', size: 1}], tags: ['s']").ok();
        ObjectNode merged = apply("two", "parts: [{name: 'q'}], tags: ['t']").ok();
        assertThat(merged.at("/spec/parts").findValuesAsString("name")).containsExactly("p", "q");
        assertAt(merged, "/spec/tags", "['s', 't']");
        assertAt(
                apply("one", "note: 'x'").ok(),
                "/spec",
                "{note: 'x', replicas: 1, parts: [{name: 'q', shape: 'round'}], tags: ['t']}");
    }

    @Test
    void plainListsAndAtomicMapsHaveOneOwner() {
        apply("one", "args: ['x'], pair: {b: '1'}").ok();
        assertThat(apply("two", "args: ['y'], pair: {c: '2'}").body().findValuesAsString("field"))
                .containsExactlyInAnyOrder(".spec.args", ".spec.pair");
    }

    @Test
    void statusIsAppliedApartFromTheRest() {
        apply("one", "color: 'red'").ok();
        wire.apply(a + "/status?fieldManager=one", "{" + WIDGET + ", metadata: {name: 'a'}, status: {phase: 'up'}}")
                .ok();
        ObjectNode after = apply("one", "color: 'red'").ok();
        assertAt(after, "/status", "{phase: 'up'}");
        assertThat(after.findValuesAsString("subresource")).containsExactly("status");
    }

    @Test
    void scalingTakesReplicasFromTheApplier() {
        apply("one", "replicas: 2").ok();
        wire.merge(a + "/scale?fieldManager=autoscaler", "{spec: {replicas: 5}}")
                .ok();
        assertThat(apply("one", "replicas: 2").failure(409, "Conflict"))
                .contains("\"autoscaler\" with subresource \"scale\"");
    }

    @Test
    void applyRefusesAnUnknownField() {
        assertThat(apply("one", "colour: 'red'").failure(500, ""))
                .endsWith(".spec.colour: field not declared in schema");
    }

    @Test
    void containersAreMergedByName() {
        wire.apply(deployments + "/web?fieldManager=one", deployment("{name: 'web', image: 'web:1'}"))
                .ok();
        wire.apply(deployments + "/web?fieldManager=mesh", deployment("{name: 'proxy', image: 'proxy:1'}"))
                .ok();
        ObjectNode after = wire.apply(
                        deployments + "/web?fieldManager=one", deployment("{name: 'web', image: 'web:2'}"))
                .ok();
        assertThat(after.get("spec").findValuesAsString("image")).containsExactly("web:2", "proxy:1");
    }

    @Test
    void reapplyingADeploymentLeavesItsGenerationAlone() {
        String web = deployment(
                "{name: 'web', image: 'web:1', ports: [{containerPort: 80}], env: [{name: 'A', value: ''}], resources: {limits: {cpu: 0.5}}}");
        wire.apply(deployments + "/web?fieldManager=one", web).ok();
        assertAt(wire.apply(deployments + "/web?fieldManager=one", web).ok(), "/metadata/generation", "1");
    }
}
