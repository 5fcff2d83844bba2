package io.kindsmith.codegen.internal.model;

import java.util.List;
import java.util.Map;
import java.util.Set;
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
        REFERENCE
    }
}
