package io.kindsmith.testkit.internal.storage;

import io.kindsmith.testkit.internal.rules.Strategies;
import io.kindsmith.testkit.internal.schema.Resource;
import io.kindsmith.testkit.internal.webhook.WebhookClient;
import io.kindsmith.testkit.internal.wire.ApiError;
import io.kindsmith.testkit.internal.wire.Json;
import io.kindsmith.testkit.internal.wire.Meta;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** What every write shares: the store, the kinds, and the last steps before an object is stored. */
public final class Registry {
    private static final String NAME_CHARACTERS = "bcdfghjklmnpqrstvwxz2456789";

    public final Store store = new Store();
    public final WebhookClient webhooks = new WebhookClient(store);
    public final Catalog catalog = new Catalog(webhooks);
    public final Strategies strategies = new Strategies();
    public volatile boolean ignoreCel;

    public Registry() {
        store.listen(change -> {
            if (change.key().resource().equals(Resource.CRDS)) {
                redefine(change.key().name(), change.before(), change.after());
            }
        });
    }

    private void redefine(String id, @Nullable ObjectNode before, @Nullable ObjectNode after) {
        if (after == null) {
            catalog.forget(id);
        } else if (before == null || !before.path("spec").equals(after.path("spec"))) {
            catalog.define(after);
        } else {
            return;
        }
        store.watches().stream().filter(watch -> watch.resourceId().equals(id)).forEach(WatchStream::end);
    }

    /** Refuses a new object whose namespace or CRD is missing or terminating. */
    public void admit(Resource resource, ObjectNode object) {
        ObjectNode crd = store.get(new Store.Key(Resource.CRDS, "", resource.id()));
        if (crd != null && Meta.terminating(crd)) {
            throw ApiError.forbidden(
                    resource.group(),
                    resource.plural(),
                    "",
                    "create not allowed while custom resource definition is terminating");
        }
        if (!resource.namespaced()) {
            return;
        }
        String name = Meta.namespace(object);
        ObjectNode namespace = store.get(new Store.Key(Resource.NAMESPACES, "", name));
        if (namespace == null) {
            throw catalog.versions(Resource.NAMESPACES).storage().notFound(name);
        }
        if (Meta.terminating(namespace)) {
            throw ApiError.forbidden(
                            resource.group(),
                            resource.plural(),
                            Meta.name(object),
                            "unable to create new content in namespace " + name + " because it is being terminated")
                    .cause("NamespaceTerminating", "namespace " + name + " is being terminated", "metadata.namespace");
        }
    }

    public String generateName(Resource resource, ObjectNode object) {
        String prefix = Meta.text(object, "generateName");
        while (true) {
            StringBuilder name = new StringBuilder(prefix.substring(0, Math.min(prefix.length(), 58)));
            ThreadLocalRandom.current()
                    .ints(5, 0, NAME_CHARACTERS.length())
                    .forEach(i -> name.append(NAME_CHARACTERS.charAt(i)));
            if (store.get(new Store.Key(resource.id(), Meta.namespace(object), name.toString())) == null) {
                return name.toString();
            }
        }
    }

    /**
     * Stores an object, or removes it if it is terminating and has no finalizer or grace period left. If it would be
     * stored as it already is, nothing is written.
     *
     * @param object has the resourceVersion that it replaces, or none if it is new
     * @throws Stale if the store no longer has that
     */
    public ObjectNode save(Resource resource, ObjectNode object) {
        Store.Key key = Store.Key.of(resource.id(), object);
        boolean isNew = Meta.resourceVersion(object).isEmpty();
        boolean gone = !isNew && Meta.terminating(object) && !held(resource, object);
        Versions versions = catalog.versions(resource.id());
        ObjectNode stored = gone ? object : versions.toStored(object);
        ObjectNode current = store.get(key);
        if (!Meta.resourceVersion(object).equals(current == null ? "" : Meta.resourceVersion(current))
                || !versions.equals(catalog.versions(resource.id()))) {
            throw new Stale();
        }
        if (gone) {
            store.remove(key);
            return object;
        }
        if (isNew) {
            admit(resource, object);
        }
        if (!stored.equals(current)) {
            store.put(resource.id(), stored);
        }
        return versions.view(resource, stored);
    }

    /** What {@link #save} would answer, for a dry run. */
    public ObjectNode preview(Resource resource, ObjectNode object) {
        Versions versions = catalog.versions(resource.id());
        return versions.view(resource, versions.toStored(object));
    }

    public static boolean held(Resource resource, ObjectNode object) {
        return !Meta.finalizers(object).isEmpty()
                || Json.number(object, "/metadata/deletionGracePeriodSeconds", 0) > 0
                || (resource.is("Namespace") && !object.at("/spec/finalizers").isEmpty());
    }
}
