package io.kindsmith.testkit;

import io.fabric8.kubernetes.client.KubernetesClientException;
import java.time.Duration;
import java.util.function.BooleanSupplier;

/** Polls a server that offers no way to be told. */
final class Await {
    /** Far more than is ever needed on an idle machine: only a hang should reach it. */
    private static final Duration LIMIT = Duration.ofMinutes(3);

    private Await() {}

    /** Returns once the condition holds. A failed request counts as "not yet". */
    static void until(String what, BooleanSupplier condition) {
        long start = System.nanoTime();
        KubernetesClientException last = null;
        for (long pause = 5; System.nanoTime() - start < LIMIT.toNanos(); pause = Math.min(pause * 2, 200)) {
            try {
                if (condition.getAsBoolean()) {
                    return;
                }
            } catch (KubernetesClientException e) {
                last = e;
            }
            try {
                Thread.sleep(pause);
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new IllegalStateException("Interrupted while waiting for " + what, e);
            }
        }
        throw new IllegalStateException("Waited " + LIMIT.toSeconds() + " s in vain for " + what, last);
    }
}
