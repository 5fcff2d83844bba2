package io.kindsmith.runtime.cache;

import io.fabric8.kubernetes.api.model.Status;
import io.fabric8.kubernetes.api.model.StatusCause;
import io.kindsmith.runtime.client.ApiException;
import io.kindsmith.runtime.client.ConnectionException;
import io.kindsmith.runtime.client.ExpiredException;
import io.kindsmith.runtime.internal.Causes;
import java.net.ConnectException;
import java.net.SocketTimeoutException;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;

/** Tells apart the failures that a reflector treats differently. */
final class Failures {
    private static final String TOO_LARGE = "Too large resource version";

    private Failures() {}

    /** The server has dropped the history asked for. */
    static boolean expired(Throwable failure) {
        return failure instanceof ExpiredException || hasCode(failure, 410);
    }

    /** The server has not caught up with the resourceVersion asked for. Older servers say so only in words. */
    static boolean tooLarge(ApiException failure) {
        Status status = failure.getStatus();
        List<StatusCause> causes =
                status.getDetails() == null || status.getDetails().getCauses() == null
                        ? List.of()
                        : status.getDetails().getCauses();
        if (causes.stream().anyMatch(cause -> "ResourceVersionTooLarge".equals(cause.getReason()))) {
            return true;
        }
        return (failure.getCode() == 504 || "Timeout".equals(status.getReason()))
                && Stream.concat(
                                Stream.of(failure.getMessage()), causes.stream().map(StatusCause::getMessage))
                        .anyMatch(message -> message != null && message.contains(TOO_LARGE));
    }

    static boolean hasCode(Throwable failure, int code) {
        return failure instanceof ApiException refusal && refusal.getCode() == code;
    }

    /** Nothing listens at the server's address, as while it restarts. */
    static boolean refused(Throwable failure) {
        return causedBy(failure, ConnectException.class);
    }

    /** The server sent nothing for the idle timeout. */
    static boolean silent(Throwable failure) {
        return causedBy(failure, SocketTimeoutException.class);
    }

    static Duration retryAfter(Throwable failure) {
        return failure instanceof ApiException refusal ? refusal.retryAfter().orElse(Duration.ZERO) : Duration.ZERO;
    }

    /** Each transport wraps the socket's exception in its own way. */
    private static boolean causedBy(Throwable failure, Class<? extends Throwable> type) {
        return failure instanceof ConnectionException
                && Causes.chain(failure).stream().limit(10).anyMatch(type::isInstance);
    }
}
