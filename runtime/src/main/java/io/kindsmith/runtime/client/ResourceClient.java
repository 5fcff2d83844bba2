package io.kindsmith.runtime.client;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.ListMeta;
import java.util.function.Consumer;

/**
 * A client with every verb, for code that serves any kind. The server refuses the verbs that a kind lacks.
 *
 * @param <T> the class of the kind's objects
 */
public final class ResourceClient<T extends HasMetadata> extends TypedClient<T>
        implements Verbs.CanCreate<T>,
                Verbs.CanGet<T>,
                Verbs.CanList<T>,
                Verbs.CanWatch<T>,
                Verbs.CanUpdate<T>,
                Verbs.CanUpdateStatus<T>,
                Verbs.CanPatch<T>,
                Verbs.CanApply<T>,
                Verbs.CanApplyStatus<T>,
                Verbs.CanDelete<T>,
                Verbs.CanDeleteCollection<T>,
                Verbs.CanGetScale<T>,
                Verbs.CanUpdateScale<T> {

    ResourceClient(ApiClient apiClient, ResourceType<T> type, String namespace) {
        super(apiClient, type, namespace);
    }

    /**
     * As {@link #list(ListOptions)}, but gives each object to {@code action} as soon as it is parsed and keeps none, so
     * the list need not fit in memory. If the call fails, {@code action} may have had some of the objects.
     *
     * @return the list's resourceVersion, and its continue token if a page follows
     */
    public ListMeta listEach(ListOptions options, Consumer<? super T> action) {
        return requests(this).listEach(options, action);
    }
}
