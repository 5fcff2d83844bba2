package io.kindsmith.runtime.cache;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.kindsmith.runtime.cache.InformerException.Reason;
import io.kindsmith.runtime.cache.internal.WatchedNamespace;
import io.kindsmith.runtime.client.DecodeException;
import io.kindsmith.runtime.client.ListOptions;
import io.kindsmith.runtime.client.ObjectKey;
import io.kindsmith.runtime.client.ResourceClient;
import io.kindsmith.runtime.client.ResourceType;
import io.kindsmith.runtime.client.Selector;
import io.kindsmith.runtime.client.Watch;
import io.kindsmith.runtime.client.WatchEvent;
import io.kindsmith.runtime.client.WatchOptions;
import io.kindsmith.runtime.metrics.Metrics;
import io.kindsmith.runtime.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;
import org.slf4j.event.Level;

/**
 * Lists and watches one kind in one namespace, or in all, on a thread of its own. No failure ends it.
 *
 * <pre>
 * LIST   succeeds                           WATCH
 *        fails                              back off, LIST
 * WATCH  ends, is cut, or goes silent       WATCH
 *        is refused, or answered with 429   back off, WATCH
 *        ends at once with no event         back off, LIST
 *        fails in any other way             back off, LIST
 * </pre>
 */
final class Reflector<T extends HasMetadata> {
    /** A watch that ends sooner with no event was not really served, and reopening it at once would spin. */
    private static final long SHORTEST_WATCH = Duration.ofSeconds(1).toNanos();

    private enum Step {
        LIST,
        WATCH
    }

    /** Why the namespace is watched. */
    enum Membership {
        /** The options name it, or all namespaces. */
        FIXED,
        /** It was in a set that can change before the informer had synced. */
        INITIAL,
        /** It was added to such a set since. */
        ADDED
    }

    private final WatchedNamespace namespace;
    private final Membership membership;
    private final Runnable onForbidden;
    private final FactoryServices services;
    private final InformerOptions options;
    private final Clock clock;
    private final ResourceClient<T> client;
    private final WatchOptions selection;
    private final Pager<T> pager;
    private final DeltaProducer<T> producer;
    private final Reporter reporter;
    private final Backoff backoff;
    private final Metrics.Counter lists;
    private final Metrics.Counter watches;
    private final Metrics.Counter events;

    private volatile boolean stopped;
    private volatile @Nullable Thread thread;
    private volatile boolean relistWanted;
    private volatile boolean connected;
    private volatile boolean forbidden;

    /** While a watch that went silent is being reopened, when it stops counting as connected. */
    private volatile @Nullable Long reopenDeadline;

    private volatile @Nullable Instant lastContact;

    // Only the reflector's thread uses the fields below.
    private String resourceVersion = "";
    /** The current watch began at no particular version, and is still sending what exists, in no order. */
    private boolean replaying;
    /** A watch has gone silent, and no event has come since. */
    private boolean quiet;

    /** When internal errors began, if no event or list has come since. */
    private @Nullable Long internalErrorsSince;

    Reflector(
            ResourceType<T> type,
            String namespace,
            Membership membership,
            Selector labelSelector,
            DeltaProducer<T> producer,
            Runnable onForbidden,
            FactoryServices services,
            Reporter reporter) {
        this.namespace = new WatchedNamespace(namespace);
        this.membership = membership;
        this.onForbidden = onForbidden;
        this.services = services;
        this.options = services.options();
        this.clock = services.clock();
        this.client = services.client().withoutRetries().resource(type, namespace);
        this.producer = producer;
        this.reporter = reporter;
        this.backoff = new Backoff(clock, options.random());
        this.lists = reporter.counter("informer_lists_total");
        this.watches = reporter.counter("informer_watches_total");
        this.events = reporter.counter("informer_watch_events_total");
        this.selection = WatchOptions.defaults()
                .labelSelector(labelSelector)
                .fieldSelector(options.fieldSelectorFor(type))
                .openTimeout(options.idleTimeout())
                .bookmarks(true);
        ListOptions listSelection = ListOptions.defaults()
                .labelSelector(labelSelector)
                .fieldSelector(options.fieldSelectorFor(type))
                .idleTimeout(options.idleTimeout());
        this.pager = new Pager<>(client, listSelection, options.pageSize(), producer, this::checkNotCancelled);
        if (membership == Membership.ADDED) {
            // It may have been watched a moment ago, and a stale list would lack what a controller wrote then.
            pager.startAtLatest();
            // The informer stays healthy unless the first list fails.
            connected = true;
            lastContact = clock.now();
        }
    }

