package io.kindsmith.runtime.manager;

import io.kindsmith.runtime.metrics.Metrics;
import io.kindsmith.runtime.metrics.MicrometerMetrics;
import io.micrometer.core.instrument.binder.jvm.JvmMemoryMetrics;
import io.micrometer.core.instrument.binder.jvm.JvmThreadMetrics;
import io.micrometer.core.instrument.binder.system.UptimeMetrics;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.util.Optional;

/** What {@code /metrics} serves. Only the nested class touches Micrometer, which need not be on the class path. */
interface Prometheus {

    Metrics metrics();

    String scrape();

    static Optional<Prometheus> ifAvailable() {
        try {
            Class.forName(
                    "io.micrometer.prometheusmetrics.PrometheusMeterRegistry",
                    false,
                    Prometheus.class.getClassLoader());
        } catch (ClassNotFoundException e) {
            return Optional.empty();
        }
        return Optional.of(new OnMicrometer());
    }

    final class OnMicrometer implements Prometheus {
        private final PrometheusMeterRegistry registry = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
        private boolean watchesJvm;

        private OnMicrometer() {}

        @Override
        public Metrics metrics() {
            return MicrometerMetrics.of(registry);
        }

        @Override
        public String scrape() {
            watchJvm();
            return registry.scrape();
        }

        /** These are gauges, so they can wait for the first scrape, and start-up need not load JMX. */
        private synchronized void watchJvm() {
            if (!watchesJvm) {
                watchesJvm = true;
                new JvmMemoryMetrics().bindTo(registry);
                new JvmThreadMetrics().bindTo(registry);
                new UptimeMetrics().bindTo(registry);
            }
        }
    }
}
