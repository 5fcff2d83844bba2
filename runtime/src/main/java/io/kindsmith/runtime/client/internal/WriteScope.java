package io.kindsmith.runtime.client.internal;

import java.util.concurrent.Callable;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Shows a controller the writes that its reconciler makes, through whichever clients, on the worker's thread. */
public final class WriteScope {
    private static final ThreadLocal<@Nullable Interceptor> CURRENT = new ThreadLocal<>();

    /** Stands around each write. */
    public interface Interceptor {
        /** Sends the write by calling {@code send}, and returns the server's answer. */
        Answer intercept(Write write, Supplier<Answer> send);
    }

    private WriteScope() {}

    /** Calls {@code action}, and passes this thread's writes through {@code interceptor} meanwhile. */
    public static <V> V call(Interceptor interceptor, Callable<V> action) throws Exception {
        CURRENT.set(interceptor);
        try {
            return action.call();
        } finally {
            CURRENT.remove();
        }
    }

    /** Sends a write, through this thread's interceptor if it has one. */
    public static Answer send(Supplier<Write> write, Supplier<Answer> send) {
        Interceptor interceptor = CURRENT.get();
        return interceptor == null ? send.get() : interceptor.intercept(write.get(), send);
    }
}
