package io.kindsmith.runtime.cache;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.kindsmith.runtime.cache.InformerException.Reason;
import io.kindsmith.runtime.cache.Reflector.Membership;
import io.kindsmith.runtime.cache.internal.InformerInternals;
import io.kindsmith.runtime.cache.internal.SkippedObject;
import io.kindsmith.runtime.cache.internal.SkippedObjects;
import io.kindsmith.runtime.cache.internal.WatchedNamespace;
import io.kindsmith.runtime.client.FieldSelector;
import io.kindsmith.runtime.client.ResourceType;
import io.kindsmith.runtime.client.Selector;
import io.kindsmith.runtime.metrics.Metrics;
import java.time.Duration;
import java.time.Instant;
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
    private final InformerInternals internals = new Internals();
    private final DeltaFifo<T> fifo;
    private final DeltaProducer<T> producer;
    private final Reflectors<T> reflectors;
    private final @Nullable NamespaceSet namespaces;
    private final NamespaceSet.Follower follower = new Follower();
    private final List<Metrics.Gauge> gauges = new CopyOnWriteArrayList<>();

    /** Held to apply a delta, and to add a handler, an index or a namespace, so each starts between two deltas. */
    private final Object writeLock = new Object();

    private volatile Selector labelSelector;
    private volatile boolean started;
    private volatile boolean stopped;

    /** It was asked for after its factory had started, and nobody has been told that it is not running. */
    private volatile boolean late;

    /** Without a set of namespaces, it watches the fixed ones of the options. */
    SharedInformer(ResourceType<T> type, FactoryServices services, @Nullable NamespaceSet namespaces, boolean late) {
        InformerOptions options = services.options();
        this.type = type;
        this.services = services;
        this.namespaces = namespaces;
        this.labelSelector = options.labelSelectorFor(type);
        this.late = late;
        this.reporter = new Reporter(type, services);
        this.indexer = new Indexer<>(reporter);
        this.handlers = new Handlers<>(options.resyncPeriodFor(type), services, reporter);
        this.detector = options.mutationDetector() ? new MutationDetector(reporter) : null;
        this.applier = new DeltaApplier<>(indexer, handlers, detector);
        this.fifo = new DeltaFifo<>(this::apply, services.dispatcher(), this::recover);
        this.producer = new DeltaProducer<>(type, options.transformFor(type), indexer, fifo, reporter);
        this.reflectors = new Reflectors<>(services.clock());
    }

    private void apply(Delta<T> delta) {
        synchronized (writeLock) {
            if (!stopped) {
                applier.apply(delta);
                if (delta instanceof Delta.Replace) {
                    checkSynced();
                }
            }
        }
    }

    private void checkSynced() {
        synchronized (writeLock) {
            if (!stopped && !handlers.hasSynced() && reflectors.settled()) {
                handlers.markSynced();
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
        }
        if (namespaces == null) {
            services.options().namespacesFor(type).forEach(follower::added);
            follower.complete();
        } else {
            namespaces.follow(follower);
            if (stopped) {
                namespaces.unfollow(follower);
            }
        }
    }

    private void registerGauges() {
        Instant start = services.clock().now();
        gauge("informer_synced", () -> hasSynced() ? 1 : 0);
        gauge("informer_connected", () -> connected() ? 1 : 0);
        gauge("informer_cached_objects", indexer::size);
        gauge("informer_skipped_objects", () -> applier.skipped().all().size());
        gauge("informer_forbidden_namespaces", () -> reflectors.forbidden().size());
        gauge("informer_handler_backlog", handlers::backlog);
        gauge("informer_last_contact_age_seconds", () -> {
            Instant last = reflectors.lastContact();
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
            // A namespace may have been added meanwhile.
            reflectors.forEach(Reflector::stop);
            handlers.removeAll();
        }
        if (namespaces != null) {
            namespaces.unfollow(follower);
        }
        gauges.forEach(Metrics.Gauge::close);
    }

    Registration addHandler(EventHandler<? super T> handler, @Nullable Duration resyncPeriod) {
        synchronized (writeLock) {
            refuseIfStopped("handler");
            Duration period = resyncPeriod == null ? services.options().resyncPeriodFor(type) : resyncPeriod;
            return handlers.add(
                    handler, period, indexer.list(""), applier.skipped().all());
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
                reflectors.lastContact(),
                reporter.lastError(),
                applier.skipped().all().stream()
                        .map(SkippedObject::key)
                        .sorted()
                        .toList(),
                reflectors.forbidden(),
                handlers.backlog());
    }

    private boolean connected() {
        return !stopped && reflectors.connected();
    }

    @Nullable
    String resourceVersion(String namespace) {
        WatchedNamespace watch = reflectors.watchOf(namespace);
        return watch == null ? null : watch.resourceVersion();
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

    private final class Follower implements NamespaceSet.Follower {
        @Override
        public void added(String namespace) {
            synchronized (writeLock) {
                if (!stopped) {
                    Membership membership =
                            namespaces == null ? Membership.FIXED : hasSynced() ? Membership.ADDED : Membership.INITIAL;
                    reflectors.add(new Reflector<>(
                            type,
                            namespace,
                            membership,
                            labelSelector,
                            producer,
                            SharedInformer.this::checkSynced,
                            services,
                            reporter));
                }
            }
        }

        @Override
        public void removed(String namespace) {
            synchronized (writeLock) {
                if (!stopped) {
                    reflectors.remove(namespace);
                    applier.leave(namespace);
                    checkSynced();
                }
            }
        }

        @Override
        public void complete() {
            reflectors.markComplete();
            checkSynced();
        }
    }

    private final class Internals extends InformerInternals {
        @Override
        public Selector labelSelector() {
            return labelSelector;
        }

        @Override
        public FieldSelector fieldSelector() {
            return services.options().fieldSelectorFor(type);
        }

        @Override
        public void narrow(Selector selector) {
            synchronized (writeLock) {
                if (started) {
                    throw new IllegalStateException(
                            "the informer for " + reporter + " has started, so its selector cannot change");
                }
                labelSelector = labelSelector.and(selector);
            }
        }

        @Override
        public SkippedObjects skipped() {
            return applier.skipped();
        }

        @Override
        public @Nullable WatchedNamespace watchOf(String namespace) {
            return reflectors.watchOf(namespace);
        }

        @Override
        public @Nullable Object namespaceSource() {
            return namespaces == null ? null : namespaces.source();
        }
    }
}
