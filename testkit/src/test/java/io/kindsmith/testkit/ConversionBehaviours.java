package io.kindsmith.testkit;

import static io.kindsmith.testkit.StandInWebhooks.configuration;
import static io.kindsmith.testkit.StandInWebhooks.patch;
import static io.kindsmith.testkit.StandInWebhooks.rule;
import static io.kindsmith.testkit.StandInWebhooks.webhook;
import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.apiextensions.v1.CustomResourceDefinition;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** A Cheese has {@code spec.size} in v1, which is stored at first, and {@code spec.replicas} in v2. */
abstract class ConversionBehaviours extends Behaviours {
    private final StandInWebhooks hooks = new StandInWebhooks();
    /** What the webhook does to each object after it has converted it. */
    private volatile Consumer<ObjectNode> afterwards = object -> {};

    private String group;
    private String crd;
    private String v1;
    private String v2;

    ConversionBehaviours(KubernetesExtension kubernetes) {
        super(kubernetes);
    }

    @BeforeEach
    void installCheeses() {
        group = namespace + ".example.com";
        crd = CRDS + "/cheeses." + group;
        v1 = "/apis/" + group + "/v1/namespaces/" + namespace + "/cheeses";
        v2 = v1.replace("/v1/", "/v2/");
        // Unlike installCrds, this does not restart the controller manager.
        CrdInstaller.install(kubernetes.client(), crds("v1", "v2"));
        hooks.on("convert", this::convert);
        kubernetes.installWebhooks(
                hooks.serving(
                        "{apiVersion: 'apiextensions.k8s.io/v1', kind: 'CustomResourceDefinition', metadata: {name: 'cheeses."
                                + group
                                + "'}, spec: {conversion: {strategy: 'Webhook', webhook: {conversionReviewVersions: ['v1'], clientConfig: {url: '$URL/convert'}}}}}"));
    }

    @AfterEach
    void removeCheeses() {
        kubernetes.cluster().removeWebhooks();
        wire.delete(crd).ok();
        hooks.close();
    }

    /** The first version is the storage version. */
    private String definition(String... versions) {
        return "{apiVersion: 'apiextensions.k8s.io/v1', kind: 'CustomResourceDefinition', metadata: {name: 'cheeses."
                + group
                + "'}, spec: {group: '" + group
                + "', scope: 'Namespaced', names: {kind: 'Cheese', plural: 'cheeses'}, versions: ["
                + Stream.of(versions)
                        .map(name -> "{name: '" + name + "', served: true, storage: " + name.equals(versions[0])
                                + ", subresources: {status: {}}, schema: {openAPIV3Schema: {type: 'object', properties: {"
                                + "status: {type: 'object', properties: {ripe: {type: 'boolean'}}},"
                                + " spec: {type: 'object', properties: {milk: {type: 'string'}, "
                                + (name.equals("v1") ? "size" : "rind: {type: 'string', default: 'wax'}, replicas")
                                + ": {type: 'integer'}}}}}}}")
                        .collect(Collectors.joining(","))
                + "]}}";
    }

    private void define(String... versions) {
        kubernetes.cluster().installCrds(crds(versions));
    }

    private List<CustomResourceDefinition> crds(String... versions) {
        String json = Wire.json(definition(versions)).toString();
        return List.of(EmbeddedServer.JSON.unmarshal(json, CustomResourceDefinition.class));
    }

    private Object convert(JsonNode request) {
        String to = Wire.text(request, "/desiredAPIVersion");
        for (JsonNode each : request.get("objects")) {
            ObjectNode object = ((ObjectNode) each).put("apiVersion", to);
            if (object.get("spec") instanceof ObjectNode spec) {
                JsonNode count = spec.remove(to.endsWith("v1") ? "replicas" : "size");
                spec.remove("rind");
                if (count != null) {
                    spec.set(to.endsWith("v1") ? "size" : "replicas", count);
                }
            }
            afterwards.accept(object);
        }
        return "{result: {status: 'Success'}, convertedObjects: " + request.get("objects") + "}";
    }

