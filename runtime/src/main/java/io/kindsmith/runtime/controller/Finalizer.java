package io.kindsmith.runtime.controller;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.kindsmith.runtime.Verb;
import io.kindsmith.runtime.cache.Informer;
import io.kindsmith.runtime.client.InvalidException;
import io.kindsmith.runtime.client.NotFoundException;
import io.kindsmith.runtime.client.ObjectKey;
import io.kindsmith.runtime.client.Patch;
import io.kindsmith.runtime.client.ResourceClient;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;

/** Keeps an object from going away until its clean-up has succeeded. It leaves others' finalizers alone. */
final class Finalizer<T extends HasMetadata> {
    private static final String LABEL = "[a-z0-9]([-a-z0-9]*[a-z0-9])?";
    private static final Pattern NAME =
            Pattern.compile("(?=[^/]{1,253}/)" + LABEL + "(\\." + LABEL + ")*/[A-Za-z0-9]([-\\w.]{0,61}[A-Za-z0-9])?");

    private final Informer<T> informer;
    private final String name;
    private final Reconciler<T> cleanUp;

    Finalizer(Informer<T> informer, String name, Reconciler<T> cleanUp) {
        if (!NAME.matcher(name).matches()) {
            throw new IllegalArgumentException(
                    "\"" + name + "\" is not the name of a finalizer, which looks like example.com/clean-up");
        }
        if (!informer.type().supports(Verb.PATCH)) {
            throw new IllegalArgumentException(informer.type() + " needs the verb patch to have a finalizer");
        }
        this.informer = informer;
        this.name = name;
        this.cleanUp = Objects.requireNonNull(cleanUp, "cleanUp");
    }

    /** Returns the object as it is stored with the finalizer on it. */
    T addTo(T object) {
        List<String> finalizers = finalizers(object);
        if (finalizers.contains(name)) {
            return object;
        }
        finalizers.add(name);
        // A merge patch replaces the whole list, so it must fail if the list has changed.
        Map<String, Object> metadata = Map.of("finalizers", finalizers, "resourceVersion", ResourceVersions.of(object));
        return client(object).patch(ObjectKey.of(object).name(), Patch.merge(Map.of("metadata", metadata)));
    }

    boolean isOn(T object) {
        return finalizers(object).contains(name);
    }

    /** Runs the clean-up for an object that is being deleted, and takes the finalizer off once that is done. */
    Result finish(T object) throws Exception {
        Result result = cleanUp.reconcile(informer.type().copy(object));
        if (result.isDone()) {
            try {
                removeFrom(object);
            } catch (NotFoundException gone) {
                return result;
            } catch (InvalidException e) {
                // The patch's test failed if another finalizer has left the list meanwhile.
                T fresh = client(object).find(ObjectKey.of(object).name()).orElse(null);
                if (fresh != null && uid(fresh).equals(uid(object)) && isOn(fresh)) {
                    removeFrom(fresh);
                }
            }
        }
        return result;
    }

    /** This does not depend on the resourceVersion, which the clean-up may have moved by writing the status. */
    private void removeFrom(T object) {
        String path = "/metadata/finalizers/" + finalizers(object).indexOf(name);
        Patch patch = Patch.json(List.of(
                Map.of("op", "test", "path", "/metadata/uid", "value", uid(object)),
                Map.of("op", "test", "path", path, "value", name),
                Map.of("op", "remove", "path", path)));
        client(object).patch(ObjectKey.of(object).name(), patch);
    }

    private ResourceClient<T> client(T object) {
        return informer.apiClient()
                .resource(informer.type(), ObjectKey.of(object).namespace());
    }

    private static String uid(HasMetadata object) {
        return object.getMetadata().getUid();
    }

    private static List<String> finalizers(HasMetadata object) {
        return new ArrayList<>(Objects.requireNonNullElse(object.getMetadata().getFinalizers(), List.of()));
    }
}
