package io.kindsmith.runtime.cache;

import io.fabric8.kubernetes.api.model.HasMetadata;
import java.util.Objects;
import java.util.Optional;

/**
 * The lister of a namespaced kind. It lists across all watched namespaces; {@link #namespace} narrows it to one.
 *
 * @param <T> the kind's class
 */
public class NamespacedLister<T extends HasMetadata> extends Lister<T> {

    /**
     * Creates a lister for the informer's cache.
     *
     * @throws IllegalArgumentException if the kind is cluster-scoped
     */
    public NamespacedLister(Informer<T> informer) {
        super(informer, "");
        if (!informer.type().namespaced()) {
            throw new IllegalArgumentException(informer + " is cluster-scoped: use a ClusterLister");
        }
    }

    /** Returns a view of one namespace. With the empty namespace it lists all, and cannot get. */
    public final InNamespace<T> namespace(String namespace) {
        return new InNamespace<>(informer, Objects.requireNonNull(namespace, "namespace"));
    }

    /**
     * The cached objects of one namespace; none if the informer does not watch it.
     *
     * @param <T> the kind's class
     */
    public static final class InNamespace<T extends HasMetadata> extends Lister<T> {

        private InNamespace(Informer<T> informer, String namespace) {
            super(informer, namespace);
        }

        /** Returns the object with this name, if it is cached. */
        public Optional<T> get(String name) {
            return find(name);
        }

        /**
         * Returns the object with this name.
         *
         * @throws io.kindsmith.runtime.client.NotFoundException naming the resource and the object, if it is not cached
         */
        public T require(String name) {
            return find(name).orElseThrow(() -> notFound(name));
        }
    }
}
