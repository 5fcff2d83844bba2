package io.kindsmith.codegen.internal.emit.models;

import static io.kindsmith.codegen.internal.emit.models.Crds.kind;
import static io.kindsmith.codegen.internal.emit.models.Crds.list;
import static io.kindsmith.codegen.internal.emit.models.Crds.object;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.kindsmith.codegen.GeneratedCode;
import io.kindsmith.codegen.GeneratedProject;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ClassFileLimitsTest {
    @TempDir
    Path root;

    @Test
    void fieldsBeyondWhatAClassHoldsAreKeptAsAdditionalProperties() {
        // A list of objects costs the most code, and a nullable one the most constants.
        String items = "{type: array, nullable: true, items: " + object("a: {type: string, description: Same.}") + "}";
        GeneratedProject project = new GeneratedProject(root)
                .crd("wide.yaml", kind("Wide", repeat(2100, i -> "field" + i + ": " + items)));

        assertThat(Crds.source(project.generate(), "WideSpec"))
                .contains("getField1999()")
                .doesNotContain("getField2000()");
        List<Object> value = List.of(Map.of("a", "b"));
        new RoundTrip(project)
                .assertUnchanged(resource("Wide", Map.of("field0", value, "field1999", value, "field2099", value)));
    }

    @Test
    void bigEnumsLongTextAndDeepListsCompile() {
        String text = "x".repeat(70_000);
        String deep = object("leaf: {type: string}");
        Object nested = Map.of("leaf", "green");
        for (int i = 0; i < 150; i++) {
            deep = list(deep);
            nested = List.of(nested);
        }
        GeneratedProject project = new GeneratedProject(root)
                .crd(
                        "big.yaml",
                        kind(
                                "Big",
                                String.join(
                                        ", ",
                                        "largest: {type: string, enum: [" + repeat(2000, i -> "v" + i) + "]}",
                                        "tooLarge: {type: string, enum: [" + repeat(2001, i -> "v" + i) + "]}",
                                        "tooLong: {type: string, enum: [" + text + "], default: " + text
                                                + ", description: " + text + "}",
                                        "? " + text + " : {type: string}",
                                        "? " + "y".repeat(5000) + " : " + object("z: {type: string}"),
                                        "deep: " + deep)));

        GeneratedCode code = project.generate();
        assertThat(Crds.typeOf(code, "BigSpec", "Largest")).isEqualTo("BigLargest");
        assertThat(Crds.typeOf(code, "BigSpec", "TooLarge")).isEqualTo("String");
        new RoundTrip(project)
                .assertUnchanged(resource(
                        "Big", Map.of("largest", "v1999", "tooLarge", "v2000", "tooLong", text, "deep", nested)));
    }

    @Test
    void theDeepestSchemaThatIsReadCompilesAndRoundTrips() {
        // The spec's fields lie 10 levels down in the file. An object takes two more, and a map one.
        String objects = "{type: string}";
        Object inObjects = "green";
        for (int i = 0; i < 95; i++) {
            objects = object("branch: " + objects);
            inObjects = Map.of("branch", inObjects);
        }
        String maps = "{type: string}";
        Object inMaps = "green";
        for (int i = 0; i < 190; i++) {
            maps = "{type: object, additionalProperties: " + maps + "}";
            inMaps = Map.of("key", inMaps);
        }
        GeneratedProject project = new GeneratedProject(root);

        assertThat(project.crd("tree.yaml", kind("Tree", "maps: " + list(maps))).problems())
                .singleElement()
                .asString()
                .contains("[NestedTooDeeply]");
        new RoundTrip(project.crd("tree.yaml", kind("Tree", "objects: " + objects + ", maps: " + maps)))
                .assertUnchanged(resource("Tree", Map.of("objects", inObjects, "maps", inMaps)));
    }

    private static String repeat(int count, IntFunction<String> text) {
        return IntStream.range(0, count).mapToObj(text).collect(joining(", "));
    }

    private static Map<String, Object> resource(String kind, Map<String, Object> spec) {
        return Map.of("apiVersion", "shop.example.com/v1", "kind", kind, "spec", spec);
    }
}
