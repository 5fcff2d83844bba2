package io.kindsmith.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import io.kindsmith.testkit.internal.webhook.WebhookClient;
import java.util.List;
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
    void aConversionWebhookBehindAServiceIsRefusedWhenItIsNeeded() {
        String version = "served: true, schema: {openAPIV3Schema: {type: 'object'}}";
        wire.post(
                        CRDS,
                        "{metadata: {name: 'as.b.example.com'}, spec: {group: 'b.example.com', scope: 'Cluster', names: {kind: 'A', plural: 'as'},"
                                + " conversion: {strategy: 'Webhook', webhook: {conversionReviewVersions: ['v1'], clientConfig: {service: {namespace: 'n', name: 's'}}}},"
                                + " versions: [{name: 'v1', storage: true, " + version + "}, {name: 'v2', " + version
                                + "}]}}")
                .ok();
        wire.post("/apis/b.example.com/v1/as", "{apiVersion: 'b.example.com/v1', kind: 'A', metadata: {name: 'a'}}")
                .ok();
        assertRefused(wire.get("/apis/b.example.com/v2/as/a"), "webhooks behind a Service, such as n/s");
    }

    @Test
    void admissionOtherThanByPlainWebhooksIsRefusedWhenItIsConfigured() {
        assertRefused(
                wire.post(
                        VALIDATING,
                        configuration(ownUrl(), "'v1'", "configmaps")
                                .replace(
                                        "sideEffects",
                                        "matchConditions: [{name: 'a', expression: 'true'}], sideEffects")),
                "matchConditions");
        assertRefused(wire.post("/api/v1/namespaces/default/resourcequotas", "{metadata: {name: 'a'}}"), "admission");
    }

    @Test
    void aCallThatCannotBeMadeIsRefusedWhateverTheFailurePolicy() {
        String map = "{metadata: {name: 'a'}}";
        String accounts = "/api/v1/namespaces/" + namespace + "/serviceaccounts";
        wire.post(accounts, map).ok();
        try {
            configure(configuration("service: {namespace: 'n', name: 's'}", "'v1'", "configmaps"));
            assertRefused(wire.post(configMaps, map), "webhooks behind a Service");
            configure(configuration(ownUrl(), "'v1beta1', 'v1'", "configmaps"));
            assertRefused(wire.post(configMaps, map), "v1beta1 of AdmissionReview");
            configure(configuration(ownUrl(), "'v1'", "serviceaccounts/token"));
            assertRefused(wire.post(accounts + "/a/token", "{}"), "webhooks for serviceaccounts/token");
        } finally {
            wire.delete(VALIDATING).ok();
        }
    }

    @Test
    void onlyLiteralLoopbackAddressesAndLocalhostCountAsLoopback() {
        assertThat(List.of("127.0.0.1", "127.1.2.255", "localhost", "[::1]")).allMatch(WebhookClient::isLoopback);
        assertThat(List.of("127.0.0.1.invalid", "localhost.invalid", "127.0.0.256", ""))
                .noneMatch(WebhookClient::isLoopback);
    }

    /** For a webhook that is never called. */
    private String ownUrl() {
        return "url: 'https://" + kubernetes.url().getAuthority() + "'";
    }

    private void configure(String configuration) {
        wire.delete(VALIDATING).ok();
        wire.post(VALIDATING, configuration).ok();
    }

    private static String configuration(String clientConfig, String reviewVersions, String resource) {
        return "{metadata: {name: 'a'}, webhooks: [{name: 'a.example.com', failurePolicy: 'Ignore', sideEffects: 'None', clientConfig: {"
                + clientConfig + "}, admissionReviewVersions: [" + reviewVersions
                + "], rules: [{operations: ['*'], apiGroups: [''], apiVersions: ['v1'], resources: ['" + resource
                + "']}]}]}";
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
