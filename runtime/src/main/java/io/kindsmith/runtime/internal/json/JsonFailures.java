package io.kindsmith.runtime.internal.json;

import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.TokenStreamContext;
import tools.jackson.core.exc.InputCoercionException;
import tools.jackson.core.exc.StreamReadException;

/** Finds the place and the reason in what Jackson throws. */
final class JsonFailures {
    /** A path goes into logs and Events, and may have a thousand steps or a name of a megabyte. */
    private static final int LONGEST_PATH = 256;

    /** A chain of causes may be a cycle. */
    private static final int MOST_CAUSES = 20;

    private JsonFailures() {}

    /** Throws an {@link OutOfMemoryError} that Jackson has wrapped, because that is no fault of the object. */
    static JsonException of(Throwable failure, @Nullable TokenStreamContext place) {
        String reason = failure instanceof JacksonException e ? e.getOriginalMessage() : failure.toString();
        for (Throwable cause : causes(failure).toList()) {
            if (cause instanceof OutOfMemoryError error) {
                throw error;
            } else if (cause instanceof StackOverflowError) {
                reason = "it is nested too deeply for this thread's stack";
            }
        }
        // fabric8's module cuts the exception's path short, and the parser has moved on from a value that was buffered.
        Collection<String> thrown = failure instanceof JacksonException e ? steps(e) : List.of();
        Collection<String> parsed = steps(place);
        String path = String.join("", thrown.size() >= parsed.size() ? thrown : parsed)
                .replaceFirst("^\\.", "");
        return new JsonException(
                String.valueOf(reason),
                path.length() > LONGEST_PATH ? path.substring(0, LONGEST_PATH) + "..." : path,
                failure instanceof StreamReadException && !(failure instanceof InputCoercionException),
                failure);
    }

    private static Stream<Throwable> causes(Throwable failure) {
        return Stream.iterate(failure, cause -> cause != null, Throwable::getCause)
                .limit(MOST_CAUSES);
    }

    private static Collection<String> steps(JacksonException failure) {
        return failure.getPath().stream()
                .map(step ->
                        step.getPropertyName() == null ? "[" + step.getIndex() + "]" : "." + step.getPropertyName())
                .toList();
    }

    private static Collection<String> steps(@Nullable TokenStreamContext place) {
        Deque<String> steps = new ArrayDeque<>();
        for (TokenStreamContext level = place; level != null; level = level.getParent()) {
            if (level.hasPathSegment()) {
                steps.addFirst(level.inArray() ? "[" + level.getCurrentIndex() + "]" : "." + level.currentName());
            }
        }
        return steps;
    }
}
