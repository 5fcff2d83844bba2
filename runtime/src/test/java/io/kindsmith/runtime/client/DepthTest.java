package io.kindsmith.runtime.client;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.fasterxml.jackson.annotation.JsonProperty;
import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.GenericKubernetesResource;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.apiextensions.v1.CustomResourceDefinition;
import io.fabric8.kubernetes.api.model.apps.ControllerRevision;
import io.kindsmith.runtime.copy.Copies;
import io.kindsmith.runtime.copy.DeepCopyable;
import io.kindsmith.runtime.internal.compact.Compactor;
import io.kindsmith.runtime.internal.json.JsonCopies;
import io.kindsmith.runtime.internal.json.JsonTrees;
import io.kindsmith.runtime.model.Model;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Whatever is read, to the last level allowed, can be used on a thread with the JVM's default stack. */
class DepthTest {
    private static final int MAPS = 1000;
    private static final int CLASSES = 200;
    private static final int DEFAULT_STACK = 1024 * 1024;

    private final Codec codec = Codec.standard();

    /** An object that has {@code outer} levels around the place marked %s, where one level is repeated. */
    record Shape(String name, Class<?> type, int deepest, String template, int outer, String open, String close) {
        byte[] json(int levels) {
            int inner = levels - outer - 1;
            return template.formatted(open.repeat(inner) + "{}" + close.repeat(inner))
                    .getBytes(UTF_8);
        }

        @Override
        public String toString() {
            return name;
        }
    }

    static Stream<Shape> shapes() {
        String spec = "{\"metadata\":{\"name\":\"a\"},\"spec\":%s}";
        String data = spec.replace("spec", "data");
        String managed = "{\"metadata\":{\"name\":\"a\",\"managedFields\":[{\"fieldsV1\":%s}]}}";
        String schema = spec.formatted("{\"versions\":[{\"schema\":{\"openAPIV3Schema\":%s}}]}");
        String revision = "{\"apiVersion\":\"apps/v1\",\"kind\":\"ControllerRevision\",\"data\":";
        return Stream.of(
                new Shape("a model's maps", Free.class, MAPS, spec, 1, "{\"a\":", "}"),
                new Shape("a model's lists", Free.class, MAPS, spec, 1, "[", "]"),
                new Shape("a model's unknown field", Free.class, MAPS, data, 1, "{\"a\":", "}"),
                new Shape("a generic object", GenericKubernetesResource.class, MAPS, spec, 1, "{\"a\":", "}"),
                new Shape("a raw extension", ControllerRevision.class, MAPS, data, 1, "{\"a\":", "}"),
                new Shape("a field set", ConfigMap.class, MAPS, managed, 4, "{\"f:a\":", "}"),
                new Shape("embedded objects", ControllerRevision.class, CLASSES, data, 1, revision, "}"),
                new Shape("a recursive class", CustomResourceDefinition.class, CLASSES, schema, 5, "{\"not\":", "}"),
                new Shape(
                        "a recursive wrapper", CustomResourceDefinition.class, CLASSES, schema, 5, "{\"items\":", "}"));
    }

    @ParameterizedTest
    @MethodSource("shapes")
    void theDeepestObjectIsCopiedComparedHashedPrintedAndWritten(Shape shape) throws Exception {
        onStackOf(DEFAULT_STACK, () -> {
            Object object = codec.decode(shape.json(shape.deepest()), shape.type());
            if (object instanceof HasMetadata cached) {
                Compactor.compact(cached);
            }
            Object written = codec.convert(object, shape.type());
            for (Object same : List.of(Copies.of(object), JsonCopies.throughJson(object), written)) {
                assertThat(same.equals(object)).isTrue();
                assertThat(same.hashCode()).isEqualTo(object.hashCode());
                assertThat(same.toString().length()).isGreaterThan(shape.deepest());
            }
            assertThat(JsonTrees.write(JsonTrees.parse(codec.encode(object))).equals(codec.encode(object)))
                    .isTrue();
        });
    }

    @ParameterizedTest
    @MethodSource("shapes")
    void aDeeperObjectIsNamedWithItsFieldInAShortMessage(Shape shape) throws Exception {
        onStackOf(DEFAULT_STACK, () -> {
            for (int levels : List.of(shape.deepest() + 2, MAPS + 1, 10_000)) {
                DecodeException failure =
                        assertThrows(DecodeException.class, () -> codec.decode(shape.json(levels), shape.type()));
                assertThat(failure.key()).contains(new ObjectKey("", "a"));
                assertThat(failure.field()).matches("(spec|data|metadata\\.managedFields).*");
                assertThat(failure.getMessage())
                        .containsAnyOf("nesting depth", "nested too deeply")
                        .hasSizeLessThan(1000);
            }
        });
    }

    @Test
    void aStackThatIsTooSmallFailsOnlyTheObject() throws Exception {
        Shape recursive = shapes().reduce((first, second) -> second).orElseThrow();
        // No class may be initialised while the stack is short.
        codec.decode(recursive.json(20), recursive.type());
        assertThrows(DecodeException.class, () -> codec.decode("{\"data\":1}".getBytes(UTF_8), ConfigMap.class));
        onStackOf(
                160 * 1024,
                () -> assertThat(assertThrows(
                                DecodeException.class, () -> codec.decode(recursive.json(MAPS), recursive.type())))
                        .hasMessageContaining("too deeply for this thread's stack"));
    }

    private static void onStackOf(int bytes, Runnable checks) throws InterruptedException, ExecutionException {
        FutureTask<?> task = new FutureTask<>(checks, null);
        new Thread(null, task, "depth-test", bytes).start();
        task.get();
    }

    /** As generated for a schema that preserves unknown fields. */
    @SuppressWarnings("serial")
    public static final class Free extends Model implements DeepCopyable<Free> {
        @JsonProperty("spec")
        private Object spec;

        @Override
        protected List<String> fieldNames() {
            return List.of("spec");
        }

        @Override
        protected Object[] fieldValues() {
            return new Object[] {spec};
        }

        @Override
        public Free deepCopy() {
            Free copy = new Free();
            copy.spec = Copies.of(spec);
            copyExtrasTo(copy);
            return copy;
        }
    }
}
