package io.kindsmith.codegen.internal.scaffold;

import static org.assertj.core.api.Assertions.assertThat;

import io.kindsmith.codegen.internal.input.schema.SchemaInput;
import io.kindsmith.codegen.internal.model.Definition;
import io.kindsmith.codegen.internal.model.GroupVersion;
import io.kindsmith.codegen.internal.model.Kind;
import io.kindsmith.codegen.internal.model.Schema;
import io.kindsmith.yaml.internal.Documents;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ExampleTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            5      | {type: integer, minimum: 2, allOf: [{minimum: 5}]}
            b      | {type: string, enum: [a, b], allOf: [{enum: [c, b]}]}
            {a: 1} | {type: object, properties: {a: {type: integer}, b: {type: integer}}, oneOf: [{required: [a]}, {required: [b]}]}
            {a: 3} | {type: object, properties: {a: {type: integer}}, required: [a], allOf: [{anyOf: [{properties: {a: {enum: [3]}}}]}]}
            1      | {x-kubernetes-int-or-string: true, anyOf: [{type: integer}, {type: string}]}
            Hi     | {type: string, example: Hi}
            """)
    void meetsAllOfAndTheFirstOfAnyAlternatives(String value, String schema) {
        assertThat(Documents.read(example(schema).yaml()).get(0).get("spec").toJava())
                .isEqualTo(Documents.read(value).get(0).toJava());
    }

    @Test
    void doubtsTheRulesThatItCannotFollow() {
        assertThat(example("{type: string, allOf: [{not: {enum: [a]}}]}").doubts())
                .containsExactly("spec");
    }

    private static Example example(String spec) {
        Schema schema = SchemaInput.firstBranches(Documents.read("{type: object, properties: {spec: " + spec + "}}")
                .get(0));
        Definition definition = new Definition.FromSchema(schema, Map.of());
        return Example.of(
                new Kind(
                        new GroupVersion("example.com", "v1"),
                        "Widget",
                        "widgets",
                        true,
                        Set.of(),
                        null,
                        definition,
                        schema.position()),
                schema);
    }
}
