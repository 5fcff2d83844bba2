package io.kindsmith.validation.internal.schema;

/** A pattern or rule of a CRD does not compile. The message names it and says why. */
public final class UnusableSchemaException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public UnusableSchemaException(String message) {
        super(message);
    }
}
