package io.kindsmith.codegen.internal.input.schema;

import static io.kindsmith.codegen.internal.input.schema.Inputs.definition;
import static io.kindsmith.codegen.internal.input.schema.Inputs.read;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.kindsmith.codegen.internal.model.Definition;
import io.kindsmith.codegen.internal.model.Kind;
import io.kindsmith.codegen.internal.model.Problems;
import io.kindsmith.codegen.internal.model.Schema;
import io.kindsmith.codegen.internal.model.Verb;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OpenApiInputTest {
    private static final String OBJECT_META = "io.k8s.apimachinery.pkg.apis.meta.v1.ObjectMeta";

    @TempDir
    Path folder;

    private String orchard;

    @BeforeEach
    void readDocument() throws Exception {
        orchard = Files.readString(Inputs.resource("orchard.yaml"));
    }

    @Test
    void pluralScopeAndVerbsComeFromThePaths() {
        SchemaInput input = read(folder, orchard);

        assertThat(input.kinds())
                .extracting(Kind::id, Kind::plural, Kind::namespaced, Kind::verbs, kind -> kind.deprecation() != null)
                .containsExactly(
                        tuple("orchard.example.com/v1/Climate", "climates", false, Set.of(Verb.GET, Verb.LIST), true),
                        tuple("orchard.example.com/v1/Harvest", "harvests", true, Set.of(Verb.CREATE), false),
                        tuple("orchard.example.com/v1/Tree", "trees", true, Verb.standard(true, true), false));
        assertThat(input.manifests()).isEmpty();
    }

    @Test
    void referencesStayReferencesAndOnlyWhatIsUsedIsRead() {
        Definition.FromSchema tree = definition(read(folder, orchard).kinds().get(2));

        assertThat(tree.root().properties().get("metadata"))
                .extracting(Schema::type, Schema::reference, Schema::description)
                .containsExactly(Schema.Type.REFERENCE, OBJECT_META, "Its name.");
        assertThat(tree.components()
                        .get("Branch")
                        .properties()
                        .get("twigs")
                        .element()
                        .reference())
                .isEqualTo("Branch");
        assertThat(tree.components()).containsKeys("Branch", OBJECT_META).doesNotContainKey("Unused");
    }

    @Test
    void allOfMergesAComponentWithFurtherFields() {
        Schema harvest = definition(read(folder, orchard).kinds().get(1)).root();

        assertThat(harvest.type()).isEqualTo(Schema.Type.OBJECT);
        assertThat(harvest.description()).isEqualTo("One day's picking.");
        assertThat(harvest.properties().keySet()).containsExactly("rain", "crates", "notes");
        assertThat(harvest.required()).containsExactly("crates");
    }

    @Test
    void theSameDocumentTwiceCountsOnce() {
        assertThat(read(folder, orchard, "# again\n" + orchard).kinds()).hasSize(3);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            INT_OR_STRING | {type: string, format: int-or-string}
            INT_OR_STRING | {oneOf: [{type: integer}, {type: string}]}
            NUMBER        | {anyOf: [{type: integer}, {type: number}]}
            STRING        | {type: [string, "null"]}
            REFERENCE     | {type: object, allOf: [{$ref: "#/components/schemas/Climate"}]}
            NUMBER        | {$ref: "#/components/schemas/Climate/properties/rain"}
            ARRAY         | {type: array}
            ANY           | {oneOf: [{type: string}, {type: number}]}
            ANY           | {oneOf: [{type: string}, {$ref: "#/components/schemas/Climate"}]}
            ANY           | {x-kubernetes-preserve-unknown-fields: true, allOf: [{properties: {a: {maxLength: 1}}}]}
            ANY           | {$ref: "#/components/schemas/Branch"}
            ANY           | {type: array, items: {$ref: "#/components/schemas/Branch"}}
            OBJECT        | {allOf: [{$ref: "#/components/schemas/Branch"}, {properties: {a: {type: string}}}]}
            """)
    void findsTheTypeThatHoldsEveryValidValue(Schema.Type type, String schema) {
        assertThat(branch(schema).type()).isEqualTo(type);
    }

    @Test
    void alternativeObjectsBecomeOneWithAllTheirFields() {
        Schema branch =
                branch("{oneOf: [{$ref: '#/components/schemas/Harvest'}, {properties: {rain: {type: boolean}}}]}");

        assertThat(branch.properties().keySet()).containsExactly("rain", "crates", "notes");
        assertThat(branch.properties().values())
                .extracting(Schema::type)
                .containsExactly(Schema.Type.ANY, Schema.Type.INTEGER, Schema.Type.ANY);
        assertThat(branch.required()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"5000, 1", "40, 2"})
    void refusesCombinedReferencesThatRunAway(int length, int fanOut) {
        StringBuilder document = new StringBuilder(withBranch("{$ref: '#/components/schemas/C0'}"));
        for (int i = 0; i < length; i++) {
            String next = "{$ref: '#/components/schemas/C" + (i + 1) + "'}, ";
            document.append(
                    "    C" + i + ": {allOf: [" + next.repeat(fanOut) + "{properties: {a: {type: string}}}]}\n");
        }
        Problems problems = new Problems();
        read(folder, problems, document + "    C" + length + ": {type: object}\n");

        assertThat(problems.entries()).extracting(Problems.Entry::tag).containsExactly("RunawayReferences");
    }

    private Schema branch(String schema) {
        return definition(read(folder, withBranch(schema)).kinds().get(2))
                .components()
                .get("Branch");
    }

    private String withBranch(String schema) {
        return orchard.replace("    Branch:\n", "    Branch: " + schema + "\n    Replaced:\n");
    }
}
