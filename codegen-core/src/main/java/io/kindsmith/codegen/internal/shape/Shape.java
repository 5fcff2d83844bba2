package io.kindsmith.codegen.internal.shape;

import com.palantir.javapoet.ClassName;
import io.kindsmith.codegen.internal.model.Kind;
import io.kindsmith.codegen.internal.outline.Outline;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A class or an enum to generate. */
public sealed interface Shape {
    ClassName name();

    /** The schema's description, or null if there is none that holds wherever the shape is used. */
    @Nullable
    String description();

    /** Where the shape is used, the shallowest place first. Empty for a component, which has a name instead. */
    List<String> paths();

    /** What the lock had for it, under this name or another. */
    Outline.@Nullable Type locked();

    /**
     * A class.
     *
     * @param fields for a kind, those beside {@code apiVersion}, {@code kind} and {@code metadata}
     * @param kind null unless this is a kind's own class
     */
    record OfObject(
            ClassName name,
            @Nullable String description,
            List<String> paths,
            List<Field> fields,
            @Nullable Kind kind,
            Outline.@Nullable Type locked)
            implements Shape {}

    /**
     * An enum.
     *
     * @param constants the constants' names by JSON value, in the schema's order
     */
    record OfEnum(
            ClassName name,
            @Nullable String description,
            List<String> paths,
            Map<String, String> constants,
            Outline.@Nullable Type locked)
            implements Shape {}

    /**
     * A field. What it says of the schema holds in every place where its class is used.
     *
     * @param stem what follows {@code get}, {@code set} and {@code with}
     * @param textStem the stem of the accessors for its text, if the others convert it
     * @param variable the name of the Java field and of parameters
     * @param nullable whether an explicit null is allowed
     * @param allowedValues the JSON values of an {@code enum}, for the field or its elements
     * @param keywords the default and the limits, by keyword
     */
    record Field(
            String jsonName,
            String stem,
            String textStem,
            String variable,
            ValueType type,
            boolean nullable,
            boolean required,
            @Nullable String description,
            List<Object> allowedValues,
            Map<String, Object> keywords) {}
}
