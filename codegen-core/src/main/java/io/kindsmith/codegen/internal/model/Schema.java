package io.kindsmith.codegen.internal.model;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One node of a structural schema, with {@code allOf}, {@code anyOf}, {@code oneOf} and {@code not} already folded in.
 * JSON values are strings, booleans, {@code BigInteger}s, {@code BigDecimal}s, lists, maps and nulls.
 *
 * @param properties an object's declared fields, in the order of the input
 * @param element a list's items, or the values of an object's {@code additionalProperties}; always set for a list
 * @param enumValues the allowed JSON values other than null, in the order of the input; empty if any is allowed
 * @param keywords the JSON values of {@code default} and of limits such as {@code minimum}, {@code maxLength} and
 *     {@code pattern}, by keyword
 * @param reference for {@link Type#REFERENCE}, a key of {@link Definition.FromSchema#components()}
 */
public record Schema(
        Type type,
        @Nullable String format,
        @Nullable String description,
        boolean nullable,
        Map<String, Schema> properties,
        Set<String> required,
        @Nullable Schema element,
        boolean preservesUnknownFields,
        boolean embeddedResource,
        List<Object> enumValues,
        Map<String, Object> keywords,
        @Nullable String reference,
        Position position) {

    /** No real document has so many references in a row without an object between them; a cycle does. */
    public static final int MAX_ALIASES = 32;

    private static final String QUANTITY_COMPONENT = "io.k8s.apimachinery.pkg.api.resource.Quantity";

    /** A part of the pattern that controller-gen gives a quantity. */
    private static final String QUANTITY_SUFFIXES = "(([KMGTPE]i)|[numkMGTPE]|";

    private static final Set<String> SMALL_INTEGERS = Set.of("int8", "int16", "int32", "uint8", "uint16");

    public enum Type {
        OBJECT,
        ARRAY,
        STRING,
        INTEGER,
        NUMBER,
        BOOLEAN,
        INT_OR_STRING,
        /** Any JSON value. */
        ANY,
        REFERENCE;

        boolean allows(Object value) {
            return switch (this) {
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

    /** Returns a schema that states only its type. */
    public static Schema of(Type type, Position position) {
        return builder(type, position).build();
    }

    public static Builder builder(Type type, Position position) {
        return new Builder(type, position);
    }

    public Builder toBuilder() {
        return builder(type, position)
                .format(format)
                .description(description)
                .nullable(nullable)
                .properties(properties)
                .required(required)
                .element(element)
                .preservesUnknownFields(preservesUnknownFields)
                .embeddedResource(embeddedResource)
                .enumValues(enumValues)
                .keywords(keywords)
                .reference(reference);
    }

    /** Returns a schema of another type that keeps the description, the default and the like, and is no reference. */
    public Schema withType(Type other) {
        return toBuilder().type(other).reference(null).build();
    }

    /**
     * Drops what does not apply to the type, at every level: the fields of what need not be an object, and enum values
     * that the type rules out. Gives every list its items.
     */
    public Schema tidy() {
        boolean object = type == Type.OBJECT;
        boolean list = type == Type.ARRAY;
        if (!list && element == null && properties.isEmpty() && required.isEmpty() && enumValues.isEmpty()) {
            return this;
        }
        Map<String, Schema> fields = new LinkedHashMap<>();
        if (object) {
            properties.forEach((name, property) -> fields.put(name, property.tidy()));
        }
        Schema items = list ? of(Type.ANY, position) : null;
        return toBuilder()
                .properties(fields)
                .required(object ? required : Set.of())
                .element(element != null && (object || list) ? element.tidy() : items)
                .enumValues(enumValues.stream().filter(type::allows).distinct().toList())
                .build();
    }

    /** Follows references. The result is a reference only if they lead nowhere. */
    public Schema resolve(Map<String, Schema> components) {
        Schema target = this;
        for (int i = 0; i < MAX_ALIASES && target.reference() != null; i++) {
            target = components.getOrDefault(target.reference(), target);
        }
        return target;
    }

    /** Returns the items of a list or the values of a map, or null for anything else, such as an object with fields. */
    public @Nullable Schema collectionElement() {
        boolean map = type == Type.OBJECT && properties.isEmpty() && !embeddedResource;
        return map || type == Type.ARRAY ? element : null;
    }

    public boolean isNullable(Map<String, Schema> components) {
        return nullable || resolve(components).nullable();
    }

    public boolean isQuantity() {
        return QUANTITY_COMPONENT.equals(reference)
                || (type == Type.INT_OR_STRING
                        && keywords.get("pattern") instanceof String pattern
                        && pattern.contains(QUANTITY_SUFFIXES));
    }

    /** Returns the value of a keyword such as {@code minimum}, if it is a number. */
    public Optional<BigDecimal> number(String keyword) {
        return decimal(keywords.get(keyword));
    }

    /** Go's uint32 comes out as an int32 whose maximum says otherwise, so limits outweigh the format. */
    public boolean fitsInInt() {
        return SMALL_INTEGERS.contains(Objects.requireNonNullElse(format, ""))
                && Stream.concat(Stream.of("minimum", "maximum", "default").map(keywords::get), enumValues.stream())
                        .flatMap(value -> decimal(value).stream())
                        .allMatch(value -> value.compareTo(BigDecimal.valueOf(Integer.MIN_VALUE)) >= 0
                                && value.compareTo(BigDecimal.valueOf(Integer.MAX_VALUE)) <= 0);
    }

    private static Optional<BigDecimal> decimal(@Nullable Object value) {
        return value instanceof Number ? Optional.of(new BigDecimal(value.toString())) : Optional.empty();
    }

    /** Keeps the collections that it is given, so they must not be changed afterwards. */
    public static final class Builder {
        private final Position position;
        private Type type;
        private @Nullable String format;
        private @Nullable String description;
        private boolean nullable;
        private Map<String, Schema> properties = Map.of();
        private Set<String> required = Set.of();
        private @Nullable Schema element;
        private boolean preservesUnknownFields;
        private boolean embeddedResource;
        private List<Object> enumValues = List.of();
        private Map<String, Object> keywords = Map.of();
        private @Nullable String reference;

        private Builder(Type type, Position position) {
            this.type = type;
            this.position = position;
        }

        public Builder type(Type type) {
            this.type = type;
            return this;
        }

        public Builder format(@Nullable String format) {
            this.format = format;
            return this;
        }

        public Builder description(@Nullable String description) {
            this.description = description;
            return this;
        }

        public Builder nullable(boolean nullable) {
            this.nullable = nullable;
            return this;
        }

        public Builder properties(Map<String, Schema> properties) {
            this.properties = properties.isEmpty() ? Map.of() : Collections.unmodifiableMap(properties);
            return this;
        }

        public Builder required(Set<String> required) {
            this.required = required.isEmpty() ? Set.of() : Collections.unmodifiableSet(required);
            return this;
        }

        public Builder element(@Nullable Schema element) {
            this.element = element;
            return this;
        }

        public Builder preservesUnknownFields(boolean preservesUnknownFields) {
            this.preservesUnknownFields = preservesUnknownFields;
            return this;
        }

        public Builder embeddedResource(boolean embeddedResource) {
            this.embeddedResource = embeddedResource;
            return this;
        }

        public Builder enumValues(List<Object> enumValues) {
            this.enumValues = List.copyOf(enumValues);
            return this;
        }

        public Builder keywords(Map<String, Object> keywords) {
            this.keywords = keywords.isEmpty() ? Map.of() : Collections.unmodifiableMap(keywords);
            return this;
        }

        public Builder reference(@Nullable String reference) {
            this.reference = reference;
            return this;
        }

        public Schema build() {
            return new Schema(
                    type,
                    format,
                    description,
                    nullable,
                    properties,
                    required,
                    element,
                    preservesUnknownFields,
                    embeddedResource,
                    enumValues,
                    keywords,
                    reference,
                    position);
        }
    }
}
