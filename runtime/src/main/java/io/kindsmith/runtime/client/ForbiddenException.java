package io.kindsmith.runtime.client;

import io.fabric8.kubernetes.api.model.Status;

/** The caller may not do this. */
public final class ForbiddenException extends ApiException {
    private static final long serialVersionUID = 1L;

    ForbiddenException(Status status) {
        super(status);
    }
}
