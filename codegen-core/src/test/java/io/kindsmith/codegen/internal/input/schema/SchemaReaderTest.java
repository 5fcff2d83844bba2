package io.kindsmith.codegen.internal.input.schema;

import static io.kindsmith.codegen.internal.input.schema.Inputs.crd;
import static io.kindsmith.codegen.internal.input.schema.Inputs.definition;
import static io.kindsmith.codegen.internal.input.schema.Inputs.read;
import static org.assertj.core.api.Assertions.assertThat;

import io.kindsmith.codegen.internal.model.Schema;
import java.math.BigInteger;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SchemaReaderTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            INT_OR_STRING | {x-kubernetes-int-or-string: true}
            INT_OR_STRING | {x-kubernetes-int-or-string: true, type: string}
            INT_OR_STRING | {x-kubernetes-int-or-string: true, allOf: [{anyOf: [{type: integer}, {type: string}]}]}
            STRING        | {type: string, format: int-or-string}
            STRING        | {type: string, items: []}
            ARRAY         | {type: array, items: {type: string}, anyOf: [{items: true}]}
            ANY           | {x-kubernetes-preserve-unknown-fields: true, type: ""}
            ANY           | {x-kubernetes-preserve-unknown-fields: true, properties: {a: {type: string}}}
            OBJECT        | {properties: {a: {type: string}}}
            OBJECT        | {type: object, description: null, properties: null, required: null, x-unknown: 1}
            """)
    void findsTheTypeThatHoldsEveryValidValue(Schema.Type type, String schema) {
        assertThat(spec(schema).type()).isEqualTo(type);
    }

    @Test
    void keepsOrderDefaultsAndLimitsAsWritten() {
        Schema spec = spec("""
                {type: object, required: [z, a], default: {z: 9007199254740993}, properties: {
                  z: {type: integer, format: int64, maximum: 9223372036854775807, nullable: true, description: Last.},
                  a: {type: string, default: 2031-01-01T00:00:00+01:00}}}""");

        assertThat(spec.properties().keySet()).containsExactly("z", "a");
        assertThat(spec.required()).containsExactly("z", "a");
        assertThat(spec.keywords()).isEqualTo(Map.of("default", Map.of("z", new BigInteger("9007199254740993"))));
        assertThat(spec.properties().get("z"))
                .extracting(Schema::format, Schema::nullable, Schema::description, Schema::keywords)
                .containsExactly("int64", true, "Last.", Map.of("maximum", BigInteger.valueOf(Long.MAX_VALUE)));
        assertThat(spec.properties().get("a").keywords()).isEqualTo(Map.of("default", "2031-01-01T00:00:00+01:00"));
    }

    @Test
    void additionalPropertiesMakeAMapUnlessThereAreFields() {
        assertThat(spec("{type: object, additionalProperties: {type: string}}")
                        .element()
                        .type())
                .isEqualTo(Schema.Type.STRING);
        assertThat(spec("{type: object, additionalProperties: true}").element().type())
                .isEqualTo(Schema.Type.ANY);
        assertThat(spec("{type: object, additionalProperties: false}").element())
                .isNull();
        assertThat(spec("{type: object, additionalProperties: true, properties: {a: {type: string}}}"))
                .extracting(Schema::element, Schema::preservesUnknownFields)
                .containsExactly(null, true);
    }

    @Test
    void anEnumHoldsOnlyValuesThatCanOccur() {
        assertThat(spec("{type: string, nullable: true, enum: [b, a, null, off, b, '']}")
                        .enumValues())
                .containsExactly("b", "a", "");
    }

    @Test
    void allOfAddsEveryConstraint() {
        Schema spec = spec("""
                {type: object, properties: {a: {type: string, enum: [p, q, r]}, b: {type: string}}, required: [a],
                 allOf: [{required: [b]}, {properties: {a: {enum: [r, q, s], maxLength: 1}}}]}""");

        assertThat(spec.required()).containsExactly("a", "b");
        assertThat(spec.properties().get("a"))
                .extracting(Schema::type, Schema::enumValues, Schema::keywords)
                .containsExactly(Schema.Type.STRING, List.of("q", "r"), Map.of("maxLength", BigInteger.ONE));
    }

    @Test
    void alternativesAddOnlyWhatHoldsInEachOfThem() {
        Schema spec = spec("""
                {type: object, properties: {a: {type: string}, b: {type: string}, c: {type: string}},
                 oneOf: [
                   {required: [a, b], properties: {a: {enum: [p]}, b: {enum: [p], format: date-time, maxLength: 1}}},
                   {required: [a, c], properties: {a: {enum: [q]}, undeclared: {maxLength: 1}}}],
                 not: {required: [c], properties: {c: {enum: [p]}}}}""");

        assertThat(spec.required()).containsExactly("a");
        assertThat(spec.properties().keySet()).containsExactly("a", "b", "c");
        assertThat(spec.properties().get("a").enumValues()).containsExactly("p", "q");
        assertThat(spec.properties().get("b"))
                .extracting(Schema::enumValues, Schema::format, Schema::keywords)
                .containsExactly(List.of(), null, Map.of());
        assertThat(spec.properties().get("c").enumValues()).isEmpty();
    }

    @Test
    void anAlternativeWithoutAnEnumOpensIt() {
        assertThat(spec("{type: string, anyOf: [{enum: [a], format: ipv4}, {format: ipv6}]}"))
                .extracting(Schema::enumValues, Schema::format)
                .containsExactly(List.of(), null);
    }

    @Test
    void aCrdFromBeforeStructuralSchemasMayLeaveTypesOut() {
        String old = crd("{type: array}").replace("  scope:", "  preserveUnknownFields: true\n  scope:");
        Schema root = definition(read(folder, old).kinds().get(0)).root();
        assertThat(root.properties().get("spec").element().type()).isEqualTo(Schema.Type.ANY);
    }

    private Schema spec(String schema) {
        return definition(read(folder, crd(schema)).kinds().get(0))
                .root()
                .properties()
                .get("spec");
    }
}
