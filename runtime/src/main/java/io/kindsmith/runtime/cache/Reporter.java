package io.kindsmith.runtime.cache;

import io.kindsmith.runtime.cache.InformerException.Reason;
import io.kindsmith.runtime.client.ObjectKey;
import io.kindsmith.runtime.client.ResourceType;
import io.kindsmith.runtime.internal.FailureLog;
import io.kindsmith.runtime.metrics.Metrics;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.function.DoubleSupplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;

/** Takes one informer's failures to the log, the metrics, its health and the error handler. Prints as its resource. */
final class Reporter {
    private static final Logger log = LoggerFactory.getLogger(Informer.class);

    private final ResourceType<?> type;
    private final FactoryServices services;
    private final Map<String, String> labels;
    private final Map<Reason, Metrics.Counter> errors = new EnumMap<>(Reason.class);
    private final FailureLog failures;
    private volatile @Nullable InformerException lastError;

    Reporter(ResourceType<?> type, FactoryServices services) {
        this.type = type;
        this.services = services;
        this.failures = new FailureLog(log, services.clock());
        this.labels = Map.of(
                "group", type.group(),
                "version", type.version(),
                "resource", type.plural(),
                "class", services.options().classLabelFor(type));
        for (Reason reason : Reason.values()) {
            Map<String, String> withReason = new HashMap<>(labels);
            withReason.put("reason", reason.name().toLowerCase(Locale.ROOT));
            errors.put(reason, services.options().metrics().counter("informer_errors_total", withReason));
        }
    }

    InformerException report(Reason reason, String what, @Nullable ObjectKey key, @Nullable Throwable cause) {
        return report(Level.WARN, reason, what, key, cause);
    }

    InformerException report(
            Level level, Reason reason, String what, @Nullable ObjectKey key, @Nullable Throwable cause) {
        String message =
                this + (key == null ? "" : " " + key) + ": " + what + (cause == null ? "" : FailureLog.describe(cause));
        InformerException error = new InformerException(
                reason, message, type, key, services.clock().now(), cause);
        lastError = error;
        guarded("counting", () -> errors.getOrDefault(reason, () -> {}).increment());
        // A stack trace helps only when it leads to the user's code.
        boolean usersCode = reason == Reason.TRANSFORM || reason == Reason.INDEX || reason == Reason.HANDLER;
        guarded("logging", () -> failures.always(level, message, usersCode ? cause : null));
        try {
            services.options().errorHandler().accept(error);
        } catch (Throwable e) {
            guarded("logging", () -> failures.limited(Level.ERROR, this + ": the error handler failed", e));
        }
        return error;
    }

    /** A failure in the metrics or the logger must not reach the caller, which still has to recover from its own. */
    private void guarded(String step, Runnable action) {
        try {
            action.run();
        } catch (Throwable e) {
            log.error("{}: {} failed{}", this, step, FailureLog.describe(e));
        }
    }

    @Nullable
    InformerException lastError() {
        return lastError;
    }

    Metrics.Counter counter(String name) {
        return services.options().metrics().counter(name, labels);
    }

    Metrics.Gauge gauge(String name, DoubleSupplier value) {
        return services.options().metrics().gauge(name, labels, value);
    }

    @Override
    public String toString() {
        return GroupVersionResource.of(type).toString();
    }
}
