package io.kindsmith.runtime.client;

import io.fabric8.kubernetes.api.model.Status;

/** The object breaks its kind's rules. The Status's causes name the fields. */
public final class InvalidException extends ApiException {
    private static final long serialVersionUID = 1L;

    InvalidException(Status status) {
        super(status);
    }
}
