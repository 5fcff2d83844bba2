package io.kindsmith.runtime.controller;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.kindsmith.runtime.cache.Informer;
import io.kindsmith.runtime.client.ObjectKey;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Finds a key's object, and calls the user's code for the stage of life that it is in. */
record Lifecycle<T extends HasMetadata>(
        Informer<T> informer,
        Reconciler<T> reconciler,
        @Nullable Finalizer<T> finalizer,
        Reconciler<T> whenTerminating,
        Reconciler<ObjectKey> whenGone) {

    Result reconcile(ObjectKey key, boolean fromServer) throws Exception {
        Optional<T> found = fromServer
                ? informer.apiClient()
                        .resource(informer.type(), key.namespace())
                        .find(key.name())
                : informer.get(key).map(informer.type()::copy);
        if (found.isEmpty()) {
            return whenGone.reconcile(key);
        }
        T object = found.get();
        if (object.getMetadata().getDeletionTimestamp() == null) {
            return reconciler.reconcile(finalizer == null ? object : finalizer.addTo(object));
        }
        return finalizer != null && finalizer.isOn(object)
                ? finalizer.finish(object)
                : whenTerminating.reconcile(object);
    }
}
