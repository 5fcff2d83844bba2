package io.kindsmith.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.fabric8.kubernetes.api.model.apiextensions.v1.CustomResourceDefinition;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** What the parts of the conformance suite share. */
abstract class Behaviours {
    static final String WIDGET = "apiVersion: 'testkit.example.com/v1', kind: 'Widget'";
    static final String ZONES = "/apis/testkit.example.com/v1/zones";
    static final String CRDS = "/apis/apiextensions.k8s.io/v1/customresourcedefinitions";
    static final String VALIDATING = "/apis/admissionregistration.k8s.io/v1/validatingwebhookconfigurations";

    final KubernetesExtension kubernetes;
    Wire wire;
    String namespace;
    String widgets;
    String configMaps;
    String deployments;
    /** The path of the widget named {@code a}. */
    String a;

    Behaviours(KubernetesExtension kubernetes) {
        this.kubernetes = kubernetes;
    }

    @BeforeEach
    void connect() {
        wire = new Wire(kubernetes.client(), kubernetes.url());
        namespace = kubernetes.namespace();
        widgets = "/apis/testkit.example.com/v1/namespaces/" + namespace + "/widgets";
        configMaps = "/api/v1/namespaces/" + namespace + "/configmaps";
        deployments = "/apis/apps/v1/namespaces/" + namespace + "/deployments";
        a = widgets + "/a";
    }

    @AfterEach
    void disconnect() {
        wire.close();
    }

    static String widget(String name, String spec) {
        return "{" + WIDGET + ", metadata: {name: '" + name + "'}, spec: {" + spec + "}}";
    }

    static String deployment(String containers) {
        return "{apiVersion: 'apps/v1', kind: 'Deployment', metadata: {name: 'web'}, spec: {selector: {matchLabels: {app: 'web'}},"
                + " template: {metadata: {labels: {app: 'web'}}, spec: {containers: [" + containers + "]}}}}";
    }

    ObjectNode create(String name, String spec) {
        return wire.post(widgets, widget(name, spec)).ok();
    }

    ObjectNode createWith(String metadata) {
        return wire.post(widgets, "{" + WIDGET + ", metadata: {" + metadata + "}, spec: {}}")
                .ok();
    }

    /** Installs a CRD of this test's own, for a kind Thing with this schema, and returns the path of its objects. */
    String defineThings(String schema) {
        String group = namespace + ".example.com";
        String crd = "{metadata: {name: 'things." + group + "'}, spec: {group: '" + group
                + "', scope: 'Cluster', names: {kind: 'Thing', plural: 'things'},"
                + " versions: [{name: 'v1', served: true, storage: true, schema: {openAPIV3Schema: " + schema + "}}]}}";
        kubernetes
                .cluster()
                .installCrds(List.of(new KubernetesSerialization()
                        .unmarshal(Wire.json(crd).toString(), CustomResourceDefinition.class)));
        return "/apis/" + group + "/v1/things";
    }

    String thing(String name, String fields) {
        return "{apiVersion: '" + namespace + ".example.com/v1', kind: 'Thing', metadata: {name: '" + name + "'}, "
                + fields + "}";
    }

    static String version(JsonNode object) {
        return Wire.text(object, "/metadata/resourceVersion");
    }

    static String uid(JsonNode object) {
        return Wire.text(object, "/metadata/uid");
    }

    static List<String> names(JsonNode list) {
        return list.path("items")
                .valueStream()
                .map(item -> Wire.text(item, "/metadata/name"))
                .toList();
    }

    static void assertAt(JsonNode object, String pointer, String expected) {
        assertThat((Object) object.at(pointer)).as("%s in %s", pointer, object).isEqualTo(Wire.json(expected));
    }

    static void assertAbsent(JsonNode object, String pointer) {
        assertThat(object.at(pointer).isMissingNode())
                .as("%s is absent from %s", pointer, object)
                .isTrue();
    }

    static void eventually(Runnable assertion) {
        await().atMost(Duration.ofMinutes(2))
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(50))
                .untilAsserted(assertion::run);
    }

    void awaitGone(String path) {
        eventually(() -> assertThat(wire.get(path).code()).as(path).isEqualTo(404));
    }
}
