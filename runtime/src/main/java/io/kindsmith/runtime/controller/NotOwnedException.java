package io.kindsmith.runtime.controller;

/**
 * An object has the name of a wanted child, and the owner does not control it. It has been left as it was. A reconcile
 * that ends with this is retried with backoff, since no event tells the owner when the name is free.
 */
public final class NotOwnedException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    NotOwnedException(String message) {
        super(message);
    }
}
