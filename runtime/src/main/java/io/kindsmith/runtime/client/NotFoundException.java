package io.kindsmith.runtime.client;

import io.fabric8.kubernetes.api.model.Status;

/** The object, its namespace or its kind does not exist. */
public final class NotFoundException extends ApiException {
    private static final long serialVersionUID = 1L;

    NotFoundException(Status status) {
        super(status);
    }
}
