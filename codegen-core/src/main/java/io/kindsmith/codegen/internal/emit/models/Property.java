package io.kindsmith.codegen.internal.emit.models;

import com.palantir.javapoet.ArrayTypeName;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.TypeName;
import io.kindsmith.codegen.internal.shape.Shape;
import io.kindsmith.codegen.internal.shape.ValueType;
import java.time.Instant;
import java.time.LocalDate;
import org.jspecify.annotations.Nullable;

/**
 * A field as Java has it. Enums, timestamps, dates and bytes are stored as the text that was read, and converted by
 * their accessors, alone or in one list or map. Nested deeper, they are plain text.
 */
record Property(Shape.Field field) {

    ValueType type() {
        return field.type();
    }

    String variable() {
        return field.variable();
    }

    /** Returns the items of a list or the values of a map, or null if this is neither. */
    @Nullable
    ValueType element() {
        return type().element();
    }

    boolean isConverted() {
        return type().isConverted();
    }

    /** The type of the Java field. */
    TypeName storedType() {
        return typeName(type(), false);
    }

    /** The type of the main accessors. */
    TypeName exposedType() {
        return typeName(type(), isConverted());
    }

    /** The stem of the accessors that take the field as it is stored. */
    String storedStem() {
        return isConverted() ? field.textStem() : field.stem();
    }

    /** Returns a call such as {@code TextCodec.INSTANT.decodeList(moments)}. */
    String convert(String direction, SourceFile file) {
        String codec = type().innermost() instanceof ValueType.Enumerated values
                ? file.format("$1.TEXT_CODEC", values.type())
                : file.format("$TextCodec.$1", type().innermost());
        String container = type() instanceof ValueType.ListOf ? "List" : element() != null ? "Map" : "";
        return file.format("$1.$2$3($4)", codec, direction, container, variable());
    }

    private static TypeName typeName(ValueType type, boolean converted) {
        if (type instanceof ValueType.ListOf list) {
            return Types.generic(Types.LIST, elementName(list.element(), list.nullableElements(), converted));
        } else if (type instanceof ValueType.MapOf map) {
            return Types.generic(
                    Types.MAP, Types.STRING, elementName(map.element(), map.nullableElements(), converted));
        } else if (type.isText() && !converted) {
            return Types.STRING;
        } else if (type instanceof ValueType.Formatted format) {
            return switch (format) {
                case INSTANT -> ClassName.get(Instant.class);
                case DATE -> ClassName.get(LocalDate.class);
                case BYTES -> ArrayTypeName.of(TypeName.BYTE);
            };
        } else if (type instanceof ValueType.Enumerated values) {
            return values.type();
        } else if (type instanceof ValueType.Generated generated) {
            return generated.type();
        } else if (type instanceof ValueType.Existing existing) {
            return existing.reused().type();
        }
        return type instanceof ValueType.Scalar scalar ? scalar.type() : Types.OBJECT;
    }

    private static TypeName elementName(ValueType element, boolean nullable, boolean converted) {
        TypeName name = typeName(element, converted);
        return nullable ? Types.nullable(name) : name;
    }
}
