package io.kindsmith.runtime.client;

import io.fabric8.kubernetes.api.model.HasMetadata;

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
}
