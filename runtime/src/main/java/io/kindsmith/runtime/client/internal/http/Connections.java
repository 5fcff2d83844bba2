package io.kindsmith.runtime.client.internal.http;

import io.fabric8.kubernetes.client.http.HttpClient;
import io.fabric8.kubernetes.client.http.StandardHttpClientBuilder;
import java.io.IOException;
import java.security.cert.Certificate;
import java.time.Duration;
import java.util.Collections;
import java.util.Map;
import java.util.Objects;
import java.util.WeakHashMap;
import javax.net.ssl.KeyManager;
import org.jspecify.annotations.Nullable;

/**
 * Chooses the connection pool for the requests of one fabric8 client. That is the client's own until one of these calls
 * for a new pool with the same settings:
 *
 * <ul>
 *   <li>The transport is the JDK's. Over HTTP/2 it fails a request when the connection's 100 streams are in use, and on
 *       JDK 17 when the server sends GOAWAY, as it does with every 401. And a pool that only we use can do without
 *       threads: see {@link DirectJdkFactory}.
 *   <li>A request meets silence. The pool may hold idle connections that died too, and cannot be told to drop them.
 *   <li>The client certificate has changed. Open connections and resumed TLS sessions would keep the old one.
 * </ul>
 *
 * <p>A pool made here is never closed, since on Vert.x that would close the event loops it shares with the user's
 * client. The JDK and Vert.x release a pool that is unreachable. Others do not, so silence does not replace theirs.
 */
public final class Connections {
    private static final Map<HttpClient, Connections> BY_CLIENT = Collections.synchronizedMap(new WeakHashMap<>());

    private final Warnings warnings = new Warnings();
    private final @Nullable RotatingCertificate rotating;

    // Guarded by `this`. No field may refer to the original, which is this object's weak key.
    private @Nullable HttpClient replacement;
    private @Nullable Certificate certificate;
    private boolean replacedForQuiet;

    private Connections(HttpClient original) {
        if (original.newBuilder() instanceof StandardHttpClientBuilder<?, ?, ?> settings) {
            KeyManager[] keys = settings.getKeyManagers();
            rotating = keys != null && keys.length > 0 && keys[0] instanceof RotatingCertificate own ? own : null;
            if (isJdk(original)) {
                replacement = newPool(original);
            }
        } else {
            rotating = null;
        }
        certificate = rotating == null ? null : rotating.latest();
    }

    /** Returns the one instance for a fabric8 client's HTTP client. */
    public static Connections of(HttpClient original) {
        return BY_CLIENT.computeIfAbsent(original, Connections::new);
    }

    /** Returns whether {@code transport}, an HTTP client or its builder, is fabric8's adapter of the JDK's client. */
    public static boolean isJdk(Object transport) {
        return transport.getClass().getPackageName().contains(".jdkhttp");
    }

    /** Returns whether {@code transport} is one of fabric8's adapters of Vert.x. */
    public static boolean isVertx(Object transport) {
        return transport.getClass().getPackageName().contains(".vertx");
    }

    /** Returns the log of the warnings that come over these connections. */
    public Warnings warnings() {
        return warnings;
    }

    /** Waits for the client's credentials, if they are ours and have expired. */
    public Renewal awaitCredentials(Duration timeout) throws IOException {
        return rotating == null ? Renewal.NONE : rotating.renewIfDue(timeout);
    }

    /** Returns the pool for the next request. A closed client is returned as it is, so that the request fails. */
    public synchronized HttpClient current(HttpClient original) {
        if (original.isClosed()) {
            return original;
        }
        Certificate latest = rotating == null ? null : rotating.latest();
        if (!Objects.equals(latest, certificate)) {
            replacement = newPool(original);
            certificate = latest;
        }
        return Objects.requireNonNullElse(replacement, original);
    }

    /**
     * Replaces {@code silent}, unless another request has done so already.
     *
     * @param quiet the server accepted the request and then sent nothing at all. A watch of a quiet kind does that all
     *     day if the server sends no bookmarks, so only the first of a run of these counts
     */
    public synchronized void abandon(HttpClient original, HttpClient silent, boolean quiet) {
        if ((isJdk(original) || isVertx(original))
                && !original.isClosed()
                && silent.equals(Objects.requireNonNullElse(replacement, original))
                && !(quiet && replacedForQuiet)) {
            replacement = newPool(original);
            replacedForQuiet = quiet;
        }
    }

    @SuppressWarnings("NullAway") // A builder with no parent client builds a new pool from the same settings.
    private HttpClient newPool(HttpClient original) {
        var settings = ((StandardHttpClientBuilder<?, ?, ?>) original.newBuilder()).copy(null);
        if (isJdk(original)) {
            settings.preferHttp11();
            DirectJdkFactory.install(settings);
        }
        if (rotating != null) {
            // A new TLS context has no session to resume.
            settings.sslContext(settings.getKeyManagers(), settings.getTrustManagers());
        }
        return settings.build();
    }
}
