package io.kindsmith.runtime.internal.json;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import com.fasterxml.jackson.annotation.JsonFormat;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import io.fabric8.kubernetes.api.model.KubernetesResource;
import io.fabric8.kubernetes.api.model.LocalObjectReference;
import io.kindsmith.runtime.copy.Copies;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** What hand-written classes ask of Jackson holds, on either fabric8. */
class UsersClassesTest {
    private final JsonCodec codec = JsonCodec.standard();

    public static class Ferry {
        public String route;

        @JsonUnwrapped(suffix = "Out")
        public Berth berth;

        @JsonUnwrapped(prefix = "crew.")
        public LocalObjectReference crew;
    }

    public static class Berth {
        public String quay;

        @JsonFormat(pattern = "dd.MM.yyyy")
        public LocalDate opened;

        @JsonUnwrapped(prefix = "tide.")
        public Tide tide;
    }

    public static class Tide {
        public Integer height;
    }

    private static JsonText text(String json) {
        return JsonText.of(json.getBytes(UTF_8));
    }

    @Test
    void anUnwrappedValueIsWrittenWithItsPrefixOrSuffix() {
        Ferry ferry = new Ferry();
        ferry.route = "east";
        ferry.berth = new Berth();
        ferry.berth.quay = "north";
        ferry.berth.opened = LocalDate.of(2031, 5, 21);
        ferry.berth.tide = new Tide();
        ferry.berth.tide.height = 3;
        ferry.crew = new LocalObjectReference("night");
        Map<String, Object> expected = Map.of(
                "route",
                "east",
                "quayOut",
                "north",
                "openedOut",
                "21.05.2031",
                "tide.heightOut",
                3,
                "crew.name",
                "night");

        String json = codec.write(ferry, Map.of());

        assertThat(JsonTrees.parse(json)).isEqualTo(expected);
        for (Ferry read : new Ferry[] {codec.read(text(json), Ferry.class), JsonCopies.throughJson(ferry)}) {
            assertThat(read.berth).usingRecursiveComparison().isEqualTo(ferry.berth);
            assertThat(read.crew.getName()).isEqualTo("night");
        }
    }

    @Test
    void anAdditionalPropertyStillReplacesTheFieldOfItsName() {
        LocalObjectReference reference = new LocalObjectReference("field");
        reference.setAdditionalProperty("name", 7);
        assertThat(codec.write(reference, Map.of())).isEqualTo("{\"name\":7}");
    }

    @SuppressWarnings("serial")
    public static class Cargo implements KubernetesResource {
        public int tons;
    }

    abstract static class Renaming {
        @JsonProperty("weight")
        public int tons;
    }

    @Test
    void aResourceIsReadAsItsOwnClass() {
        assertThat(codec.read(text("{\"tons\":2}"), Cargo.class).tons).isEqualTo(2);
        assertThat(JsonCopies.throughJson(new Cargo())).isInstanceOf(Cargo.class);
    }

    @Test
    void aUsersMixInForAResourceIsObeyed() {
        JsonCodec users = new JsonCodec(UsersMappers.current().withMixIn(Cargo.class, Renaming.class));
        assertThat(users.write(new Cargo(), Map.of())).isEqualTo("{\"weight\":0}");
        assertThat(users.read(text("{\"weight\":2}"), Cargo.class).tons).isEqualTo(2);
    }

    @Test
    void aTreeOfFabric8sJacksonIsReadWrittenAndCopied() {
        String json = "{\"a\":[1,{\"b\":null}],\"c\":\"d\"}";
        Object tree = codec.read(text(json), UsersMappers.current().nodeClass());
        assertThat(codec.write(tree, Map.of())).isEqualTo(json);
        assertThat(Copies.of(Map.of("tree", tree)).get("tree")).isEqualTo(tree).isNotSameAs(tree);
    }

    public static class Easel {
        public com.fasterxml.jackson.databind.JsonNode two;
        public tools.jackson.databind.JsonNode three;
        public com.fasterxml.jackson.databind.node.ObjectNode objectTwo;
        public tools.jackson.databind.node.ObjectNode objectThree;
        public Object any;
    }

    /** As in a client jar that was generated on the other fabric8. */
    @Test
    void aTreeOfTheOtherJacksonIsRefusedAndNeverWrittenAsABean() {
        boolean seven = UsersMappers.onFabric8Seven();
        String refusal = seven
                ? "is Jackson 3's tree class, which fabric8 7 can neither read nor write:"
                        + " use com.fasterxml.jackson.databind.JsonNode, or run on fabric8 8"
                : "is Jackson 2's tree class, which fabric8 8 can neither read nor write:"
                        + " use tools.jackson.databind.JsonNode, or run on fabric8 7";
        Easel easel = new Easel();
        assertThat(codec.write(easel, Map.of())).isEqualTo("{}");
        easel.any = seven
                ? tools.jackson.databind.node.JsonNodeFactory.instance
                        .objectNode()
                        .put("a", 1)
                : com.fasterxml.jackson.databind.node.JsonNodeFactory.instance
                        .objectNode()
                        .put("a", 1);

        assertThatExceptionOfType(JsonException.class)
                .isThrownBy(() -> codec.write(easel, Map.of()))
                .withMessageEndingWith(refusal)
                .satisfies(e -> assertThat(e.field()).isEqualTo("any"));
        for (String field : seven ? List.of("three", "objectThree") : List.of("two", "objectTwo")) {
            assertThatExceptionOfType(JsonException.class)
                    .isThrownBy(() -> codec.read(text("{\"" + field + "\":{\"a\":1}}"), Easel.class))
                    .withMessageEndingWith(refusal);
        }
    }
}
