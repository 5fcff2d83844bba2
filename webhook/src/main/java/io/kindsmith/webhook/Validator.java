package io.kindsmith.webhook;

import io.fabric8.kubernetes.api.model.HasMetadata;

/**
 * Decides whether a request may go ahead, after all defaulters and the schema. It is called on several threads at once.
 *
 * @param <T> the class of the kind's objects
 */
@FunctionalInterface
public interface Validator<T extends HasMetadata> {

    /**
     * Allows the request, unless it calls {@link Admission#refuse} or throws.
     *
     * @param object what would be stored, or deleted; changing it has no effect
     */
    void validate(T object, Admission<T> admission) throws Exception;
}
