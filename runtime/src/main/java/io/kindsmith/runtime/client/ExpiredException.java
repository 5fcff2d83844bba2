package io.kindsmith.runtime.client;

import io.fabric8.kubernetes.api.model.Status;

/** The server no longer holds the history that a resourceVersion or continue token asks for: list again. */
public final class ExpiredException extends ApiException {
    private static final long serialVersionUID = 1L;

    ExpiredException(Status status) {
        super(status);
    }
}