    void start() {
        String name = namespace.name();
        try {
            services.threads().start("reflector-" + reporter + (name.isEmpty() ? "" : "-" + name), this::run);
        } catch (RuntimeException | OutOfMemoryError e) {
            if (membership == Membership.FIXED) {
                throw e;
            }
            // Whoever changes the set has other informers to tell.
            connected = false;
            reporter.report(Reason.LIST, withNamespace("cannot start a thread"), null, e);
        }
    }

    void stop() {
        stopped = true;
        interrupt();
    }

    /** Drops the list or watch in progress, backs off, and lists again. */
    void relist() {
        relistWanted = true;
        interrupt();
    }

    private void interrupt() {
        Thread running = thread;
        if (running != null) {
            running.interrupt();
        }
    }

    private void run() {
        thread = Thread.currentThread();
        Step step = Step.LIST;
        while (!stopped) {
            try {
                if (relistWanted) {
                    relistWanted = false;
                    connected = false;
                    step = Step.LIST;
                    backOff(Duration.ZERO, step);
                }
                step = take(step);
            } catch (CancellationException | InterruptedException e) {
                // The loop decides whether that meant stop.
            } catch (Throwable e) {
                // Handling a failure has itself failed, as it may when memory is short.
                relistWanted = true;
            }
        }
    }

    /** Called before each wait, because the user's transform or error handler may have swallowed the interrupt. */
    private void checkNotCancelled() {
        Thread.interrupted();
        if (stopped || relistWanted) {
            throw new CancellationException();
        }
    }

    private Step take(Step step) throws InterruptedException {
        try {
            return step == Step.LIST ? list() : watch();
        } catch (InterruptedException e) {
            throw e;
        } catch (Throwable e) {
            // A deserializer or a token provider written in Kotlin may throw a checked exception too.
            if (step == Step.WATCH) {
                return afterFailedWatch(e);
            }
            report(Level.WARN, Reason.LIST, "list failed", e);
            return backOff(Failures.retryAfter(e), Step.LIST);
        }
    }

    private Step list() {
        lists.increment();
        Pager.Result<T> list = pager.list(resourceVersion);
        madeContact();
        list.listing().complete(new Delta.Position(namespace, list.resourceVersion()));
        resourceVersion = list.resourceVersion();
        internalErrorsSince = null;
        return Step.WATCH;
    }

    private Step watch() throws InterruptedException {
        checkNotCancelled();
        watches.increment();
        long sent = clock.nanoTime();
        long seconds = options.minWatchTimeout().toSeconds();
        Duration timeout =
                Duration.ofSeconds(seconds + (long) (seconds * options.random().getAsDouble()));
        replaying = resourceVersion.isEmpty() || resourceVersion.equals(Pager.ANY);
        boolean anyEvent = false;
        boolean silent;
        try (Watch<T> watch =
                client.watch(selection.resourceVersion(resourceVersion).timeout(timeout))) {
            madeContact();
            while (readEvent(watch)) {
                anyEvent = true;
            }
            silent = watch.isOpen();
        }
        if (silent) {
            reportSilence();
        } else if (!anyEvent && clock.nanoTime() - sent < SHORTEST_WATCH) {
            report(Level.WARN, Reason.WATCH, "watch ended at once, with no event", null);
            return backOff(Duration.ZERO, Step.LIST);
        }
        return Step.WATCH;
    }

    /**
     * A quiet kind on a server that sends no bookmarks does this all day. So only the first time is logged at INFO, and
     * the reflector stays connected if the next watch opens promptly.
     */
    private void reportSilence() {
        checkNotCancelled();
        reopenDeadline = clock.deadlineAfter(options.idleTimeout().dividedBy(10));
        String what = "watch was silent for " + options.idleTimeout().toSeconds() + " s";
        reporter.report(quiet ? Level.DEBUG : Level.INFO, Reason.WATCH, withNamespace(what), null, null);
        quiet = true;
    }

