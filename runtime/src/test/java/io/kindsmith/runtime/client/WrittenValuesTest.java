package io.kindsmith.runtime.client;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.ConfigMapBuilder;
import io.fabric8.kubernetes.api.model.GenericKubernetesResource;
import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.kindsmith.runtime.TestLog;
import io.kindsmith.runtime.connection.HttpTransport;
import io.kindsmith.runtime.model.TextCodec;
import io.kindsmith.testkit.KubernetesExtension;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** What is written to a real API server is stored as it is, or somebody is told. */
@ParameterizedClass
@EnumSource(HttpTransport.class)
class WrittenValuesTest {
    private static final ApplyOptions APPLY = ApplyOptions.fieldManager("test").force(true);

    /** What JSON, YAML or an encoding gives a meaning to. */
    private static final List<String> AWKWARD = List.of(
            "\0",
            "\t",
            "\n",
            "\r",
            " ",
            "\"",
            "'",
            "\\",
            "\\u0041",
            "\\ud83d",
            "/",
            "#",
            ": ",
            "? ",
            "- ",
            "<<",
            "&a",
            "*a",
            "!!int",
            "%",
            "---",
            "~",
            "null",
            "1e3",
            "\u007f",
            "\u0085",
            "\u0092",
            "\u00a0",
            "\u2028",
            "\u2029",
            "\ufeff",
            "\ufffd",
            "\ufffe",
            "\uffff",
            "\ud83d\ude00",
            "\udbff\udfff");

    @RegisterExtension
    static final KubernetesExtension kubernetes = KubernetesExtension.real().crdsFromResource("client/note-crd.yaml");

    @Parameter
    HttpTransport transport;

    private KubernetesClient client;
    private ResourceClient<GenericKubernetesResource> notes;

    @BeforeEach
    void connect() {
        client = transport.client(kubernetes.config());
        notes = notes(ApiClient.create(client), "v1");
    }

    @AfterEach
    void disconnect() {
        client.close();
    }

    private static ResourceClient<GenericKubernetesResource> notes(ApiClient api, String version) {
        ResourceType<GenericKubernetesResource> type = ResourceType.builder(GenericKubernetesResource.class)
                .apiVersion("client.example.com/" + version)
                .kind("Note")
                .plural("notes")
                .namespaced(true)
                .build();
        return api.resource(type, kubernetes.namespace());
    }

    private static GenericKubernetesResource note(String name, String field, Object value) {
        GenericKubernetesResource note = new GenericKubernetesResource();
        note.setMetadata(new ObjectMetaBuilder().withName(name).build());
        note.setAdditionalProperty(field, value);
        return note;
    }

    private static String text(Random random) {
        StringBuilder text = new StringBuilder();
        for (int parts = random.nextInt(6); parts > 0; parts--) {
            int point = random.nextInt(random.nextBoolean() ? 0x100 : Character.MAX_CODE_POINT + 1);
            if (random.nextBoolean() || Character.getType(point) == Character.SURROGATE) {
                text.append(AWKWARD.get(random.nextInt(AWKWARD.size())));
            } else {
                text.appendCodePoint(point);
            }
        }
        return text.toString();
    }

    private static Map<String, String> texts(Random random) {
        Map<String, String> texts = new HashMap<>();
        AWKWARD.forEach(each -> texts.put(each, "left " + each + " right"));
        IntStream.range(0, 100).forEach(i -> texts.put(text(random), text(random)));
        texts.put("k".repeat(990 + random.nextInt(100)) + text(random), "v ".repeat(2000));
        return texts;
    }

    @Test
    void everyStringSurvivesEveryVerb() {
        Random random = new Random(13);
        for (int round = 0; round < 3; round++) {
            String name = "round-" + round;
            Map<String, String> created = texts(random);
            try (Watch<GenericKubernetesResource> watch =
                    notes.watch(WatchOptions.defaults().fieldSelector(FieldSelector.equal("metadata.name", name)))) {
                notes.create(note(name, "spec", created));
                assertThat(watch.next(Duration.ofMinutes(1))
                                .orElseThrow()
                                .object()
                                .getAdditionalProperties())
                        .containsEntry("spec", created);
            }
            assertThat(notes.list().items().get(round).getAdditionalProperties())
                    .containsEntry("spec", created);

            assertStored(name, "spec", random, notes::update);
            assertStored(name, "status", random, notes::updateStatus);
            assertStored(name, "spec", random, sent -> notes.apply(sent, APPLY));
            assertStored(name, "status", random, sent -> notes.applyStatus(sent, APPLY));
            assertStored(name, "spec", random, sent -> notes.patch(name, Patch.merge(sent.getAdditionalProperties())));
            assertStored(
                    name,
                    "status",
                    random,
                    sent -> notes.patchStatus(name, Patch.merge(sent.getAdditionalProperties())));
            assertStored(
                    name,
                    "spec",
                    random,
                    sent -> notes.patch(
                            name,
                            Patch.json(List.of(
                                    Map.of("op", "replace", "path", "/spec", "value", sent.<Object>get("spec"))))));
        }
    }

