package io.kindsmith.runtime.controller;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.kindsmith.runtime.cache.Informer;
import io.kindsmith.runtime.cache.internal.SkippedObject;
import io.kindsmith.runtime.client.ObjectKey;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * An informer that a controller listens to, and how its events become keys to reconcile.
 *
 * @param dependents gives the keys that cannot be reconciled while the object with this metadata is unreadable
 * @param onDelete hears of each object that leaves the cache, before its keys are queued
 */
record Source<S extends HasMetadata>(
        Informer<S> informer,
        EventPredicate<? super S> predicate,
        Function<? super S, ? extends Collection<ObjectKey>> keys,
        Function<ObjectMeta, ? extends Collection<ObjectKey>> dependents,
        Consumer<? super S> onDelete) {

    Source {
        Objects.requireNonNull(informer, "informer");
        Objects.requireNonNull(predicate, "predicate");
        Objects.requireNonNull(keys, "keys");
    }

    CacheView<S> cache() {
        return new CacheView<>(informer);
    }

    /** The last good version counts too, because that is the one a reconciler would find in the cache. */
    Set<ObjectKey> dependentsOf(SkippedObject object) {
        Set<ObjectKey> found = new LinkedHashSet<>(dependents.apply(object.metadata()));
        HasMetadata lastGood = object.lastGood();
        if (lastGood != null) {
            found.addAll(dependents.apply(lastGood.getMetadata()));
        }
        return found;
    }
}
