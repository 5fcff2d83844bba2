package io.kindsmith.runtime.controller;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.StatusCause;
import io.kindsmith.runtime.cache.Informer;
import io.kindsmith.runtime.client.ApplyOptions;
import io.kindsmith.runtime.client.InvalidException;
import io.kindsmith.runtime.client.ObjectKey;
import io.kindsmith.runtime.client.Patch;
import io.kindsmith.runtime.client.ResourceClient;
import io.kindsmith.runtime.client.WriteOptions;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/**
 * Makes the writes that bring a child in step. Each has a precondition, so it fails with a conflict unless the child is
 * still the version that was looked at, or is still missing.
 */
record ChildApplier<C extends HasMetadata>(Informer<C> informer, String fieldManager) {
    /**
     * No object has this version. The server compares an apply's resourceVersion only with that of an object that
     * exists, so this makes an apply that can create but not change.
     */
    private static final String NO_VERSION = String.valueOf(Long.MAX_VALUE);

    C create(WantedChild<C> wanted) {
        return apply(wanted.body(null, NO_VERSION));
    }

    /** Has a field manager of its own, so that a later apply does not remove what it set. */
    C createOnce(C child) {
        return client(child).create(child, WriteOptions.defaults().fieldManager(onceManager()));
    }

    /**
     * Returns the child in step, which is {@code actual} itself if nothing had to be sent. Returns nothing if {@code
     * actual} is from the cache and cannot settle the matter, since a transform may have removed any part of it.
     */
    Optional<C> update(WantedChild<C> wanted, C actual, boolean fromCache, String ownerUid) {
        Map<String, Object> tree = Trees.of(informer, actual);
        ManagedFields managed = new ManagedFields(tree, fieldManager);
        boolean applied = !managed.applied().isEmpty();
        if (applied && wanted.wasAppliedTo(actual)) {
            Drift drift = new Drift(wanted.tree(), tree, managed);
            if (!drift.isFound() && wanted.hasSameSecrets(tree)) {
                return Optional.of(actual);
            }
            drift.rekeyedItems().forEach(managed::claim);
            return fromCache ? Optional.empty() : applyOver(wanted, store(managed, actual), false);
        }
        boolean hashed = WantedChild.annotations(actual).containsKey(WantedChild.HASH);
        if (!hashed) {
            managed.takeOver(ownerUid, this::isNoEarlierVersion);
        }
        if (informer.type().group().equals("apps")
                && !Trees.map(wanted.tree(), "spec").containsKey("replicas")) {
            // Otherwise a workload that is handed to an autoscaler would first drop to one replica.
            managed.release(List.of("f:spec", "f:replicas"));
        }
        if (fromCache && (!hashed || !applied || managed.isEdited())) {
            return Optional.empty();
        }
        return applyOver(wanted, store(managed, actual), fromCache);
    }

    /** An apply only adds to what others have set. If the server refuses the sum, this removes what is in the way. */
    private Optional<C> applyOver(WantedChild<C> wanted, C actual, boolean fromCache) {
        try {
            return Optional.of(apply(wanted, actual));
        } catch (InvalidException refusal) {
            Map<String, Object> tree = Trees.of(informer, actual);
            ManagedFields managed = new ManagedFields(tree, fieldManager);
            Drift drift = new Drift(wanted.tree(), tree, managed);
            // If the server has accepted the same before, the fault cannot be in what is wanted.
            boolean guess = wanted.wasAppliedTo(actual);
            refusedFields(refusal)
                    .forEach(field -> drift.obstaclesAt(field, guess).forEach(managed::claim));
            if (!managed.isEdited()) {
                throw refusal;
            }
            return fromCache ? Optional.empty() : Optional.of(apply(wanted, store(managed, actual)));
        }
    }

    private static List<String> refusedFields(InvalidException refusal) {
        return Retry.causes(refusal).stream()
                .map(StatusCause::getField)
                .filter(Objects::nonNull)
                .toList();
    }

    private C store(ManagedFields managed, C actual) {
        if (!managed.isEdited()) {
            return actual;
        }
        Map<String, Object> metadata =
                Map.of("resourceVersion", ResourceVersions.of(actual), "managedFields", managed.entries());
        return client(actual).patch(actual.getMetadata().getName(), Patch.merge(Map.of("metadata", metadata)));
    }

    /** The resourceVersion alone would let the apply create a child that has been deleted. */
    private C apply(WantedChild<C> wanted, C actual) {
        return apply(wanted.body(actual.getMetadata().getUid(), ResourceVersions.of(actual)));
    }

    private C apply(C body) {
        return client(body).apply(body, ApplyOptions.fieldManager(fieldManager).force(true));
    }

    /** These may hold the owner reference too: a person who handed the object over, and the server's stand-in. */
    private boolean isNoEarlierVersion(String manager) {
        return manager.startsWith("kubectl") || manager.equals("before-first-apply") || manager.equals(onceManager());
    }

    private String onceManager() {
        return fieldManager + "-once";
    }

    private ResourceClient<C> client(C child) {
        return informer.apiClient()
                .resource(informer.type(), ObjectKey.of(child).namespace());
    }
}
