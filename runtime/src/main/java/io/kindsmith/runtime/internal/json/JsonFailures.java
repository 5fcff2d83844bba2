package io.kindsmith.runtime.internal.json;

import io.kindsmith.runtime.internal.Causes;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds the place and the reason in what Jackson throws. */
final class JsonFailures {
    /** A path goes into logs and Events, and may have a thousand steps or a name of a megabyte. */
    private static final int LONGEST_PATH = 256;

    /** A chain of causes may be a cycle. */
    private static final int MOST_CAUSES = 20;

    private JsonFailures() {}

    /**
     * Throws what is no fault of the object: an {@link OutOfMemoryError} that Jackson has wrapped, and an
     * {@link IllegalStateException} for a package that its module does not open.
     *
     * @param thrown the steps to the place that the exception names
     * @param parsed the steps to the place where the parser stopped
     */
    static JsonException of(
            Throwable failure,
            @Nullable String message,
            Collection<String> thrown,
            Collection<String> parsed,
            boolean malformed) {
        String reason = String.valueOf(message);
        List<Throwable> causes =
                Causes.chain(failure).stream().limit(MOST_CAUSES).toList();
        for (Throwable cause : causes) {
            ClosedPackages.explain(cause);
            if (cause instanceof OutOfMemoryError error) {
                throw error;
            } else if (cause instanceof StackOverflowError) {
                reason = "it is nested too deeply for this thread's stack";
            }
        }
        // fabric8's module cuts the exception's path short, and the parser has moved on from a value that was buffered.
        String path = String.join("", thrown.size() >= parsed.size() ? thrown : parsed)
                .replaceFirst("^\\.", "");
        return new JsonException(
                reason,
                path.length() > LONGEST_PATH ? path.substring(0, LONGEST_PATH) + "..." : path,
                malformed,
                failure);
    }

    /** Returns one step of a path: to a field, or else to an item. */
    static String step(@Nullable String field, int index) {
        return field == null ? "[" + index + "]" : "." + field;
    }
}
