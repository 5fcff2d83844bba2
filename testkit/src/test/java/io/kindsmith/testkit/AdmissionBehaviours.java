package io.kindsmith.testkit;

import static io.kindsmith.testkit.StandInWebhooks.configuration;
import static io.kindsmith.testkit.StandInWebhooks.patch;
import static io.kindsmith.testkit.StandInWebhooks.rule;
import static io.kindsmith.testkit.StandInWebhooks.webhook;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.rbac.PolicyRuleBuilder;
import java.util.Base64;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

abstract class AdmissionBehaviours extends Behaviours {
    private static final String GROUP = "testkit.example.com";
    private static final String CALLING = "Internal error occurred: failed calling webhook \"v.example.com\": ";

    private final StandInWebhooks hooks = new StandInWebhooks();

    AdmissionBehaviours(KubernetesExtension kubernetes) {
        super(kubernetes);
    }

    @AfterEach
    void stopWebhooks() {
        hooks.close();
    }

    /** Every operation on this resource, in this test's namespace. */
    private String on(String resource) {
        return rule("*", GROUP, "v1", resource) + ", " + here();
    }

    private String here() {
        return "namespaceSelector: {matchLabels: {'kubernetes.io/metadata.name': '" + namespace + "'}}";
    }

    private void install(String type, String... webhooks) {
        kubernetes.installWebhooks(hooks.serving(configuration(type, "test", webhooks)));
    }

    /** The mutating webhook {@code m} and the validating one {@code v}. */
    private void installBoth(String fields) {
        kubernetes.installWebhooks(hooks.serving(
                configuration("Mutating", "test", webhook("m", fields)),
                configuration("Validating", "test", webhook("v", fields))));
    }

    /** The webhooks that were called since this was last asked. */
    private List<String> called() {
        List<String> names =
                hooks.calls.stream().map(StandInWebhooks.Call::name).toList();
        hooks.calls.clear();
        return names;
    }

    private JsonNode last(String name) {
        List<JsonNode> requests = hooks.requestsTo(name);
        return requests.get(requests.size() - 1);
    }

    private static JsonNode envelope(JsonNode request) {
        return ((ObjectNode) request.deepCopy()).remove(List.of("uid", "object", "oldObject"));
    }

    @Test
    void aCreateIsMutatedThenCompletedAndThenValidated() {
        hooks.on(
                "m",
                request -> patch(
                        "{op: 'add', path: '/spec/parts', value: [{name: 'p'}]}, {op: 'add', path: '/spec/junk', value: 1}"));
        installBoth(on("widgets"));

        JsonNode stored = wire.post(
                        widgets + "?fieldManager=me",
                        "{" + WIDGET + ", metadata: {generateName: 'w-'}, spec: {color: 'red'}}")
                .ok();

        assertAt(stored, "/spec", "{color: 'red', replicas: 1, parts: [{name: 'p', shape: 'round'}]}");
        assertAt(stored, "/metadata/managedFields/0/fieldsV1/f:spec", "{'.': {}, 'f:color': {}, 'f:replicas': {}}");
        String kind = "{group: '" + GROUP + "', version: 'v1', kind: 'Widget'}";
        String resource = "{group: '" + GROUP + "', version: 'v1', resource: 'widgets'}";
        assertAt(
                envelope(last("m")),
                "",
                "{kind: " + kind + ", requestKind: " + kind + ", resource: " + resource + ", requestResource: "
                        + resource
                        + ", namespace: '" + namespace + "', operation: 'CREATE', dryRun: false,"
                        + " userInfo: {username: 'admin', uid: 'admin', groups: ['system:masters', 'system:authenticated']},"
                        + " options: {kind: 'CreateOptions', apiVersion: 'meta.k8s.io/v1', fieldManager: 'me'}}");
        assertAt(last("m"), "/oldObject", "null");
        assertAt(last("m"), "/object/spec", "{color: 'red', replicas: 1}");
        assertAbsent(last("m"), "/object/metadata/uid");
        assertThat(uid(last("v").get("object"))).isEqualTo(uid(stored));
        assertAt(last("v"), "/name", stored.at("/metadata/name").toString());
        assertAt(last("v"), "/object/spec/parts/0/shape", "'round'");
    }

