package io.kindsmith.webhook;

/** Puts an exception into words for the user whose request it ended. */
final class Failures {
    private static final int LONGEST = 1000;

    private Failures() {}

    /** Returns one line, since some messages have a stack trace in them. */
    static String describe(Throwable failure) {
        String message = failure.getMessage();
        String text = message == null || message.isBlank() ? failure.getClass().getSimpleName() : message;
        String line = text.strip().lines().findFirst().orElse("");
        return line.length() > LONGEST ? line.substring(0, LONGEST) + "..." : line;
    }
}
