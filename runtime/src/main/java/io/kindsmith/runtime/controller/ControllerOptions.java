package io.kindsmith.runtime.controller;

import static java.util.Objects.requireNonNull;

import io.kindsmith.runtime.internal.Arguments;
import io.kindsmith.runtime.metrics.Metrics;
import java.time.Duration;
import java.util.concurrent.ThreadFactory;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * What a {@link Controller} gets from whoever runs it, which is usually a manager. Immutable: each method returns a
 * changed copy.
 */
public final class ControllerOptions {
    private static final ControllerOptions DEFAULTS =
            new ControllerOptions(1, Duration.ofMinutes(2), Metrics.none(), Thread::new, () -> true, null);

    final int workers;
    final Duration syncTimeout;
    final Metrics metrics;
    final ThreadFactory threadFactory;
    final BooleanSupplier leading;
    final @Nullable EventRecorder events;

    private ControllerOptions(
            int workers,
            Duration syncTimeout,
            Metrics metrics,
            ThreadFactory threadFactory,
            BooleanSupplier leading,
            @Nullable EventRecorder events) {
        this.workers = workers;
        this.syncTimeout = Arguments.notNegative("syncTimeout", syncTimeout);
        this.metrics = requireNonNull(metrics, "metrics");
        this.threadFactory = requireNonNull(threadFactory, "threadFactory");
        this.leading = requireNonNull(leading, "leading");
        this.events = events;
    }

    /** Returns the defaults: one worker, two minutes to sync, and no metrics. */
    public static ControllerOptions defaults() {
        return DEFAULTS;
    }

    /** Sets the number of workers for a controller that did not choose its own. */
    public ControllerOptions workers(int workers) {
        return new ControllerOptions(
                Arguments.positive("workers", workers), syncTimeout, metrics, threadFactory, leading, events);
    }

    /** Sets how long the start waits for the informers. */
    public ControllerOptions syncTimeout(Duration syncTimeout) {
        return new ControllerOptions(workers, syncTimeout, metrics, threadFactory, leading, events);
    }

    /** Sets where the controller and its queue report. */
    public ControllerOptions metrics(Metrics metrics) {
        return new ControllerOptions(workers, syncTimeout, metrics, threadFactory, leading, events);
    }

    /** Sets where the workers' threads come from. */
    public ControllerOptions threadFactory(ThreadFactory threadFactory) {
        return new ControllerOptions(workers, syncTimeout, metrics, threadFactory, leading, events);
    }

    /**
     * Sets a check that is made before each reconcile, and before each write that a reconciler sends. The first time it
     * is false, the controller is {@linkplain Controller#shutdownNow() stopped at once}.
     */
    public ControllerOptions whileLeading(BooleanSupplier leading) {
        return new ControllerOptions(workers, syncTimeout, metrics, threadFactory, leading, events);
    }

    /**
     * Sets the recorder for the controller's own Warning Events; the caller closes it. By default the controller has one
     * of its own, under its name.
     */
    public ControllerOptions events(EventRecorder events) {
        return new ControllerOptions(
                workers, syncTimeout, metrics, threadFactory, leading, requireNonNull(events, "events"));
    }
}
