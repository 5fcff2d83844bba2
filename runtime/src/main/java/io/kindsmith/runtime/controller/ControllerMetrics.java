package io.kindsmith.runtime.controller;

import io.kindsmith.runtime.metrics.Metrics;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;

/** One controller's measurements, under controller-runtime's names. */
final class ControllerMetrics {
    final Metrics.Counter success;
    final Metrics.Counter error;
    final Metrics.Counter requeue;
    final Metrics.Counter requeueAfter;
    final Metrics.Counter errors;
    final Metrics.Counter terminalErrors;
    final Metrics.Timer time;
    final AtomicInteger active = new AtomicInteger();
    private final List<Metrics.Gauge> gauges;

    ControllerMetrics(Metrics metrics, String controller, int workers) {
        Map<String, String> labels = Map.of("controller", controller);
        success = result(metrics, controller, "success");
        error = result(metrics, controller, "error");
        requeue = result(metrics, controller, "requeue");
        requeueAfter = result(metrics, controller, "requeue_after");
        errors = metrics.counter("controller_runtime_reconcile_errors_total", labels);
        terminalErrors = metrics.counter("controller_runtime_terminal_reconcile_errors_total", labels);
        time = metrics.timer("controller_runtime_reconcile_time_seconds", labels);
        gauges = List.of(
                metrics.gauge("controller_runtime_active_workers", labels, active::get),
                metrics.gauge("controller_runtime_max_concurrent_reconciles", labels, () -> workers));
    }

    private static Metrics.Counter result(Metrics metrics, String controller, String result) {
        return metrics.counter(
                "controller_runtime_reconcile_total", Map.of("controller", controller, "result", result));
    }

    void close() {
        gauges.forEach(Metrics.Gauge::close);
    }
}
