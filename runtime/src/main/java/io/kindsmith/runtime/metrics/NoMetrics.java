package io.kindsmith.runtime.metrics;

import java.util.Map;
import java.util.function.DoubleSupplier;

enum NoMetrics implements Metrics {
    INSTANCE;

    @Override
    public Counter counter(String name, Map<String, String> labels) {
        return () -> {};
    }

    @Override
    public Timer timer(String name, Map<String, String> labels) {
        return duration -> {};
    }

    @Override
    public Gauge gauge(String name, Map<String, String> labels, DoubleSupplier value) {
        return () -> {};
    }
}
