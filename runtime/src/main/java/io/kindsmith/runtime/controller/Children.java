package io.kindsmith.runtime.controller;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.fabric8.kubernetes.api.model.DeletionPropagation;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.kindsmith.runtime.cache.EventHandler;
import io.kindsmith.runtime.cache.Index;
import io.kindsmith.runtime.cache.Informer;
import io.kindsmith.runtime.client.AlreadyExistsException;
import io.kindsmith.runtime.client.ApplyOptions;
import io.kindsmith.runtime.client.ConflictException;
import io.kindsmith.runtime.client.DeleteOptions;
import io.kindsmith.runtime.client.NotFoundException;
import io.kindsmith.runtime.client.ObjectKey;
import io.kindsmith.runtime.controller.CacheView.Found;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the children of one kind as their owners want them.
 *
 * <pre>{@code
 * Children<Deployment> children = Children.of(deployments, manager.name());
 * Controller.of(apps).owns(deployments).reconciler(app -> {
 *     Deployment web = children.apply(app, deploymentFor(app));
 *     children.prune(app, List.of(web));
 *     return Result.done();
 * });
 * }</pre>
 *
 * <p>No method changes or deletes an object that the owner does not control, however far behind the cache is. None
 * changes its arguments. What they return may be the cache's own object: <b>copy it before changing it</b>. Thread-safe.
 *
 * @param <C> the class of the children
 */
public final class Children<C extends HasMetadata> {
    private static final int TRIES = 5;

    /** One try at a child, which is null if it does not exist. It returns nothing to be shown the server's version. */
    private interface Attempt<C, R> {
        Optional<R> on(@Nullable Found<C> child, boolean fromCache);
    }

    private final Informer<C> informer;
    private final CacheView<C> cache;
    private final ChildApplier<C> applier;
    private final ChildVersions versions;
    private final @Nullable EventRecorder events;

    private Children(ChildApplier<C> applier, ChildVersions versions, @Nullable EventRecorder events) {
        this.informer = applier.informer();
        this.cache = new CacheView<>(informer);
        this.applier = applier;
        this.versions = versions;
        this.events = events;
    }

    /**
     * Returns the keeper of the children in {@code informer}. Make it once, and give the same informer to {@link
     * ControllerBuilder#owns}.
     *
     * @param fieldManager the name under which fields are applied, usually the manager's. Keep it from one release to
     *     the next, or fields that are no longer wanted stay
     */
    public static <C extends HasMetadata> Children<C> of(Informer<C> informer, String fieldManager) {
        var unused = ApplyOptions.fieldManager(fieldManager);
        ChildVersions versions = new ChildVersions();
        informer.addIndex(Index.ownerUid());
        informer.addHandler(
                new EventHandler<C>() {
                    @Override
                    public void onDelete(C child, boolean tombstone) {
                        versions.forget(ObjectKey.of(child));
                    }
                },
                Duration.ZERO);
        return new Children<>(new ChildApplier<>(informer, fieldManager), versions, null);
    }

    /** Returns a copy that records the Events Created, Updated, Deleted and NotOwned on the owner. */
    public Children<C> withEvents(EventRecorder events) {
        return new Children<>(applier, versions, requireNonNull(events, "events"));
    }

    /** Returns the informer, for {@link ControllerBuilder#owns} and for reading children. */
    public Informer<C> informer() {
        return informer;
    }

    /**
     * Makes {@code wanted} a child of {@code owner} by server-side apply. It undoes changes to the fields that {@code
     * wanted} sets, removes those that it set before and no longer does, and leaves the rest alone. It sends nothing if
     * the child is in step, or is being deleted.
     *
     * @param wanted a new object with a name and the fields to keep. Its namespace is the owner's by default
     * @return the child as it now is
     * @throws NotOwnedException if the object exists and {@code owner} does not control it
     * @throws IllegalArgumentException if the informer would not show the child, or {@code owner} cannot own it
     */
    public C apply(HasMetadata owner, C wanted) {
        ObjectKey key = keyOf(owner, wanted);
        String ownerUid = owner.getMetadata().getUid();
        String hash = WantedChild.hash(ownerUid + Trees.json(informer, wanted));
        C child = attempt(key, (found, fromCache) -> {
            if (found == null) {
                refuseIfCollecting(owner, key);
                C created = applier.create(new WantedChild<>(informer, childOf(owner, wanted, key)));
                record(owner, "Created", key);
                return Optional.of(created);
            }
            C actual = owned(owner, key, found);
            if (isTerminating(found.metadata()) || versions.isInStep(key, ResourceVersions.of(actual), hash)) {
                return Optional.of(actual);
            }
            Optional<C> updated = applier.update(
                    new WantedChild<>(informer, childOf(owner, wanted, key)), actual, fromCache, ownerUid);
            if (events != null && updated.isPresent() && differ(actual, updated.get())) {
                record(owner, "Updated", key);
            }
            return updated;
        });
        versions.markInStep(key, ResourceVersions.of(child), hash);
        return child;
    }

