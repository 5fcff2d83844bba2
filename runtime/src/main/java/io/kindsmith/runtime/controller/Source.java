package io.kindsmith.runtime.controller;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.kindsmith.runtime.cache.Informer;
import io.kindsmith.runtime.client.ObjectKey;
import java.util.Collection;
import java.util.Objects;
import java.util.function.Function;

/** An informer that a controller listens to, and how its events become keys to reconcile. */
record Source<S extends HasMetadata>(
        Informer<S> informer,
        EventPredicate<? super S> predicate,
        Function<? super S, ? extends Collection<ObjectKey>> keys) {

    Source {
        Objects.requireNonNull(informer, "informer");
        Objects.requireNonNull(predicate, "predicate");
        Objects.requireNonNull(keys, "keys");
    }
}
