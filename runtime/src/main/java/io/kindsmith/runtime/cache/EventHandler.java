package io.kindsmith.runtime.cache;

import java.util.function.Predicate;

/**
 * Hears of changes to an informer's cache.
 *
 * <p>A handler gets one call at a time, in the order the changes were applied. By then the cache holds that state or a
 * later one. A handler that blocks delays only itself. One that throws is reported, loses that call, and pauses for a
 * second. The objects belong to the cache: copy one before changing it.
 *
 * @param <T> the class of the objects
 */
public interface EventHandler<T> {

    /**
     * An object entered the cache.
     *
     * @param initialList whether it came before the informer had synced, or was already cached when this handler was added
     */
    default void onAdd(T object, boolean initialList) {}

    /** A cached object changed. On a resync or a relist the two may have the same resourceVersion. */
    default void onUpdate(T oldObject, T newObject) {}

    /**
     * An object left the cache: it was deleted, or no longer matches the informer's selectors.
     *
     * @param tombstone whether its final state is unknown, so that {@code object} is only the last one cached
     */
    default void onDelete(T object, boolean tombstone) {}

    /**
     * An object left the cache because its namespace is no longer watched; it may well still exist. By default this calls
     * {@link #onDelete} with a tombstone, so a handler that acts on deletions should override it.
     */
    default void onNamespaceRemoved(T object) {
        onDelete(object, true);
    }

    /**
     * Returns a handler that passes on only objects that match. An update becomes an add when the object starts to
     * match, and a delete of the old object when it stops.
     */
    static <T> EventHandler<T> filtering(Predicate<? super T> filter, EventHandler<? super T> handler) {
        return new FilteringHandler<>(filter, handler);
    }
}