    /**
     * Creates {@code wanted} as a child of {@code owner} unless it exists, and never changes it. This suits a generated
     * password. The parameters and failures are those of {@link #apply}.
     *
     * @return the child as it now is, with the values of whichever call created it
     */
    public C createIfAbsent(HasMetadata owner, C wanted) {
        ObjectKey key = keyOf(owner, wanted);
        return attempt(key, (found, fromCache) -> {
            if (found != null) {
                return Optional.of(owned(owner, key, found));
            }
            refuseIfCollecting(owner, key);
            C created = applier.createOnce(childOf(owner, wanted, key));
            record(owner, "Created", key);
            return Optional.of(created);
        });
    }

    /** Deletes the cached child of this name if {@code owner} controls it, as {@link #prune} does, and says if it did. */
    public boolean delete(HasMetadata owner, String name) {
        requireNonNull(name, "name");
        return !deleteIf(owner, key -> key.name().equals(name)).isEmpty();
    }

    /**
     * Deletes the cached children that {@code owner} controls, other than those with the names in {@code keep}. It
     * deletes nothing while the owner is being deleted with {@code --cascade=orphan}.
     *
     * @return the keys of those that it deleted
     */
    public List<ObjectKey> prune(HasMetadata owner, Collection<? extends C> keep) {
        Set<ObjectKey> kept = keep.stream().map(child -> placeOf(owner, child)).collect(Collectors.toSet());
        return deleteIf(owner, key -> !kept.contains(key));
    }

    private List<ObjectKey> deleteIf(HasMetadata owner, Predicate<ObjectKey> unwanted) {
        if (isDeletedWith(owner, "orphan")) {
            return List.of();
        }
        List<ObjectKey> deleted = new ArrayList<>();
        for (ObjectKey key : informer.keysByIndex(Index.ownerUid(), uidOf(owner))) {
            if (unwanted.test(key) && attempt(key, (found, fromCache) -> Optional.of(delete(owner, key, found)))) {
                record(owner, "Deleted", key);
                deleted.add(key);
            }
        }
        return List.copyOf(deleted);
    }

    private boolean delete(HasMetadata owner, ObjectKey key, @Nullable Found<C> found) {
        if (found == null || !controls(owner, found) || isTerminating(found.metadata())) {
            return false;
        }
        String version = ResourceVersions.of(found.metadata());
        versions.markDeleted(key, version);
        DeleteOptions options = DeleteOptions.defaults()
                .ifResourceVersion(version)
                // A Job would leave its Pods behind by default.
                .propagation(DeletionPropagation.BACKGROUND);
        return informer.apiClient().resource(informer.type(), key.namespace()).deleteIfExists(key.name(), options);
    }

    /** Tries with the cached child, and then with the server's for as long as that turns out to have changed. */
    private <R> R attempt(ObjectKey key, Attempt<C, R> attempt) {
        Found<C> found = cache.inCache(key).orElse(null);
        for (int tried = 1; ; tried++) {
            try {
                boolean fromCache = tried == 1;
                Optional<R> result =
                        fromCache && isDoubtful(key, found) ? Optional.empty() : attempt.on(found, fromCache);
                if (result.isPresent()) {
                    return result.get();
                }
            } catch (ConflictException | AlreadyExistsException | NotFoundException e) {
                // A create is not found if its namespace or kind is missing.
                if (tried >= TRIES || (found == null && e instanceof NotFoundException)) {
                    throw e;
                }
            }
            found = cache.onServer(key).orElse(null);
        }
    }

    /** A field selector may hide the child, and the cache may not show the last write to it yet. */
    private boolean isDoubtful(ObjectKey key, @Nullable Found<C> cached) {
        return cached == null
                ? cache.selectsByField()
                : versions.isOutdated(key, ResourceVersions.of(cached.metadata()));
    }

    private C owned(HasMetadata owner, ObjectKey key, Found<C> found) {
        if (!controls(owner, found)) {
            String message = describe(owner, key) + " exists and is not controlled by this " + owner.getKind();
            if (events != null) {
                events.warning(owner, "NotOwned", message);
            }
            throw new NotOwnedException(message);
        }
        if (found.problem() != null) {
            throw new IllegalStateException(informer.type().kind() + " " + found.problem());
        }
        return requireNonNull(found.object());
    }

