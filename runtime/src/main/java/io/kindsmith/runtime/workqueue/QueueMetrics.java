package io.kindsmith.runtime.workqueue;

import io.kindsmith.runtime.metrics.Metrics;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.DoubleSupplier;

/** One queue's measurements, under client-go's names. */
final class QueueMetrics {
    final Metrics.Counter adds;
    final Metrics.Counter retries;
    final Metrics.Timer queueDuration;
    final Metrics.Timer workDuration;

    private final Metrics metrics;
    private final Map<String, String> labels;
    private final Queue<Metrics.Gauge> gauges = new ConcurrentLinkedQueue<>();

    QueueMetrics(WorkQueueOptions options) {
        metrics = options.name().isEmpty() ? Metrics.none() : options.metrics();
        labels = Map.of("name", options.name());
        adds = metrics.counter("workqueue_adds_total", labels);
        retries = metrics.counter("workqueue_retries_total", labels);
        queueDuration = metrics.timer("workqueue_queue_duration_seconds", labels);
        workDuration = metrics.timer("workqueue_work_duration_seconds", labels);
    }

    void openGauges(DoubleSupplier depth, DoubleSupplier unfinishedWork, DoubleSupplier longestRunning) {
        gauges.add(metrics.gauge("workqueue_depth", labels, depth));
        gauges.add(metrics.gauge("workqueue_unfinished_work_seconds", labels, unfinishedWork));
        gauges.add(metrics.gauge("workqueue_longest_running_processor_seconds", labels, longestRunning));
    }

    void closeGauges() {
        for (Metrics.Gauge gauge = gauges.poll(); gauge != null; gauge = gauges.poll()) {
            gauge.close();
        }
    }
}
