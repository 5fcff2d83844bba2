package io.kindsmith.codegen.internal.input.schema;

import static io.kindsmith.codegen.internal.input.schema.Inputs.crd;
import static io.kindsmith.codegen.internal.input.schema.Inputs.definition;
import static io.kindsmith.codegen.internal.input.schema.Inputs.read;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.awaitility.Awaitility.await;

import io.fabric8.kubernetes.api.model.apiextensions.v1.CustomResourceDefinition;
import io.fabric8.kubernetes.client.http.HttpClient;
import io.fabric8.kubernetes.client.http.HttpResponse;
import io.kindsmith.codegen.GeneratedProject;
import io.kindsmith.codegen.internal.model.Kind;
import io.kindsmith.codegen.internal.model.Schema;
import io.kindsmith.codegen.internal.model.Verb;
import io.kindsmith.testkit.KubernetesExtension;
import io.kindsmith.yaml.internal.Documents;
import io.kindsmith.yaml.internal.Node;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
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
    void theServerAcceptsTheCrdsOfEverySortOfXrd() throws Exception {
        for (String xrd : List.of(XrdInputTest.V1, XrdInputTest.V2, XrdInputTest.V2 + "  scope: Cluster")) {
            for (var manifest : read(folder, xrd).manifests().values()) {
                assertThat(parse(dryRun(manifest.content()))
                                .getSpec()
                                .getNames()
                                .getCategories())
                        .containsAnyOf("composite", "claim");
            }
        }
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

    /** The server leaves defaults out of its Swagger 2 document, so only the Javadoc that states them may differ. */
    @Test
    void theSwagger2DocumentGivesTheSameCodeAsTheV3Documents() {
        kubernetes
                .client()
                .resource(parse(crd("""
                {type: object, required: [size, mode], properties: {
                  size: {x-kubernetes-int-or-string: true, description: How big.},
                  mode: {type: string, enum: [Fast, Safe], default: Safe},
                  ports: {type: array, items: {type: integer, format: int32, minimum: 1}}}}""").replace("example.com", "swagger.example.com")))
                .create();
        GeneratedProject v2 = new GeneratedProject(folder.resolve("v2"))
                .crd("api.json", published("/openapi/v2", "swagger.example.com/v1/widgets"));
        GeneratedProject v3 = new GeneratedProject(folder.resolve("v3"));
        Node index = Documents.read(published("/openapi/v3", "apis/swagger.example.com/v1"))
                .get(0);
        v3.crd(
                "api.json",
                ((Node.Mapping) index.get("paths"))
                        .entries().keySet().stream()
                                .filter(path -> path.matches("api/v1|apis/[^/]+/[^/]+"))
                                .map(path -> kubernetes.client().raw("/openapi/v3/" + path))
                                .collect(joining("\n")));
        Map<String, String> expected = v3.generate().sources();
        Map<String, String> actual = v2.generate().sources();

        assertThat(actual.keySet())
                .isEqualTo(expected.keySet())
                .anyMatch(path -> path.endsWith("/DeploymentClient.java"))
                .anyMatch(path -> path.endsWith("/WidgetClient.java"));
        expected.forEach((path, source) ->
                assertThat(withoutDefaults(actual.get(path))).as(path).isEqualTo(withoutDefaults(source)));
    }

    private static String withoutDefaults(String source) {
        return source.replaceAll(" ?(The server's|Element) default: (\\{@code .*?}|<code>.*?</code>)\\.", "")
                // A default can change the layout of a comment, or be all that it says.
                .replaceAll("(?m)/\\*\\*|\\*/|^ *\\* ?(?!/)|<p>", "")
                .replaceAll("(?m)^\\s+| +$", "");
    }

    /** The server adds a new CRD to its documents a little later. */
    private static String published(String path, String expected) {
        return await().atMost(Duration.ofMinutes(2))
                .until(() -> kubernetes.client().raw(path), document -> document.contains(expected));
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