    @Test
    void whatTheSchemaRefusesReachesOnlyTheMutatingWebhooks() {
        hooks.on("m", request -> patch("{op: 'replace', path: '/spec/replicas', value: 11}"));
        installBoth(on("widgets"));
        assertThat(wire.post(widgets, widget("a", "")).failure(422, "Invalid")).contains("spec.replicas");
        assertThat(called()).containsExactly("m");
    }

    @Test
    void everyKindOfUpdateAndDeleteBringsTheOldObject() {
        JsonNode first = create("a", "color: 'red'");
        installBoth(on("widgets"));

        wire.put(a, first).ok();
        assertThat(called()).as("an update that changes nothing").containsExactly("m", "v");
        wire.merge(a, "{spec: {color: 'blue'}}").ok();
        assertAt(last("m"), "/oldObject", first.toString());
        assertAt(last("v"), "/object/spec/color", "'blue'");
        assertAt(last("v"), "/object/metadata/generation", "2");
        assertAt(last("v"), "/options", "{kind: 'UpdateOptions', apiVersion: 'meta.k8s.io/v1'}");
        wire.apply(widgets + "/b?fieldManager=me", widget("b", "")).ok();
        assertAt(last("v"), "/operation", "'CREATE'");
        wire.apply(widgets + "/b?fieldManager=me", widget("b", "color: 'red'")).ok();
        assertAt(last("v"), "/operation", "'UPDATE'");
        called();

        wire.delete(a + "?propagationPolicy=Background").ok();
        assertAt(last("v"), "/operation", "'DELETE'");
        assertAt(last("v"), "/name", "'a'");
        assertAt(last("v"), "/object", "null");
        assertAt(last("v"), "/oldObject/spec/color", "'blue'");
        assertAt(
                last("v"),
                "/options",
                "{kind: 'DeleteOptions', apiVersion: 'meta.k8s.io/v1', propagationPolicy: 'Background'}");
        assertThat(called()).containsExactly("m", "v");
        wire.delete(widgets).ok();
        assertAbsent(last("v"), "/name");
        assertAt(last("v"), "/oldObject/metadata/name", "'b'");
    }

    @Test
    void aRefusalKeepsItsCodeCausesAndWarnings() {
        installBoth(on("widgets"));
        String denied = "admission webhook \"v.example.com\" denied the request";
        hooks.on("m", request -> "{allowed: true, warnings: ['first', 'twice']}");
        hooks.on(
                "v",
                request ->
                        "{allowed: false, warnings: ['twice', 'last'], status: {code: 422, reason: 'Invalid', message: 'too big',"
                                + " details: {causes: [{field: 'spec.size', message: 'over 5'}]}}}");

        Wire.Answer answer = wire.post(widgets, widget("a", ""));
        assertThat(answer.failure(422, "Invalid")).isEqualTo(denied + ": too big");
        assertAt(answer.body(), "/details", "{causes: [{field: 'spec.size', message: 'over 5'}]}");
        assertThat(answer.header("Warning")).containsExactly("299 - \"first\"", "299 - \"twice\"", "299 - \"last\"");
        wire.get(a).failure(404, "NotFound");

        hooks.on("v", request -> "{allowed: false}");
        assertThat(wire.post(widgets, widget("a", "")).failure(400, "")).isEqualTo(denied + " without explanation");
        hooks.on("v", request -> "{allowed: false, status: {code: 200, reason: 'No'}}");
        assertThat(wire.post(widgets, widget("a", "")).failure(400, "No")).isEqualTo(denied + ": No");
    }

    @Test
    void aWebhookIsToldTheUserAndThatItIsADryRun() {
        ClusterUser user = kubernetes
                .cluster()
                .userWith(new PolicyRuleBuilder()
                        .withApiGroups(GROUP)
                        .withResources("widgets")
                        .withVerbs("create")
                        .build());
        hooks.on("m", request -> patch("{op: 'add', path: '/spec/color', value: 'red'}"));
        installBoth(on("widgets"));

        JsonNode preview = new Wire(user.client(), kubernetes.url())
                .post(widgets + "?dryRun=All", widget("a", ""))
                .ok();

        assertAt(preview, "/spec/color", "'red'");
        assertAt(last("v"), "/dryRun", "true");
        assertAt(last("v"), "/options/dryRun", "['All']");
        assertAt(last("v"), "/userInfo/username", "'" + user.name() + "'");
        assertAt(
                last("v"),
                "/userInfo/groups",
                "['system:serviceaccounts', 'system:serviceaccounts:default', 'system:authenticated']");
        wire.get(a).failure(404, "NotFound");
    }

