package io.kindsmith.codegen.internal.shape;

import com.palantir.javapoet.ClassName;
import io.kindsmith.codegen.internal.shape.reuse.ExistingClass;
import java.math.BigDecimal;

/** What a field, a list's item or a map's value is in Java. */
public sealed interface ValueType {

    /** An immutable value. */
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
        INSTANT,
        DATE,
        BYTES
    }

    /** Any JSON value. */
    record Json() implements ValueType {}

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

    /** Returns what lies at the bottom of any lists and maps. */
    default ValueType innermost() {
        if (this instanceof ListOf list) {
            return list.element().innermost();
        }
        return this instanceof MapOf map ? map.element().innermost() : this;
    }
}
