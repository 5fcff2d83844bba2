package io.kindsmith.runtime.controller;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.kindsmith.runtime.cache.Informer;
import io.kindsmith.runtime.cache.internal.InformerInternals;
import io.kindsmith.runtime.cache.internal.SkippedObject;
import io.kindsmith.runtime.cache.internal.WatchedNamespace;
import io.kindsmith.runtime.client.DecodeException;
import io.kindsmith.runtime.client.FieldSelector;
import io.kindsmith.runtime.client.ListOptions;
import io.kindsmith.runtime.client.NotFoundException;
import io.kindsmith.runtime.client.ObjectKey;
import io.kindsmith.runtime.client.Selector;
import io.kindsmith.runtime.copy.Copies;
import java.util.Collection;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** An informer as a controller sees it: with the objects that it had to skip, and with the server behind it. */
record CacheView<T extends HasMetadata>(Informer<T> informer) {

    /**
     * An object that exists. Its parts may be the cache's own.
     *
     * @param metadata always that of the current version
     * @param object the current version or, if there is a problem, the last good one, if any
     * @param problem why the current version cannot be read
     */
    record Found<T>(
            ObjectMeta metadata,
            @Nullable T object,
            @Nullable String problem) {}

    Optional<Found<T>> inCache(ObjectKey key) {
        SkippedObject skipped = internals().skipped().get(key);
        return skipped == null
                ? informer.get(key).map(this::readable)
                : Optional.of(new Found<>(
                        skipped.metadata(), informer.type().javaType().cast(skipped.lastGood()), skipped.problem()));
    }

    /** Asks the server for the object, whatever the informer's selectors. */
    Optional<Found<T>> onServer(ObjectKey key) {
        return fetch(key, Selector.everything(), FieldSelector.everything());
    }

    /** Asks the server for the object as the cache would have it: it is missing unless the selectors match. */
    Optional<Found<T>> selectedOnServer(ObjectKey key) {
        return fetch(key, labelSelector(), internals().fieldSelector());
    }

    /** A list, unlike a get, takes selectors and needs no permission that the informer lacks. */
    private Optional<Found<T>> fetch(ObjectKey key, Selector labels, FieldSelector fields) {
        ListOptions options = ListOptions.defaults()
                .labelSelector(labels)
                .fieldSelector(fields.and(FieldSelector.equal("metadata.name", key.name())));
        try {
            return informer.apiClient().resource(informer.type(), key.namespace()).list(options).items().stream()
                    .findFirst()
                    .map(this::readable);
        } catch (DecodeException e) {
            return Optional.of(unreadable(key, e));
        } catch (NotFoundException e) {
            // The CRD has been deleted, and its objects with it.
            return Optional.empty();
        }
    }

    private Found<T> readable(T object) {
        return new Found<>(object.getMetadata(), object, null);
    }

    Found<T> unreadable(ObjectKey key, DecodeException failure) {
        ObjectMeta metadata = failure.metadata();
        T lastGood = informer.get(key)
                .filter(cached -> Objects.equals(cached.getMetadata().getUid(), metadata.getUid()))
                .orElse(null);
        return new Found<>(metadata, lastGood, String.valueOf(failure.getMessage()));
    }

    /** Returns a copy of the object, or of its last good version with the current metadata, or null if there is neither. */
    @Nullable
    T copyOf(Found<T> found) {
        T object = found.object();
        if (object == null) {
            return null;
        }
        T copy = informer.type().copy(object);
        if (found.problem() != null) {
            copy.setMetadata(Copies.of(found.metadata()));
        }
        return copy;
    }

    Collection<SkippedObject> skippedChildrenOf(ObjectKey owner) {
        return internals().skipped().ownedBy(owner);
    }

    /** Returns whether the informer has listed this namespace. */
    boolean covers(String namespace) {
        return informer.hasSynced(namespace);
    }

    /** Returns whether the informer has listed this namespace, or is about to. */
    boolean watches(String namespace) {
        return watchOf(namespace) != null;
    }

    @Nullable
    WatchedNamespace watchOf(String namespace) {
        return internals().watchOf(namespace);
    }

    /** Returns whether a namespace that is added to one of the two informers is sure to be added to the other. */
    boolean followsSameNamespacesAs(CacheView<?> other) {
        Object source = internals().namespaceSource();
        return source != null && source.equals(other.internals().namespaceSource());
    }

    Selector labelSelector() {
        return internals().labelSelector();
    }

    boolean hasSelectors() {
        return selectsByLabel() || selectsByField();
    }

    boolean selectsByLabel() {
        return !labelSelector().equals(Selector.everything());
    }

    boolean selectsByField() {
        return !internals().fieldSelector().equals(FieldSelector.everything());
    }

    private InformerInternals internals() {
        return InformerInternals.of(informer);
    }
}
