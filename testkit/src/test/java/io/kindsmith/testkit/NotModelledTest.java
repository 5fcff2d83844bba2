package io.kindsmith.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** What the embedded server cannot answer correctly, it refuses by name. */
class NotModelledTest extends Behaviours {
    @RegisterExtension
    static KubernetesExtension extension = KubernetesExtension.embedded();

    NotModelledTest() {
        super(extension);
    }

    private static void assertRefused(Wire.Answer answer, String what) {
        assertThat(answer.failure(400, "BadRequest"))
                .startsWith("The embedded API server does not model ")
                .contains(what);
    }

    @Test
    void aRuleWithAnUnknownFunctionIsRefusedByNameUnlessRulesAreIgnored() {
        String things = defineThings(
                "{type: 'object', properties: {size: {type: 'integer', 'x-kubernetes-validations': [{rule: 'self > 0'}, {rule: 'self.isPrime()'}]}}}");
        assertRefused(
                wire.post(things, thing("a", "size: 2")),
                "the CEL rule \"self.isPrime()\" at size (undeclared reference to 'isPrime')");

        extension.embeddedServer().ignoreCelRules();
        assertAt(wire.post(things, thing("a", "size: -1")).ok(), "/size", "-1");
    }

    @Test
    void strategicMergeIsRefusedWhereItDiffersFromAMergePatch() {
        wire.post(deployments, deployment("{name: 'web', image: 'web'}")).ok();
        assertRefused(
                wire.strategic(
                        deployments + "/web",
                        "{spec: {template: {spec: {containers: [{name: 'proxy', image: 'proxy'}]}}}}"),
                "spec.template.spec.containers");
        assertRefused(
                wire.strategic(deployments + "/web", "{spec: {strategy: {'$retainKeys': ['type']}}}"), "$retainKeys");
    }

    @Test
    void conversionWebhooksAreRefusedForOtherVersionsThanTheStoredOne() {
        String version = "served: true, schema: {openAPIV3Schema: {type: 'object'}}";
        wire.post(
                        CRDS,
                        "{metadata: {name: 'as.b.example.com'}, spec: {group: 'b.example.com', scope: 'Cluster', names: {kind: 'A', plural: 'as'},"
                                + " conversion: {strategy: 'Webhook'}, versions: [{name: 'v1', storage: true, "
                                + version + "}, {name: 'v2', " + version + "}]}}")
                .ok();
        wire.post("/apis/b.example.com/v1/as", "{apiVersion: 'b.example.com/v1', kind: 'A', metadata: {name: 'a'}}")
                .ok();
        assertRefused(wire.get("/apis/b.example.com/v2/as/a"), "conversion webhooks");
        assertRefused(
                wire.post(
                        "/apis/b.example.com/v2/as",
                        "{apiVersion: 'b.example.com/v2', kind: 'A', metadata: {name: 'b'}}"),
                "conversion webhooks");
    }

    @Test
    void admissionIsRefusedWhenItIsConfigured() {
        assertRefused(
                wire.post(
                        "/apis/admissionregistration.k8s.io/v1/validatingwebhookconfigurations",
                        "{metadata: {name: 'a'}}"),
                "admission");
        assertRefused(wire.post("/api/v1/namespaces/default/resourcequotas", "{metadata: {name: 'a'}}"), "admission");
    }

    @Test
    void otherApisAndEncodingsAreRefused() {
        assertRefused(wire.get("/api/v1/namespaces/default/pods/a/log"), "pods/log");
        assertRefused(wire.get("/apis/events.k8s.io/v1/events"), "events.k8s.io/v1");
        assertRefused(wire.get(configMaps + "?watch=true&sendInitialEvents=true"), "streaming lists");
        assertRefused(wire.get("/openapi/v3"), "OpenAPI");
        assertRefused(wire.send("POST", configMaps, "application/vnd.kubernetes.protobuf", "k8s"), "protobuf");
    }
}
