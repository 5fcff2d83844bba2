package io.kindsmith.runtime.cache;

import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.kindsmith.runtime.cache.internal.WatchedNamespace;
import io.kindsmith.runtime.client.ObjectKey;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One step for the cache to take. */
sealed interface Delta<T> {

    /** How far a reflector has read in the namespace that it watches. */
    record Position(WatchedNamespace namespace, String resourceVersion) {}

    /** A delta that a reflector has read. */
    sealed interface Read<T> extends Delta<T> {
        Position position();
    }

    /** An object that exists, but could not be decoded or transformed. */
    record Skipped(ObjectKey key, ObjectMeta metadata, String problem) {}

    record Upsert<T>(Position position, T object) implements Read<T> {}

    /** A delete; the object is null when its final state was skipped. */
    record Delete<T>(
            Position position, ObjectKey key, @Nullable T object) implements Read<T> {}

    record Skip<T>(Position position, Skipped skipped) implements Read<T> {}

    record Bookmark<T>(Position position) implements Read<T> {}

    /** Everything that exists in the position's namespace. */
    record Replace<T>(Position position, List<T> objects, List<Skipped> skipped) implements Read<T> {}

    /** A resync check. It holds no objects, so it cannot bring back one that has changed while it waited. */
    record Resync<T>(long nanoTime) implements Delta<T> {}
}
