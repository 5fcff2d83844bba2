package io.kindsmith.runtime.manager;

import io.kindsmith.runtime.cache.InformerFactory;
import io.kindsmith.runtime.cache.InformerOptions;
import io.kindsmith.runtime.cache.SyncReport;
import io.kindsmith.runtime.client.ApiClient;
import io.kindsmith.runtime.metrics.Metrics;
import io.kindsmith.runtime.time.Clock;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.DoubleSupplier;
import java.util.function.UnaryOperator;

/** A manager's informer factories, which are started, waited for and closed as one. */
final class InformerFactories implements AutoCloseable {

    /** The manager's own factory has the empty name. */
    record Named(String name, InformerFactory factory) {
        /** What sets its informers apart from those of another factory, in probes, errors and metrics. */
        String prefix() {
            return prefixOf(name);
        }
    }

    private final List<Named> all = new CopyOnWriteArrayList<>();
    private final Metrics metrics;
    private final Clock clock;

    InformerFactories(Metrics metrics, Clock clock) {
        this.metrics = metrics;
        this.clock = clock;
    }

    InformerFactory add(String name, ApiClient client, UnaryOperator<InformerOptions> change) {
        // Ten hours, give or take 10%, so that processes started together do not resync together.
        Duration resync = Duration.ofSeconds(ThreadLocalRandom.current().nextLong(9 * 3600, 11 * 3600));
        InformerOptions base = InformerOptions.defaults()
                .metrics(new Prefixed(metrics, prefixOf(name)))
                .resyncPeriod(resync);
        InformerFactory factory = InformerFactory.create(client, change.apply(base));
        all.add(new Named(name, factory));
        return factory;
    }

    InformerFactory get(String name) {
        return all.stream()
                .filter(named -> named.name().equals(name))
                .findFirst()
                .orElseThrow()
                .factory();
    }

    List<Named> all() {
        return all;
    }

    /** Starts them all and waits for their first lists, or throws what is wrong with each that has none. */
    void sync(Duration timeout) {
        all.forEach(named -> named.factory().start());
        long deadline = clock.deadlineAfter(timeout);
        StringBuilder problems = new StringBuilder();
        for (Named named : all) {
            SyncReport report = named.factory().waitForCacheSync(Duration.ofNanos(deadline - clock.nanoTime()));
            if (!report.allSynced()) {
                problems.append(named.name().isEmpty() ? ". " : ". Informer factory " + named.name() + ": ")
                        .append(report);
            }
        }
        if (!problems.isEmpty()) {
            throw new ManagerException("cannot start" + problems);
        }
    }

    @Override
    public void close() {
        closeFrom(0);
    }

    /** One that throws, as the mutation detector makes it, does not keep the others open. */
    private void closeFrom(int index) {
        if (index < all.size()) {
            InformerFactory factory = all.get(index).factory();
            try (factory) {
                closeFrom(index + 1);
            }
        }
    }

    private static String prefixOf(String name) {
        return name.isEmpty() ? "" : name + ":";
    }

    /** A label of its own would be neater, but Micrometer's Prometheus registry wants one set of labels for a name. */
    private record Prefixed(Metrics metrics, String prefix) implements Metrics {
        @Override
        public Counter counter(String name, Map<String, String> labels) {
            return metrics.counter(name, prefixed(labels));
        }

        @Override
        public Timer timer(String name, Map<String, String> labels) {
            return metrics.timer(name, prefixed(labels));
        }

        @Override
        public Sizes sizes(String name, Map<String, String> labels) {
            return metrics.sizes(name, prefixed(labels));
        }

        @Override
        public Gauge gauge(String name, Map<String, String> labels, DoubleSupplier value) {
            return metrics.gauge(name, prefixed(labels), value);
        }

        private Map<String, String> prefixed(Map<String, String> labels) {
            Map<String, String> changed = new HashMap<>(labels);
            changed.computeIfPresent("resource", (label, resource) -> prefix + resource);
            return changed;
        }
    }
}
