package io.kindsmith.runtime.controller;

/**
 * A failure that trying again cannot fix, such as an invalid spec. Thrown from a reconciler, even as the cause of
 * another exception, it is logged and counted but not retried. The next change still starts a reconcile.
 */
public class TerminalException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    /** Creates one with this message. */
    public TerminalException(String message) {
        super(message);
    }

    /** Creates one with this message and cause. */
    public TerminalException(String message, Throwable cause) {
        super(message, cause);
    }
}
