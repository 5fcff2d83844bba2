package io.kindsmith.webhook;

/** An object could not be converted. The message names the object, both versions and the cause. */
public final class ConversionException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    ConversionException(String message, Throwable cause) {
        super(message, cause);
    }
}
