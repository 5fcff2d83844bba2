package io.kindsmith.runtime.controller;

import io.fabric8.kubernetes.api.model.Status;
import io.fabric8.kubernetes.api.model.StatusCause;
import io.fabric8.kubernetes.api.model.StatusDetails;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.kindsmith.runtime.client.ConflictException;
import io.kindsmith.runtime.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Supplier;

/**
 * Repeats a read-change-write that lost a race.
 *
 * <pre>{@code
 * Retry.onConflict(() -> {
 *     Deployment web = deployments.get("web");   // from the server, each time
 *     web.getSpec().setReplicas(3);
 *     return deployments.update(web);
 * });
 * }</pre>
 */
public final class Retry {
    private static final int TRIES = 5;
    private static final long PAUSE_NANOS = Duration.ofMillis(10).toNanos();

    private Retry() {}

    /**
     * Calls {@code action} up to five times, 10 to 11 ms apart, for as long as it fails with a conflict. It throws any
     * other failure at once, and the last conflict if the tries run out or the thread is interrupted.
     */
    public static <V> V onConflict(Supplier<V> action) {
        return onConflict(Clock.system(), action);
    }

    /** Like {@link #onConflict(Supplier)}, pausing on {@code clock}. */
    public static <V> V onConflict(Clock clock, Supplier<V> action) {
        for (int tried = 1; ; tried++) {
            try {
                return action.get();
            } catch (KubernetesClientException e) {
                if (!isConflict(e) || tried == TRIES || !pause(clock)) {
                    throw e;
                }
            }
        }
    }

    /** "Already exists" is a 409 too, but has another reason. */
    private static boolean isConflict(Throwable failure) {
        return failure instanceof ConflictException
                || (failure instanceof KubernetesClientException refusal
                        && refusal.getStatus() != null
                        && "Conflict".equals(refusal.getStatus().getReason()));
    }

    /** An apply that meets another manager's field is a conflict too, but no newer object will end that one. */
    static boolean isLostRace(Throwable failure) {
        return isConflict(failure)
                && causes((KubernetesClientException) failure).stream()
                        .noneMatch(cause -> "FieldManagerConflict".equals(cause.getReason()));
    }

    static List<StatusCause> causes(KubernetesClientException refusal) {
        return Optional.ofNullable(refusal.getStatus())
                .map(Status::getDetails)
                .map(StatusDetails::getCauses)
                .orElse(List.of());
    }

    private static boolean pause(Clock clock) {
        try {
            clock.sleep(
                    Duration.ofNanos(PAUSE_NANOS + ThreadLocalRandom.current().nextLong(PAUSE_NANOS / 10)));
            return true;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return false;
        }
    }
}
