package io.kindsmith.runtime.workqueue;

import static java.util.Objects.requireNonNull;

import io.kindsmith.runtime.metrics.Metrics;
import io.kindsmith.runtime.time.Clock;

/** Settings of a {@link WorkQueue}. Immutable: each setter returns a changed copy. */
public final class WorkQueueOptions {
    private static final WorkQueueOptions DEFAULTS = new WorkQueueOptions("", Metrics.none(), Clock.system());

    private final String name;
    private final Metrics metrics;
    private final Clock clock;

    private WorkQueueOptions(String name, Metrics metrics, Clock clock) {
        this.name = name;
        this.metrics = metrics;
        this.clock = clock;
    }

    /** Returns options with no name, no metrics and the system clock. */
    public static WorkQueueOptions defaults() {
        return DEFAULTS;
    }

    /** Sets the {@code name} label of the queue's metrics. A queue with no name reports nothing. */
    public WorkQueueOptions name(String name) {
        return new WorkQueueOptions(requireNonNull(name, "name"), metrics, clock);
    }

    String name() {
        return name;
    }

    /** Sets where a named queue reports its measurements. */
    public WorkQueueOptions metrics(Metrics metrics) {
        return new WorkQueueOptions(name, requireNonNull(metrics, "metrics"), clock);
    }

    Metrics metrics() {
        return metrics;
    }

    /** Sets the clock that delays are measured on. */
    public WorkQueueOptions clock(Clock clock) {
        return new WorkQueueOptions(name, metrics, requireNonNull(clock, "clock"));
    }

    Clock clock() {
        return clock;
    }
}
