package io.kindsmith.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.fabric8.kubernetes.api.model.apiextensions.v1.CustomResourceDefinition;
import io.fabric8.kubernetes.api.model.apiextensions.v1.CustomResourceDefinitionVersionBuilder;
import io.kindsmith.testkit.internal.wire.Json;
import io.kindsmith.validation.internal.schema.Trees;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

class RoundTripsTest {
    private static final RoundTripOptions DEFAULTS = RoundTripOptions.defaults();

    /** A CRD whose versions v1, v2 and so on have these fields in their spec. v1 is stored. */
    private static CustomResourceDefinition crd(String... specs) {
        List<String> versions = new ArrayList<>();
        for (String spec : specs) {
            versions.add("{name: 'v" + (versions.size() + 1) + "', served: true, storage: " + versions.isEmpty()
                    + ", schema: {openAPIV3Schema: {type: 'object', properties: {spec: {type: 'object', properties: {"
                    + spec + "}}}}}}");
        }
        String crd = "{metadata: {name: 'cheeses.example.com'}, spec: {group: 'example.com', scope: 'Namespaced',"
                + " names: {kind: 'Cheese', plural: 'cheeses'}, versions: " + versions + "}}";
        return EmbeddedServer.JSON.unmarshal(Wire.json(crd).toString(), CustomResourceDefinition.class);
    }

    /** The first version of a CRD as v1 and again as v2. */
    static CustomResourceDefinition twice(CustomResourceDefinition crd) {
        var version = new CustomResourceDefinitionVersionBuilder(
                crd.getSpec().getVersions().get(0));
        crd.getSpec()
                .setVersions(List.of(
                        version.withName("v1").withStorage(true).build(),
                        version.withName("v2").withStorage(false).build()));
        return crd;
    }

    /** Sets the apiVersion, and hands over the spec, if there is one, with the name of the version to convert to. */
    static BiFunction<Map<String, Object>, String, Map<String, Object>> editing(BiConsumer<ObjectNode, String> edit) {
        return (object, apiVersion) -> {
            ObjectNode tree = ((ObjectNode) Json.fromJava(object)).put("apiVersion", apiVersion);
            if (tree.get("spec") instanceof ObjectNode spec) {
                edit.accept(spec, apiVersion.replaceAll(".*/", ""));
            }
            return Trees.map(Json.toJava(tree));
        };
    }

    private static final BiFunction<Map<String, Object>, String, Map<String, Object>> UNCHANGED =
            editing((spec, to) -> {});

    private static void rename(ObjectNode spec, String from, String to) {
        if (spec.has(from)) {
            spec.set(to, spec.remove(from));
        }
    }

    /** The specs of the objects that the check makes for these fields. */
    private static List<JsonNode> made(String fields, RoundTripOptions options) {
        List<JsonNode> specs = new ArrayList<>();
        RoundTrips.check(crd(fields, fields), editing((spec, to) -> specs.add(spec)), options);
        return specs;
    }

    private static String failure(
            CustomResourceDefinition crd, BiFunction<Map<String, Object>, String, Map<String, Object>> conversion) {
        Throwable thrown = catchThrowable(() -> RoundTrips.check(crd, conversion));
        assertThat(thrown).isInstanceOf(AssertionError.class);
        return thrown.getMessage();
    }

    @Test
    void aForgottenFieldIsNamedWithTheSeedAndASmallObject() {
        String shared = "milk: {type: 'string'}, tags: {type: 'array', items: {type: 'string'}}, ";
        var crd = crd(shared + "size: {type: 'integer', enum: [5]}", shared + "replicas: {type: 'integer', enum: [5]}");
        RoundTrips.check(crd, editing((spec, to) -> {
            rename(spec, to.equals("v1") ? "replicas" : "size", to.equals("v1") ? "size" : "replicas");
        }));

        String object =
                "{\"apiVersion\":\"example.com/%s\",\"kind\":\"Cheese\",\"metadata\":{\"name\":\"sample\",\"namespace\":\"default\"},\"spec\":{%s}}";
        assertThatThrownBy(() -> RoundTrips.check(crd, UNCHANGED, DEFAULTS.seed(7)))
                .isInstanceOf(AssertionError.class)
                .hasMessage(
                        "Cheese does not survive the round trip v1 -> v2 -> v1 (seed 7): spec.size was lost; it was 5"
                                + "\n  sent:  " + object.formatted("v1", "\"size\":5")
                                + "\n  there: " + object.formatted("v2", "")
                                + "\n  back:  " + object.formatted("v1", ""));
    }