    private void assertStored(
            String name, String field, Random random, UnaryOperator<GenericKubernetesResource> write) {
        Map<String, String> texts = texts(random);
        GenericKubernetesResource sent = note(name, field, texts);
        sent.getMetadata().setResourceVersion(notes.get(name).getMetadata().getResourceVersion());
        assertThat(write.apply(sent).<Map<String, String>>get(field)).containsAllEntriesOf(texts);
    }

    @Test
    void everyStringSurvivesInABuiltInKind() {
        Random random = new Random(14);
        Map<String, String> data = new HashMap<>();
        texts(random).values().forEach(value -> data.put("key-" + data.size(), value));
        ResourceClient<ConfigMap> maps =
                ApiClient.create(client).resource(ResourceType.of(ConfigMap.class), kubernetes.namespace());
        ConfigMap wanted = new ConfigMapBuilder()
                .withNewMetadata()
                .withName("a")
                .endMetadata()
                .withData(data)
                .build();

        assertThat(maps.apply(wanted, APPLY).getData()).isEqualTo(data);
        data.replaceAll((key, value) -> value + text(random));
        assertThat(maps.patch("a", Patch.strategicMerge(Map.of("data", data))).getData())
                .isEqualTo(data);
    }

    @Test
    void eachWarningIsLoggedOnce() {
        TestLog log = new TestLog();
        ResourceClient<GenericKubernetesResource> deprecated = notes(ApiClient.create(client), "v1alpha1");
        for (String name : List.of("a", "b")) {
            notes.create(note(name, "größe", 1));
            deprecated.get(name);
        }
        assertThat(log.linesWith("unknown field \"gr"))
                .singleElement()
                .asString()
                .contains("WARN", "POST /apis/");
        assertThat(log.linesWith("client.example.com/v1alpha1 Note is deprecated"))
                .hasSize(1);

        // As many warnings as the server ever sends still fit in the headers.
        GenericKubernetesResource many = note("c", "spec", Map.of());
        IntStream.range(0, 300).forEach(i -> many.setAdditionalProperty("some-unknown-field-" + i, 1));
        notes.create(many);
        assertThat(log.linesWith("some-unknown-field-")).hasSizeGreaterThan(50);
    }

    @Test
    void fieldValidationRefusesOrSilencesAnUnknownField() {
        TestLog log = new TestLog();
        WriteOptions strict = WriteOptions.defaults().fieldValidation(FieldValidation.STRICT);
        GenericKubernetesResource stored = notes.create(
                note("a", "colour", "red"), WriteOptions.defaults().fieldValidation(FieldValidation.IGNORE));
        assertThat(log.linesWith("colour")).isEmpty();

        stored.setAdditionalProperty("colour", "red");
        List<Runnable> writes = List.of(
                () -> notes.create(note("b", "colour", "red"), strict),
                () -> notes.update(stored, strict),
                () -> notes.patch("a", Patch.merge(Map.of("colour", "red")), strict),
                () -> notes.apply(note("a", "colour", "red"), APPLY.fieldValidation(FieldValidation.STRICT)));
        writes.forEach(write ->
                assertThatThrownBy(write::run).isInstanceOf(ApiException.class).hasMessageContaining("colour"));
        assertThat(APPLY.fieldValidation(FieldValidation.WARN)
                        .addTo(new Url("", ""))
                        .query())
                .contains("fieldValidation=Warn");
    }

    @Test
    void everyDateTimeThatTheServerTakesCanBeRead() {
        Map<String, String> meanings = Map.of(
                "2031-05-21T07:00:00,5Z", "2031-05-21T07:00:00.5Z",
                "2031-05-21t07:00:00x25z", "2031-05-21T07:00:00.25Z",
                "2031-05-21T07:00:00.1234567891Z", "2031-05-21T07:00:00.123456789Z",
                "2031-05-21T07:00:00+23:59", "2031-05-20T07:01:00Z",
                "2031-05-21T07:00:00-99:99", "2031-05-25T11:39:00Z",
                "2031-05-21T07:00:00-00:30", "2031-05-21T07:30:00Z",
                "2031-05-21T07:00:00ZTuesday", "2031-05-21T07:00:00Z",
                "0000-01-01T00:00:00Z", "0000-01-01T00:00:00Z");
        meanings.forEach((text, meaning) -> {
            String stored = notes.apply(note("a", "time", text), APPLY).get("time");
            assertThat(TextCodec.INSTANT.decode(stored)).as(text).isEqualTo(Instant.parse(meaning));
        });
    }
}
