package io.kindsmith.runtime.cache;

import io.fabric8.kubernetes.api.model.HasMetadata;
import java.util.Optional;

/**
 * The lister of a cluster-scoped kind.
 *
 * @param <T> the kind's class
 */
public class ClusterLister<T extends HasMetadata> extends Lister<T> {

    /**
     * Creates a lister for the informer's cache.
     *
     * @throws IllegalArgumentException if the kind is namespaced
     */
    public ClusterLister(Informer<T> informer) {
        super(informer, "");
        if (informer.type().namespaced()) {
            throw new IllegalArgumentException(informer + " is namespaced: use a NamespacedLister");
        }
    }

    /** Returns the object with this name, if it is cached. */
    public final Optional<T> get(String name) {
        return find(name);
    }

    /**
     * Returns the object with this name.
     *
     * @throws io.kindsmith.runtime.client.NotFoundException naming the resource and the object, if it is not cached
     */
    public final T require(String name) {
        return find(name).orElseThrow(() -> notFound(name));
    }
}
