package io.kindsmith.runtime.cache;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.kindsmith.runtime.client.ObjectKey;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Applies deltas: first to the indexer, then to the position, then to the handlers' buffers. One thread at a time may
 * apply; any may read.
 */
final class DeltaApplier<T extends HasMetadata> {
    private final List<String> namespaces;
    private final Indexer<T> indexer;
    private final Handlers<T> handlers;
    private final @Nullable MutationDetector detector;
    /** By watched namespace; one has an entry once its first list is applied. */
    private final Map<String, String> resourceVersions = new ConcurrentHashMap<>();

    private final Set<ObjectKey> skipped = ConcurrentHashMap.newKeySet();

    DeltaApplier(
            List<String> namespaces, Indexer<T> indexer, Handlers<T> handlers, @Nullable MutationDetector detector) {
        this.namespaces = namespaces;
        this.indexer = indexer;
        this.handlers = handlers;
        this.detector = detector;
    }

    void apply(Delta<T> delta) {
        if (delta instanceof Delta.Upsert<T> upsert) {
            upsert(upsert.position(), upsert.object());
        } else if (delta instanceof Delta.Delete<T> delete) {
            delete(delete.position(), delete.key(), delete.object());
        } else if (delta instanceof Delta.Skip<T> skip) {
            skip(skip.position(), skip.skipped());
        } else if (delta instanceof Delta.Bookmark<T> bookmark) {
            moveTo(bookmark.position());
        } else if (delta instanceof Delta.Replace<T> replace) {
            replace(replace);
        } else if (delta instanceof Delta.Resync<T> resync && handlers.checkResync(resync.nanoTime())) {
            indexer.list("").forEach(object -> handlers.notifyDue(new Notification.Update<>(object, object)));
        }
    }

    private void upsert(Delta.Position position, T object) {
        ObjectKey key = ObjectKey.of(object);
        T old = indexer.get(key);
        track(old, object);
        indexer.write(List.of(), List.of(object));
        skipped.remove(key);
        moveTo(position);
        if (old != null && !hasUid(old, object.getMetadata().getUid())) {
            handlers.notifyEach(new Notification.Delete<>(old, true));
            old = null;
        }
        notifyUpsert(old, object, false);
    }

    private void delete(Delta.Position position, ObjectKey key, @Nullable T finalState) {
        T old = indexer.get(key);
        skipped.remove(key);
        if (old == null) {
            // It was never decoded, so no handler knows of it.
            moveTo(position);
            return;
        }
        track(old, finalState);
        track(finalState, null);
        indexer.write(List.of(key), List.of());
        moveTo(position);
        handlers.notifyEach(new Notification.Delete<>(finalState == null ? old : finalState, finalState == null));
    }

    private void skip(Delta.Position position, Delta.Skipped object) {
        T old = indexer.get(object.key());
        if (old != null && !hasUid(old, object.uid())) {
            delete(position, object.key(), null);
        }
        skipped.add(object.key());
        moveTo(position);
    }

    private void replace(Delta.Replace<T> list) {
        String namespace = list.position().namespace();
        boolean initialList = !resourceVersions.containsKey(namespace);

        Map<ObjectKey, T> gone = new HashMap<>();
        indexer.list(namespace).forEach(object -> gone.put(ObjectKey.of(object), object));
        list.skipped().forEach(object -> takeIfSameUid(gone, object.key(), object.uid()));
        List<@Nullable T> previous = new ArrayList<>(list.objects().size());
        for (T object : list.objects()) {
            T old = takeIfSameUid(
                    gone, ObjectKey.of(object), object.getMetadata().getUid());
            previous.add(old);
            track(old, object);
        }
        gone.values().forEach(object -> track(object, null));

        indexer.write(List.copyOf(gone.keySet()), list.objects());
        skipped.removeIf(key -> namespace.isEmpty() || key.namespace().equals(namespace));
        list.skipped().forEach(object -> skipped.add(object.key()));
        moveTo(list.position());

        gone.values().forEach(object -> handlers.notifyEach(new Notification.Delete<>(object, true)));
        for (int i = 0; i < previous.size(); i++) {
            notifyUpsert(previous.get(i), list.objects().get(i), initialList);
        }
        if (initialList && resourceVersions.size() == namespaces.size()) {
            handlers.markSynced();
        }
    }

    /** An object with the same key but another UID is a new object, and the one it replaces stays among the gone. */
    private @Nullable T takeIfSameUid(Map<ObjectKey, T> gone, ObjectKey key, @Nullable String uid) {
        T old = gone.get(key);
        return old != null && hasUid(old, uid) ? gone.remove(key) : null;
    }

    private static boolean hasUid(HasMetadata object, @Nullable String uid) {
        return Objects.equals(object.getMetadata().getUid(), uid);
    }

    private void notifyUpsert(@Nullable T old, T object, boolean initialList) {
        String version = object.getMetadata().getResourceVersion();
        if (old == null) {
            handlers.notifyEach(new Notification.Add<>(object, initialList));
        } else if (version != null && version.equals(old.getMetadata().getResourceVersion())) {
            handlers.notifyDue(new Notification.Update<>(old, object));
        } else {
            handlers.notifyEach(new Notification.Update<>(old, object));
        }
    }

    private void track(@Nullable T leaving, @Nullable T entering) {
        if (detector != null) {
            detector.swap(leaving, entering);
        }
    }

    private void moveTo(Delta.Position position) {
        resourceVersions.put(position.namespace(), position.resourceVersion());
    }

    @Nullable
    String resourceVersion(String namespace) {
        return resourceVersions.get(namespaces.contains("") ? "" : namespace);
    }

    List<ObjectKey> skipped() {
        return skipped.stream().sorted().toList();
    }
}
