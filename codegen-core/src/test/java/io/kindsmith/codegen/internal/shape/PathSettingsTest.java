package io.kindsmith.codegen.internal.shape;

import static io.kindsmith.codegen.internal.emit.models.Crds.kind;
import static io.kindsmith.codegen.internal.emit.models.Crds.list;
import static io.kindsmith.codegen.internal.emit.models.Crds.object;
import static io.kindsmith.codegen.internal.emit.models.Crds.typeOf;
import static org.assertj.core.api.Assertions.assertThat;

import io.kindsmith.codegen.GeneratedCode;
import io.kindsmith.codegen.GeneratedProject;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PathSettingsTest {
    private static final String SPEC = "shop.example.com/v1/Till.spec";
    private static final String PIN = object("pin: {type: string}");

    @TempDir
    Path root;

    @Test
    void aPinNamesTheClassWhereverItIsUsed() {
        GeneratedCode code = project(Map.of(SPEC + ".drawer.locks", "Latch", SPEC + ".a.b", "Dotted"), Map.of())
                .generate();

        assertThat(typeOf(code, "Drawer", "Locks")).isEqualTo("List<Latch>");
        assertThat(typeOf(code, "TillSpec", "Lock")).isEqualTo("Latch");
        assertThat(typeOf(code, "TillSpec", "AB")).isEqualTo("Dotted");
    }

    @Test
    void twoPinsSplitAClassAndOnePinJoinsTwo() {
        Map<String, String> pins =
                Map.of(SPEC + ".drawer.locks", "Latch", SPEC + ".lock", "Bolt", SPEC + ".a.b", "Bolt");
        GeneratedCode code = project(pins, Map.of()).generate();

        assertThat(typeOf(code, "Drawer", "Locks")).isEqualTo("List<Latch>");
        assertThat(typeOf(code, "TillSpec", "Lock")).isEqualTo("Bolt");
        assertThat(typeOf(code, "TillSpec", "AB")).isEqualTo("Bolt");
    }

    @Test
    void aPinOutweighsReuse() {
        assertThat(typeOf(project(Map.of(), Map.of()).generate(), "TillSpec", "Alias"))
                .isEqualTo("fabric8:HostAlias");
        assertThat(typeOf(project(Map.of(SPEC + ".alias", "Nickname"), Map.of()).generate(), "TillSpec", "Alias"))
                .isEqualTo("Nickname");
    }

    @Test
    void aFreeFormObjectCanBeMappedToAClass() {
        GeneratedCode code = project(Map.of(), Map.of(SPEC + ".pod", "io.fabric8.kubernetes.api.model.PodTemplateSpec"))
                .generate();

        assertThat(typeOf(code, "TillSpec", "Pod")).isEqualTo("fabric8:PodTemplateSpec");
    }

    @Test
    void aPathThatMatchesNothingGetsASuggestion() {
        Map<String, String> pins =
                Map.of(SPEC + ".drawr.locks", "A", "shop.example.com/v1/Til.spec", "B", SPEC + ".name.first", "C");

        assertThat(project(pins, Map.of()).problems())
                .satisfiesExactlyInAnyOrder(
                        problem -> assertThat(problem)
                                .startsWith("classNames: [UnknownSchemaPath]")
                                .endsWith("did you mean " + SPEC + ".drawer.locks?"),
                        problem -> assertThat(problem).endsWith("did you mean " + SPEC + "?"),
                        problem -> assertThat(problem).endsWith(SPEC + ".name has no fields"));
    }

    @Test
    void everyOtherFaultIsNamedAtOnce() {
        Map<String, String> pins = Map.of(
                SPEC + ".name",
                "Label",
                SPEC + ".lock",
                "TillClient",
                SPEC + ".a.b",
                "not a name",
                SPEC + ".drawer.locks",
                "Latch");
        Map<String, String> classes = Map.of(
                SPEC + ".pod",
                "org.shop.Missing",
                SPEC + ".drawer",
                "java.lang.Object",
                "shop.example.com/v1/Till",
                "java.lang.Object");

        assertThat(project(pins, classes).problems())
                .extracting(problem -> problem.substring(0, problem.indexOf(']') + 1))
                .containsExactlyInAnyOrder(
                        "classNames: [NoClassAtPath]",
                        "classNames: [ClassNameTaken]",
                        "classNames: [InvalidClassName]",
                        "classNames: [PathNotGenerated]",
                        "existingClasses: [UnknownClass]",
                        "existingClasses: [ExistingClassForKind]");
    }

    @Test
    void twoPathsToOneComponentCannotGiveItTwoNames() {
        String document = """
                openapi: 3.0.0
                info: {title: Shop, version: v1}
                paths:
                  /apis/shop.example.com/v1/tills/{name}:
                    get:
                      x-kubernetes-action: get
                      x-kubernetes-group-version-kind: {group: shop.example.com, version: v1, kind: Till}
                      responses:
                        '200':
                          description: OK
                          content: {application/json: {schema: {$ref: '#/components/schemas/Till'}}}
                components:
                  schemas:
                    Lock: {type: object, properties: {pin: {type: string}}}
                    Till:
                      type: object
                      x-kubernetes-group-version-kind: [{group: shop.example.com, version: v1, kind: Till}]
                      properties:
                        back: {$ref: '#/components/schemas/Lock'}
                        front: {$ref: '#/components/schemas/Lock'}
                """;
        Map<String, String> pins =
                Map.of("shop.example.com/v1/Till.back", "Bolt", "shop.example.com/v1/Till.front", "Latch");

        assertThat(new GeneratedProject(root)
                        .crd("shop.yaml", document)
                        .options(options -> options.classNames(pins))
                        .problems())
                .singleElement()
                .asString()
                .startsWith("classNames: [ClassNamedTwice] shop.example.com/v1/Till.front")
                .contains("Bolt");
    }

    private GeneratedProject project(Map<String, String> classNames, Map<String, String> existingClasses) {
        String spec = String.join(
                ", ",
                "name: {type: string}",
                "lock: " + PIN,
                "a.b: " + PIN,
                "drawer: " + object("locks: " + list(PIN)),
                "alias: " + object("ip: {type: string}, hostnames: " + list("{type: string}")),
                "pod: {type: object, x-kubernetes-preserve-unknown-fields: true}");
        return new GeneratedProject(root)
                .crd("till.yaml", kind("Till", spec))
                .options(options -> options.classNames(classNames).existingClasses(existingClasses));
    }
}
