package io.kindsmith.runtime.controller;

import io.fabric8.kubernetes.api.model.Event;
import io.fabric8.kubernetes.api.model.ObjectReference;
import java.time.Duration;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Keeps one source's events from flooding the server: it counts repeats, merges similar events and limits the rate,
 * with client-go's figures. Not thread-safe.
 */
final class EventCorrelator {
    private static final int TABLE_SIZE = 4096;
    private static final int MESSAGES_BEFORE_MERGING = 10;
    private static final long MERGE_GAP = Duration.ofMinutes(10).toNanos();
    private static final int BURST = 25;
    private static final long REFILL = Duration.ofMinutes(5).toNanos();

    /** The occurrences that one Event on the server stands for. */
    static final class Series {
        final Event event;
        boolean onServer;

        Series(Event first) {
            event = first;
            event.setCount(0);
        }
    }

    private record Subject(List<@Nullable String> object, String type) {}

    private record Similar(Subject subject, String reason) {}

    /** The message is null for a series of merged events. */
    private record Same(Similar similar, @Nullable String message) {}

    private record Recent(Set<String> messages, long lastSeen) {}

    private final Map<Similar, Recent> recent = lru();
    private final Map<Same, Series> series = lru();
    /** When each subject's token bucket is full again. */
    private final Map<Subject, Long> fullAt = lru();

    /** Counts an event that happened at {@code now}, and returns its series, or null if it is held back. */
    @Nullable
    Series correlate(Event event, long now) {
        ObjectReference object = event.getInvolvedObject();
        Subject subject = new Subject(
                Arrays.asList(
                        object.getApiVersion(),
                        object.getKind(),
                        object.getNamespace(),
                        object.getName(),
                        object.getUid()),
                event.getType());
        Similar similar = new Similar(subject, event.getReason());
        String message = event.getMessage();
        boolean merged = merges(similar, message, now);

        Series found = series.computeIfAbsent(new Same(similar, merged ? null : message), key -> new Series(event));
        found.event.setCount(found.event.getCount() + 1);
        found.event.setLastTimestamp(event.getLastTimestamp());
        found.event.setMessage(merged ? "(combined from similar events): " + message : message);
        return takeToken(subject, now) ? found : null;
    }

    private boolean merges(Similar similar, String message, long now) {
        Recent old = recent.get(similar);
        Set<String> messages = old == null || now - old.lastSeen() > MERGE_GAP ? new LinkedHashSet<>() : old.messages();
        recent.put(similar, new Recent(messages, now));
        messages.add(message);
        if (messages.size() < MESSAGES_BEFORE_MERGING) {
            return false;
        }
        messages.remove(messages.iterator().next());
        return true;
    }

    private boolean takeToken(Subject subject, long now) {
        long owed = Math.max(0, fullAt.getOrDefault(subject, now) - now) + REFILL;
        if (owed > BURST * REFILL) {
            return false;
        }
        fullAt.put(subject, now + owed);
        return true;
    }

    private static <K, V> Map<K, V> lru() {
        return new LinkedHashMap<>(16, 0.75f, true) {
            private static final long serialVersionUID = 1L;

            @Override
            protected boolean removeEldestEntry(Map.Entry<K, V> eldest) {
                return size() > TABLE_SIZE;
            }
        };
    }
}
