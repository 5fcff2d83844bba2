package io.kindsmith.runtime.metrics;

import io.micrometer.core.instrument.DistributionSummary;
import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tag;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.DoubleSupplier;
import java.util.stream.LongStream;

/**
 * Reports to a Micrometer registry. In Prometheus' format the names come out as the runtime gives them. Micrometer is an
 * optional dependency, which only this class and the manager's {@code /metrics} need.
 */
public final class MicrometerMetrics implements Metrics {
    /** From a key that barely waits in a queue to a reconcile that takes minutes. */
    private static final Duration[] BUCKETS = LongStream.of(
                    1, 5, 10, 25, 50, 100, 250, 500, 1000, 2500, 5000, 10_000, 30_000, 60_000, 300_000, 1_000_000)
            .mapToObj(Duration::ofMillis)
            .toArray(Duration[]::new);

    /** From an empty patch to a long list. */
    private static final double[] SIZE_BUCKETS = {
        64, 256, 512, 1 << 10, 1 << 12, 1 << 14, 1 << 16, 1 << 18, 1 << 20, 1 << 22, 1 << 24
    };

    private final MeterRegistry registry;

    private MicrometerMetrics(MeterRegistry registry) {
        this.registry = registry;
    }

    /** Returns metrics that go to {@code registry}. */
    public static Metrics of(MeterRegistry registry) {
        return new MicrometerMetrics(Objects.requireNonNull(registry, "registry"));
    }

    @Override
    public Counter counter(String name, Map<String, String> labels) {
        return registry.counter(withoutSuffix(name, "_total"), tags(labels))::increment;
    }

    @Override
    public Timer timer(String name, Map<String, String> labels) {
        return io.micrometer.core.instrument.Timer.builder(withoutSuffix(name, "_seconds"))
                .tags(tags(labels))
                .serviceLevelObjectives(BUCKETS)
                .register(registry)::record;
    }

    @Override
    public Sizes sizes(String name, Map<String, String> labels) {
        return DistributionSummary.builder(withoutSuffix(name, "_bytes"))
                .baseUnit("bytes")
                .tags(tags(labels))
                .serviceLevelObjectives(SIZE_BUCKETS)
                .register(registry)::record;
    }

    @Override
    public Gauge gauge(String name, Map<String, String> labels, DoubleSupplier value) {
        Meter gauge = io.micrometer.core.instrument.Gauge.builder(name, value, DoubleSupplier::getAsDouble)
                .strongReference(true)
                .tags(tags(labels))
                .register(registry);
        return () -> registry.remove(gauge);
    }

    /** Each registry adds the suffixes that its monitoring system expects. */
    private static String withoutSuffix(String name, String suffix) {
        return name.endsWith(suffix) ? name.substring(0, name.length() - suffix.length()) : name;
    }

    private static List<Tag> tags(Map<String, String> labels) {
        return labels.entrySet().stream()
                .map(label -> Tag.of(label.getKey(), label.getValue()))
                .toList();
    }
}
