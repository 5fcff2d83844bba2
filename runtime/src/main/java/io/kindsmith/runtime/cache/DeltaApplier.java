package io.kindsmith.runtime.cache;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.kindsmith.runtime.cache.internal.InformerInternals;
import io.kindsmith.runtime.cache.internal.SkippedObject;
import io.kindsmith.runtime.cache.internal.SkippedObjects;
import io.kindsmith.runtime.client.ObjectKey;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Applies deltas: first to the indexer, then to the position, then to the handlers' buffers. One thread at a time may
 * apply; any may read.
 */
final class DeltaApplier<T extends HasMetadata> {
    private final Indexer<T> indexer;
    private final Handlers<T> handlers;
    private final @Nullable MutationDetector detector;

    /** An entry is put before the indexer is written, and removed after: see {@link InformerInternals#skipped}. */
    private final SkippedObjects skipped = new SkippedObjects();

    DeltaApplier(Indexer<T> indexer, Handlers<T> handlers, @Nullable MutationDetector detector) {
        this.indexer = indexer;
        this.handlers = handlers;
        this.detector = detector;
    }

    void apply(Delta<T> delta) {
        if (delta instanceof Delta.Read<T> read && read.position().namespace().isRemoved()) {
            // Its reflector has been stopped, but had read this far.
            return;
        }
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
        SkippedObject repaired = skipped.remove(key);
        moveTo(position);
        notifyNoLongerSkipped(repaired);
        if (old != null && !hasUid(old, object.getMetadata().getUid())) {
            handlers.notifyEach(new Notification.Delete<>(old, true));
            old = null;
        }
        notifyUpsert(old, object, false);
    }

    private void delete(Delta.Position position, ObjectKey key, @Nullable T finalState) {
        Notification<T> deleted = evict(key, finalState);
        SkippedObject gone = skipped.remove(key);
        moveTo(position);
        if (deleted != null) {
            handlers.notifyEach(deleted);
        }
        notifyNoLongerSkipped(gone);
    }

    /** Returns what the handlers must be told, which is nothing if the object was never decoded. */
    private @Nullable Notification<T> evict(ObjectKey key, @Nullable T finalState) {
        T old = indexer.get(key);
        if (old == null) {
            return null;
        }
        track(old, finalState);
        track(finalState, null);
        indexer.write(List.of(key), List.of());
        return new Notification.Delete<>(finalState == null ? old : finalState, finalState == null);
    }

    private void skip(Delta.Position position, Delta.Skipped object) {
        List<Notification<T>> changed = new ArrayList<>();
        Notification<T> deleted = markSkipped(object, changed) ? null : evict(object.key(), null);
        moveTo(position);
        if (deleted != null) {
            handlers.notifyEach(deleted);
        }
        changed.forEach(handlers::notifyEach);
    }

    /** Returns whether an earlier version stays in the cache. Adds any notification to {@code changed}. */
    private boolean markSkipped(Delta.Skipped object, List<Notification<T>> changed) {
        T old = indexer.get(object.key());
        T lastGood = old != null && hasUid(old, object.metadata().getUid()) ? old : null;
        SkippedObject now = new SkippedObject(object.key(), object.metadata(), object.problem(), lastGood);
        SkippedObject before = skipped.put(now);
        if (before == null || !before.metadata().equals(now.metadata())) {
            changed.add(new Notification.Skip<>(object.key(), before, now));
        }
        return lastGood != null;
    }

    private void notifyNoLongerSkipped(@Nullable SkippedObject object) {
        if (object != null) {
            handlers.notifyEach(new Notification.Skip<>(object.key(), object, null));
        }
    }

    private void replace(Delta.Replace<T> list) {
        String namespace = list.position().namespace().name();
        boolean first = !list.position().namespace().hasSynced();
        boolean initialList = first && !handlers.hasSynced();

        Map<ObjectKey, T> gone = new HashMap<>();
        indexer.list(namespace).forEach(object -> gone.put(ObjectKey.of(object), object));
        List<Notification<T>> changed = new ArrayList<>();
        Map<ObjectKey, SkippedObject> noLongerSkipped = new HashMap<>();
        skippedIn(namespace).forEach(object -> noLongerSkipped.put(object.key(), object));
        for (Delta.Skipped object : list.skipped()) {
            noLongerSkipped.remove(object.key());
            if (markSkipped(object, changed)) {
                gone.remove(object.key());
            }
        }
        List<@Nullable T> previous = new ArrayList<>(list.objects().size());
        for (T object : list.objects()) {
            T old = takeIfSameUid(
                    gone, ObjectKey.of(object), object.getMetadata().getUid());
            previous.add(old);
            track(old, object);
        }
        gone.values().forEach(object -> track(object, null));

        indexer.write(List.copyOf(gone.keySet()), list.objects());
        noLongerSkipped.keySet().forEach(skipped::remove);
        moveTo(list.position());

        gone.values().forEach(object -> handlers.notifyEach(new Notification.Delete<>(object, true)));
        for (int i = 0; i < previous.size(); i++) {
            notifyUpsert(previous.get(i), list.objects().get(i), initialList);
        }
        changed.forEach(handlers::notifyEach);
        noLongerSkipped.values().forEach(this::notifyNoLongerSkipped);
        if (first) {
            handlers.notifyEach(new Notification.NamespaceSynced<>(namespace));
        }
    }

    /** Empties the cache of a namespace that is no longer watched. */
    void leave(String namespace) {
        List<T> objects = indexer.list(namespace);
        List<SkippedObject> unreadable = skippedIn(namespace);
        objects.forEach(object -> track(object, null));
        indexer.write(objects.stream().map(ObjectKey::of).toList(), List.of());
        unreadable.forEach(object -> skipped.remove(object.key()));

        objects.forEach(object -> handlers.notifyEach(new Notification.Leave<>(object)));
        unreadable.forEach(this::notifyNoLongerSkipped);
        handlers.notifyEach(new Notification.NamespaceLeft<>(namespace));
    }

    private List<SkippedObject> skippedIn(String namespace) {
        return skipped.all().stream()
                .filter(object ->
                        namespace.isEmpty() || object.key().namespace().equals(namespace))
                .toList();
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
        position.namespace().moveTo(position.resourceVersion());
    }

    SkippedObjects skipped() {
        return skipped;
    }
}