    @Test
    void everyPairOfVersionsIsTriedAtAnyDepth() {
        String parts = "parts: {type: 'array', items: {type: 'object', properties: {name: {type: 'string'}%s}}}";
        assertThat(failure(
                        crd(parts.formatted(""), parts.formatted(""), parts.formatted(", age: {type: 'integer'}")),
                        UNCHANGED))
                .contains("v3 -> v1 -> v3", "spec.parts[0].age was lost");
    }

    @Test
    void dataKeptInAnAnnotationIsNotLostButTheUsersAnnotationsMustStay() {
        var crd = crd("", "rind: {type: 'string'}");
        RoundTrips.check(crd, (object, to) -> {
            ObjectNode tree = ((ObjectNode) Json.fromJava(object)).put("apiVersion", to);
            ObjectNode annotations = tree.withObject("/metadata/annotations");
            if (tree.path("spec").has("rind")) {
                annotations.set("example.com/rind", tree.at("/spec/rind"));
            } else if (annotations.has("example.com/rind")) {
                tree.withObjectProperty("spec").set("rind", annotations.get("example.com/rind"));
            }
            return Trees.map(Json.toJava(tree));
        });
        assertThat(failure(crd("", ""), (object, to) -> {
                    Trees.map(object.get("metadata")).put("annotations", Map.of("kept", "x"));
                    return UNCHANGED.apply(object, to);
                }))
                .contains("metadata.annotations.example.com/team was lost");
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '`', textBlock = """
            {type: 'string'}; ''
            {type: 'string', nullable: true}; null
            {type: 'string', enum: ['a', 'b', 'c', 'd', 'e', 'f', 'g']}; 'g'
            {type: 'boolean'}; false
            {type: 'integer'}; 0
            {type: 'integer', minimum: 3, maximum: 70000}; 70000
            {type: 'integer', format: 'int64'}; 9223372036854775807
            {type: 'array', items: {type: 'string'}}; []
            {type: 'object', additionalProperties: {type: 'string'}}; {}
            {type: 'object', properties: {a: {type: 'string'}}}; {}
            """)
    void aConversionThatDropsOnlyAnEdgeValueIsCaught(String schema, String value) {
        String edge = Wire.json(value).toString();
        assertThat(failure(
                        crd("x: " + schema, "x: " + schema),
                        editing((spec, to) ->
                                spec.removeIf(each -> each.toString().equals(edge)))))
                .contains("spec.x was lost; it was " + edge);
    }

    @Test
    void otherKindsOfDamageAreNamed() {
        String fields = "n: {type: 'integer'}, port: {'x-kubernetes-int-or-string': true},"
                + " free: {type: 'object', 'x-kubernetes-preserve-unknown-fields': true}";
        var crd = crd(fields, fields);
        assertThat(failure(crd, editing((spec, to) -> spec.putIfAbsent("n", Wire.json("0")))))
                .contains("spec.n was absent, and came back as 0");
        assertThat(failure(
                        crd,
                        editing((spec, to) ->
                                spec.optional("port").ifPresent(port -> spec.put("port", Json.plain(port))))))
                .containsPattern("spec.port changed from (-?\\d+) to \"\\1\"");
        assertThat(failure(crd, editing((spec, to) -> spec.optional("free").ifPresent(free -> spec.putObject("free")))))
                .containsPattern("spec\\.free\\.\\S+ was lost");
        assertThat(failure(crd, (object, to) -> object))
                .contains("invalid groupVersion (expected example.com/v2, received example.com/v1)");
        assertThatThrownBy(() -> RoundTrips.check(
                        crd, editing((spec, to) -> spec.get("n").intValue())))
                .hasMessageContainingAll("the conversion failed", "\"spec\":{}")
                .hasCauseInstanceOf(NullPointerException.class);
    }

    @Test
    void theOtherVersionsDefaultsMayAddFieldsButNotChangeThem() {
        String size = "size: {type: 'integer'}";
        RoundTrips.check(crd(size, "size: {type: 'integer', default: 1}"), UNCHANGED);
        var crd = crd(size, size + ", min: {type: 'integer', default: 1}");
        assertThat(failure(crd, editing((spec, to) -> rename(spec, "min", "size"))))
                .contains("v1 -> v2 -> v1", "spec.size changed from ");
    }

