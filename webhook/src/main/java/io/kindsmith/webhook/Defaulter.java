package io.kindsmith.webhook;

import io.fabric8.kubernetes.api.model.HasMetadata;

/**
 * Changes an object before the API server validates and stores it. It is called on several threads at once, and may be
 * called again for what it has changed already.
 *
 * @param <T> the class of the kind's objects
 */
@FunctionalInterface
public interface Defaulter<T extends HasMetadata> {

    /** Changes {@code object}, which is a copy. Only the changes reach the server. Throwing refuses the request. */
    void setDefaults(T object, Admission<T> admission) throws Exception;
}
