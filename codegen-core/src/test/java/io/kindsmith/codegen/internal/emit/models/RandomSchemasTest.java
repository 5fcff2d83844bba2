package io.kindsmith.codegen.internal.emit.models;

import static io.kindsmith.codegen.internal.emit.models.RandomSchemas.map;
import static org.assertj.core.api.Assertions.assertThat;

import io.kindsmith.codegen.GeneratedProject;
import io.kindsmith.codegen.Publisher;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.LongStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** {@code -Dkindsmith.seeds=N} tries more seeds. */
class RandomSchemasTest {
    /** All in one package, so that their classes compete for names, and most hide a class that models use. */
    private static final List<String> KINDS = List.of(
            "Widget",
            "Model",
            "List",
            "Map",
            "Copies",
            "TextCodec",
            "Instant",
            "Nullable",
            "Group",
            "Kind",
            "String",
            "Generated",
            "JsonProperty",
            "ObjectMeta",
            "OpenEnum",
            "IllegalStateException",
            "BigDecimal");

    static LongStream seeds() {
        return LongStream.rangeClosed(1, Long.getLong("kindsmith.seeds", 1));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void objectsOfAnySchemaComeBackUnchanged(long seed, @TempDir Path root) {
        RandomSchemas random = new RandomSchemas(seed);
        GeneratedProject project = new GeneratedProject(root);
        Map<String, RandomSchemas.Node> kinds = new LinkedHashMap<>();
        for (String kind : KINDS) {
            kinds.put(kind, random.object(4));
            project.crd(
                    kind + ".json",
                    RoundTrip.JSON.asJson(crd(kind, kinds.get(kind).schema())));
        }

        RoundTrip roundTrip = new RoundTrip(project);

        kinds.forEach((kind, node) -> {
            for (int i = 0; i < 20; i++) {
                Map<Object, Object> object =
                        new LinkedHashMap<>((Map<?, ?>) node.values().get());
                object.putAll(map("apiVersion", "shop.example.com/v1", "kind", kind, "metadata", map("name", "a")));
                roundTrip.assertUnchanged(object);
            }
        });
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void aFreshLockChangesNothingWhateverTheNames(long seed, @TempDir Path root) throws Exception {
        RandomSchemas random = new RandomSchemas(seed);
        Publisher publisher = new Publisher(root);
        for (String kind : KINDS) {
            publisher.schema(
                    kind + ".json",
                    RoundTrip.JSON.asJson(crd(kind, random.object(4).schema())));
        }
        Map<String, String> unlocked = publisher.generate().sources();

        publisher.lock();

        assertThat(publisher.generate().sources()).isEqualTo(unlocked);
        assertThat(publisher.check().passed()).isTrue();
    }

    private static Map<String, Object> crd(String kind, Map<String, Object> schema) {
        String plural = kind.toLowerCase(Locale.ROOT) + "s";
        Object version = map("name", "v1", "served", true, "storage", true, "schema", map("openAPIV3Schema", schema));
        Map<String, Object> spec =
                map("group", "shop.example.com", "scope", "Namespaced", "versions", List.of(version));
        spec.put("names", map("kind", kind, "plural", plural));
        Map<String, Object> crd = map("apiVersion", "apiextensions.k8s.io/v1", "kind", "CustomResourceDefinition");
        crd.putAll(map("metadata", map("name", plural + ".shop.example.com"), "spec", spec));
        return crd;
    }
}
