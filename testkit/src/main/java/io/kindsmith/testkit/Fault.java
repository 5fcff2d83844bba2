package io.kindsmith.testkit;

import io.fabric8.kubernetes.api.model.Status;
import io.fabric8.kubernetes.api.model.StatusBuilder;
import io.kindsmith.testkit.internal.http.Interceptor;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Something for an {@link EmbeddedServer} to do wrong. It applies to every request until it is narrowed. Immutable: each
 * option returns a changed copy.
 *
 * <pre>
 * server.inject(Fault.status(429).retryAfter(Duration.ofSeconds(2)).verbs("list").resource("pods").times(3));
 * </pre>
 */
public final class Fault {
    private static final Set<String> VERBS =
            Set.of("get", "list", "watch", "create", "update", "patch", "delete", "deletecollection");

    private final @Nullable Status status;
    private final boolean disconnect;
    private final Duration delay;
    private final Predicate<RecordedRequest> condition;
    private final long times;
    private final boolean processed;

    private Fault(
            @Nullable Status status,
            boolean disconnect,
            Duration delay,
            Predicate<RecordedRequest> condition,
            long times,
            boolean processed) {
        this.status = status;
        this.disconnect = disconnect;
        this.delay = delay;
        this.condition = condition;
        this.times = times;
        this.processed = processed;
    }

    private Fault(@Nullable Status status, boolean disconnect, Duration delay) {
        this(status, disconnect, delay, request -> true, Long.MAX_VALUE, false);
    }

    /** Answers with this HTTP code, and a Status with the reason that Kubernetes gives it. */
    public static Fault status(int code) {
        return status(statusFor(code));
    }

    /** Answers with this Status, whose code is the HTTP code. */
    public static Fault status(Status status) {
        if (status.getCode() == null || status.getCode() < 400 || status.getCode() > 599) {
            throw new IllegalArgumentException("A fault's code must be from 400 to 599, not " + status.getCode());
        }
        return new Fault(new StatusBuilder(status).withStatus("Failure").build(), false, Duration.ZERO);
    }

    /** Closes the connection with no answer. */
    public static Fault disconnect() {
        return new Fault(null, true, Duration.ZERO);
    }

    /** Holds the request for this long, or until the faults are cleared, and then serves it. */
    public static Fault delay(Duration delay) {
        return new Fault(null, false, notNegative(delay));
    }

    /** Holds the request until the faults are cleared, and then serves it. */
    public static Fault hang() {
        return delay(Duration.ofNanos(Long.MAX_VALUE));
    }

    /** Only requests with one of these {@linkplain RecordedRequest#verb() verbs}. An apply is a patch. */
    public Fault verbs(String... verbs) {
        List<String> chosen = List.of(verbs);
        if (chosen.isEmpty() || !VERBS.containsAll(chosen)) {
            throw new IllegalArgumentException("Choose verbs from " + new TreeSet<>(VERBS) + ", not " + chosen);
        }
        return when(request -> chosen.contains(request.verb()));
    }

    /** Only requests for this resource, named as in RBAC: {@code pods}, or {@code pods/status}. */
    public Fault resource(String resource) {
        return when(request -> resource.equals(
                request.resource() + (request.subresource().isEmpty() ? "" : "/" + request.subresource())));
    }

    /** Only requests that also pass this test. */
    public Fault when(Predicate<RecordedRequest> test) {
        return new Fault(status, disconnect, delay, condition.and(test), times, processed);
    }

    /** Only the next so many matching requests. */
    public Fault times(int count) {
        if (count < 1) {
            throw new IllegalArgumentException("A fault must happen at least once, not " + count + " times");
        }
        return new Fault(status, disconnect, delay, condition, count, processed);
    }

    /** Adds a {@code Retry-After} header to a status fault, in whole seconds. */
    public Fault retryAfter(Duration wait) {
        if (status == null) {
            throw new IllegalStateException("Only a status fault can have Retry-After");
        }
        Status changed = new StatusBuilder(status)
                .editOrNewDetails()
                .withRetryAfterSeconds(Math.toIntExact(notNegative(wait).toSeconds()))
                .endDetails()
                .build();
        return new Fault(changed, disconnect, delay, condition, times, processed);
    }

    /** Makes a status or disconnect fault lose only the answer: the server first does what was asked. */
    public Fault afterProcessing() {
        if (status == null && !disconnect) {
            throw new IllegalStateException("Only a status or disconnect fault can come after processing");
        }
        return new Fault(status, disconnect, delay, condition, times, true);
    }

    private static Duration notNegative(Duration wait) {
        if (wait.isNegative()) {
            throw new IllegalArgumentException("A fault cannot wait for a negative time, such as " + wait);
        }
        return wait;
    }

    static Status statusFor(int code) {
        String reason = switch (code) {
            case 400 -> "BadRequest";
            case 401 -> "Unauthorized";
            case 403 -> "Forbidden";
            case 404 -> "NotFound";
            case 405 -> "MethodNotAllowed";
            case 409 -> "Conflict";
            case 410 -> "Expired";
            case 422 -> "Invalid";
            case 429 -> "TooManyRequests";
            case 500 -> "InternalError";
            case 503 -> "ServiceUnavailable";
            case 504 -> "Timeout";
            default -> null;
        };
        return new StatusBuilder()
                .withStatus("Failure")
                .withCode(code)
                .withReason(reason)
                .withMessage("The test injected this failure")
                .build();
    }

    boolean matches(RecordedRequest request) {
        return condition.test(request);
    }

    long count() {
        return times;
    }

    Duration holdFor() {
        return delay;
    }

    Interceptor.Verdict verdict() {
        if (status != null) {
            return new Interceptor.Fail(EmbeddedServer.JSON.asJson(status), processed);
        }
        return disconnect ? new Interceptor.Disconnect(processed) : new Interceptor.Proceed();
    }
}