    private String cheese(String version, String name, String spec) {
        return "{apiVersion: '" + group + "/" + version + "', kind: 'Cheese', metadata: {name: '" + name + "'}, spec: {"
                + spec + "}}";
    }

    /** Applies {@code a}, which unlike a create a real server does not hold up for two seconds on a new CRD. */
    private Wire.Answer apply(String version, String manager, String spec) {
        return wire.apply((version.equals("v1") ? v1 : v2) + "/a?fieldManager=" + manager, cheese(version, "a", spec));
    }

    private static List<String> owners(JsonNode object) {
        return object.at("/metadata/managedFields")
                .valueStream()
                .map(entry -> Wire.text(entry, "/manager") + " "
                        + Wire.text(entry, "/apiVersion").replaceAll(".*/", "") + " "
                        + entry.at("/fieldsV1/f:spec").propertyNames())
                .toList();
    }

    @Test
    void everyVerbWorksInTheVersionThatIsNotStored() {
        JsonNode created = apply("v2", "me", "replicas: 5, milk: 'goat'").ok();
        assertAt(created, "/spec", "{replicas: 5, milk: 'goat'}");
        assertAt(wire.get(v1 + "/a").ok(), "/spec", "{size: 5, milk: 'goat'}");
        assertAt(wire.get(v2).ok(), "/items", "[" + created + "]");
        Wire.Events events = wire.watch(v2);
        assertAt(events.next(), "/object/spec/replicas", "5");

        wire.merge(v1 + "/a", "{spec: {size: 6}}").ok();
        assertAt(events.next(), "/object/spec/replicas", "6");
        ObjectNode patched = wire.jsonPatch(
                        v2 + "/a",
                        "[{op: 'test', path: '/spec/replicas', value: 6}, {op: 'replace', path: '/spec/replicas', value: 7}]")
                .ok();
        patched.withObjectProperty("spec").put("replicas", 8);
        wire.put(v2 + "/a", patched).ok();
        wire.merge(v2 + "/a/status", "{status: {ripe: true}}").ok();
        assertAt(wire.merge(v2 + "/a?dryRun=All", "{spec: {replicas: 9}}").ok(), "/spec/replicas", "9");
        JsonNode stored = wire.get(v1 + "/a").ok();
        assertAt(stored, "/spec", "{size: 8, milk: 'goat'}");
        assertAt(stored, "/status", "{ripe: true}");

        wire.delete(v2 + "/a").ok();
        assertThat(events.take(3)).containsOnly("MODIFIED a");
        assertAt(events.next(), "/object/spec/replicas", "8");
    }

    @Test
    void aWebhookMayChangeOnlyLabelsAndAnnotationsAndItsResultIsPruned() {
        JsonNode stored = apply("v1", "me", "size: 5").ok();
        afterwards = object -> {
            object.withObjectProperty("spec").put("junk", 1);
            ObjectNode metadata = object.withObjectProperty("metadata").put("generation", 9);
            metadata.putArray("finalizers").add("example.com/hold");
            metadata.putObject("labels").put("l", "1");
            metadata.putObject("annotations").put("a", "2");
        };
        ObjectNode converted = wire.get(v2 + "/a").ok();
        assertAt(converted, "/spec", "{replicas: 5}");
        assertAt(converted, "/metadata/labels", "{l: '1'}");
        assertAt(converted, "/metadata/annotations", "{a: '2'}");
        converted.withObjectProperty("metadata").remove(List.of("labels", "annotations"));
        assertAt(converted, "/metadata", stored.get("metadata").toString());
        assertThat(names(wire.get(v2 + "?labelSelector=l").ok())).containsExactly("a");
    }

