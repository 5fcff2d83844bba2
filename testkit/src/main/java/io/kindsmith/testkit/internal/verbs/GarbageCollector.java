package io.kindsmith.testkit.internal.verbs;

import io.kindsmith.testkit.internal.admission.Admission;
import io.kindsmith.testkit.internal.admission.Attributes;
import io.kindsmith.testkit.internal.patch.FieldManager;
import io.kindsmith.testkit.internal.schema.Normalizer;
import io.kindsmith.testkit.internal.schema.Resource;
import io.kindsmith.testkit.internal.storage.Registry;
import io.kindsmith.testkit.internal.storage.Stale;
import io.kindsmith.testkit.internal.storage.Store;
import io.kindsmith.testkit.internal.storage.Versions;
import io.kindsmith.testkit.internal.wire.ApiError;
import io.kindsmith.testkit.internal.wire.Json;
import io.kindsmith.testkit.internal.wire.Meta;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Does the work of the real garbage collector, namespace controller and CRD finalizer, straight after the write that
 * calls for it. Its writes meet webhooks as any others do, and one that fails is tried again in the background.
 */
final class GarbageCollector {
    private static final Logger LOG = LoggerFactory.getLogger(GarbageCollector.class);

    /** A retry waits for webhooks, whose answers come through the common pool. That may have only one thread. */
    private static final Executor LATER = CompletableFuture.delayedExecutor(250, TimeUnit.MILLISECONDS, task -> {
        Thread thread = new Thread(task, "kindsmith-garbage-collector");
        thread.setDaemon(true);
        thread.start();
    });

    private final Registry registry;
    private final Store store;
    private final Deletes deletes;
    private final Map<String, Set<Store.Key>> dependentsByOwnerUid = new HashMap<>();
    private final Set<Store.Key> toCheck = new LinkedHashSet<>();
    private final Set<Store.Key> toRetry = new LinkedHashSet<>();
    private boolean running;
    private boolean writeFailed;
    private volatile boolean closed;

    GarbageCollector(Registry registry, Deletes deletes) {
        this.registry = registry;
        this.store = registry.store;
        this.deletes = deletes;
        store.listen(this::notice);
    }

    private void notice(Store.Change change) {
        Store.Key key = change.key();
        ObjectNode before = change.before();
        ObjectNode after = change.after();
        if (before != null) {
            for (JsonNode owner : Meta.owners(before)) {
                dependentsByOwnerUid.computeIfPresent(
                        Json.text(owner, "/uid"), (uid, keys) -> keys.remove(key) && keys.isEmpty() ? null : keys);
                ownerKey(owner, key).ifPresent(toCheck::add);
            }
            if (after == null) {
                toCheck.addAll(dependents(before));
                toCheck.add(new Store.Key(Resource.NAMESPACES, "", key.namespace()));
                toCheck.add(new Store.Key(Resource.CRDS, "", key.resource()));
            }
        }
        if (after != null) {
            Meta.owners(after)
                    .forEach(owner -> dependentsByOwnerUid
                            .computeIfAbsent(Json.text(owner, "/uid"), uid -> new LinkedHashSet<>())
                            .add(key));
            toCheck.add(key);
        }
    }

    /** A request that comes while the collector waits for a webhook leaves its garbage to that run. */
    void run() {
        if (running) {
            return;
        }
        running = true;
        try {
            while (!toCheck.isEmpty()) {
                Store.Key key = toCheck.iterator().next();
                toCheck.remove(key);
                check(key);
            }
        } finally {
            running = false;
        }
    }

    void close() {
        closed = true;
    }

    private void check(Store.Key key) {
        writeFailed = false;
        ObjectNode object = store.get(key);
        if (object != null && Meta.terminating(object)) {
            finish(key, object);
        } else {
            collect(key);
        }
        if (writeFailed && toRetry.add(key) && toRetry.size() == 1) {
            LATER.execute(this::retry);
        }
    }

    private void retry() {
        synchronized (store) {
            if (!closed) {
                toCheck.addAll(toRetry);
                toRetry.clear();
                run();
            }
        }
    }

    /** Deletes an object that has no live owner. If it has one, only the references to the others are removed. */
    private void collect(Store.Key key) {
        ObjectNode object = store.get(key);
        if (object == null || Meta.terminating(object) || Meta.owners(object).isEmpty()) {
            return;
        }
        List<JsonNode> remaining = new ArrayList<>();
        boolean awaited = false;
        for (JsonNode reference : Meta.owners(object)) {
            Optional<Store.Key> ownerKey = ownerKey(reference, key);
            if (ownerKey.isEmpty()) {
                return;
            }
            ObjectNode owner = store.get(ownerKey.get());
            if (owner != null && Meta.uid(owner).equals(Json.text(reference, "/uid"))) {
                if (awaitsDependents(owner)) {
                    awaited = true;
                } else {
                    remaining.add(reference);
                }
            }
        }
        if (!remaining.isEmpty()) {
            removeFrom(key, "/metadata/ownerReferences", reference -> !remaining.contains(reference));
        } else if (awaited && !dependents(object).isEmpty()) {
            // A dependent in foreground deletion may mean a cycle. Unblocking the owners avoids a deadlock.
            if (dependents(object).stream().map(store::get).anyMatch(GarbageCollector::awaitsDependents)) {
                edit(
                        key,
                        copy -> Meta.owners(copy).forEach(reference -> {
                            if (Json.flag(reference, "/blockOwnerDeletion")) {
                                ((ObjectNode) reference).put("blockOwnerDeletion", false);
                            }
                        }));
            }
            delete(key, "Foreground");
        } else {
            List<String> finalizers = Meta.finalizers(object);
            delete(key, finalizers.contains(Meta.ORPHAN) || finalizers.contains(Meta.FOREGROUND) ? "" : "Background");
        }
    }

