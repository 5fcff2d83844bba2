package io.kindsmith.runtime.cache;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.fasterxml.jackson.annotation.JsonRawValue;
import com.fasterxml.jackson.annotation.JsonValue;
import io.fabric8.kubernetes.api.model.GenericKubernetesResource;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import io.fabric8.kubernetes.api.model.apps.ControllerRevision;
import io.kindsmith.runtime.client.ApiClient;
import io.kindsmith.runtime.client.DecodeException;
import io.kindsmith.runtime.client.ListOptions;
import io.kindsmith.runtime.client.ObjectKey;
import io.kindsmith.runtime.client.Patch;
import io.kindsmith.runtime.client.ResourceClient;
import io.kindsmith.runtime.client.ResourceType;
import io.kindsmith.runtime.copy.Copies;
import io.kindsmith.testkit.KubernetesExtension;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Whatever a real server stores is read, or skipped and named, in a list, a watch and the answer to a write. */
class RealExtremeObjectsTest {
    @RegisterExtension
    static final KubernetesExtension kubernetes = KubernetesExtension.real().crdsFromResource("cache/blob-crd.yaml");

    private static final ResourceType<GenericKubernetesResource> BLOB = ResourceType.builder(
                    GenericKubernetesResource.class)
            .apiVersion("cache.example.com/v1")
            .kind("Blob")
            .plural("blobs")
            .namespaced(true)
            .build();

    private final List<InformerException> errors = new CopyOnWriteArrayList<>();
    private ApiClient api;
    private ResourceClient<GenericKubernetesResource> blobs;

    @BeforeEach
    void connect() {
        api = ApiClient.create(kubernetes.client());
        blobs = api.resource(BLOB, kubernetes.namespace());
    }

    /** The extension cleans up through fabric8, which cannot list these objects. */
    @AfterEach
    void deleteAll() {
        blobs.deleteCollection(ListOptions.defaults());
    }

    private static String nested(int levels) {
        return "{\"a\":".repeat(levels) + "1" + "}".repeat(levels);
    }

    static Stream<Arguments> readable() {
        return Stream.of(
                Arguments.of("500 levels", "{\"free\":" + nested(500) + "}"),
                Arguments.of("990 levels", "{\"free\":" + nested(990) + "}"),
                Arguments.of("a long item of a set", "{\"tags\":[\"" + "x".repeat(50_001) + "\"]}"),
                Arguments.of("a long item beyond ASCII", "{\"tags\":[\"" + "é<".repeat(50_001) + "\"]}"),
                Arguments.of("a long name", "{\"free\":{\"" + "x".repeat(400_000) + "\":1}}"));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("readable")
    void isReadCopiedAndWrittenBack(String name, String spec) {
        inListAndWatch(BLOB, each -> store(each, spec), informer -> {
            assertThat(errors).isEmpty();
            for (String each : List.of("listed", "watched")) {
                GenericKubernetesResource cached = informer.get(key(each)).orElseThrow();
                GenericKubernetesResource copy = Copies.of(cached);
                assertThat(copy.equals(blobs.get(each))).isTrue();
                assertThat(copy.hashCode()).isEqualTo(cached.hashCode());
                assertThat(copy.toString().equals(cached.toString())).isTrue();
                // The server keeps the version of an object that an update leaves as it was.
                assertThat(blobs.update(copy).equals(cached)).isTrue();
            }
        });
    }

    @Test
    void tooDeepAnObjectIsSkippedAndNamedUntilItIsRepaired() {
        Consumer<String> store = name -> {
            DecodeException answer =
                    assertThrows(DecodeException.class, () -> store(name, "{\"free\":" + nested(3000) + "}"));
            assertThat(answer.key()).contains(key(name));
            assertThat(answer.resourceVersion()).isNotEmpty();
        };
        inListAndWatch(BLOB, store, informer -> {
            expectBothSkipped(informer, "nesting depth");
            blobs.patch("listed", Patch.merge("{\"spec\":{\"free\":null}}"));
            blobs.delete("watched");
            ScriptedTest.eventually(() -> informer.health().skipped().isEmpty());
            assertThat(informer.get(key("listed"))).isPresent();
        });
    }

    static Stream<Arguments> raw() {
        return Stream.of(
                Arguments.of("surrogate", "{\"\\ud800\":1}"),
                Arguments.of("Number value length", "{\"a\":0." + "1".repeat(2000) + "}"));
    }

    /** A built-in kind keeps the bytes of a raw extension as they were sent. */
    @ParameterizedTest(name = "{0}")
    @MethodSource("raw")
    void rawJsonThatJacksonRefusesIsSkippedAndNamed(String reason, String data) {
        ResourceType<ControllerRevision> type = ResourceType.of(ControllerRevision.class);
        Consumer<String> store = name -> {
            ControllerRevision revision = named(new ControllerRevision(), name);
            revision.setRevision(1L);
            revision.setData(new RawValue(data));
            assertThat(assertThrows(
                                    DecodeException.class,
                                    () -> api.resource(type, kubernetes.namespace())
                                            .create(revision))
                            .key())
                    .contains(key(name));
        };
        inListAndWatch(type, store, informer -> expectBothSkipped(informer, reason));
    }

    private void expectBothSkipped(Informer<?> informer, String reason) {
        assertThat(informer.health().skipped()).containsExactly(key("listed"), key("watched"));
        assertThat(errors).hasSize(2).allSatisfy(error -> {
            assertThat(error.reason()).isEqualTo(InformerException.Reason.DECODE);
            assertThat(error.getMessage()).contains(reason).hasSizeLessThan(1000);
        });
    }

    /** Stores "listed" before an informer starts and "watched" after, and checks once it has seen both. */
    private <T extends HasMetadata> void inListAndWatch(
            ResourceType<T> type, Consumer<String> store, Consumer<Informer<T>> checks) {
        InformerOptions options = InformerOptions.defaults()
                .namespaces(List.of(kubernetes.namespace()))
                .mutationDetector(true)
                .errorHandler(errors::add);
        store.accept("listed");
        try (InformerFactory factory = InformerFactory.create(api, options)) {
            Informer<T> informer = factory.informer(type);
            factory.start();
            ScriptedTest.eventually(informer::hasSynced);
            store.accept("watched");
            ScriptedTest.eventually(
                    () -> informer.list().size() + informer.health().skipped().size() == 2);
            checks.accept(informer);
        }
    }

    private void store(String name, String spec) {
        GenericKubernetesResource blob = named(new GenericKubernetesResource(), name);
        blob.setAdditionalProperty("spec", new RawValue(spec));
        blobs.create(blob);
    }

    private static <T extends HasMetadata> T named(T object, String name) {
        object.setMetadata(new ObjectMetaBuilder().withName(name).build());
        return object;
    }

    private static ObjectKey key(String name) {
        return new ObjectKey(kubernetes.namespace(), name);
    }

    /** JSON that is written as it is. */
    record RawValue(@JsonValue @JsonRawValue String json) {}
}
