package io.kindsmith.runtime.client;

import io.fabric8.kubernetes.api.model.HasMetadata;
import org.jspecify.annotations.Nullable;

/**
 * One change seen by a {@link Watch}.
 *
 * @param <T> the class of the kind's objects
 */
public final class WatchEvent<T extends HasMetadata> {
    /** What happened. */
    public enum Type {
        /** The object was created, or now matches the selectors. */
        ADDED,
        /** The object changed. */
        MODIFIED,
        /** The object was deleted, or no longer matches the selectors. */
        DELETED,
        /** Nothing changed up to this resourceVersion. */
        BOOKMARK
    }

    private final Type type;
    private final @Nullable T object;
    private final String resourceVersion;

    WatchEvent(Type type, @Nullable T object, String resourceVersion) {
        this.type = type;
        this.object = object;
        this.resourceVersion = resourceVersion;
    }

    /** Returns what happened. */
    public Type type() {
        return type;
    }

    /** Returns the object's new or last state. A bookmark has none, and throws {@link IllegalStateException}. */
    public T object() {
        if (object == null) {
            throw new IllegalStateException("A bookmark has no object");
        }
        return object;
    }

    /** Returns the resourceVersion from which a new watch would carry on after this event. */
    public String resourceVersion() {
        return resourceVersion;
    }

    @Override
    public String toString() {
        return type + (object == null ? "" : " " + ObjectKey.of(object)) + " at " + resourceVersion;
    }
}