    /** Returns false when the watch has ended or gone silent. */
    private boolean readEvent(Watch<T> watch) {
        while (true) {
            checkNotCancelled();
            try {
                Optional<WatchEvent<T>> next = watch.next(options.idleTimeout());
                if (next.isEmpty()) {
                    return false;
                }
                WatchEvent<T> event = next.get();
                Delta.Position position = received(event.type(), event.resourceVersion());
                producer.event(position, event);
                resourceVersion = position.resourceVersion();
                return true;
            } catch (DecodeException e) {
                Optional<ObjectKey> key = e.key();
                if (key.isEmpty() || e.field().equals("kind")) {
                    // It is not about one of this informer's objects, so neither is its resourceVersion.
                    producer.report(e);
                    continue;
                }
                Delta.Position position = received(e.eventType().orElseThrow(), e.resourceVersion());
                producer.misfit(position, key.get(), e);
                resourceVersion = position.resourceVersion();
                return true;
            }
        }
    }

    /** Notes an event, and returns where a new watch would start once the event is queued. */
    private Delta.Position received(WatchEvent.Type type, String version) {
        events.increment();
        madeContact();
        internalErrorsSince = null;
        quiet = false;
        replaying &= type == WatchEvent.Type.ADDED;
        return new Delta.Position(namespace, replaying || version.isEmpty() ? resourceVersion : version);
    }

    private Step afterFailedWatch(Throwable failure) throws InterruptedException {
        report(Failures.expired(failure) ? Level.INFO : Level.WARN, Reason.WATCH, "watch failed", failure);
        if (Failures.refused(failure) || Failures.hasCode(failure, 429) || toleratesInternalError(failure)) {
            return backOff(Failures.retryAfter(failure), Step.WATCH);
        }
        return Failures.silent(failure) ? Step.WATCH : backOff(Failures.retryAfter(failure), Step.LIST);
    }

    private boolean toleratesInternalError(Throwable failure) {
        if (!Failures.hasCode(failure, 500)) {
            return false;
        }
        long since = internalErrorsSince == null ? clock.nanoTime() : internalErrorsSince;
        internalErrorsSince = since;
        return Duration.ofNanos(clock.nanoTime() - since).compareTo(options.rewatchAfterInternalError()) < 0;
    }

    private void report(Level level, Reason reason, String what, @Nullable Throwable cause) {
        checkNotCancelled();
        forbidden = cause != null && Failures.hasCode(cause, 403);
        connected = isExcused();
        if (isExcused()) {
            lastContact = clock.now();
            reopenDeadline = null;
        }
        reporter.report(level, reason, withNamespace(what), null, cause);
        if (isExcused()) {
            onForbidden.run();
        }
    }

    /** Whoever labels a namespace may grant no permission in it, and that must not fail a probe or hold up the start. */
    private boolean isExcused() {
        return forbidden && membership != Membership.FIXED;
    }

    private String withNamespace(String what) {
        return namespace.name().isEmpty() ? what : what + " in namespace " + namespace.name();
    }

    private Step backOff(Duration retryAfter, Step next) throws InterruptedException {
        checkNotCancelled();
        backoff.await(retryAfter);
        return next;
    }

    private void madeContact() {
        lastContact = clock.now();
        reopenDeadline = null;
        forbidden = false;
        connected = true;
        services.dispatcher().retryIfStarved();
    }

    WatchedNamespace namespace() {
        return namespace;
    }

    /** Returns whether the informer need not wait for this namespace's first list. */
    boolean settled() {
        return namespace.hasSynced() || isExcused();
    }

    boolean forbidden() {
        return forbidden;
    }

    boolean connected() {
        Long deadline = reopenDeadline;
        return connected && !stopped && (deadline == null || deadline - clock.nanoTime() > 0);
    }

    @Nullable
    Instant lastContact() {
        return lastContact;
    }
}
