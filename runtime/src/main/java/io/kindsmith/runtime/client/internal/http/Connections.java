package io.kindsmith.runtime.client.internal.http;

import io.fabric8.kubernetes.client.http.HttpClient;
import io.fabric8.kubernetes.client.http.StandardHttpClientBuilder;
import java.util.Collections;
import java.util.Map;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Moves all requests of one fabric8 client to a new connection pool when one of them meets silence.
 *
 * <p>Closing the silent request is not enough. The JDK's client sends the next one down the same dead HTTP/2
 * connection, and any pool may hold idle connections that died with it. Neither client can be told to drop them.
 *
 * <p>A pool made here is never closed, since on Vert.x that would close the event loops it shares with the user's
 * client. Both clients release a pool that is unreachable. Others do not, and so keep the pool they have.
 */
public final class Connections {
    private static final Map<HttpClient, Connections> BY_CLIENT = Collections.synchronizedMap(new WeakHashMap<>());

    /** It must not refer to the original, which is its weak key. */
    private volatile @Nullable HttpClient replacement;

    private Connections() {}

    public static Connections of(HttpClient original) {
        return BY_CLIENT.computeIfAbsent(original, unused -> new Connections());
    }

    /** Returns the pool for the next request. Once the original is closed, it is the one to refuse them. */
    public HttpClient current(HttpClient original) {
        HttpClient newer = replacement;
        return newer == null || original.isClosed() ? original : newer;
    }

    /** Replaces {@code silent}, unless another request has done so already. */
    @SuppressWarnings("NullAway") // A builder with no parent client builds a new pool from the same settings.
    public synchronized void abandon(HttpClient original, HttpClient silent) {
        String transport = original.getClass().getPackageName();
        boolean releasesPools = transport.contains(".jdkhttp") || transport.contains(".vertx");
        if (releasesPools
                && !original.isClosed()
                && silent.equals(current(original))
                && original.newBuilder() instanceof StandardHttpClientBuilder<?, ?, ?> settings) {
            replacement = settings.copy(null).build();
        }
    }
}
