package io.kindsmith.runtime.controller;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.kindsmith.runtime.Verb;
import io.kindsmith.runtime.cache.Informer;
import io.kindsmith.runtime.client.DecodeException;
import io.kindsmith.runtime.client.InvalidException;
import io.kindsmith.runtime.client.NotFoundException;
import io.kindsmith.runtime.client.ObjectKey;
import io.kindsmith.runtime.client.Patch;
import io.kindsmith.runtime.controller.CacheView.Found;
import io.kindsmith.runtime.internal.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps an object from going away until its clean-up has succeeded. It leaves others' finalizers alone. */
final class Finalizer<T extends HasMetadata> {
    private static final Logger log = LoggerFactory.getLogger(Controller.class);

    private final CacheView<T> cache;
    private final String name;
    private final Reconciler<T> cleanUp;
    /** Objects that had the finalizer when they left the cache, and may only have left the informer's selectors. */
    private final Set<ObjectKey> departed = ConcurrentHashMap.newKeySet();

    Finalizer(Informer<T> informer, String name, Reconciler<T> cleanUp) {
        if (!name.contains("/") || !Names.isQualifiedName(name)) {
            throw new IllegalArgumentException(
                    "\"" + name + "\" is not the name of a finalizer, which looks like example.com/clean-up");
        }
        if (!informer.type().supports(Verb.PATCH)) {
            throw new IllegalArgumentException(informer.type() + " needs the verb patch to have a finalizer");
        }
        this.cache = new CacheView<>(informer);
        this.name = name;
        this.cleanUp = Objects.requireNonNull(cleanUp, "cleanUp");
    }

    String name() {
        return name;
    }

    /** Returns a predicate that passes what {@code filter} does, and every event that this finalizer must act on. */
    EventPredicate<T> widen(EventPredicate<T> filter) {
        EventPredicate<T> needed = new EventPredicate<>() {
            @Override
            public boolean onAdd(T object) {
                return needsCleanUp(object);
            }

            @Override
            public boolean onUpdate(T before, T after) {
                if (isOn(after.getMetadata())) {
                    return needsCleanUp(after) && !needsCleanUp(before);
                }
                // A relist can fold the adding and the loss into one update, in which neither version has it.
                return isOn(before.getMetadata()) || (!isDeleting(after) && filter.onAdd(after));
            }

            @Override
            public boolean onDelete(T object) {
                return mayBeLeftBehind(object);
            }
        };
        // The filter is asked second, so that it cannot hide these events by throwing either.
        return needed.or(filter);
    }

    void leftCache(T object) {
        if (mayBeLeftBehind(object)) {
            departed.add(ObjectKey.of(object));
        }
    }

    /** Returns whether the object had the finalizer when it left the cache, and may only have left the selectors. */
    boolean hasDeparted(ObjectKey key) {
        return departed.contains(key);
    }

    void forget(ObjectKey key) {
        departed.remove(key);
    }

    void forgetAll(Predicate<ObjectKey> keys) {
        departed.removeIf(keys);
    }

    /** Takes an object that exists outside the informer's selectors. */
    void warnIfLeftBehind(ObjectKey key, ObjectMeta metadata) {
        if (isOn(metadata)) {
            log.warn(
                    "{} {} no longer matches the informer's selectors, so it is not cleaned up here and keeps the"
                            + " finalizer {}. Its deletion will wait for a controller that selects it",
                    cache.informer().type().kind(),
                    key,
                    name);
        }
    }

    private boolean mayBeLeftBehind(T object) {
        return isOn(object.getMetadata()) && cache.hasSelectors();
    }

    private boolean needsCleanUp(T object) {
        return isDeleting(object) && isOn(object.getMetadata());
    }

    private static boolean isDeleting(HasMetadata object) {
        return object.getMetadata().getDeletionTimestamp() != null;
    }

    /** Returns the object as it is stored with the finalizer on it. */
    T addTo(T object) {
        List<String> finalizers = new ArrayList<>(finalizers(object.getMetadata()));
        if (finalizers.contains(name)) {
            return object;
        }
        finalizers.add(name);
        // A merge patch replaces the whole list, so it must fail if the list has changed.
        Map<String, Object> metadata = Map.of("finalizers", finalizers, "resourceVersion", ResourceVersions.of(object));
        return patch(ObjectKey.of(object), Patch.merge(Map.of("metadata", metadata)));
    }

    boolean isOn(ObjectMeta metadata) {
        return finalizers(metadata).contains(name);
    }

    /** Runs the clean-up for an object that is being deleted, and takes the finalizer off once that is done. */
    Result finish(T object) throws Exception {
        Result result = cleanUp.reconcile(cache.informer().type().copy(object));
        if (result.isDone()) {
            ObjectKey key = ObjectKey.of(object);
            String uid = object.getMetadata().getUid();
            try {
                removeFrom(key, object.getMetadata());
            } catch (InvalidException e) {
                // The patch's test failed if another finalizer has left the list meanwhile.
                cache.onServer(key)
                        .map(Found::metadata)
                        .filter(fresh -> uid.equals(fresh.getUid()) && isOn(fresh))
                        .ifPresent(fresh -> removeFrom(key, fresh));
            }
        }
        return result;
    }

    /** This does not depend on the resourceVersion, which the clean-up may have moved by writing the status. */
    private void removeFrom(ObjectKey key, ObjectMeta metadata) {
        String path = "/metadata/finalizers/" + finalizers(metadata).indexOf(name);
        Patch patch = Patch.json(List.of(
                Map.of("op", "test", "path", "/metadata/uid", "value", metadata.getUid()),
                Map.of("op", "test", "path", path, "value", name),
                Map.of("op", "remove", "path", path)));
        try {
            patch(key, patch);
        } catch (NotFoundException | DecodeException e) {
            // The object is gone, or the patch was stored and only its answer is unreadable.
        }
    }

    private T patch(ObjectKey key, Patch patch) {
        Informer<T> informer = cache.informer();
        return informer.apiClient().resource(informer.type(), key.namespace()).patch(key.name(), patch);
    }

    private static List<String> finalizers(ObjectMeta metadata) {
        return Objects.requireNonNullElse(metadata.getFinalizers(), List.of());
    }
}
