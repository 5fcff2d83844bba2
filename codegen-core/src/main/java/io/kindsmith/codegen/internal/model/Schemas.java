package io.kindsmith.codegen.internal.model;

import java.math.BigDecimal;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Questions about a schema that more than one step asks. */
public final class Schemas {
    static final String QUANTITY_COMPONENT = "io.k8s.apimachinery.pkg.api.resource.Quantity";

    /** No real document has so many references in a row without an object between them; a cycle does. */
    public static final int MAX_ALIASES = 32;

    /** The heart of the pattern that controller-gen gives a quantity. */
    private static final String QUANTITY_SUFFIXES = "(([KMGTPE]i)|[numkMGTPE]|";

    private static final Set<String> SMALL_INTEGERS = Set.of("int8", "int16", "int32", "uint8", "uint16");

    private Schemas() {}

    /** Follows references. The result is a reference only if they lead nowhere. */
    public static Schema resolve(Schema schema, Map<String, Schema> components) {
        Schema target = schema;
        for (int i = 0; i < MAX_ALIASES && target.reference() != null; i++) {
            target = components.getOrDefault(target.reference(), target);
        }
        return target;
    }

    /** Returns the items of a list or the values of a map, or null for anything else. */
    public static @Nullable Schema elementOf(Schema schema) {
        boolean map =
                schema.type() == Schema.Type.OBJECT && schema.properties().isEmpty() && !schema.embeddedResource();
        return map || schema.type() == Schema.Type.ARRAY ? schema.element() : null;
    }

    public static boolean isNullable(Schema schema, Map<String, Schema> components) {
        return schema.nullable() || resolve(schema, components).nullable();
    }

    public static boolean isQuantity(Schema schema) {
        return QUANTITY_COMPONENT.equals(schema.reference())
                || (schema.type() == Schema.Type.INT_OR_STRING
                        && schema.keywords().get("pattern") instanceof String pattern
                        && pattern.contains(QUANTITY_SUFFIXES));
    }

    /** Go's uint32 comes out as an int32 whose maximum says otherwise, so limits outweigh the format. */
    public static boolean fitsInInt(Schema schema) {
        return SMALL_INTEGERS.contains(Objects.requireNonNullElse(schema.format(), ""))
                && Stream.concat(
                                Stream.of("minimum", "maximum", "default").map(schema.keywords()::get),
                                schema.enumValues().stream())
                        .allMatch(limit -> !(limit instanceof Number number) || isInt(number));
    }

    private static boolean isInt(Number number) {
        BigDecimal value = new BigDecimal(number.toString());
        return value.compareTo(BigDecimal.valueOf(Integer.MIN_VALUE)) >= 0
                && value.compareTo(BigDecimal.valueOf(Integer.MAX_VALUE)) <= 0;
    }
}
