package io.kindsmith.runtime.client;

import io.fabric8.kubernetes.api.model.HasMetadata;

/**
 * The base of every kind's client. A subclass gets a verb by implementing its interface from {@link Verbs}. Clients are
 * thread-safe, cheap to make, and never change the objects they are given.
 *
 * @param <T> the class of the kind's objects
 */
public abstract class TypedClient<T extends HasMetadata> {
    private final Requests<T> requests;

    /** Binds a kind to a namespace, or to all if it is empty. Cluster-scoped kinds ignore it. */
    protected TypedClient(ApiClient apiClient, ResourceType<T> type, String namespace) {
        requests = new Requests<>(apiClient, type, namespace);
    }

    /** Returns the kind that this client reads and writes. */
    public final ResourceType<T> type() {
        return requests.type();
    }

    /** Returns the namespace, which is empty for all namespaces or a cluster-scoped kind. */
    public final String namespace() {
        return requests.namespace();
    }

    @SuppressWarnings("unchecked") // type() makes a subclass give its verbs the same T as its base.
    static <T extends HasMetadata> Requests<T> requests(Verbs.Client<T> client) {
        if (client instanceof TypedClient<?> typed) {
            return (Requests<T>) typed.requests;
        }
        throw new UnsupportedOperationException(client.getClass().getName() + " does not extend TypedClient");
    }

    @Override
    public String toString() {
        return type() + (namespace().isEmpty() ? "" : " in " + namespace());
    }
}
