package io.kindsmith.runtime.copy;

import org.jspecify.annotations.Nullable;

/** An object has no copy of its own. Whatever holds it may still get one through JSON. */
final class UnknownClassException extends IllegalArgumentException {
    private static final long serialVersionUID = 1L;

    private final Class<?> type;

    UnknownClassException(Class<?> type, String message, @Nullable Throwable cause) {
        super(message, cause);
        this.type = type;
    }

    static UnknownClassException of(Class<?> type) {
        return new UnknownClassException(
                type,
                "Cannot copy a " + type.getName() + ": no copy was generated for it. If it is part of an annotated"
                        + " type, copy it with the generated DeepCopy, and list it in @JsonSubTypes on your field if"
                        + " no field has its type. Otherwise supply a @CopyMethod for it",
                null);
    }

    Class<?> type() {
        return type;
    }
}
