package io.kindsmith.runtime.internal.json;

import org.jspecify.annotations.Nullable;

/** JSON could not be read or written. The message is the reason alone. */
public final class JsonException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final String field;
    private final boolean malformed;

    JsonException(String reason, String field, boolean malformed, @Nullable Throwable cause) {
        super(reason, cause);
        this.field = field;
        this.malformed = malformed;
    }

    /** Returns the path of the field at fault, such as {@code spec.ports[0].port}, or an empty string. */
    public String field() {
        return field;
    }

    /** Returns whether the fault is in the syntax, and so has nothing to do with the class that was asked for. */
    public boolean malformed() {
        return malformed;
    }
}
