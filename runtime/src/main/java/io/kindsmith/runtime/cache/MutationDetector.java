package io.kindsmith.runtime.cache;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.kindsmith.runtime.cache.InformerException.Reason;
import io.kindsmith.runtime.client.ObjectKey;
import io.kindsmith.runtime.internal.json.JsonTrees;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds cached objects that somebody has changed. It compares their JSON, because a user's class may have no
 * {@code equals}. Thread-safe.
 */
final class MutationDetector {
    static final Duration PERIOD = Duration.ofSeconds(1);
    /** Handlers may still hold an object that has left the cache, so the latest of those stay under watch. */
    static final int RETIRED_LIMIT = 1000;

    private record Snapshot(ObjectKey key, HasMetadata object, String json) {}

    private final Reporter reporter;
    // This object's monitor covers both collections.
    private final IdentityHashMap<HasMetadata, Snapshot> cached = new IdentityHashMap<>();
    private final Queue<Snapshot> retired = new ArrayDeque<>();
    private volatile @Nullable InformerException found;

    MutationDetector(Reporter reporter) {
        this.reporter = reporter;
    }

    /** Notes a change to the cache, before any reader can see {@code entering}. */
    @SuppressWarnings("ReferenceEquality") // A relist keeps the instance of an unchanged object.
    void swap(@Nullable HasMetadata leaving, @Nullable HasMetadata entering) {
        if (leaving == entering) {
            return;
        }
        Snapshot dropped;
        synchronized (this) {
            if (entering != null) {
                cached.put(entering, new Snapshot(ObjectKey.of(entering), entering, json(entering)));
            }
            Snapshot left = cached.remove(leaving);
            if (left != null) {
                retired.add(left);
            }
            dropped = retired.size() > RETIRED_LIMIT ? retired.remove() : null;
        }
        if (dropped != null) {
            check(dropped);
        }
    }

    void check() {
        List<Snapshot> all;
        synchronized (this) {
            all = new ArrayList<>(cached.values());
            all.addAll(retired);
        }
        all.forEach(this::check);
    }

    private void check(Snapshot snapshot) {
        if (found != null) {
            return;
        }
        String now = json(snapshot.object);
        if (!now.equals(snapshot.json)) {
            String where = difference("", JsonTrees.parse(snapshot.json), JsonTrees.parse(now));
            String message = "the cached object was changed" + (where.isEmpty() ? "" : " at " + where)
                    + "; it is shared, so change a copy instead";
            found = reporter.report(Reason.MUTATION, message, snapshot.key, null);
        }
    }

    /** Throws if a change has ever been found. The exception is a new one, so that it shows the caller's stack. */
    void throwIfFound() {
        InformerException first = found;
        if (first != null) {
            throw first.copy();
        }
    }

    private static String json(HasMetadata object) {
        try {
            return JsonTrees.write(object);
        } catch (RuntimeException e) {
            // If it could be written before, it is being changed right now, and this differs from its snapshot.
            return "{}";
        }
    }

    /** Returns the path of the first field that differs. */
    private static String difference(String path, @Nullable Object before, @Nullable Object after) {
        if (before instanceof Map<?, ?> a && after instanceof Map<?, ?> b) {
            Set<Object> names = new LinkedHashSet<>(a.keySet());
            names.addAll(b.keySet());
            for (Object name : names) {
                if (!Objects.equals(a.get(name), b.get(name))) {
                    return difference(path + (path.isEmpty() ? "" : ".") + name, a.get(name), b.get(name));
                }
            }
        } else if (before instanceof List<?> a && after instanceof List<?> b && a.size() == b.size()) {
            for (int i = 0; i < a.size(); i++) {
                if (!Objects.equals(a.get(i), b.get(i))) {
                    return difference(path + "[" + i + "]", a.get(i), b.get(i));
                }
            }
        }
        return path;
    }
}
