package io.kindsmith.runtime.controller;

import io.fabric8.kubernetes.api.model.Event;
import io.kindsmith.runtime.client.AlreadyExistsException;
import io.kindsmith.runtime.client.ApiClient;
import io.kindsmith.runtime.client.ConnectionException;
import io.kindsmith.runtime.client.NotFoundException;
import io.kindsmith.runtime.client.Patch;
import io.kindsmith.runtime.client.ResourceClient;
import io.kindsmith.runtime.client.ResourceType;
import io.kindsmith.runtime.controller.EventCorrelator.Series;
import io.kindsmith.runtime.internal.concurrent.Threads;
import io.kindsmith.runtime.metrics.Metrics;
import io.kindsmith.runtime.time.Clock;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.EnumMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;

/** The thread behind an {@link EventRecorder}, and the events that wait for it. */
final class EventSender {
    private static final Logger log = LoggerFactory.getLogger(EventRecorder.class);
    private static final ResourceType<Event> EVENTS = ResourceType.of(Event.class);
    private static final int CAPACITY = 1000;
    private static final int TRIES = 12;
    private static final long PAUSE_NANOS = Duration.ofSeconds(10).toNanos();
    /** An interrupted request ends at once; this only guards against one that does not. */
    private static final long END_MILLIS = 1000;

    /** Why an event was not sent; in lower case, the metric's {@code reason}. */
    enum Drop {
        INVALID,
        FULL,
        RATE_LIMITED,
        REFUSED,
        UNREACHABLE,
        CLOSED
    }

    private record Occurrence(Event event, long time) {}

    private final ApiClient client;
    private final Clock clock;
    private final EventCorrelator correlator = new EventCorrelator();
    private final Map<Drop, Metrics.Counter> dropped = new EnumMap<>(Drop.class);

    private final Lock lock = new ReentrantLock();
    private final Condition changed = lock.newCondition();
    // Guarded by `lock`.
    private final Queue<Occurrence> waiting = new ArrayDeque<>();
    private @Nullable Thread thread;
    private boolean closed;
    /** An event has found the queue full since it was last empty. */
    private boolean overflowing;

    EventSender(ApiClient client, String component, Metrics metrics) {
        this.client = client;
        this.clock = client.clock();
        for (Drop reason : Drop.values()) {
            Map<String, String> labels =
                    Map.of("component", component, "reason", reason.name().toLowerCase(Locale.ROOT));
            dropped.put(reason, metrics.counter("events_dropped_total", labels));
        }
    }

    void count(Drop reason) {
        Objects.requireNonNull(dropped.get(reason)).increment();
    }

    void offer(Event event) {
        lock.lock();
        try {
            if (closed || waiting.size() == CAPACITY) {
                count(closed ? Drop.CLOSED : Drop.FULL);
                log.atLevel(closed || overflowing ? Level.DEBUG : Level.WARN)
                        .log("Dropped {}: the recorder is {}", describe(event), closed ? "closed" : "full");
                overflowing = true;
                return;
            }
            overflowing &= !waiting.isEmpty();
            waiting.add(new Occurrence(event, clock.nanoTime()));
            changed.signalAll();
            if (thread == null) {
                thread = Threads.daemon("events", this::run);
                thread.start();
            }
        } finally {
            lock.unlock();
        }
    }

    void close(Duration flush) {
        Thread sending;
        lock.lock();
        try {
            closed = true;
            sending = thread;
            changed.signalAll();
        } finally {
            lock.unlock();
        }
        if (sending != null) {
            try {
                TimeUnit.NANOSECONDS.timedJoin(sending, TimeUnit.NANOSECONDS.convert(flush));
                sending.interrupt();
                sending.join(END_MILLIS);
            } catch (InterruptedException e) {
                sending.interrupt();
                Thread.currentThread().interrupt();
            }
        }
    }

    private void run() {
        try {
            for (Occurrence next = take(); next != null; next = take()) {
                Series series = correlator.correlate(next.event(), next.time());
                if (series == null) {
                    count(Drop.RATE_LIMITED);
                } else if (!deliver(series)) {
                    break;
                }
            }
        } catch (InterruptedException e) {
            log.debug("Dropped the events that were still waiting at close");
        }
        lock.lock();
        try {
            waiting.forEach(occurrence -> count(Drop.CLOSED));
            waiting.clear();
        } finally {
            lock.unlock();
        }
    }

    /** Returns false if the server is out of reach and the recorder is closed, so that the rest need not be tried. */
    private boolean deliver(Series series) {
        for (int tried = 1; ; tried++) {
            try {
                write(series);
                return true;
            } catch (ConnectionException e) {
                if (tried == TRIES) {
                    count(Drop.UNREACHABLE);
                    log.warn("Dropped {}: {}", describe(series.event), e.getMessage());
                    return true;
                }
                // A random first pause keeps clients that lost the server together from coming back together.
                if (!pause(tried == 1 ? ThreadLocalRandom.current().nextLong(1, PAUSE_NANOS) : PAUSE_NANOS)) {
                    count(Drop.CLOSED);
                    return false;
                }
            } catch (RuntimeException | Error e) {
                count(Drop.REFUSED);
                log.warn("Dropped {}: {}", describe(series.event), e.getMessage());
                return true;
            }
        }
    }

    private void write(Series series) {
        Event event = series.event;
        ResourceClient<Event> events =
                client.resource(EVENTS, event.getMetadata().getNamespace());
        if (series.onServer) {
            try {
                events.patch(event.getMetadata().getName(), repeat(event));
                return;
            } catch (NotFoundException e) {
                log.debug("Creating {} again, because it has expired", describe(event));
            }
        }
        try {
            events.create(event);
        } catch (AlreadyExistsException e) {
            log.debug("An earlier try of {} got through", describe(event));
        }
        series.onServer = true;
    }

    private static Patch repeat(Event event) {
        return Patch.merge(Map.of(
                "count", event.getCount(), "lastTimestamp", event.getLastTimestamp(), "message", event.getMessage()));
    }

    private @Nullable Occurrence take() throws InterruptedException {
        lock.lockInterruptibly();
        try {
            while (waiting.isEmpty() && !closed) {
                changed.await();
            }
            return waiting.poll();
        } finally {
            lock.unlock();
        }
    }

    private boolean pause(long nanos) {
        long deadline = clock.nanoTime() + nanos;
        lock.lock();
        try {
            while (!closed && deadline - clock.nanoTime() > 0) {
                clock.awaitUntil(lock, changed, deadline);
            }
            return !closed;
        } catch (InterruptedException e) {
            return false;
        } finally {
            lock.unlock();
        }
    }

    private static String describe(Event event) {
        return "event " + event.getReason() + " of " + event.getInvolvedObject().getKind() + " "
                + event.getInvolvedObject().getName();
    }
}
