package io.kindsmith.runtime.client;

import io.fabric8.kubernetes.api.model.Status;

/** An object of that name already exists. */
public final class AlreadyExistsException extends ApiException {
    private static final long serialVersionUID = 1L;

    AlreadyExistsException(Status status) {
        super(status);
    }
}
