package io.kindsmith.runtime.client;

import io.fabric8.kubernetes.api.model.Status;
import io.fabric8.kubernetes.client.KubernetesClientException;
import java.time.Duration;
import java.util.Objects;
import java.util.Optional;

/**
 * The server refused a request. {@link #getStatus()} is its answer and is never null. The failures that callers
 * usually handle have subclasses.
 */
public class ApiException extends KubernetesClientException {
    private static final long serialVersionUID = 1L;

    ApiException(Status status) {
        super(
                Objects.requireNonNullElse(status.getMessage(), "The server answered " + code(status)),
                code(status),
                status);
    }

    /** Returns the exception that fits {@code status}: by its reason, or by its code if it has none. */
    public static ApiException of(Status status) {
        String reason = status.getReason() == null || status.getReason().isEmpty()
                ? reasonFor(code(status))
                : status.getReason();
        return switch (reason) {
            case "NotFound" -> new NotFoundException(status);
            case "AlreadyExists" -> new AlreadyExistsException(status);
            case "Conflict" -> new ConflictException(status);
            case "Invalid" -> new InvalidException(status);
            case "Forbidden" -> new ForbiddenException(status);
            case "Expired", "Gone" -> new ExpiredException(status);
            default -> new ApiException(status);
        };
    }

    private static int code(Status status) {
        return Objects.requireNonNullElse(status.getCode(), 0);
    }

    private static String reasonFor(int code) {
        return switch (code) {
            case 403 -> "Forbidden";
            case 404 -> "NotFound";
            case 409 -> "Conflict";
            case 410 -> "Gone";
            case 422 -> "Invalid";
            default -> "";
        };
    }

    /** Returns how long the server asked its caller to wait before trying again. */
    public Optional<Duration> retryAfter() {
        return Optional.ofNullable(getStatus().getDetails())
                .map(details -> details.getRetryAfterSeconds())
                .map(seconds -> Duration.ofSeconds(seconds));
    }
}
