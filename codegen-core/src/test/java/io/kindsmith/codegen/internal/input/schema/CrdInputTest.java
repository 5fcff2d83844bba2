package io.kindsmith.codegen.internal.input.schema;

import static io.kindsmith.codegen.internal.input.schema.Inputs.crd;
import static io.kindsmith.codegen.internal.input.schema.Inputs.definition;
import static io.kindsmith.codegen.internal.input.schema.Inputs.read;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.kindsmith.codegen.internal.model.InputFile;
import io.kindsmith.codegen.internal.model.Kind;
import io.kindsmith.codegen.internal.model.OutputFile;
import io.kindsmith.codegen.internal.model.Problems;
import io.kindsmith.codegen.internal.model.Schema;
import io.kindsmith.codegen.internal.model.Verb;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CrdInputTest {
    private static final String WIDGET = crd("{type: string}");

    @TempDir
    Path folder;

    @Test
    void hasAKindForEveryVersionServedOrNot() {
        String crd = WIDGET.replace("Namespaced", "Cluster") + """
                    - name: v1beta1
                      served: false
                      deprecated: true
                      subresources: {status: {}, scale: {}}
                      schema: {openAPIV3Schema: {x-kubernetes-preserve-unknown-fields: true}}
                    - name: v1alpha1
                      deprecated: true
                      deprecationWarning: use v1
                      subresources: {status: null}
                      schema: {openAPIV3Schema: {type: object}}
                """;
        List<Kind> kinds = read(folder, crd).kinds();

        assertThat(kinds)
                .extracting(
                        Kind::id,
                        Kind::verbs,
                        Kind::deprecation,
                        kind -> kind.position().toString())
                .containsExactly(
                        tuple("example.com/v1/Widget", Verb.standard(false, false), null, "0.yaml:10:7"),
                        tuple("example.com/v1alpha1/Widget", Verb.standard(false, false), "use v1", "0.yaml:20:7"),
                        tuple(
                                "example.com/v1beta1/Widget",
                                Verb.standard(true, true),
                                "example.com/v1beta1 Widget is deprecated",
                                "0.yaml:15:7"));
        assertThat(kinds)
                .extracting(
                        Kind::plural,
                        Kind::namespaced,
                        kind -> definition(kind).root().type())
                .containsOnly(tuple("widgets", false, Schema.Type.OBJECT));
    }

    @Test
    void passesOverWhatIsNoCrd() {
        SchemaInput input = read(
                folder,
                "",
                "resources: [widget.yaml]\nopenapi: {path: schema.json}",
                "- {op: add, path: /spec/scope, value: Cluster}",
                "---\n# nothing\n---\napiVersion: example.com/v1\nkind: Widget\nspec: x\n---\n" + WIDGET + "---\n",
                """
                apiVersion: apiextensions.k8s.io/v1
                kind: CustomResourceDefinition
                metadata: {name: widgets.example.com}
                spec: {conversion: {strategy: Webhook}}
                """);
        assertThat(input.kinds()).extracting(Kind::id).containsExactly("example.com/v1/Widget");
        assertThat(input.manifests()).isEqualTo(read(folder, WIDGET).manifests());
    }

    @Test
    void passesOverTheAttributeFilesOfMacOs() throws IOException {
        Problems problems = new Problems();
        Path path = Files.write(folder.resolve("._widget.yaml"), new byte[] {0, 5, 22, 7, 0, 2, 0, 0});
        SchemaInput.read(List.of(new InputFile(path, "._widget.yaml")), problems);
        assertThat(problems.entries()).isEmpty();
    }

    @Test
    void findsCrdsInLists() {
        Map<String, OutputFile> alone = read(folder, WIDGET).manifests();
        String bare = WIDGET.substring(WIDGET.indexOf("metadata:"));

        assertThat(read(folder, "kind: List\nitems:\n-\n" + WIDGET.indent(2)).manifests())
                .isEqualTo(alone);
        assertThat(read(folder, "kind: CustomResourceDefinitionList\nitems:\n-\n" + bare.indent(2))
                        .manifests())
                .isEqualTo(alone);
    }

    @Test
    void aManifestStandsAloneWithoutWhatAServerAdded() {
        String fetched = crd("{type: object, properties: {a: &mode {type: integer, default: 0640}, b: *mode}}")
                        .replace("metadata:\n", """
                        metadata:
                          annotations: {kubectl.kubernetes.io/last-applied-configuration: '{}', owner: 'yes'}
                          creationTimestamp: 2031-01-01T00:00:00Z
                          generation: 1
                          managedFields: [{manager: kubectl}]
                          resourceVersion: '7'
                          uid: 0b0e
                        """)
                + "status: {storedVersions: [v1]}\n";

        assertThat(read(folder, fetched).manifests())
                .isEqualTo(Map.of(
                        "widgets.example.com", new OutputFile("META-INF/fabric8/widgets.example.com-v1.yml", """
                        apiVersion: apiextensions.k8s.io/v1
                        kind: CustomResourceDefinition
                        metadata:
                          annotations:
                            owner: "yes"
                          name: widgets.example.com
                        spec:
                          group: example.com
                          scope: Namespaced
                          names:
                            kind: Widget
                            plural: widgets
                          versions:
                            - name: v1
                              served: true
                              storage: true
                              schema:
                                openAPIV3Schema:
                                  type: object
                                  properties:
                                    spec:
                                      type: object
                                      properties:
                                        a:
                                          type: integer
                                          default: 416
                                        b:
                                          type: integer
                                          default: 416
                        """)));
    }

    @Test
    void equalCrdsCountOnceWhicheverComesFirst() {
        String one = crd("{type: object, properties: {a: {type: string}, b: {type: number, maximum: 1.0}}}");
        String other = crd("{properties: {b: {maximum: 1, type: number}, a: {type: string}}, type: object}");
        SchemaInput input = read(folder, one, other);

        assertThat(input.kinds()).hasSize(1);
        assertThat(input.manifests()).isEqualTo(read(folder, other, one).manifests());
    }

    @Test
    void aStatusSubresourceIsADifference() {
        Problems problems = new Problems();
        read(folder, problems, WIDGET + "      subresources: {}\n", WIDGET + "      subresources: {status: {}}\n");
        assertThat(problems.entries()).extracting(Problems.Entry::tag).containsExactly("ConflictingCrds");
    }

    @Test
    void readsASchemaNestedUpToTheLimit() {
        int lists = 192; // The schema of "spec" is the eighth level.
        Schema schema = definition(
                        read(folder, crd("{type: array, items: ".repeat(lists) + "{type: string}" + "}".repeat(lists)))
                                .kinds()
                                .get(0))
                .root()
                .properties()
                .get("spec");
        for (int i = 0; i < lists; i++) {
            schema = schema.element();
        }
        assertThat(schema.type()).isEqualTo(Schema.Type.STRING);
    }

    @Test
    void damagedInputGivesProblemsWithPositionsAndNeverAnException() throws Exception {
        List<String> originals = List.of(
                crd("{type: object, required: [a], properties: &p {a: {type: array, items: {type: string, enum: [b]}}},"
                        + " anyOf: [{properties: *p}, {not: {}}]}"),
                Files.readString(Inputs.resource("orchard.yaml")),
                "{\"kind\": \"List\", \"items\": [{\"kind\": \"CustomResourceDefinition\", \"spec\": {\"a\\u0041\": -1.5e3}}]}");
        List<String> damage = List.of(
                "",
                "",
                "null",
                "[]",
                "{}",
                "1",
                "true",
                "\"",
                "\\",
                "\"\\UFFFFFFFF\"",
                "\n",
                "\t",
                ": ",
                "- ",
                "*p",
                "!",
                "%",
                "{{",
                "<<",
                "|",
                "\ud83d\ude00");
        Random random = new Random(1);
        int refused = 0;
        for (int i = 0; i < 1500; i++) {
            List<String> tokens =
                    new ArrayList<>(List.of(originals.get(i % originals.size()).split("\\b")));
            tokens.set(random.nextInt(tokens.size()), damage.get(random.nextInt(damage.size())));
            Problems problems = new Problems();
            read(folder, problems, String.join("", tokens));
            assertThat(problems.entries())
                    .allMatch(p -> p.position().line() > 0 && !p.message().contains("\n"));
            refused += problems.isEmpty() ? 0 : 1;
        }
        assertThat(refused).isGreaterThan(500);
    }
}
