package io.kindsmith.runtime.controller;

import java.time.Duration;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What should follow a reconcile that did not fail. Whatever it says, a change still starts another at once. */
public final class Result {
    private static final Result DONE = new Result(false, null);
    private static final Result REQUEUE = new Result(true, null);

    private final boolean again;
    private final @Nullable Duration delay;

    private Result(boolean again, @Nullable Duration delay) {
        this.again = again;
        this.delay = delay;
    }

    /** Nothing is left to do. This resets the object's backoff. */
    public static Result done() {
        return DONE;
    }

    /** Reconcile again after {@code delay}, or at once if that is zero or less. This resets the object's backoff. */
    public static Result requeueAfter(Duration delay) {
        return new Result(true, Objects.requireNonNull(delay, "delay"));
    }

    /** Reconcile again with growing backoff, as after a failure, but without logging or counting one. */
    public static Result requeue() {
        return REQUEUE;
    }

    boolean isDone() {
        return !again;
    }

    @Nullable
    Duration delay() {
        return delay;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Result that && again == that.again && Objects.equals(delay, that.delay);
    }

    @Override
    public int hashCode() {
        return Objects.hash(again, delay);
    }

    @Override
    public String toString() {
        return !again ? "done" : delay == null ? "requeue" : "requeue after " + delay;
    }
}
