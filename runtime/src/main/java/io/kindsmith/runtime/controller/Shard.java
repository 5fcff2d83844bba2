package io.kindsmith.runtime.controller;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.kindsmith.runtime.client.ObjectKey;
import io.kindsmith.runtime.client.Selector;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;

/**
 * The objects of a controller's own kind that are this replica's to reconcile; by default all. The informer may or may not
 * hold the others, and the controller behaves the same either way.
 */
final class Shard {
    private volatile Selector selector = Selector.everything();

    /** Keys that left the cache from inside the shard. If there are other shards, any other absent key is not ours. */
    private final Set<ObjectKey> departed = ConcurrentHashMap.newKeySet();

    void limitTo(Selector selector) {
        this.selector = selector;
    }

    boolean isEverything() {
        return selector.equals(Selector.everything());
    }

    boolean contains(ObjectMeta metadata) {
        return selector.matches(Objects.requireNonNullElse(metadata.getLabels(), Map.of()));
    }

    /** Returns the source of the controller's own kind as it would be if its informer held only the shard. */
    <T extends HasMetadata> Source<T> limit(Source<T> own) {
        EventPredicate<? super T> filter = own.predicate();
        EventPredicate<T> limited = new EventPredicate<>() {
            @Override
            public boolean onAdd(T object) {
                return selector.matches(object) && filter.onAdd(object);
            }

            @Override
            public boolean onUpdate(T before, T after) {
                return selector.matches(after)
                        && (selector.matches(before) ? filter.onUpdate(before, after) : filter.onAdd(after));
            }

            @Override
            public boolean onDelete(T object) {
                boolean queued = selector.matches(object) && filter.onDelete(object);
                // Only for a key that is queued, since it is the reconcile that takes it out again.
                if (queued) {
                    markDeparted(ObjectKey.of(object));
                }
                return queued;
            }
        };
        return new Source<>(own.informer(), limited, own.keys(), own.dependents(), object -> {
            if (selector.matches(object)) {
                own.onDelete().accept(object);
            }
        });
    }

    void markDeparted(ObjectKey key) {
        departed.add(key);
    }

    boolean hasDeparted(ObjectKey key) {
        return departed.contains(key);
    }

    /** Returns whether the key has departed. A departure counts once. */
    boolean takeDeparture(ObjectKey key) {
        return departed.remove(key);
    }

    void forget(Predicate<ObjectKey> keys) {
        departed.removeIf(keys);
    }
}
