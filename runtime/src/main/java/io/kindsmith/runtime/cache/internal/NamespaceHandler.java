package io.kindsmith.runtime.cache.internal;

/** An event handler that also implements this hears of whole namespaces, after the calls for their objects. */
public interface NamespaceHandler {

    /** The first list of a namespace, or of all if it is empty, is in the cache. */
    void onNamespaceSynced(String namespace);

    /** A namespace is no longer watched, whether or not it had synced. */
    default void onNamespaceLeft(String namespace) {}
}
