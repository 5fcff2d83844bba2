package io.kindsmith.codegen.internal.input.schema;

import static io.kindsmith.codegen.internal.input.schema.Inputs.crd;
import static io.kindsmith.codegen.internal.input.schema.Inputs.definition;
import static io.kindsmith.codegen.internal.input.schema.Inputs.read;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.fabric8.kubernetes.api.model.apiextensions.v1.CustomResourceDefinition;
import io.fabric8.kubernetes.client.http.HttpClient;
import io.fabric8.kubernetes.client.http.HttpResponse;
import io.kindsmith.codegen.internal.model.Kind;
import io.kindsmith.codegen.internal.model.Schema;
import io.kindsmith.codegen.internal.model.Verb;
import io.kindsmith.testkit.KubernetesExtension;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** The API server reads YAML with kubectl's parser, so it is the judge of what a file means. */
class RealServerInputTest {
    @RegisterExtension
    static KubernetesExtension kubernetes = KubernetesExtension.real();

    private static final String OLD_YAML = crd("""
            {type: object, properties: {
              on: &mode {type: integer, default: 0640, maximum: 1e3},
              1.50: {<<: *mode, minimum: 0x10},
              text: {type: string, description: "it\\'s\t\\U0001F600\\n", enum: [=, 12:30, 2031-01-01, 'no', '0640']},
              free: {x-kubernetes-preserve-unknown-fields: yes, default: [y, Off, ~, 089, 1_000, .5, 1.0, 1e400, 0b11]}}}""");

    @TempDir
    Path folder;

    @Test
    void theServerAndFabric8ReadAManifestAsTheServerReadsItsSource() throws Exception {
        String manifest =
                read(folder, OLD_YAML).manifests().get("widgets.example.com").content();
        CustomResourceDefinition expected = parse(dryRun(OLD_YAML));

        assertThat(parse(dryRun(manifest)).getSpec()).isEqualTo(expected.getSpec());
        assertThat(parse(manifest).getSpec().getVersions())
                .isEqualTo(expected.getSpec().getVersions());
    }

    @Test
    void aCrdFromTheServerEqualsItsSource() throws Exception {
        assertThat(read(folder, OLD_YAML, dryRun(OLD_YAML)).kinds()).hasSize(1);
    }

    @Test
    void readsTheOpenApiDocumentsOfBuiltInGroups() {
        List<Kind> kinds = read(
                        folder,
                        kubernetes.client().raw("/openapi/v3/api/v1"),
                        kubernetes.client().raw("/openapi/v3/apis/apps/v1"))
                .kinds();

        assertThat(kinds)
                .extracting(Kind::id, Kind::plural, Kind::namespaced, Kind::verbs)
                .contains(
                        tuple("apps/v1/Deployment", "deployments", true, Verb.standard(true, true)),
                        tuple("v1/ConfigMap", "configmaps", true, Verb.standard(false, false)),
                        tuple("v1/Node", "nodes", false, Verb.standard(true, false)),
                        tuple("v1/Binding", "bindings", true, Set.of(Verb.CREATE)),
                        tuple("v1/ComponentStatus", "componentstatuses", false, Set.of(Verb.GET, Verb.LIST)));
        assertThat(kinds)
                .filteredOn(kind -> kind.name().equals("Namespace"))
                .singleElement()
                .satisfies(namespace -> {
                    assertThat(namespace.namespaced()).isFalse();
                    assertThat(namespace.verbs()).contains(Verb.UPDATE_STATUS).doesNotContain(Verb.DELETE_COLLECTION);
                    assertThat(definition(namespace).root().properties().get("metadata"))
                            .extracting(Schema::reference)
                            .isEqualTo("io.k8s.apimachinery.pkg.apis.meta.v1.ObjectMeta");
                });
    }

    private static String dryRun(String yaml) throws Exception {
        HttpClient http = kubernetes.client().getHttpClient();
        HttpResponse<String> response = http.sendAsync(
                        http.newHttpRequestBuilder()
                                .uri(kubernetes
                                        .url()
                                        .resolve("/apis/apiextensions.k8s.io/v1/customresourcedefinitions?dryRun=All")
                                        .toString())
                                .post("application/yaml", yaml.getBytes(UTF_8))
                                .build(),
                        String.class)
                .get(2, TimeUnit.MINUTES);
        assertThat(response.code()).as(response.body()).isEqualTo(201);
        return response.body();
    }

    private static CustomResourceDefinition parse(String text) {
        return kubernetes.client().getKubernetesSerialization().unmarshal(text, CustomResourceDefinition.class);
    }
}
