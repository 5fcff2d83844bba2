package io.kindsmith.runtime.controller;

import java.util.concurrent.CancellationException;

/** Shows a reconciler's failures to the user's hook, and then lets them take their course. */
record ErrorHook<T>(Reconciler<T> reconciler, FailureHandler<? super T> hook) implements Reconciler<T> {

    @Override
    public Result reconcile(T object) throws Exception {
        try {
            return reconciler.reconcile(object);
        } catch (Exception failure) {
            if (!isRoutine(failure)) {
                tell(object, failure);
            }
            throw failure;
        }
    }

    @SuppressWarnings("ReferenceEquality")
    private void tell(T object, Exception failure) throws Exception {
        try {
            hook.handle(object, failure);
        } catch (Exception e) {
            if (e == failure) {
                return;
            }
            if (Worker.terminalCause(failure).isEmpty() && !(e instanceof InterruptedException)) {
                failure.addSuppressed(e);
                return;
            }
            // A terminal failure has no retry, so its condition would never be written. An interrupt must not be lost.
            e.addSuppressed(failure);
            throw e;
        }
    }

    /** A lost race, or a controller that is stopping, says nothing about the object. */
    private static boolean isRoutine(Exception failure) {
        return Retry.isLostRace(failure)
                || failure instanceof CancellationException
                || failure instanceof InterruptedException
                || Thread.currentThread().isInterrupted();
    }
}
