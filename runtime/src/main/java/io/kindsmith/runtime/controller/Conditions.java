package io.kindsmith.runtime.controller;

import io.fabric8.kubernetes.api.model.Condition;
import io.fabric8.kubernetes.api.model.ConditionBuilder;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.kindsmith.runtime.time.Clock;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads and writes the {@code conditions} of a status. No method changes its arguments, and null counts as an empty
 * list.
 *
 * <pre>{@code
 * status.setConditions(Conditions.set(status.getConditions(), Conditions.of(app, "Ready", true, "Synced", "")));
 * Statuses.update(apps, app);
 * }</pre>
 */
public final class Conditions {
    // The server's own rules for a condition.
    private static final Pattern REASON = Pattern.compile("[A-Za-z]([A-Za-z0-9_,:]*[A-Za-z0-9_])?");
    private static final int MAX_MESSAGE = 32_768;

    private Conditions() {}

    /**
     * Returns a condition that is {@code True} or {@code False} as of the current generation of {@code object}.
     *
     * @param reason one CamelCase word
     * @param message for people; cut short if it is longer than the server allows. Null, as an exception's may be, is empty
     */
    public static Condition of(
            HasMetadata object, String type, boolean status, String reason, @Nullable String message) {
        return create(object, type, status ? "True" : "False", reason, Objects.requireNonNullElse(message, ""));
    }

    /** Returns a condition that is {@code Unknown} as of the current generation of {@code object}. */
    public static Condition unknown(HasMetadata object, String type, String reason, @Nullable String message) {
        return create(object, type, "Unknown", reason, Objects.requireNonNullElse(message, ""));
    }

    /**
     * Returns the list with {@code condition} in place of the one of its type, or at the end. The
     * {@code lastTransitionTime} moves only when the status changes, so setting the same condition again gives an equal
     * list.
     */
    public static List<Condition> set(@Nullable List<Condition> conditions, Condition condition) {
        return set(conditions, condition, Clock.system());
    }

    /** Like {@link #set(List, Condition)}, with the time of a transition taken from {@code clock}. */
    public static List<Condition> set(@Nullable List<Condition> conditions, Condition condition, Clock clock) {
        Optional<Condition> old = find(conditions, condition.getType());
        String since = old.filter(found -> Objects.equals(found.getStatus(), condition.getStatus()))
                .map(Condition::getLastTransitionTime)
                .or(() -> Optional.ofNullable(condition.getLastTransitionTime()))
                .orElseGet(() -> clock.now().truncatedTo(ChronoUnit.SECONDS).toString());
        Condition stamped = condition.toBuilder().withLastTransitionTime(since).build();
        List<Condition> result = copy(conditions);
        if (old.isPresent()) {
            result.set(result.indexOf(old.get()), stamped);
        } else {
            result.add(stamped);
        }
        return result;
    }

    /** Returns the list without the condition of this type. */
    public static List<Condition> remove(@Nullable List<Condition> conditions, String type) {
        List<Condition> result = copy(conditions);
        result.removeIf(condition -> type.equals(condition.getType()));
        return result;
    }

    /** Returns the condition of this type. */
    public static Optional<Condition> find(@Nullable List<Condition> conditions, String type) {
        return copy(conditions).stream()
                .filter(condition -> type.equals(condition.getType()))
                .findFirst();
    }

    /** Returns whether the condition of this type is there and {@code True}. */
    public static boolean isTrue(@Nullable List<Condition> conditions, String type) {
        return find(conditions, type)
                .filter(condition -> "True".equals(condition.getStatus()))
                .isPresent();
    }

    private static List<Condition> copy(@Nullable List<Condition> conditions) {
        return conditions == null ? new ArrayList<>() : new ArrayList<>(conditions);
    }

    private static Condition create(HasMetadata object, String type, String status, String reason, String message) {
        if (!REASON.matcher(reason).matches()) {
            throw new IllegalArgumentException(
                    "the reason of condition " + type + " must be one CamelCase word, not \"" + reason + "\"");
        }
        boolean tooLong = message.codePointCount(0, message.length()) > MAX_MESSAGE;
        return new ConditionBuilder()
                .withType(type)
                .withStatus(status)
                .withReason(reason)
                .withMessage(tooLong ? message.substring(0, message.offsetByCodePoints(0, MAX_MESSAGE)) : message)
                .withObservedGeneration(object.getMetadata().getGeneration())
                .build();
    }
}
