package io.kindsmith.runtime.metrics;

import java.time.Duration;
import java.util.Map;
import java.util.function.DoubleSupplier;

/**
 * Receives the runtime's measurements. Names are complete Prometheus names, such as {@code workqueue_adds_total}.
 * Implementations are thread-safe.
 */
public interface Metrics {

    /** Returns an instance that discards everything. */
    static Metrics none() {
        return NoMetrics.INSTANCE;
    }

    /** Returns the counter with this name and these labels. */
    Counter counter(String name, Map<String, String> labels);

    /** Returns the histogram of durations with this name and these labels. */
    Timer timer(String name, Map<String, String> labels);

    /** Returns the histogram of sizes with this name and these labels. Unless this is overridden, they are discarded. */
    default Sizes sizes(String name, Map<String, String> labels) {
        return bytes -> {};
    }

    /** Reports {@code value}, read whenever the metrics are collected, until the result is closed. */
    Gauge gauge(String name, Map<String, String> labels, DoubleSupplier value);

    /** A count that only goes up. */
    interface Counter {
        /** Adds one. */
        void increment();
    }

    /** A histogram of durations. */
    interface Timer {
        /** Adds one observation. */
        void record(Duration duration);
    }

    /** A histogram of sizes. */
    interface Sizes {
        /** Adds one observation. */
        void record(long bytes);
    }

    /** A value that is being reported. */
    interface Gauge extends AutoCloseable {
        /** Stops reporting the value. */
        @Override
        void close();
    }
}