    @Test
    void rulesChooseByOperationResourceSubresourceAndScope() {
        install(
                "Mutating",
                webhook("create", rule("CREATE", GROUP, "*", "widgets")),
                webhook("top", on("*")),
                webhook("status", on("*/status")),
                webhook("all", on("widgets/*")),
                webhook("cluster", on("*").replace("operations", "scope: 'Cluster', operations")),
                webhook("other", rule("*", GROUP, "v2", "*")));

        create("a", "");
        assertThat(called()).containsExactly("create", "top", "all");
        wire.merge(a + "/status", "{status: {phase: 'Up'}}").ok();
        assertAt(last("status"), "/subResource", "'status'");
        assertThat(called()).containsExactly("status", "all");
        wire.post(ZONES + "?dryRun=All", "{apiVersion: '" + GROUP + "/v1', kind: 'Zone', metadata: {name: 'z'}}")
                .ok();
        assertThat(called())
                .as("a namespace selector lets cluster-scoped kinds by")
                .containsExactly("top", "cluster");
    }

    @Test
    void theScaleSubresourceIsReviewedAsAScale() {
        create("a", "");
        hooks.on("m", request -> patch("{op: 'replace', path: '/spec/replicas', value: 4}"));
        installBoth(on("widgets/scale"));

        wire.merge(a + "/scale", "{spec: {replicas: 9}}").ok();

        assertAt(wire.get(a).ok(), "/spec/replicas", "4");
        assertAt(last("v"), "/kind", "{group: 'autoscaling', version: 'v1', kind: 'Scale'}");
        assertAt(last("v"), "/oldObject/spec/replicas", "1");
        assertAt(last("v"), "/object/spec/replicas", "4");
    }

    @Test
    void selectorsLookAtTheNamespaceAndAtBothObjects() {
        String rule = rule("*", GROUP, "v1", "widgets");
        install(
                "Mutating",
                webhook(
                        "elsewhere",
                        rule + ", namespaceSelector: {matchExpressions: [{key: 'team', operator: 'Exists'}]}"),
                webhook("labelled", rule + ", objectSelector: {matchLabels: {check: 'yes'}}"),
                webhook(
                        "namespace",
                        rule("CREATE", "", "v1", "namespaces") + ", namespaceSelector: {matchLabels: {team: 'x'}}"));

        create("a", "");
        assertThat(called()).isEmpty();
        wire.merge(a, "{metadata: {labels: {check: 'yes'}}}").ok();
        wire.merge(a, "{metadata: {labels: null}}").ok();
        wire.merge(a, "{spec: {color: 'red'}}").ok();
        assertThat(called()).containsExactly("labelled", "labelled");
        wire.post("/api/v1/namespaces?dryRun=All", "{metadata: {name: 'plain'}}")
                .ok();
        wire.post("/api/v1/namespaces?dryRun=All", "{metadata: {name: 'team', labels: {team: 'x'}}}")
                .ok();
        assertAt(last("namespace"), "/namespace", "'team'");
        assertThat(called()).containsExactly("namespace");
    }

    @Test
    void aWebhookThatAsksIsCalledOnceMoreAfterALaterChange() {
        String again = on("widgets") + ", reinvocationPolicy: 'IfNeeded'";
        hooks.on("change", request -> patch("{op: 'add', path: '/spec/color', value: 'red'}"));
        kubernetes.installWebhooks(hooks.serving(
                configuration("Mutating", "b", webhook("change", again), webhook("after", again)),
                configuration("Mutating", "a", webhook("again", again), webhook("once", on("widgets")))));

        create("a", "");
        assertThat(called()).containsExactly("again", "once", "change", "after", "again");
        create("b", "color: 'red'");
        assertThat(called()).containsExactly("again", "once", "change", "after");
    }

    @Test
    void aBuiltInKindIsDefaultedAfterItIsPatched() {
        hooks.on(
                "m",
                request -> patch(
                        "{op: 'add', path: '/spec/template/spec/containers/-', value: {name: 'proxy', image: 'proxy:1'}}"));
        installBoth(rule("CREATE", "apps", "v1", "deployments") + ", " + here());
        JsonNode stored = wire.post(deployments, deployment("{name: 'web', image: 'web'}"))
                .ok();
        assertAt(stored, "/spec/template/spec/containers/1/imagePullPolicy", "'IfNotPresent'");
    }

