package io.kindsmith.runtime.controller;

import io.kindsmith.runtime.cache.Informer;
import io.kindsmith.runtime.cache.internal.WatchedNamespace;
import io.kindsmith.runtime.client.ObjectKey;
import io.kindsmith.runtime.workqueue.PriorityWorkQueue;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * Lets a key be reconciled only while all of a controller's informers have its namespace in their caches. Before and
 * after that, a reconciler would take the object's children for missing.
 */
final class NamespaceGate {

    /** The watches that a reconcile relies on. */
    record Pass(List<WatchedNamespace> watches) {
        /** Returns false once any of the caches may have been emptied of the key's namespace. */
        boolean isValid() {
            return watches.stream().noneMatch(WatchedNamespace::isRemoved);
        }
    }

    private final Lifecycle<?> lifecycle;
    private final PriorityWorkQueue<ObjectKey> queue;
    private final Expectations expectations;

    /** The keys that wait for a first list, with their priorities, by namespace. Guarded by {@code this}. */
    private final Map<String, Map<ObjectKey, Integer>> waiting = new HashMap<>();

    NamespaceGate(Lifecycle<?> lifecycle, PriorityWorkQueue<ObjectKey> queue, Expectations expectations) {
        this.lifecycle = lifecycle;
        this.queue = queue;
        this.expectations = expectations;
    }

    /**
     * Decides about a key that a worker has just taken. Without a pass, the key has been dropped because its namespace is
     * not watched or it is outside the shard, or it will be queued again when that has synced.
     */
    synchronized Optional<Pass> enter(ObjectKey key) {
        WatchedNamespace own = lifecycle.cache().watchOf(key.namespace());
        if (own == null || lifecycle.isOutsideShard(key)) {
            queue.forget(key);
            return Optional.empty();
        }
        List<WatchedNamespace> watches = new ArrayList<>(List.of(own));
        boolean toCome = false;
        for (Source<?> source : lifecycle.others()) {
            WatchedNamespace watch = source.cache().watchOf(key.namespace());
            if (watch != null) {
                watches.add(watch);
            } else {
                toCome |= source.cache().followsSameNamespacesAs(lifecycle.cache());
            }
        }
        if (!toCome && watches.stream().allMatch(WatchedNamespace::hasSynced)) {
            return Optional.of(new Pass(watches));
        }
        waiting.computeIfAbsent(key.namespace(), namespace -> new LinkedHashMap<>())
                .merge(key, queue.priorityOf(key), Math::max);
        return Optional.empty();
    }

    /** Queues the keys that were waiting in a namespace, to be decided about again. */
    synchronized void reopen(String namespace) {
        Map<ObjectKey, Integer> keys = waiting.remove(namespace);
        if (keys != null) {
            keys.forEach(queue::add);
        }
    }

    /** A key that failed for good is not in the queue, which still counts its failures. */
    void left(Informer<?> informer, ObjectKey object) {
        if (informer.equals(lifecycle.informer())) {
            queue.forget(object);
        }
    }

    /** If it is the informer of the controller's own kind that has left, nothing is kept of the namespace's keys. */
    synchronized void leftNamespace(Informer<?> informer, String namespace) {
        reopen(namespace);
        Predicate<ObjectKey> inNamespace = key -> key.namespace().equals(namespace);
        // A write is expected until the informer of its kind has left, which may be the last to do so.
        expectations.forget(inNamespace);
        if (informer.equals(lifecycle.informer())) {
            queue.removeIf(inNamespace);
            lifecycle.forget(inNamespace);
        }
    }
}
