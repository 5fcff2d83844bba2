package io.kindsmith.runtime.controller;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Supplier;

/** Runs a blocking call on its own thread. The common pool may have only one, which the JDK's HTTP client needs. */
public final class Background {
    private static final Executor NEW_THREAD = task -> new Thread(task).start();

    private Background() {}

    public static CompletableFuture<Void> run(Runnable action) {
        return CompletableFuture.runAsync(action, NEW_THREAD);
    }

    public static <V> CompletableFuture<V> call(Supplier<V> action) {
        return CompletableFuture.supplyAsync(action, NEW_THREAD);
    }
}
