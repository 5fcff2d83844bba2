package io.kindsmith.runtime.metrics;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.DoubleSupplier;

/** Keeps measurements for a test to read, under names such as {@code workqueue_depth{name=q}}. */
public final class FakeMetrics implements Metrics {
    private final Map<String, AtomicLong> counters = new ConcurrentHashMap<>();
    private final Map<String, List<Duration>> timers = new ConcurrentHashMap<>();
    private final Map<String, DoubleSupplier> gauges = new ConcurrentHashMap<>();

    @Override
    public Counter counter(String name, Map<String, String> labels) {
        return counters.computeIfAbsent(name + new TreeMap<>(labels), id -> new AtomicLong())::incrementAndGet;
    }

    @Override
    public Timer timer(String name, Map<String, String> labels) {
        return timers.computeIfAbsent(name + new TreeMap<>(labels), id -> new CopyOnWriteArrayList<>())::add;
    }

    @Override
    public Gauge gauge(String name, Map<String, String> labels, DoubleSupplier value) {
        String id = name + new TreeMap<>(labels);
        gauges.put(id, value);
        return () -> gauges.remove(id);
    }

    public long count(String id) {
        return counters.get(id).get();
    }

    public List<Duration> durations(String id) {
        return timers.get(id);
    }

    public double value(String id) {
        return gauges.get(id).getAsDouble();
    }

    public Set<String> names() {
        Set<String> names = new TreeSet<>(counters.keySet());
        names.addAll(timers.keySet());
        names.addAll(gauges.keySet());
        return names;
    }
}