    @Test
    void aFailedOrWrongConversionFailsOnlyRequestsThatNeedIt() {
        apply("v1", "me", "size: 5").ok();
        String prefix = "conversion webhook for " + group + "/v1, Kind=Cheese ";

        afterwards = object -> object.withObjectProperty("metadata").put("name", "b");
        assertThat(failure()).isEqualTo(prefix + "returned invalid object: must have the same name: a != b");
        afterwards = object -> object.put("apiVersion", group + "/v1");
        assertThat(failure())
                .isEqualTo(prefix + "returned invalid object at index 0: invalid groupVersion (expected " + group
                        + "/v2, received " + group + "/v1)");
        afterwards = object -> object.withObject("/metadata/labels").put("l", "not valid");
        assertThat(failure())
                .startsWith(prefix + "returned invalid metadata: metadata.labels: Invalid value: \"not valid\"");
        hooks.on("convert", request -> "{result: {status: 'Success'}, convertedObjects: []}");
        assertThat(failure()).isEqualTo(prefix + "returned 0 objects, expected 1");
        hooks.on("convert", request -> "{result: {status: 'Failure', message: 'too runny'}}");
        assertThat(failure()).isEqualTo(prefix + "failed: too runny");

        assertThat(wire.get(v2).body().toString()).contains("too runny");
        assertThat(wire.apply(v2 + "/b?fieldManager=me", cheese("v2", "b", "")).failure(500, ""))
                .endsWith("too runny");
        assertAt(wire.merge(v1 + "/a", "{spec: {size: 6}}").ok(), "/spec/size", "6");
        assertThat(names(wire.get(v1).ok())).containsExactly("a");
    }

    private String failure() {
        return wire.get(v2 + "/a").failure(500, "");
    }

    @Test
    void managersKeepTheirFieldsAcrossVersions() {
        apply("v1", "old", "size: 5, milk: 'goat'").ok();

        assertThat(apply("v2", "new", "replicas: 6").failure(409, "Conflict"))
                .isEqualTo("Apply failed with 1 conflict: conflict with \"old\": .spec.size");
        assertThat(owners(apply("v2", "new", "replicas: 5").ok()))
                .containsExactlyInAnyOrder("old v1 [f:milk, f:size]", "new v2 [f:replicas]");
        assertAt(apply("v1", "old", "milk: 'cow'").ok(), "/spec", "{size: 5, milk: 'cow'}");

        JsonNode moved = apply("v1", "new", "milk: 'cow'").ok();
        assertAt(moved, "/spec", "{milk: 'cow'}");
        assertThat(owners(moved)).containsExactlyInAnyOrder("old v1 [f:milk]", "new v1 [f:milk]");

        apply("v1", "old", "size: 1").ok();
        assertThat(owners(wire.merge(v2 + "/a?fieldManager=edit", "{spec: {replicas: 2}}")
                        .ok()))
                .noneMatch(owner -> owner.startsWith("old"))
                .anyMatch(owner -> owner.startsWith("edit v2") && owner.contains("f:replicas"));
    }

    @Test
    void anAdmissionWebhookGetsTheVersionThatItAsksFor() {
        hooks.on("equivalent", request -> patch("{op: 'replace', path: '/spec/replicas', value: 3}"));
        String rule = rule("*", group, "v2", "cheeses");
        kubernetes.installWebhooks(hooks.serving(configuration(
                "Mutating", "test", webhook("equivalent", rule), webhook("exact", rule + ", matchPolicy: 'Exact'"))));

        assertAt(apply("v1", "me", "size: 5").ok(), "/spec", "{size: 3}");

        JsonNode request = hooks.requestsTo("equivalent").get(0);
        assertAt(request, "/kind/version", "'v2'");
        assertAt(request, "/requestKind/version", "'v1'");
        assertAt(request, "/object/spec", "{replicas: 5}");
        assertThat(hooks.requestsTo("exact")).isEmpty();
    }

