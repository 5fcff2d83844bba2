package io.kindsmith.runtime.cache.internal;

import io.kindsmith.runtime.client.FieldSelector;
import io.kindsmith.runtime.client.Selector;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What an informer selects, and what it has had to skip. All views of an informer have the same instance. */
public abstract class InformerInternals {
    private static volatile @Nullable Function<Object, InformerInternals> accessor;

    /** Called by {@code Informer} as it is loaded, so that it needs no public method for this. */
    public static void setAccessor(Function<Object, InformerInternals> accessor) {
        InformerInternals.accessor = accessor;
    }

    /** Returns the internals of an {@code Informer}, which this package may not depend on. */
    public static InformerInternals of(Object informer) {
        return Objects.requireNonNull(accessor).apply(informer);
    }

    public abstract Selector labelSelector();

    public abstract FieldSelector fieldSelector();

    /**
     * Makes the informer select only objects that match {@code selector} too.
     *
     * @throws IllegalStateException if it has started
     */
    public abstract void narrow(Selector selector);

    /**
     * Returns a live view of the skipped objects. An object enters it before the cache can be seen to be stale, and leaves
     * it only once the cache is right again, so read this first and the cache second.
     */
    public abstract SkippedObjects skipped();

    /** Returns the watch that covers a namespace, or null if there is none now. */
    public abstract @Nullable WatchedNamespace watchOf(String namespace);

    /**
     * Returns what adds and removes the informer's namespaces, or null if they are fixed. Informers with equal sources end
     * up with the same namespaces, though not at the same instant.
     */
    public abstract @Nullable Object namespaceSource();
}