    @Test
    void aFailedCallStopsTheWriteUnlessThePolicyIsIgnore() {
        kubernetes.installWebhooks(hooks.serving(
                configuration("Mutating", "test", webhook("m", on("widgets") + ", failurePolicy: 'Ignore'")),
                configuration("Validating", "test", webhook("v", on("widgets")))));
        hooks.on("m", request -> {
            throw new IllegalStateException("broken");
        });
        create("a", "");

        hooks.on("v", request -> {
            throw new IllegalStateException("broken");
        });
        assertThat(wire.delete(a).failure(500, "InternalError"))
                .isEqualTo(
                        CALLING
                                + "failed to call webhook: an error on the server (\"broken\") has prevented the request from succeeding");
        hooks.on("v", request -> "{allowed: true, uid: 'other'}");
        assertThat(wire.delete(a).failure(500, "InternalError"))
                .startsWith(CALLING + "received invalid webhook response: expected response.uid=\"")
                .endsWith(", got \"other\"");
        hooks.on("v", request -> patch("{op: 'add', path: '/spec/color', value: 'red'}"));
        assertThat(wire.delete(a).failure(500, "InternalError"))
                .isEqualTo(CALLING
                        + "received invalid webhook response: validating webhook may not return response.patch");
        hooks.close();
        eventually(() -> assertThat(wire.delete(a).failure(500, "InternalError"))
                .startsWith(CALLING + "failed to call webhook: Post \"https://127.0.0.1:")
                .contains("/v?timeout=10s\": dial tcp 127.0.0.1:")
                .endsWith("connect: connection refused"));
    }

    @Test
    void aPatchThatDoesNotApplyStopsTheWriteWhateverThePolicy() {
        create("a", "");
        hooks.on("m", request -> patch("{op: 'add', path: '/no/such', value: 1}"));
        install("Mutating", webhook("m", on("widgets") + ", failurePolicy: 'Ignore'"));
        assertThat(wire.post(widgets, widget("b", "")).failure(500, "InternalError"))
                .isEqualTo(
                        "Internal error occurred: add operation does not apply: doc is missing path: \"/no/such\": missing value");
        assertThat(wire.delete(a).failure(500, "InternalError"))
                .endsWith(
                        "\"m.example.com\" attempted to modify the object, which is not supported for this operation");
        hooks.on("m", request -> patch("{op: 'replace', path: '/metadata/namespace', value: 'default'}"));
        assertThat(wire.post(widgets, widget("b", "")).failure(400, "BadRequest"))
                .contains("namespace");
    }

    @Test
    void aWebhookMustShowTheCertificateOfItsCaBundle() {
        install("Validating", webhook("v", on("widgets")));
        String other = Base64.getEncoder()
                .encodeToString(LoopbackCertificate.create().certificate().getBytes(US_ASCII));
        wire.jsonPatch(
                        VALIDATING + "/test",
                        "[{op: 'replace', path: '/webhooks/0/clientConfig/caBundle', value: '" + other + "'}]")
                .ok();
        eventually(() -> assertThat(
                        wire.post(widgets + "?dryRun=All", widget("a", "")).failure(500, "InternalError"))
                .startsWith(CALLING + "failed to call webhook: Post ")
                .contains("\": tls: "));
    }

    @Test
    void aSlowWebhookTimesOut() {
        CompletableFuture<String> answer = new CompletableFuture<>();
        hooks.on("v", request -> answer.join());
        install("Validating", webhook("v", on("widgets") + ", timeoutSeconds: 1"));
        try {
            assertThat(wire.post(widgets, widget("a", "")).failure(500, "InternalError"))
                    .startsWith(CALLING + "failed to call webhook: Post ")
                    .contains("/v?timeout=1s\": ");
        } finally {
            answer.complete("{allowed: true}");
        }
    }

    @Test
    void aHandlerMayWriteToTheServerAndWaitForAWatch() {
        Wire.Events events = wire.watch(configMaps + "?fieldSelector=metadata.name%3Dnote");
        hooks.on("v", request -> {
            wire.post(configMaps, "{metadata: {name: 'note'}}").ok();
            return "{allowed: true, warnings: ['" + events.take(1).get(0) + "']}";
        });
        install("Validating", webhook("v", on("widgets") + ", timeoutSeconds: 30"));
        assertThat(wire.post(widgets, widget("a", "")).header("Warning")).containsExactly("299 - \"ADDED note\"");
    }

