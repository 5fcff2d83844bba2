package io.kindsmith.runtime.client;

import io.fabric8.kubernetes.api.model.Status;

/** The object has changed since it was read, a precondition failed, or an apply met another manager's field. */
public final class ConflictException extends ApiException {
    private static final long serialVersionUID = 1L;

    ConflictException(Status status) {
        super(status);
    }
}
