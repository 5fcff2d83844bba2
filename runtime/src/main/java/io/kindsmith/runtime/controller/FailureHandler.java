package io.kindsmith.runtime.controller;

/**
 * Hears of a failed reconcile; see {@link ControllerBuilder#whenFailed}.
 *
 * @param <T> the class of the reconciled objects
 */
@FunctionalInterface
public interface FailureHandler<T> {
    /** Gets the object as the failed call left it. What it throws is logged, and the object is retried. */
    void handle(T object, Exception failure) throws Exception;
}
