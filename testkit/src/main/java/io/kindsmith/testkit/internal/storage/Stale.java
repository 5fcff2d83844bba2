package io.kindsmith.testkit.internal.storage;

import io.kindsmith.testkit.internal.wire.ApiError;
import java.util.function.Supplier;

/** What a write was based on changed while a webhook was called. As on the real server, the write starts again. */
public final class Stale extends RuntimeException {
    private static final long serialVersionUID = 1;
    /** Ends a write whose own webhook changes the object each time. The real server goes on until it times out. */
    private static final int ATTEMPTS = 100;

    Stale() {
        super(null, null, false, false);
    }

    public static <T> T retrying(Supplier<T> write) {
        for (int attempt = 1; ; attempt++) {
            try {
                return write.get();
            } catch (Stale e) {
                if (attempt == ATTEMPTS) {
                    throw new ApiError(
                            504, "Timeout", "Timeout: the object changed during each of " + ATTEMPTS + " attempts");
                }
            }
        }
    }
}
