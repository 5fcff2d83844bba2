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
        super(message(status), code(status), status);
    }

    /** All that the server says of bad credentials is "Unauthorized", which reads like a lack of permission. */
    private static String message(Status status) {
        String message = Objects.requireNonNullElse(status.getMessage(), "The server answered " + code(status));
        return code(status) == 401 ? "The server refused the credentials (401): " + message : message;
    }

    /** Returns the exception that fits {@code status}: by its reason, or by its code if no class has that reason. */
    public static ApiException of(Status status) {
        return switch (Objects.requireNonNullElse(status.getReason(), "")) {
            case "NotFound" -> new NotFoundException(status);
            case "AlreadyExists" -> new AlreadyExistsException(status);
            case "Conflict" -> new ConflictException(status);
            case "Invalid" -> new InvalidException(status);
            case "Forbidden" -> new ForbiddenException(status);
            case "Expired", "Gone" -> new ExpiredException(status);
            default -> byCode(status);
        };
    }

    private static int code(Status status) {
        return Objects.requireNonNullElse(status.getCode(), 0);
    }

    private static ApiException byCode(Status status) {
        return switch (code(status)) {
            case 403 -> new ForbiddenException(status);
            case 404 -> new NotFoundException(status);
            case 409 -> new ConflictException(status);
            case 410 -> new ExpiredException(status);
            case 422 -> new InvalidException(status);
            default -> new ApiException(status);
        };
    }

    /** Returns how long the server asked its caller to wait before trying again. */
    public Optional<Duration> retryAfter() {
        return Optional.ofNullable(getStatus().getDetails())
                .map(details -> details.getRetryAfterSeconds())
                .map(seconds -> Duration.ofSeconds(seconds));
    }
}