    @Test
    void everyFormatAndTheseConstraintsGetValidValues() {
        List<String> schemas = new ArrayList<>(
                List.of(
                        "type: 'string', pattern: '^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\\\\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$', maxLength: 12",
                        "type: 'string', pattern: '^(?i)(?P<n>\\\\d{1,3}(?:ms|s))+\\\\Q.*\\\\E[[:upper:]\\\\]]\\\\p{Greek}[^\\\\w\\\\s]$'",
                        "type: 'string', pattern: '^[a-f]+$', minLength: 40, maxLength: 64",
                        "type: 'integer', minimum: 100, maximum: 130, exclusiveMaximum: true, multipleOf: 13",
                        "type: 'integer', maximum: -5000000000",
                        "type: 'number', minimum: 0, exclusiveMinimum: true, maximum: 0.1",
                        "type: 'array', minItems: 4, 'x-kubernetes-list-type': 'set', items: {type: 'integer', minimum: 1, maximum: 4}",
                        "type: 'object', minProperties: 5, additionalProperties: {type: 'boolean'}",
                        "type: 'object', oneOf: [{required: ['a']}, {required: ['b']}], properties: {a: {type: 'string'}, b: {type: 'string'}}",
                        "type: 'string', 'x-kubernetes-validations': [{rule: \"self.matches('^v[0-9]+$')\"}]",
                        "type: 'object', properties: {min: {type: 'integer'}, max: {type: 'integer'}, a: {type: 'string'}, b: {type: 'string'}},"
                                + " required: ['min', 'max'], 'x-kubernetes-validations': [{rule: 'self.min < self.max'}, {rule: 'has(self.a) != has(self.b)'}]"));
        Stream.of(
                        "bsonobjectid uri email hostname ipv4 ipv6 cidr mac uuid uuid3 uuid4 uuid5 isbn isbn10 isbn13 creditcard ssn hexcolor rgbcolor byte date date-time duration"
                                .split(" "))
                .forEach(format -> schemas.add("type: 'string', format: '" + format + "'"));
        List<String> fields = new ArrayList<>();
        schemas.forEach(schema -> fields.add("f" + fields.size() + ": {" + schema + "}"));

        List<JsonNode> specs = made(String.join(",", fields), DEFAULTS.objects(20));

        for (int i = 0; i < schemas.size(); i++) {
            String name = "f" + i;
            assertThat(specs).as(schemas.get(i)).anyMatch(spec -> spec.has(name));
        }
        assertThat(specs.stream().filter(spec -> spec.has("f10")).map(spec -> spec.get("f10")))
                .allMatch(pair -> pair.get("min").longValue() < pair.get("max").longValue() && pair.size() == 3);
    }

    @Test
    void aFieldThatCannotBeSetFailsTheCheckUntilItIsGivenValuesOrOmitted() {
        String fields =
                "n: {type: 'integer'}, pin: {type: 'integer', 'x-kubernetes-validations': [{rule: 'self % 100000 == 4711'}]}";
        assertThatThrownBy(() -> made(fields, DEFAULTS.objects(3)))
                .isInstanceOf(AssertionError.class)
                .hasMessageContainingAll("leaves fields unchecked", "spec.pin in v1", "spec.pin in v2", "4711");
        assertThat(made(fields, DEFAULTS.objects(3).values("spec.pin", 4711)))
                .anyMatch(spec -> spec.path("pin").toString().equals("4711"));
        assertThat(made(fields, DEFAULTS.objects(3).omit("spec.pin")))
                .isNotEmpty()
                .noneMatch(spec -> spec.has("pin"));
    }

    @Test
    void theSeedDecidesTheObjects() {
        String fields = "a: {type: 'string'}, b: {type: 'object', additionalProperties: {type: 'integer'}}";
        assertThat(made(fields, DEFAULTS.seed(5)))
                .isEqualTo(made(fields, DEFAULTS.seed(5)))
                .isNotEqualTo(made(fields, DEFAULTS.seed(6)));
    }

    @Test
    void aCheckThatCouldShowNothingIsRefused() {
        assertThatThrownBy(() -> RoundTrips.check(Gadget.class, UNCHANGED))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessage("A round trip needs two versions, but the CRD gadgets.testkit.example.com has [v1]");
        assertThatThrownBy(() -> made("a: {type: 'string'}", DEFAULTS.omit("spec.b")))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageStartingWith("No version of cheeses.example.com has the field spec.b");
    }
}
