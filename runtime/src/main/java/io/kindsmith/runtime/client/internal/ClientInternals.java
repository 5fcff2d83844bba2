package io.kindsmith.runtime.client.internal;

import java.util.Objects;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** Lets controllers see an object as the client would send it. */
public final class ClientInternals {
    private static volatile @Nullable BiFunction<Object, Object, String> encoder;

    private ClientInternals() {}

    /** Called by {@code ApiClient} as it is loaded, so that it needs no public method for this. */
    public static void setEncoder(BiFunction<Object, Object, String> encoder) {
        ClientInternals.encoder = encoder;
    }

    /** Returns the JSON that an {@code ApiClient}, which this package may not depend on, writes for {@code value}. */
    public static String encode(Object apiClient, Object value) {
        return Objects.requireNonNull(encoder).apply(apiClient, value);
    }
}
