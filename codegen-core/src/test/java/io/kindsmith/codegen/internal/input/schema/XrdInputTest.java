package io.kindsmith.codegen.internal.input.schema;

import static io.kindsmith.codegen.internal.input.schema.Inputs.definition;
import static io.kindsmith.codegen.internal.input.schema.Inputs.read;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import io.kindsmith.codegen.CompatCheck;
import io.kindsmith.codegen.GeneratedProject;
import io.kindsmith.codegen.Publisher;
import io.kindsmith.codegen.Report;
import io.kindsmith.codegen.internal.model.Kind;
import io.kindsmith.codegen.internal.model.Problems;
import io.kindsmith.codegen.internal.model.Schema;
import io.kindsmith.codegen.internal.model.Verb;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class XrdInputTest {
    static final String V1 = Inputs.text("greenhouse.yaml");
    static final String V2 = V1.replace("crossplane.io/v1", "crossplane.io/v2").replaceFirst("  claimNames.*\n", "");

    private static final List<String> COMPOSITION = List.of(
            "compositionRef",
            "compositionSelector",
            "compositionRevisionRef",
            "compositionRevisionSelector",
            "compositionUpdatePolicy");

    @TempDir
    Path folder;

    @Test
    void aV1XrdGivesAClusterScopedCompositeAndANamespacedClaim() {
        List<Kind> kinds = read(folder, V1).kinds();

        assertThat(kinds)
                .extracting(Kind::id, Kind::plural, Kind::namespaced)
                .containsExactly(
                        tuple("demo.example.com/v1/Greenhouse", "greenhouses", true),
                        tuple("demo.example.com/v1/XGreenhouse", "xgreenhouses", false));
        assertThat(ownFields(at(kinds.get(0), "spec")))
                .containsExactly("panes", "compositeDeletePolicy", "resourceRef", "writeConnectionSecretToRef");
        assertThat(ownFields(at(kinds.get(1), "spec")))
                .containsExactly("panes", "resourceRefs", "claimRef", "writeConnectionSecretToRef");
        assertThat(kinds).allSatisfy(kind -> {
            assertThat(kind.verbs()).contains(Verb.UPDATE_STATUS).doesNotContain(Verb.GET_SCALE);
            assertThat(at(kind, "status").properties())
                    .containsOnlyKeys("conditions", "connectionDetails", "claimConditionTypes");
        });
        assertThat(at(kinds.get(0), "spec", "writeConnectionSecretToRef").properties())
                .containsOnlyKeys("name");
        assertThat(at(kinds.get(0), "spec", "compositionUpdatePolicy").keywords())
                .doesNotContainKey("default");
        assertThat(at(kinds.get(1), "spec", "compositionUpdatePolicy").keywords())
                .containsEntry("default", "Automatic");
    }

    @ParameterizedTest
    @CsvSource({"v2, '', true", "v2, 'scope: Cluster', false", "v1, 'scope: Namespaced', true"})
    void aModernCompositeHasCrossplanesFieldsUnderOneKey(String version, String scope, boolean namespaced) {
        List<Kind> kinds = read(folder, V2.replace("io/v2", "io/" + version) + "  " + scope)
                .kinds();

        assertThat(kinds).extracting(Kind::namespaced).containsExactly(namespaced);
        Kind kind = kinds.get(0);
        assertThat(at(kind, "spec").properties()).containsOnlyKeys("panes", "crossplane");
        assertThat(ownFields(at(kind, "spec", "crossplane"))).containsExactly("resourceRefs");
        assertThat(at(kind, "spec", "crossplane", "resourceRefs")
                        .collectionElement()
                        .properties()
                        .containsKey("namespace"))
                .isEqualTo(!namespaced);
        assertThat(at(kind, "status").properties()).containsOnlyKeys("conditions");
    }

    @Test
    void theModelsCompileAndKeepCrossplanesFields() throws Throwable {
        Object secret = new GeneratedProject(folder)
                .crd("greenhouse.yaml", V1)
                .source("""
                package com.acme;
                public class Caller {
                    static String run() {
                        var claim = (com.acme.demo.v1.Greenhouse) Scheme.decode(
                                "{apiVersion: demo.example.com/v1, kind: Greenhouse,"
                                        + " spec: {panes: 3, writeConnectionSecretToRef: {name: keys}}}").get(0);
                        return claim.getSpec().getPanes() + claim.getSpec().getWriteConnectionSecretToRef().getName();
                    }
                }
                """)
                .compile()
                .call("com.acme.Caller", "run");

        assertThat(secret).isEqualTo("3keys");
    }

    @Test
    void whatCrossplaneDropsIsDroppedAndItsFieldsWin() {
        String xrd = V2.replace("{panes:", "{crossplane: {type: string}, panes:")
                + "          extra: {type: string}\n"
                + "          status: {type: object, properties: {warm: {type: boolean}}}\n"
                + "    subresources: {scale: {specReplicasPath: .spec.panes, statusReplicasPath: .status.panes}}\n";

        Kind kind = read(folder, xrd).kinds().get(0);

        assertThat(at(kind).properties()).doesNotContainKey("extra");
        assertThat(at(kind, "spec", "crossplane").type()).isEqualTo(Schema.Type.OBJECT);
        assertThat(at(kind, "status").properties()).containsOnlyKeys("warm", "conditions");
        assertThat(kind.verbs()).contains(Verb.GET_SCALE);
    }

    @Test
    void aCrdFromTheClusterTakesThePlaceOfItsXrdAndAPatchIsPassedOver() {
        String saved = read(folder, V2)
                .manifests()
                .get("xgreenhouses.demo.example.com")
                .content()
                .replace("panes", "windows");
        String patch = V2.substring(0, V2.indexOf("  group:")) + "  defaultCompositionRef: {name: glass}";

        assertThat(read(folder, V2, saved, patch, V2).kinds())
                .singleElement()
                .satisfies(kind -> assertThat(at(kind, "spec").properties()).containsKey("windows"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            crossplane.io/v1   | crossplane.io/v2               | 7:3: [ClaimNotOffered]
            crossplane.io/v1   | crossplane.io/v1beta1          | 1:13: [UnknownXrdVersion]
            ResourceDefinition | ResourceDefiniton              | 2:7: [NotAnXrd]
            kind: Greenhouse   | kind: XGreenhouse              | 7:22: [InvalidName]
            ', plural: greenhouses' | ''                        | 7:3: [MissingField]
            name: xgreenhouses | name: greenhouses              | 3:18: [NameMismatch]
            '  versions:'      | '  scope: Global\\n  versions:' | 8:10: [InvalidName]
            'type: integer'    | 'type: array'                  | 16:45: [ArrayWithoutItems] XGreenhouse v1, spec.panes
            openAPIV3Schema    | openApiSchema                  | 9:5: [MissingSchema]
            """)
    void aFaultIsReportedOnceAtItsPlaceInTheXrd(String right, String wrong, String problem) {
        Problems problems = new Problems();

        read(folder, problems, V1.replace(right, wrong.replace("\\n", "\n")));

        assertThat(problems.entries()).singleElement().asString().startsWith("0.yaml:" + problem);
    }

    @Test
    void compatComparesTheCompositeAndTheClaim() throws Exception {
        Path before = Files.writeString(folder.resolve("before.yaml"), V1);
        Path now = Files.writeString(folder.resolve("now.yaml"), V1.replace("type: integer", "type: string"));
        CompatCheck check = CompatCheck.create();
        check.addCrds(Map.of("now.yaml", now));

        Report report = check.compareWith(Map.of("before.yaml", before), List.of());

        assertThat(report.lines().get(0)).startsWith("2 changes break");
        assertThat(report.lines())
                .filteredOn(line -> line.startsWith("now.yaml:16:") && line.contains("spec.panes"))
                .hasSize(2);
    }

    @Test
    void aLockRefusesAnXrdThatTakesAwayAClaim() throws Exception {
        Publisher publisher = new Publisher(folder).crds(V1).lock();

        assertThat(publisher.crds(V1.replaceFirst("  claimNames.*\n", "")).problems())
                .anyMatch(problem -> problem.contains("demo.example.com/v1") && problem.contains("Greenhouse"));
    }

    private static Schema at(Kind kind, String... path) {
        Schema schema = definition(kind).root();
        for (String name : path) {
            schema = schema.properties().get(name);
        }
        return schema;
    }

    /** Returns the fields beside those that choose a composition, which must all be there. */
    private static List<String> ownFields(Schema schema) {
        assertThat(schema.properties().keySet()).containsAll(COMPOSITION);
        return schema.properties().keySet().stream()
                .filter(name -> !COMPOSITION.contains(name))
                .toList();
    }
}
