package io.kindsmith.codegen.internal.shape;

import com.palantir.javapoet.ClassName;
import io.kindsmith.codegen.internal.model.Schema;
import io.kindsmith.codegen.internal.outline.JavaType;
import io.kindsmith.codegen.internal.shape.reuse.ExistingClass;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What a field, a list's item or a map's value is in Java. */
public sealed interface ValueType {

    /** An immutable value. Of two that hold the same values, the narrower comes first. */
    enum Scalar implements ValueType {
        STRING(ClassName.get(String.class)),
        BOOLEAN(ClassName.get(Boolean.class)),
        INTEGER(ClassName.get(Integer.class)),
        LONG(ClassName.get(Long.class)),
        DECIMAL(ClassName.get(BigDecimal.class)),
        LONG_OR_STRING(ClassName.get("io.kindsmith.runtime.model", "LongOrString"));

        @SuppressWarnings("ImmutableEnumChecker") // A ClassName only caches what it derives.
        private final ClassName type;

        Scalar(ClassName type) {
            this.type = type;
        }

        public ClassName type() {
            return type;
        }
    }

    /** A string with a format that Java has a type for. The names are those of the runtime's codecs. */
    enum Formatted implements ValueType {
        INSTANT("java.time.Instant"),
        DATE("java.time.LocalDate"),
        BYTES("byte[]");

        private final String type;

        Formatted(String type) {
            this.type = type;
        }
    }

    /** Any JSON value. */
    record Json() implements ValueType {
        static final ValueType ANY = new Json();
        static final ValueType OBJECT = new MapOf(ANY, true);
    }

    /** A generated class. */
    record Generated(Site site) implements ValueType {
        public ClassName type() {
            return site.group().className();
        }
    }

    /** A generated enum. */
    record Enumerated(Site site) implements ValueType {
        public ClassName type() {
            return site.group().className();
        }
    }

    /** A class that is not generated. */
    record Existing(ExistingClass reused) implements ValueType {}

    record ListOf(ValueType element, boolean nullableElements) implements ValueType {}

    record MapOf(ValueType element, boolean nullableElements) implements ValueType {}

    /** Returns the type that needs no class for a schema that is no list, map or object. */
    static ValueType plain(Schema schema) {
        return switch (schema.type()) {
            case STRING ->
                switch (Objects.requireNonNullElse(schema.format(), "")) {
                    case "date-time", "datetime" -> Formatted.INSTANT;
                    case "date" -> Formatted.DATE;
                    case "byte" -> Formatted.BYTES;
                    default -> Scalar.STRING;
                };
            case INTEGER -> schema.fitsInInt() ? Scalar.INTEGER : Scalar.LONG;
            case NUMBER -> Scalar.DECIMAL;
            case BOOLEAN -> Scalar.BOOLEAN;
            case INT_OR_STRING -> Scalar.LONG_OR_STRING;
            case OBJECT, ARRAY, ANY, REFERENCE -> Json.ANY;
        };
    }

    /** Returns the items of a list or the values of a map, or null if this is neither. */
    default @Nullable ValueType element() {
        return null;
    }

    /** Returns what lies at the bottom of any lists and maps. */
    default ValueType innermost() {
        ValueType element = element();
        return element == null ? this : element.innermost();
    }

    /** Returns the site of the generated class or enum at the bottom, if there is one. */
    default @Nullable Site site() {
        ValueType element = element();
        return element == null ? null : element.site();
    }

    /** Whether this is stored as the text that was read. */
    default boolean isText() {
        return this instanceof Enumerated || this instanceof Formatted;
    }

    /** Whether a field's accessors convert its text, which they do alone or in one list or map. */
    default boolean isConverted() {
        return Objects.requireNonNullElse(element(), this).isText();
    }

    /** Whether this reads and writes back every value of {@code other}, where neither is a list or a map. */
    default boolean holds(ValueType other) {
        boolean integer = other == Scalar.INTEGER || other == Scalar.LONG;
        boolean string = other == Scalar.STRING || other.isText();
        return equals(other)
                || (integer && (this == Scalar.LONG || this == Scalar.DECIMAL || this == Scalar.LONG_OR_STRING))
                || (string && (this == Scalar.STRING || this == Scalar.LONG_OR_STRING));
    }

    /** Returns this as a field's type in a lock. Generated classes have their names by then. */
    default JavaType javaType() {
        List<JavaType.Container> containers = new ArrayList<>();
        for (ValueType type = this; type != null && type.element() != null; type = type.element()) {
            containers.add(type instanceof ListOf ? JavaType.Container.LIST : JavaType.Container.MAP);
        }
        ValueType leaf = innermost();
        Site site = site();
        String name = JavaType.OBJECT.leaf();
        if (site != null) {
            name = site.group().className().simpleName();
        } else if (leaf instanceof Existing existing) {
            name = existing.reused().type().canonicalName();
        } else if (leaf instanceof Formatted format) {
            name = isConverted() ? format.type : "String";
        } else if (leaf instanceof Scalar scalar) {
            name = scalar.type().canonicalName().replace("java.lang.", "");
        }
        return new JavaType(List.copyOf(containers), name);
    }
}