    /** Returns the key of a child that can be kept. */
    private ObjectKey keyOf(HasMetadata owner, C wanted) {
        ObjectKey key = placeOf(owner, wanted);
        ObjectMeta metadata = wanted.getMetadata();
        String problem = null;
        if (informer.type().isMetadataOnly()) {
            problem =
                    "the informer holds only metadata. Use one of whole objects, with a label selector to keep it small";
        } else if (metadata.getUid() != null || metadata.getResourceVersion() != null) {
            problem = "it was read from the server. Build a new object with only the fields that you want";
        } else if (!informer.type().namespaced()
                && !ObjectKey.of(owner).namespace().isEmpty()) {
            problem = "it is cluster-scoped, and its owner is in a namespace";
        } else if (!cache.labelSelector().matches(wanted)) {
            problem = "its labels do not match the informer's selector " + cache.labelSelector();
        } else if (informer.hasSynced() && !cache.watches(key.namespace())) {
            problem = "the informer does not watch its namespace";
        }
        if (problem != null) {
            throw new IllegalArgumentException("cannot keep " + informer.type().kind() + " " + key + ": " + problem);
        }
        return key;
    }

    private ObjectKey placeOf(HasMetadata owner, C child) {
        ObjectKey key = ObjectKey.of(child);
        if (!informer.type().namespaced()) {
            return new ObjectKey("", key.name());
        }
        String namespace = key.namespace().isEmpty() ? ObjectKey.of(owner).namespace() : key.namespace();
        if (namespace.isEmpty()) {
            throw new IllegalArgumentException(
                    informer.type().kind() + " " + key + " needs a metadata.namespace, because its owner has none");
        }
        return new ObjectKey(namespace, key.name());
    }

    private C childOf(HasMetadata owner, C wanted, ObjectKey key) {
        C child = informer.type().copy(wanted);
        child.getMetadata().setNamespace(key.namespace().isEmpty() ? null : key.namespace());
        return OwnerReferences.setController(child, owner);
    }

    /** The garbage collector would delete or orphan the child at once. It soon takes its finalizer off. */
    private void refuseIfCollecting(HasMetadata owner, ObjectKey key) {
        if (isDeletedWith(owner, "foregroundDeletion") || isDeletedWith(owner, "orphan")) {
            throw new IllegalStateException("cannot create " + describe(owner, key)
                    + " while the garbage collector is deleting or orphaning the children of its " + owner.getKind());
        }
    }

    /** Taking a child over changes only the bookkeeping, which is not worth an Event. */
    private boolean differ(C before, C after) {
        return !ResourceVersions.of(before).equals(ResourceVersions.of(after))
                && !content(before).equals(content(after));
    }

    private Map<String, Object> content(C child) {
        Map<String, Object> tree = Trees.of(informer, child);
        Map<String, Object> metadata = Trees.map(tree, "metadata");
        metadata.keySet().removeAll(Set.of("resourceVersion", "generation", "managedFields"));
        Map<String, Object> annotations = Trees.map(metadata, "annotations");
        annotations.remove(WantedChild.HASH);
        metadata.put("annotations", annotations);
        return tree;
    }

    private void record(HasMetadata owner, String reason, ObjectKey key) {
        if (events != null) {
            events.normal(owner, reason, reason + " " + describe(owner, key));
        }
    }

    private String describe(HasMetadata owner, ObjectKey key) {
        boolean beside = key.namespace().equals(ObjectKey.of(owner).namespace());
        return informer.type().kind() + " " + (beside ? key.name() : key);
    }

    private static boolean controls(HasMetadata owner, Found<?> child) {
        String uid = uidOf(owner);
        return OwnerReferences.all(child.metadata()).stream()
                .anyMatch(reference -> OwnerReferences.controls(reference) && uid.equals(reference.getUid()));
    }

    private static String uidOf(HasMetadata owner) {
        String uid = owner.getMetadata().getUid();
        if (uid == null) {
            throw new IllegalArgumentException(
                    owner.getKind() + " " + ObjectKey.of(owner) + " has no UID: an owner must come from the server");
        }
        return uid;
    }

    private static boolean isTerminating(ObjectMeta metadata) {
        return metadata.getDeletionTimestamp() != null;
    }

    private static boolean isDeletedWith(HasMetadata owner, String finalizer) {
        ObjectMeta metadata = owner.getMetadata();
        return isTerminating(metadata)
                && requireNonNullElse(metadata.getFinalizers(), List.of()).contains(finalizer);
    }
}
