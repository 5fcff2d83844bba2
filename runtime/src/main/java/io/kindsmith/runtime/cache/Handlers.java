package io.kindsmith.runtime.cache;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.kindsmith.runtime.cache.internal.SkippedObject;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * An informer's handlers, and which of them are due a resync. The informer's write lock covers everything but
 * {@link #forget}, {@link #hasSynced} and {@link #backlog}.
 */
final class Handlers<T extends HasMetadata> {
    private static final Logger log = LoggerFactory.getLogger(Informer.class);
    private static final Duration SHORTEST_PERIOD = Duration.ofSeconds(1);

    private static final class Entry<T extends HasMetadata> {
        final HandlerQueue<T> queue;
        final Duration period;
        long lastResync;
        /** What the last check found. */
        boolean due = true;

        Entry(HandlerQueue<T> queue, Duration period, long now) {
            this.queue = queue;
            this.period = period;
            this.lastResync = now;
        }
    }

    private final List<Entry<T>> entries = new CopyOnWriteArrayList<>();
    private final FactoryServices services;
    private final Reporter reporter;
    private Duration checkPeriod;
    private boolean started;
    private volatile boolean synced;

    Handlers(Duration resyncPeriod, FactoryServices services, Reporter reporter) {
        this.checkPeriod = atLeastShortest(resyncPeriod);
        this.services = services;
        this.reporter = reporter;
    }

    /** Adds a handler that first hears of what is cached and what is skipped. */
    Registration add(
            EventHandler<? super T> handler, Duration resyncPeriod, List<T> cached, Collection<SkippedObject> skipped) {
        HandlerQueue<T> queue = new HandlerQueue<>(handler, this, services, reporter);
        Duration period = settle(atLeastShortest(resyncPeriod));
        entries.add(new Entry<>(queue, period, services.clock().nanoTime()));
        cached.forEach(object -> queue.add(new Notification.Add<>(object, true)));
        skipped.forEach(object -> queue.add(new Notification.Skip<>(object.key(), null, object)));
        return queue;
    }

    private static Duration atLeastShortest(Duration period) {
        return period.isZero() || period.compareTo(SHORTEST_PERIOD) >= 0 ? period : SHORTEST_PERIOD;
    }

    private Duration settle(Duration wanted) {
        if (wanted.isZero() || (!checkPeriod.isZero() && wanted.compareTo(checkPeriod) >= 0)) {
            return wanted;
        }
        if (checkPeriod.isZero()) {
            log.warn("{}: a handler asks for a resync every {}, but resync is off for this kind", reporter, wanted);
        } else if (started) {
            log.warn("{}: a handler added after the start is resynced every {}, not {}", reporter, checkPeriod, wanted);
        } else {
            checkPeriod = wanted;
        }
        return checkPeriod;
    }

    /** Fixes how often {@link #checkResync} is to be called, and returns that; zero for never. */
    Duration start() {
        started = true;
        return checkPeriod;
    }

    /** Decides who hears of unchanged objects until the next check, and returns whether anyone does. */
    boolean checkResync(long now) {
        boolean any = false;
        for (Entry<T> entry : entries) {
            Duration waited = Duration.ofNanos(now - entry.lastResync);
            entry.due = !entry.period.isZero() && waited.compareTo(entry.period) >= 0;
            if (entry.due) {
                entry.lastResync = now;
                any = true;
            }
        }
        return any;
    }

    void notifyEach(Notification<T> notification) {
        for (Entry<T> entry : entries) {
            entry.queue.add(notification);
        }
    }

    void notifyDue(Notification<T> notification) {
        for (Entry<T> entry : entries) {
            if (entry.due) {
                entry.queue.add(notification);
            }
        }
    }

    /** Called once every initial-list add is in the buffers. */
    void markSynced() {
        synced = true;
        services.progress().signal();
    }

    boolean hasSynced() {
        return synced;
    }

    /** Returns the longest backlog of any one handler. */
    int backlog() {
        return entries.stream().mapToInt(entry -> entry.queue.backlog()).max().orElse(0);
    }

    void forget(HandlerQueue<T> queue) {
        entries.removeIf(entry -> entry.queue.equals(queue));
    }

    void removeAll() {
        entries.forEach(entry -> entry.queue.remove());
    }
}
