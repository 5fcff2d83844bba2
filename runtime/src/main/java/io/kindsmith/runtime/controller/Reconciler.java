package io.kindsmith.runtime.controller;

/**
 * Moves the world towards what an object asks for. It is told the current state, not what changed, and may be called
 * again at any time, so it must be idempotent. It is never called for one object by two workers at once.
 *
 * @param <T> what it is given: a copy of the object that it may change, or a key
 */
@FunctionalInterface
public interface Reconciler<T> {

    /**
     * Reconciles one object.
     *
     * @throws TerminalException if trying again cannot help
     * @throws Exception for any other failure, which is retried with backoff until it succeeds
     */
    Result reconcile(T object) throws Exception;
}
