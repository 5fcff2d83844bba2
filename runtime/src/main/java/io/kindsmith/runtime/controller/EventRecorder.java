package io.kindsmith.runtime.controller;

import io.fabric8.kubernetes.api.model.Event;
import io.fabric8.kubernetes.api.model.EventBuilder;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.kindsmith.runtime.client.ApiClient;
import io.kindsmith.runtime.client.ObjectKey;
import io.kindsmith.runtime.internal.Names;
import io.kindsmith.runtime.metrics.Metrics;
import io.kindsmith.runtime.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Objects;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicLong;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Records the Events that {@code kubectl describe} shows. Recording never blocks and never throws: events are sent in
 * the background, and are dropped when 1000 are waiting or the server refuses them. Repeats raise the count of one
 * Event, and floods are merged and limited as in client-go. It needs permission to create and patch {@code events}.
 * Thread-safe.
 */
public final class EventRecorder implements AutoCloseable {
    private static final Logger log = LoggerFactory.getLogger(EventRecorder.class);

    private final String component;
    private final Clock clock;
    private final EventSender sender;
    private final AtomicLong lastNanos = new AtomicLong();

    private EventRecorder(ApiClient client, String component, Metrics metrics) {
        this.component = Objects.requireNonNull(component, "component");
        this.clock = client.clock();
        this.sender = new EventSender(client, component, metrics);
    }

    /**
     * Returns a recorder, which starts a thread with its first event.
     *
     * @param component what the events say they are from, such as {@code appservice-controller}
     */
    public static EventRecorder create(ApiClient client, String component) {
        return create(client, component, Metrics.none());
    }

    /** Like {@link #create(ApiClient, String)}, and counts the events that it drops in {@code events_dropped_total}. */
    public static EventRecorder create(ApiClient client, String component, Metrics metrics) {
        return new EventRecorder(client, component, metrics);
    }

    /** Records that something expected happened to {@code object}. The reason is one CamelCase word. */
    public void normal(HasMetadata object, String reason, String message) {
        record(object, "Normal", reason, message);
    }

    /** Records that something went wrong with {@code object}. The reason is one CamelCase word. */
    public void warning(HasMetadata object, String reason, String message) {
        record(object, "Warning", reason, message);
    }

    private void record(HasMetadata object, String type, String reason, String message) {
        try {
            sender.offer(event(object, type, reason, Objects.requireNonNullElse(message, "")));
        } catch (RuntimeException e) {
            sender.count(EventSender.Drop.INVALID);
            log.warn("Dropped event {}: {}", reason, e.getMessage());
        }
    }

    /** Gives the waiting events five seconds to be sent, without retries, and ends the thread. */
    @Override
    public void close() {
        close(Duration.ofSeconds(5));
    }

    /** Like {@link #close()}, but gives them this much real time. */
    public void close(Duration flush) {
        sender.close(flush);
    }

    private Event event(HasMetadata object, String type, String reason, String message) {
        ObjectKey key = ObjectKey.of(object);
        Instant now = clock.now();
        String timestamp = now.truncatedTo(ChronoUnit.SECONDS).toString();
        return new EventBuilder()
                .withNewMetadata()
                .withName(eventName(key.name(), now))
                .withNamespace(key.namespace().isEmpty() ? "default" : key.namespace())
                .endMetadata()
                .withNewInvolvedObject()
                .withApiVersion(object.getApiVersion())
                .withKind(object.getKind())
                .withNamespace(object.getMetadata().getNamespace())
                .withName(key.name())
                .withUid(object.getMetadata().getUid())
                .withResourceVersion(object.getMetadata().getResourceVersion())
                .endInvolvedObject()
                .withNewSource(component, null)
                .withReportingComponent(component)
                .withType(type)
                .withReason(reason)
                .withMessage(message)
                .withFirstTimestamp(timestamp)
                .withLastTimestamp(timestamp)
                .build();
    }

    private String eventName(String objectName, Instant now) {
        // The clock may tick too slowly to tell two events apart.
        long nanos = lastNanos.accumulateAndGet(
                ChronoUnit.NANOS.between(Instant.EPOCH, now), (last, time) -> Math.max(last + 1, time));
        String name = objectName + "." + Long.toHexString(nanos);
        return Names.isDnsSubdomain(name) ? name : UUID.randomUUID().toString();
    }
}
