package io.kindsmith.runtime.manager;

import org.jspecify.annotations.Nullable;

/** A manager could not start, or had to stop. The message is one line for the person who runs it. */
public final class ManagerException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    ManagerException(String message) {
        this(message, null);
    }

    ManagerException(String message, @Nullable Throwable cause) {
        super(oneLine(message), cause);
    }

    /** An error's message, such as the name of a missing class, means little without its type. */
    static String describe(Throwable failure) {
        String message = failure.getMessage();
        return message == null || failure instanceof Error ? failure.toString() : message;
    }

    static String oneLine(String text) {
        return text.strip().replaceAll("\\s*\\R\\s*", " ");
    }
}
