package io.kindsmith.runtime.cache;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.StatusBuilder;
import io.kindsmith.runtime.client.ApiException;
import io.kindsmith.runtime.client.ResourceType;
import io.kindsmith.runtime.client.Selector;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/**
 * Reads an informer's cache. It sends no request and does not wait for the first list. The objects it returns are
 * shared: <b>copy one before changing it</b>. Thread-safe.
 *
 * @param <T> the kind's class
 */
public abstract class Lister<T extends HasMetadata> {
    final Informer<T> informer;
    private final String namespace;

    Lister(Informer<T> informer, String namespace) {
        this.informer = informer;
        this.namespace = namespace;
    }

    /** Returns the objects, in no promised order. */
    public final List<T> list() {
        return Collections.unmodifiableList(informer.shared().indexer().list(namespace));
    }

    /** Returns the objects whose labels match, in no promised order. */
    public final List<T> list(Selector selector) {
        return list().stream().filter(selector::matches).toList();
    }

    final Optional<T> find(String name) {
        if (namespace.isEmpty() && informer.type().namespaced()) {
            throw new IllegalArgumentException(informer + " is namespaced: name a namespace to get \"" + name + "\"");
        }
        return Optional.ofNullable(informer.shared().indexer().get(namespace, name));
    }

    /** Returns what the server would answer, so that one catch serves the cache and the client. */
    final ApiException notFound(String name) {
        ResourceType<T> type = informer.type();
        String resource = type.plural() + (type.group().isEmpty() ? "" : "." + type.group());
        String place = namespace.isEmpty() ? "" : " of namespace " + namespace;
        return ApiException.of(new StatusBuilder()
                .withStatus("Failure")
                .withCode(404)
                .withReason("NotFound")
                .withMessage(resource + " \"" + name + "\" not found in the cache" + place)
                .withNewDetails()
                .withGroup(type.group())
                .withKind(type.plural())
                .withName(name)
                .endDetails()
                .build());
    }
}