    @Test
    void aWriteDuringAReviewIsNotLost() {
        create("a", "");
        AtomicBoolean interfere = new AtomicBoolean();
        hooks.on("v", request -> {
            if (interfere.getAndSet(false)) {
                wire.merge(a + "/status", "{status: {phase: 'at " + version(request.get("oldObject")) + "'}}")
                        .ok();
            }
            return "{allowed: true}";
        });
        install("Validating", webhook("v", on("widgets") + ", timeoutSeconds: 30"));

        interfere.set(true);
        ObjectNode patched = wire.merge(a, "{spec: {color: 'red'}}").ok();
        assertAt(patched, "/spec/color", "'red'");
        assertThat(Wire.text(patched, "/status/phase")).startsWith("at ");
        assertThat(called()).as("the patch is reviewed again").containsExactly("v", "v");

        interfere.set(true);
        patched.withObjectProperty("spec").put("color", "blue");
        wire.put(a, patched).failure(409, "Conflict");
    }

    @Test
    void garbageCollectionWaitsForAWebhookThatRefuses() {
        JsonNode owner = wire.post(configMaps, "{metadata: {name: 'owner'}}").ok();
        wire.post(
                        configMaps,
                        "{metadata: {name: 'child', labels: {guard: 'yes'}, ownerReferences: [{apiVersion: 'v1', kind: 'ConfigMap', name: 'owner', uid: '"
                                + uid(owner) + "'}]}}")
                .ok();
        hooks.on("v", request -> "{allowed: false}");
        install(
                "Validating",
                webhook(
                        "v",
                        rule("DELETE", "", "v1", "configmaps") + ", objectSelector: {matchLabels: {guard: 'yes'}}"));

        wire.delete(configMaps + "/owner").ok();
        eventually(() -> assertThat(hooks.requestsTo("v")).isNotEmpty());
        wire.get(configMaps + "/child").ok();
        hooks.on("v", request -> "{allowed: true}");
        awaitGone(configMaps + "/child");
    }

    @Test
    void aConfigurationIsDefaultedAndChecked() {
        String good = configuration("Validating", "test", webhook("v", rule("*", GROUP, "v1", "widgets")))
                .replace("$URL", "https://" + kubernetes.url().getAuthority());
        JsonNode stored = wire.post(VALIDATING + "?dryRun=All", good).ok();
        assertAt(stored, "/metadata/generation", "1");
        assertAt(
                ((ObjectNode) stored.at("/webhooks/0"))
                        .remove(List.of("name", "clientConfig", "admissionReviewVersions")),
                "",
                "{failurePolicy: 'Fail', matchPolicy: 'Equivalent', namespaceSelector: {}, objectSelector: {}, sideEffects: 'None', timeoutSeconds: 10,"
                        + " rules: [{operations: ['*'], apiGroups: ['" + GROUP
                        + "'], apiVersions: ['v1'], resources: ['widgets'], scope: '*'}]}");

        String bad = good.replace("https", "http")
                .replace("'None'", "'Some', timeoutSeconds: 31, failurePolicy: 'Retry'")
                .replace("v.example.com", "v")
                .replace("['*']", "['PATCH']")
                .replace("ReviewVersions: ['v1']", "ReviewVersions: ['v2']");
        JsonNode causes = wire.post(VALIDATING + "?dryRun=All", bad).body().at("/details/causes");
        assertThat(causes.valueStream().map(cause -> Wire.text(cause, "/field") + ": " + Wire.text(cause, "/message")))
                .containsExactlyInAnyOrder(
                        "webhooks[0].name: Invalid value: \"v\": should be a domain with at least three segments separated by dots",
                        "webhooks[0].rules[0].operations[0]: Unsupported value: \"PATCH\": supported values: \"*\", \"CONNECT\", \"CREATE\", \"DELETE\", \"UPDATE\"",
                        "webhooks[0].failurePolicy: Unsupported value: \"Retry\": supported values: \"Fail\", \"Ignore\"",
                        "webhooks[0].sideEffects: Unsupported value: \"Some\": supported values: \"None\", \"NoneOnDryRun\"",
                        "webhooks[0].timeoutSeconds: Invalid value: 31: the timeout value must be between 1 and 30 seconds",
                        "webhooks[0].clientConfig.url: Invalid value: \"http\": 'https' is the only allowed URL scheme; desired format: https://host[/path]",
                        "webhooks[0].admissionReviewVersions: Invalid value: [\"v2\"]: must include at least one of v1, v1beta1");
    }
}
