package io.kindsmith.runtime.cache;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import io.fabric8.kubernetes.api.model.FieldsV1;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.kindsmith.runtime.cache.ScriptedServer.Request;
import io.kindsmith.runtime.controller.Background;
import io.kindsmith.runtime.copy.Copies;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Cached objects have parts in common to save memory. No change to one object may reach another through them. */
class SharingTest extends ScriptedTest {
    private static final String FIELDS = "{\"f:spec\":{\"f:size\":{}}}";

    private static String managed(String name, int version, String fields) {
        return widget(name, version, "{\"size\":1}", managedFields(fields));
    }

    private static String managedFields(String fields) {
        return "\"managedFields\":[{\"fieldsV1\":" + fields + ",\"manager\":\"kubectl\"}],";
    }

    private static FieldsV1 fields(ObjectMeta metadata) {
        return metadata.getManagedFields().get(0).getFieldsV1();
    }

    private static void change(ObjectMeta metadata) {
        ((Map<?, ?>) fields(metadata).getAdditionalProperties().get("f:spec")).clear();
        fields(metadata).setAdditionalProperty("f:status", Map.of());
        metadata.setAdditionalProperty("new", 1);
    }

    private ObjectMeta metadata(String name) {
        return informer.list().stream()
                .map(Widget::getMetadata)
                .filter(metadata -> metadata.getName().equals(name))
                .findFirst()
                .orElseThrow();
    }

    private String json(ObjectMeta metadata) {
        return kubernetes.getKubernetesSerialization().asJson(fields(metadata));
    }

    @Test
    void listedAndWatchedObjectsShareStringsAndFieldSets() {
        startWith(managed("a", 1, FIELDS)).event("ADDED", managed("b", 11, FIELDS));
        awaitApplied("11");
        assertThat(metadata("a").getNamespace()).isSameAs(metadata("b").getNamespace());
        assertThat(fields(metadata("a")).getAdditionalProperties())
                .isSameAs(fields(metadata("b")).getAdditionalProperties());
    }

    @Test
    void theSettersOfOneCachedObjectCannotReachAnother() {
        startWith(managed("a", 1, FIELDS), managed("b", 2, FIELDS));
        FieldsV1 fields = fields(metadata("a"));
        assertThatExceptionOfType(UnsupportedOperationException.class)
                .isThrownBy(() -> fields.setAdditionalProperty("f:status", Map.of()));
        assertThatExceptionOfType(UnsupportedOperationException.class)
                .isThrownBy(() -> metadata("a").setAdditionalProperty("new", 1));
        fields.setAdditionalProperties(Map.of());
        assertThat(json(metadata("b"))).isEqualTo(FIELDS);
    }

    @Test
    void aCopyIsModifiableAtEveryDepthAndAlone() {
        startWith(managed("a", 1, FIELDS));
        ObjectMeta copy = Copies.of(metadata("a"));
        ObjectMeta earlier = Copies.of(copy);
        assertThat(copy).isEqualTo(metadata("a")).hasSameHashCodeAs(metadata("a"));

        change(copy);
        ObjectMeta later = Copies.of(copy);
        fields(copy).getAdditionalProperties().remove("f:status");

        assertThat(json(copy)).isEqualTo("{\"f:spec\":{}}");
        assertThat(json(later)).isEqualTo("{\"f:spec\":{},\"f:status\":{}}");
        assertThat(List.of(json(earlier), json(metadata("a")))).containsOnly(FIELDS);
        assertThat(metadata("a").getAdditionalProperties()).isEmpty();
    }

    @Test
    void aTransformMayChangeEveryPartOfItsArgument() {
        options = options.transform(object -> {
            if (object.getMetadata().getName().equals("a")) {
                change(object.getMetadata());
            }
            return object;
        });
        startWith(managed("a", 1, FIELDS), managed("b", 2, FIELDS));
        assertThat(json(metadata("a"))).isEqualTo("{\"f:spec\":{},\"f:status\":{}}");
        assertThat(metadata("a").getAdditionalProperties()).containsEntry("new", 1);
        assertThat(json(metadata("b"))).isEqualTo(FIELDS);
    }

    @Test
    void whatAClientListsIsModifiableAndUnshared() {
        var listed = Background.call(() -> client.resource(Widget.TYPE).list().items());
        server.next().list("10", managed("a", 1, FIELDS), managed("b", 2, FIELDS));
        change(listed.join().get(0).getMetadata());
        assertThat(json(listed.join().get(0).getMetadata())).isEqualTo("{\"f:spec\":{},\"f:status\":{}}");
        assertThat(json(listed.join().get(1).getMetadata())).isEqualTo(FIELDS);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{}",
                "{ \"f:a\" : { } }",
                "{\"f:größe\":{},\"k:{\\\"a\\\":\\\"}\\u003c\\\"}\":{}}",
                "{\"a\":[1,null,\"}\"],\"b\":null}",
                "null"
            })
    void anyFieldSetIsKeptHoweverItIsSpelled(String fields) {
        startWith(managed("a", 1, fields)).event("ADDED", managed("b", 11, fields));
        awaitApplied("11");
        ObjectMeta expected = kubernetes
                .getKubernetesSerialization()
                .unmarshal(managed("c", 1, fields), Widget.class)
                .getMetadata();
        assertThat(metadata("a").getManagedFields()).isEqualTo(expected.getManagedFields());
        assertThat(metadata("b").getManagedFields()).isEqualTo(expected.getManagedFields());
    }

    @Test
    void fieldSetsThatStraddleBuffersAreKeptWhole() {
        List<String> sets = IntStream.range(0, 60)
                .mapToObj(i -> "{\"f:" + "x".repeat(1 + i * i * 11) + "\":{}}")
                .toList();
        Request watch = startWith(IntStream.range(0, sets.size())
                .mapToObj(i -> managed("listed" + i, 1, sets.get(i)))
                .toArray(String[]::new));
        IntStream.range(0, sets.size())
                .forEach(i -> watch.event("ADDED", managed("watched" + i, 100 + i, sets.get(i))));
        awaitApplied("159");
        for (int i = 0; i < sets.size(); i++) {
            assertThat(List.of(json(metadata("listed" + i)), json(metadata("watched" + i))))
                    .containsOnly(sets.get(i));
        }
    }

    @Test
    void anEventWithNoResourceVersionKeepsItsFieldSet() {
        Request watch = startWith();
        watch.event("ADDED", managed("a", 11, FIELDS).replace(",\"resourceVersion\":\"11\"", ""));
        watch.event("ADDED", widget("b", 12));
        awaitApplied("12");
        assertThat(json(metadata("a"))).isEqualTo(FIELDS);
    }
}
