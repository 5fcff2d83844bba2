package io.kindsmith.runtime.cache;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.kindsmith.runtime.cache.InformerException.Reason;
import io.kindsmith.runtime.cache.internal.InformerInternals;
import io.kindsmith.runtime.client.ResourceType;
import io.kindsmith.runtime.metrics.Metrics;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.DoubleSupplier;
import org.jspecify.annotations.Nullable;

/** Joins the parts of one informer and runs them. Any number of {@link Informer} views may stand in front of it. */
final class SharedInformer<T extends HasMetadata> {
    private final ResourceType<T> type;
    private final FactoryServices services;
    private final Reporter reporter;
    private final Indexer<T> indexer;
    private final Handlers<T> handlers;
    private final @Nullable MutationDetector detector;
    private final DeltaApplier<T> applier;
    private final InformerInternals internals;
    private final DeltaFifo<T> fifo;
    private final List<Reflector<T>> reflectors = new ArrayList<>();
    private final List<Metrics.Gauge> gauges = new CopyOnWriteArrayList<>();

    /** Held to apply a delta or to add a handler or an index, so each newcomer starts between two deltas. */
    private final Object writeLock = new Object();

    private volatile boolean started;
    private volatile boolean stopped;

    /** It was asked for after its factory had started, and nobody has been told that it is not running. */
    private volatile boolean late;

    SharedInformer(ResourceType<T> type, FactoryServices services, boolean late) {
        InformerOptions options = services.options();
        List<String> namespaces = options.namespacesFor(type);
        this.type = type;
        this.services = services;
        this.late = late;
        this.reporter = new Reporter(type, services);
        this.indexer = new Indexer<>(reporter);
        this.handlers = new Handlers<>(options.resyncPeriodFor(type), services, reporter);
        this.detector = options.mutationDetector() ? new MutationDetector(reporter) : null;
        this.applier = new DeltaApplier<>(namespaces, indexer, handlers, detector);
        this.internals = new InformerInternals(
                options.labelSelectorFor(type), options.fieldSelectorFor(type), applier.skipped());
        this.fifo = new DeltaFifo<>(this::apply, services.dispatcher(), this::recover);
        DeltaProducer<T> producer = new DeltaProducer<>(type, options.transformFor(type), indexer, fifo, reporter);
        for (String namespace : namespaces) {
            reflectors.add(new Reflector<>(type, namespace, producer, services, reporter));
        }
    }

    private void apply(Delta<T> delta) {
        synchronized (writeLock) {
            if (!stopped) {
                applier.apply(delta);
            }
        }
    }

    /** The reflectors have read past a delta that the cache lacks, so only a list can bring it back. */
    private void recover(Throwable cause) {
        reflectors.forEach(Reflector::relist);
        reporter.report(Reason.WATCH, "a change could not be applied to the cache", null, cause);
    }

    void start() {
        if (started) {
            return;
        }
        synchronized (writeLock) {
            if (started || stopped) {
                return;
            }
            started = true;
            registerGauges();
            Duration checkPeriod = handlers.start();
            if (!checkPeriod.isZero()) {
                services.ticker().every(checkPeriod, now -> fifo.add(new Delta.Resync<>(now)));
            }
            MutationDetector active = detector;
            if (active != null) {
                services.ticker().every(MutationDetector.PERIOD, now -> active.check());
            }
            reflectors.forEach(Reflector::start);
        }
    }

    private void registerGauges() {
        Instant start = services.clock().now();
        gauge("informer_synced", () -> hasSynced() ? 1 : 0);
        gauge("informer_connected", () -> connected() ? 1 : 0);
        gauge("informer_cached_objects", indexer::size);
        gauge("informer_skipped_objects", () -> applier.skipped().size());
        gauge("informer_handler_backlog", handlers::backlog);
        gauge("informer_last_contact_age_seconds", () -> {
            Instant last = lastContact();
            Duration age = Duration.between(
                    last == null ? start : last, services.clock().now());
            return age.toMillis() / 1000.0;
        });
    }

    private void gauge(String name, DoubleSupplier value) {
        gauges.add(reporter.gauge(name, value));
    }

    /** Tells everything to stop; the factory waits for the threads. */
    void stop() {
        // The interrupt comes first, in case a reflector is stuck in an index function and so holds the lock.
        reflectors.forEach(Reflector::stop);
        fifo.close();
        synchronized (writeLock) {
            if (stopped) {
                return;
            }
            stopped = true;
            handlers.removeAll();
        }
        gauges.forEach(Metrics.Gauge::close);
    }

    Registration addHandler(EventHandler<? super T> handler, @Nullable Duration resyncPeriod) {
        synchronized (writeLock) {
            refuseIfStopped("handler");
            Duration period = resyncPeriod == null ? services.options().resyncPeriodFor(type) : resyncPeriod;
            return handlers.add(
                    handler, period, indexer.list(""), applier.skipped().values());
        }
    }

    void addIndex(Index<? super T, ?> index) {
        synchronized (writeLock) {
            refuseIfStopped("index");
            indexer.addIndex(index);
        }
    }

    private void refuseIfStopped(String what) {
        if (stopped) {
            throw new IllegalStateException("the informer for " + reporter + " has stopped, and takes no new " + what);
        }
    }

    /** Returns the cache for reading, unless it is known to be corrupt. */
    Indexer<T> indexer() {
        if (late && !started && !stopped) {
            late = false;
            String what =
                    "read while empty, because it was asked for after start(): ask for it earlier, or start again";
            reporter.report(Reason.NOT_STARTED, what, null, null);
        }
        if (detector != null) {
            detector.throwIfFound();
        }
        return indexer;
    }

    void checkForMutations() {
        if (detector != null) {
            detector.check();
            detector.throwIfFound();
        }
    }

    InformerHealth health() {
        return new InformerHealth(
                hasSynced(),
                connected(),
                lastContact(),
                reporter.lastError(),
                applier.skipped().keySet().stream().sorted().toList(),
                handlers.backlog());
    }

    private boolean connected() {
        return reflectors.stream().allMatch(Reflector::connected);
    }

    private @Nullable Instant lastContact() {
        Instant oldest = Instant.MAX;
        for (Reflector<T> reflector : reflectors) {
            Instant contact = reflector.lastContact();
            if (contact == null) {
                return null;
            }
            oldest = contact.isBefore(oldest) ? contact : oldest;
        }
        return oldest;
    }

    @Nullable
    String resourceVersion(String namespace) {
        return applier.resourceVersion(namespace);
    }

    boolean hasSynced() {
        return handlers.hasSynced();
    }

    boolean wasStarted() {
        return started;
    }

    InformerInternals internals() {
        return internals;
    }

    ResourceType<T> type() {
        return type;
    }

    FactoryServices services() {
        return services;
    }
}
