package io.kindsmith.runtime.client.internal;

import java.util.concurrent.Callable;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Shows a controller the writes that its reconciler makes, through whichever clients, on the worker's thread. */
public final class WriteScope {
    private static final ThreadLocal<@Nullable Scope> CURRENT = new ThreadLocal<>();

    private record Scope(Runnable guard, Interceptor interceptor) {}

    /** Stands around each write. */
    public interface Interceptor {
        /** Sends the write by calling {@code send}, and returns the server's answer. */
        Answer intercept(Write write, Supplier<Answer> send);
    }

    private WriteScope() {}

    /**
     * Calls {@code action}, and passes this thread's writes through {@code interceptor} meanwhile.
     *
     * @param guard refuses a write by throwing. It runs just before each try, since a write may wait long for its turn
     */
    public static <V> V call(Runnable guard, Interceptor interceptor, Callable<V> action) throws Exception {
        CURRENT.set(new Scope(guard, interceptor));
        try {
            return action.call();
        } finally {
            CURRENT.remove();
        }
    }

    /** Sends a write, through this thread's interceptor if it has one. */
    public static Answer send(Supplier<Write> write, Supplier<Answer> send) {
        // Also here, so that a write that is sure to be refused does not wait first.
        guard();
        Scope scope = CURRENT.get();
        return scope == null ? send.get() : scope.interceptor().intercept(write.get(), send);
    }

    /** Throws if this thread may no longer write. */
    public static void guard() {
        Scope scope = CURRENT.get();
        if (scope != null) {
            scope.guard().run();
        }
    }
}
