package io.kindsmith.testkit;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.PodTemplateBuilder;
import io.fabric8.kubernetes.api.model.apiextensions.v1.CustomResourceColumnDefinitionBuilder;
import io.fabric8.kubernetes.api.model.apiextensions.v1.CustomResourceDefinition;
import io.fabric8.kubernetes.api.model.apiextensions.v1.CustomResourceDefinitionSpec;
import io.fabric8.kubernetes.api.model.apiextensions.v1.CustomResourceDefinitionVersion;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.http.HttpClient;
import io.fabric8.kubernetes.client.http.HttpResponse;
import java.util.List;
import java.util.Optional;
import java.util.UUID;

/** Finds out when a real API server has taken in a change to webhooks. It reads them from caches, and does not say. */
final class WebhookProbes {
    private static final String MARK = "kindsmith-testkit";
    /** Its caBundle is no certificate, so every call fails before anything is sent. */
    private static final String PROBE = """
            {"apiVersion": "admissionregistration.k8s.io/v1", "kind": "%1$s", "metadata": {"name": "%2$s"},
             "webhooks": [{
               "name": "%2$s.testkit.kindsmith.io", "admissionReviewVersions": ["v1"], "sideEffects": "None",
               "clientConfig": {"url": "%3$s", "caBundle": "bm9uZQ=="},
               "objectSelector": {"matchLabels": {"%2$s": ""}},
               "rules": [{"operations": ["CREATE"], "apiGroups": [""], "apiVersions": ["v1"], "resources": ["podtemplates"]}]
             }]}""";

    private final TestCluster cluster;
    private final KubernetesClient client;

    WebhookProbes(TestCluster cluster) {
        this.cluster = cluster;
        client = cluster.clientWithoutRetries();
    }

    /** A cache takes changes in order. So once a new configuration is in force, all earlier changes are. */
    void awaitAdmission() {
        for (String kind : List.of("MutatingWebhookConfiguration", "ValidatingWebhookConfiguration")) {
            // The name sorts first, so the probe fails before a mutating webhook of the test's is called.
            String name = "0-probe-" + UUID.randomUUID();
            HasMetadata probe = EmbeddedServer.JSON.unmarshal(PROBE.formatted(kind, name, cluster.url()));
            client.resource(probe).create();
            try {
                Await.until("webhook configurations to be in force", () -> stops(name));
            } finally {
                client.resource(probe).delete();
            }
        }
    }

    /** Tries a PodTemplate, a kind that few webhooks ask for. */
    private boolean stops(String probe) {
        var selected = new PodTemplateBuilder()
                .withNewMetadata()
                .withNamespace("default")
                .withName(probe)
                .addToLabels(probe, "")
                .endMetadata()
                .withNewTemplate()
                .withNewSpec()
                .addNewContainer()
                .withName("none")
                .withImage("none")
                .endContainer()
                .endSpec()
                .endTemplate()
                .build();
        try {
            client.resource(selected).dryRun().create();
            return false;
        } catch (KubernetesClientException e) {
            if (e.getStatus() != null
                    && String.valueOf(e.getStatus().getMessage()).contains(probe + ".testkit")) {
                return true;
            }
            throw e;
        }
    }

    /**
     * Gives a CRD with a conversion webhook a printer column that stands for its spec, and takes that from any other.
     * The server's tables show the column from the moment that it converts by that spec.
     */
    void mark(CustomResourceDefinition crd) {
        CustomResourceDefinitionSpec spec = crd.getSpec();
        spec.getVersions()
                .forEach(version -> version.getAdditionalPrinterColumns()
                        .removeIf(column -> column.getName().equals(MARK)));
        if (spec.getConversion() != null) {
            var column = new CustomResourceColumnDefinitionBuilder()
                    .withName(MARK)
                    .withDescription(MARK + "/" + spec.hashCode())
                    .withType("string")
                    .withJsonPath(".metadata.name")
                    .withPriority(1)
                    .build();
            served(crd)
                    .ifPresent(version -> version.getAdditionalPrinterColumns().add(column));
        }
    }

    void awaitMark(CustomResourceDefinition crd) {
        served(crd).ifPresent(version -> {
            Optional<String> mark = version.getAdditionalPrinterColumns().stream()
                    .filter(column -> column.getName().equals(MARK))
                    .map(column -> column.getDescription())
                    .findFirst();
            Await.until(
                    "the conversion of " + crd.getMetadata().getName() + " to be in force",
                    () -> emptyTable(crd.getSpec(), version.getName())
                            .filter(table -> mark.map(table::contains).orElse(!table.contains(MARK + "/")))
                            .isPresent());
        });
    }

    /** It selects no object, so nothing is converted. */
    private Optional<String> emptyTable(CustomResourceDefinitionSpec spec, String version) {
        String plural = spec.getNames().getPlural();
        String path = spec.getScope().equals("Namespaced")
                ? "namespaces/" + MARK + "/" + plural + "?limit=1"
                : plural + "?fieldSelector=metadata.name%3D" + MARK;
        HttpClient http = client.getHttpClient();
        HttpResponse<String> response = http.sendAsync(
                        http.newHttpRequestBuilder()
                                .uri(cluster.url() + "/apis/" + spec.getGroup() + "/" + version + "/" + path)
                                .header("Accept", "application/json;as=Table;g=meta.k8s.io;v=v1")
                                .build(),
                        String.class)
                .join();
        return response.isSuccessful() ? Optional.of(response.body()) : Optional.empty();
    }

    private static Optional<CustomResourceDefinitionVersion> served(CustomResourceDefinition crd) {
        return crd.getSpec().getVersions().stream()
                .filter(CustomResourceDefinitionVersion::getServed)
                .findFirst();
    }
}
