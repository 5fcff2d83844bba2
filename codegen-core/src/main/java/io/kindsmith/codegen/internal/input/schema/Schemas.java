package io.kindsmith.codegen.internal.input.schema;

import io.kindsmith.codegen.internal.model.Position;
import io.kindsmith.codegen.internal.model.Schema;
import java.math.BigInteger;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Makes the schemas that no input spells out. */
final class Schemas {
    private Schemas() {}

    static Schema of(Schema.Type type, Position position) {
        return bare(type, null, position);
    }

    static Schema reference(String component, Position position) {
        return bare(Schema.Type.REFERENCE, component, position);
    }

    private static Schema bare(Schema.Type type, @Nullable String reference, Position position) {
        return new Schema(
                type, null, null, false, Map.of(), Set.of(), null, false, false, List.of(), Map.of(), reference,
                position);
    }

    /** Returns the finished schema of a kind, which is an object whether or not it says so. */
    static Schema root(Schema schema, Cursor cursor) {
        // The API server lets x-kubernetes-int-or-string pass here too.
        if (!Set.of(Schema.Type.OBJECT, Schema.Type.ANY, Schema.Type.INT_OR_STRING)
                .contains(schema.type())) {
            cursor.reportAt("type", "RootNotAnObject", "a resource is an object: write \"type: object\"");
        }
        return tidy(withType(schema, Schema.Type.OBJECT));
    }

    /** Returns a schema for any value that keeps the description, the default and the like. */
    static Schema withoutType(Schema schema) {
        return withType(schema, Schema.Type.ANY);
    }

    private static Schema withType(Schema schema, Schema.Type type) {
        return new Schema(
                type,
                schema.format(),
                schema.description(),
                schema.nullable(),
                schema.properties(),
                schema.required(),
                schema.element(),
                schema.preservesUnknownFields(),
                schema.embeddedResource(),
                schema.enumValues(),
                schema.keywords(),
                null,
                schema.position());
    }

    /**
     * Drops what does not apply to a schema's type, at every level: the fields of what need not be an object, and enum
     * values that the type rules out. Gives every list its items.
     */
    static Schema tidy(Schema schema) {
        Schema.Type type = schema.type();
        if (type != Schema.Type.ARRAY
                && schema.element() == null
                && schema.properties().isEmpty()
                && schema.required().isEmpty()
                && schema.enumValues().isEmpty()) {
            return schema;
        }
        Map<String, Schema> properties = Map.of();
        if (type == Schema.Type.OBJECT && !schema.properties().isEmpty()) {
            properties = new LinkedHashMap<>();
            for (Map.Entry<String, Schema> property : schema.properties().entrySet()) {
                properties.put(property.getKey(), tidy(property.getValue()));
            }
        }
        Schema element = type == Schema.Type.ARRAY ? of(Schema.Type.ANY, schema.position()) : null;
        if (schema.element() != null && (type == Schema.Type.OBJECT || type == Schema.Type.ARRAY)) {
            element = tidy(schema.element());
        }
        return new Schema(
                type,
                schema.format(),
                schema.description(),
                schema.nullable(),
                properties.isEmpty() ? Map.of() : Collections.unmodifiableMap(properties),
                type == Schema.Type.OBJECT ? schema.required() : Set.of(),
                element,
                schema.preservesUnknownFields(),
                schema.embeddedResource(),
                schema.enumValues().isEmpty()
                        ? List.of()
                        : schema.enumValues().stream()
                                .filter(value -> fits(value, type))
                                .distinct()
                                .toList(),
                schema.keywords(),
                schema.reference(),
                schema.position());
    }

    private static boolean fits(Object value, Schema.Type type) {
        return switch (type) {
            case OBJECT -> value instanceof Map;
            case ARRAY -> value instanceof List;
            case STRING -> value instanceof String;
            case INTEGER -> value instanceof BigInteger;
            case NUMBER -> value instanceof Number;
            case BOOLEAN -> value instanceof Boolean;
            case INT_OR_STRING -> value instanceof BigInteger || value instanceof String;
            case ANY, REFERENCE -> true;
        };
    }
}
