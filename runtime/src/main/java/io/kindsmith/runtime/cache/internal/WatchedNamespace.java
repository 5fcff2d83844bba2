package io.kindsmith.runtime.cache.internal;

import org.jspecify.annotations.Nullable;

/**
 * One informer's watch of one namespace. A namespace that is removed and added again gets a new instance, so whoever holds
 * the old one can tell that the cache was emptied meanwhile. Thread-safe.
 */
public final class WatchedNamespace {
    private final String name;
    private volatile @Nullable String resourceVersion;
    private volatile boolean removed;

    /** The empty name stands for all namespaces. */
    public WatchedNamespace(String name) {
        this.name = name;
    }

    public String name() {
        return name;
    }

    /** Returns how far the cache has got, or null before the first list. */
    public @Nullable String resourceVersion() {
        return resourceVersion;
    }

    public void moveTo(String resourceVersion) {
        this.resourceVersion = resourceVersion;
    }

    public boolean hasSynced() {
        return resourceVersion != null;
    }

    /** This turns true before the namespace's objects leave the cache. */
    public boolean isRemoved() {
        return removed;
    }

    public void markRemoved() {
        removed = true;
    }
}