    @Test
    void aConversionMayItselfCallTheServer() {
        wire.post(configMaps, "{metadata: {name: 'milk'}, data: {of: 'ewe'}}").ok();
        apply("v1", "me", "size: 5").ok();
        afterwards = object -> object.withObjectProperty("spec")
                .set("milk", wire.get(configMaps + "/milk").ok().at("/data/of"));
        assertAt(wire.get(v2).ok(), "/items/0/spec/milk", "'ewe'");
        assertAt(wire.watch(v2).next(), "/object/spec/replicas", "5");
    }

    @Test
    void aVersionIsRetiredByRewritingItsObjectsAndTrimmingStoredVersions() {
        JsonNode old = apply("v1", "me", "size: 5").ok();
        define("v2", "v1");
        assertAt(wire.get(crd).ok(), "/status/storedVersions", "['v1', 'v2']");
        String onlyV2 = "{spec: {versions: " + Wire.json(definition("v2")).at("/spec/versions") + "}}";
        assertThat(wire.merge(crd, onlyV2).failure(422, "Invalid"))
                .contains(
                        "status.storedVersions[0]: Invalid value: \"v1\": missing from spec.versions; v1 was previously a storage version");

        JsonNode rewritten = wire.merge(v1 + "/a", "{}").ok();
        assertThat(version(rewritten)).as("an empty patch stores it in v2").isNotEqualTo(version(old));
        assertAt(rewritten, "/metadata/generation", "1");
        assertAt(
                wire.merge(crd + "/status", "{status: {storedVersions: ['v2']}}")
                        .ok(),
                "/status/storedVersions",
                "['v2']");
        define("v2");

        hooks.close();
        assertAt(wire.get(v2 + "/a").ok(), "/spec", "{replicas: 5, rind: 'wax'}");
        assertThat(wire.get(v1 + "/a").code()).isEqualTo(404);

        // Its managedFields still name v1, which stops every apply until another write drops them.
        assertThat(apply("v2", "me", "milk: 'cow'").failure(500, ""))
                .isEqualTo("request to convert CR to an invalid group/version: " + group + "/v1");
        assertAbsent(wire.merge(v2 + "/a", "{spec: {replicas: 2}}").ok(), "/metadata/managedFields");
    }

    @Test
    void anObjectThatIsLeftInARetiredVersionCannotBeRead() {
        apply("v1", "me", "size: 5").ok();
        define("v2", "v1");
        wire.merge(crd + "/status", "{status: {storedVersions: ['v2']}}").ok();
        define("v2");
        try {
            assertThat(wire.get(v2 + "/a").failure(500, ""))
                    .isEqualTo("request to convert CR from an invalid group/version: " + group + "/v1");
        } finally {
            define("v2", "v1");
        }
    }

    @Test
    void aCrdThatAnEarlierClassLeftInAnotherVersionMakesWay() {
        apply("v1", "me", "size: 5").ok();
        kubernetes.cluster().removeWebhooks();
        CrdInstaller.makeWayFor(kubernetes.client(), crds("v2", "v1").get(0));
        wire.get(v1 + "/a").ok();

        CrdInstaller.makeWayFor(kubernetes.client(), crds("v2").get(0));
        CrdInstaller.install(kubernetes.client(), crds("v2"));
        assertAt(wire.get(crd).ok(), "/status/storedVersions", "['v2']");
    }

    @Test
    void aConversionIsChecked() {
        String invalid = "CustomResourceDefinition.apiextensions.k8s.io \"cheeses." + group + "\" is invalid: ";
        assertThat(wire.merge(crd, "{spec: {conversion: {webhook: null}}}").failure(422, "Invalid"))
                .isEqualTo(invalid
                        + "[spec.conversion.webhookClientConfig: Required value: required when strategy is set to Webhook,"
                        + " spec.conversion.conversionReviewVersions: Required value]");
        assertThat(wire.merge(crd, "{spec: {conversion: {strategy: 'None'}}}").failure(422, "Invalid"))
                .contains(
                        "spec.conversion.webhookClientConfig: Forbidden: should not be set when strategy is not set to Webhook");
    }
}