    /** Does the work of a terminating object's built-in finalizers, and removes those that are done. */
    private void finish(Store.Key key, ObjectNode object) {
        Predicate<JsonNode> toThis = reference -> Json.text(reference, "/uid").equals(Meta.uid(object));
        List<String> finalizers = Meta.finalizers(object);
        if (finalizers.contains(Meta.ORPHAN)) {
            dependents(object).forEach(dependent -> removeFrom(dependent, "/metadata/ownerReferences", toThis));
            if (dependents(object).isEmpty()) {
                release(key, "/metadata/finalizers", Meta.ORPHAN);
            }
        } else if (finalizers.contains(Meta.FOREGROUND)) {
            dependents(object).forEach(this::collect);
            if (dependents(object).stream()
                    .map(store::get)
                    .filter(Objects::nonNull)
                    .flatMap(dependent -> Meta.owners(dependent).valueStream())
                    .filter(toThis)
                    .noneMatch(reference -> Json.flag(reference, "/blockOwnerDeletion"))) {
                release(key, "/metadata/finalizers", Meta.FOREGROUND);
            }
        }
        if (key.resource().equals(Resource.NAMESPACES)) {
            store.keysIn(key.name()).forEach(content -> delete(content, "Background"));
            if (store.keysIn(key.name()).isEmpty()) {
                release(key, "/spec/finalizers", "kubernetes");
            }
        } else if (key.resource().equals(Resource.CRDS)) {
            List.copyOf(store.all(key.name()).values()).forEach(each -> delete(Store.Key.of(key.name(), each), ""));
            if (store.all(key.name()).isEmpty()) {
                // Collect their dependents first: once the CRD is gone, references to its kind cannot be resolved.
                List.copyOf(toCheck).forEach(this::collect);
                release(key, "/metadata/finalizers", Deletes.CRD_CLEANUP);
            }
        }
    }

    private static boolean awaitsDependents(@Nullable ObjectNode object) {
        return object != null
                && Meta.terminating(object)
                && Meta.finalizers(object).contains(Meta.FOREGROUND);
    }

    private List<Store.Key> dependents(JsonNode owner) {
        return List.copyOf(dependentsByOwnerUid.getOrDefault(Meta.uid(owner), Set.of()));
    }

    /** Empty if the owner reference cannot be resolved. Such a dependent is never collected. */
    private Optional<Store.Key> ownerKey(JsonNode reference, Store.Key dependent) {
        return registry.catalog
                .findKind(Json.text(reference, "/apiVersion"), Json.text(reference, "/kind"))
                .filter(kind -> !kind.namespaced() || !dependent.namespace().isEmpty())
                .map(kind -> new Store.Key(
                        kind.id(), kind.namespaced() ? dependent.namespace() : "", Json.text(reference, "/name")));
    }

    private void delete(Store.Key key, String policy) {
        ObjectNode options = policy.isEmpty() ? Json.object() : Json.object().put("propagationPolicy", policy);
        write(key, (resource, live) -> {
            if (!Meta.terminating(live)) {
                deletes.delete(resource, live, options, admission(resource, key, "", options));
            }
        });
    }

    private void release(Store.Key key, String list, String finalizer) {
        removeFrom(key, list, each -> Json.plain(each).equals(finalizer));
    }

    private void removeFrom(Store.Key key, String list, Predicate<JsonNode> unwanted) {
        edit(key, object -> {
            if (object.at(list) instanceof ArrayNode array) {
                array.removeIf(unwanted);
            }
        });
    }

    private void edit(Store.Key key, Consumer<ObjectNode> change) {
        write(key, (resource, live) -> {
            ObjectNode edited = live.deepCopy();
            change.accept(edited);
            if (edited.equals(live)) {
                return;
            }
            Normalizer.normalize(resource, edited);
            new FieldManager(resource, registry.catalog.versions(resource.id()), "kube-controller-manager", "")
                    .update(live, edited);
            // Only a namespace has finalizers in its spec.
            String subresource = live.path("spec").equals(edited.path("spec")) ? "" : "finalize";
            Admission admission = admission(resource, key, subresource, Json.object());
            ObjectNode object = admission.mutate(live, edited);
            admission.validate(live, object);
            registry.save(resource, object);
        });
    }

    /** Hands over the object in its kind's storage version, if it still exists. */
    private void write(Store.Key key, BiConsumer<Resource, ObjectNode> write) {
        ObjectNode stored = store.get(key);
        if (stored == null) {
            return;
        }
        try {
            Versions versions = registry.catalog.versions(key.resource());
            write.accept(versions.storage(), versions.view(versions.storage(), stored));
        } catch (ApiError | Stale e) {
            LOG.debug("The garbage collector will try {} again", key, e);
            writeFailed = true;
        }
    }

    private Admission admission(Resource resource, Store.Key key, String subresource, ObjectNode options) {
        return new Admission(
                registry,
                new Attributes(resource, subresource, key.namespace(), key.name(), Authorizer.ADMIN, options),
                new ArrayList<>());
    }
}
