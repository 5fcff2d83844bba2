package io.kindsmith.runtime.controller;

import io.fabric8.kubernetes.api.model.GenericKubernetesResource;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.kindsmith.runtime.cache.Informer;
import io.kindsmith.runtime.cache.internal.SkippedObject;
import io.kindsmith.runtime.client.DecodeException;
import io.kindsmith.runtime.client.NotFoundException;
import io.kindsmith.runtime.client.ObjectKey;
import io.kindsmith.runtime.client.internal.Answer;
import io.kindsmith.runtime.controller.CacheView.Found;
import io.kindsmith.runtime.controller.internal.ControllerInternals;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Finds a key's object, and calls the user's code for the stage of life that it is in.
 *
 * <pre>
 * exists            readable, and so are its children   reconciler
 *                   otherwise                           a Warning Event; it waits for a change
 * being deleted     readable, or has a last good copy   the finalizer's clean-up, or else whenTerminating
 *                   never was readable                  a Warning Event if it has the finalizer, which stays
 * not in the cache  not on the server                   whenGone
 *                   outside its selectors or namespaces nothing: it may be another replica's
 * in another shard                                      nothing
 * </pre>
 *
 * @param others the sources other than the controller's own kind
 */
record Lifecycle<T extends HasMetadata>(
        CacheView<T> cache,
        Shard shard,
        List<Source<?>> others,
        Reconciler<T> reconciler,
        @Nullable Finalizer<T> finalizer,
        Reconciler<T> whenTerminating,
        @Nullable Reconciler<ObjectKey> whenGone) {

    Informer<T> informer() {
        return cache.informer();
    }

    ControllerInternals internals() {
        List<Informer<?>> informers =
                others.stream().<Informer<?>>map(Source::informer).toList();
        return new ControllerInternals(informer(), informers, shard::limitTo);
    }

    /** Returns whether the key is another shard's, or nobody's. It sends no request. */
    boolean isOutsideShard(ObjectKey key) {
        return !shard.isEverything()
                && !shard.hasDeparted(key)
                && inShard(cache.inCache(key)).isEmpty();
    }

    private Optional<Found<T>> inShard(Optional<Found<T>> object) {
        return object.filter(found -> shard.contains(found.metadata()));
    }

    Result reconcile(ObjectKey key, boolean fromServer, EventRecorder events) throws Exception {
        // Taken before the cache is read, so that a deletion during this reconcile is not lost.
        boolean unsettled = shard.takeDeparture(key);
        try {
            Optional<Found<T>> found = inShard(fromServer ? cache.selectedOnServer(key) : cache.inCache(key));
            if (found.isPresent()) {
                unsettled = false;
                return reconcileFound(key, found.get(), events);
            }
            Result result = unsettled || shard.isEverything() ? reconcileAbsent(key, unsettled) : Result.done();
            unsettled &= !Result.done().equals(result);
            return result;
        } finally {
            if (unsettled) {
                shard.markDeparted(key);
            }
        }
    }

    private Result reconcileFound(ObjectKey key, Found<T> found, EventRecorder events) throws Exception {
        if (finalizer != null) {
            finalizer.forget(key);
        }
        try {
            return isLive(found) ? reconcileExisting(key, found, events) : reconcileTerminating(found, events);
        } catch (NotFoundException e) {
            if (cache.onServer(key).isPresent()) {
                throw e;
            }
            // The object was deleted during its reconcile. That is routine, and its event is on the way.
            return Result.done();
        } catch (NotOwnedException e) {
            // A delete that orphans the children can show in their cache before it shows in the owner's.
            if (isLive(found) && cache.onServer(key).filter(Lifecycle::isLive).isEmpty()) {
                return Result.done();
            }
            throw e;
        }
    }

    private static boolean isLive(Found<?> found) {
        return found.metadata().getDeletionTimestamp() == null;
    }

    /**
     * Tells a deleted object from one that has left the controller's scope, with one request at most. A watch reports
     * leaving its selectors as a delete, so only the server knows. With no selectors the delete is proof, and the
     * permission to ask may have gone with the object's namespace.
     */
    private Result reconcileAbsent(ObjectKey key, boolean leftCache) throws Exception {
        boolean departed = finalizer != null && finalizer.hasDeparted(key);
        if (!cache.covers(key.namespace()) || (whenGone == null && !departed)) {
            return Result.done();
        }
        Optional<Found<T>> outOfScope = leftCache && !cache.hasSelectors() ? Optional.empty() : cache.onServer(key);
        if (finalizer != null && departed) {
            finalizer.forget(key);
            // In another shard it has a controller, so the finalizer is where it should be.
            inShard(outOfScope).ifPresent(found -> finalizer.warnIfLeftBehind(key, found.metadata()));
        }
        return outOfScope.isEmpty() && whenGone != null ? whenGone.reconcile(key) : Result.done();
    }

    /** Lets go of keys that will not be reconciled again. */
    void forget(Predicate<ObjectKey> keys) {
        shard.forget(keys);
        if (finalizer != null) {
            finalizer.forgetAll(keys);
        }
    }

    private Result reconcileExisting(ObjectKey key, Found<T> found, EventRecorder events) throws Exception {
        if (found.problem() != null) {
            throw pause(found, events, "Unreadable", "Not reconciled until it is repaired: " + found.problem());
        }
        Optional<String> child = unreadableChild(key);
        if (child.isPresent()) {
            String message = "Not reconciled until its child is repaired or deleted: " + child.get();
            throw pause(found, events, "UnreadableChild", message);
        }
        T object = Objects.requireNonNull(cache.copyOf(found));
        return reconciler.reconcile(finalizer == null ? object : finalizer.addTo(object));
    }

    private Result reconcileTerminating(Found<T> found, EventRecorder events) throws Exception {
        T object = cache.copyOf(found);
        if (finalizer == null || !finalizer.isOn(found.metadata())) {
            return object == null ? Result.done() : whenTerminating.reconcile(object);
        }
        if (object == null) {
            // A clean-up that is given a guess could remove the wrong things, or miss some for good.
            String message = "Not cleaned up until it is repaired; to delete it with no clean-up, remove the finalizer "
                    + finalizer.name() + ": " + found.problem();
            throw pause(found, events, "Unreadable", message);
        }
        return finalizer.finish(object);
    }

    /** The reconciler would take such a child for missing, or act on an earlier version of it. */
    private Optional<String> unreadableChild(ObjectKey owner) {
        for (Source<?> source : others) {
            for (SkippedObject child : source.cache().skippedChildrenOf(owner)) {
                if (source.dependentsOf(child).contains(owner)) {
                    return Optional.of(source.informer().type().kind() + " " + child.problem());
                }
            }
        }
        return Optional.empty();
    }

    /** No retry is needed: a repair or a deletion queues the key, whatever the filters say. */
    private TerminalException pause(Found<T> found, EventRecorder events, String reason, String message) {
        GenericKubernetesResource subject = new GenericKubernetesResource();
        subject.setApiVersion(informer().type().apiVersion());
        subject.setKind(informer().type().kind());
        subject.setMetadata(found.metadata());
        events.warning(subject, reason, message);
        return new TerminalException(message);
    }

    /**
     * Answers a write to an unreadable object that is being deleted with its last good copy. Otherwise a clean-up that
     * writes the status would fail on the answer every time, and the object would never go.
     */
    Answer readable(ObjectKey key, Answer answer) {
        if (!(answer.failure() instanceof DecodeException failure)
                || answer.metadata().getDeletionTimestamp() == null) {
            return answer;
        }
        T lastGood = cache.copyOf(cache.unreadable(key, failure));
        return lastGood == null ? answer : Answer.of(lastGood);
    }
}
