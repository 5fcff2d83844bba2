package io.kindsmith.testkit.internal.webhook;

import io.kindsmith.testkit.internal.wire.ApiError;
import io.kindsmith.testkit.internal.wire.Json;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.ConnectException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.util.Base64;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLException;
import javax.net.ssl.TrustManagerFactory;
import tools.jackson.databind.JsonNode;

/**
 * Posts reviews to webhooks on loopback. If the caller holds the server's lock, it is released until the answer comes,
 * since a handler may itself call the server. So anything in the store may have changed when a call returns.
 */
public final class WebhookClient {
    private static final String LOOPBACK = "localhost|127(\\.(25[0-5]|2[0-4]\\d|1?\\d?\\d)){3}|\\[::1]";

    private final Object lock;
    private final Map<String, HttpClient> byCaBundle = new ConcurrentHashMap<>();

    public WebhookClient(Object lock) {
        this.lock = lock;
    }

    /** Takes a webhook's {@code clientConfig}, and returns the body of its answer. */
    public JsonNode post(JsonNode clientConfig, JsonNode review, long timeoutSeconds) throws CallFailure {
        URI url = URI.create(loopbackUrl(clientConfig) + "?timeout=" + timeoutSeconds + "s");
        HttpRequest request = HttpRequest.newBuilder(url)
                .header("Content-Type", "application/json")
                .header("Accept", "application/json, */*")
                .header("User-Agent", "kube-apiserver-admission")
                .POST(HttpRequest.BodyPublishers.ofByteArray(Json.bytes(review)))
                .build();
        var call =
                client(Json.text(clientConfig, "/caBundle")).sendAsync(request, HttpResponse.BodyHandlers.ofString());
        String failed = "Post " + Json.quote(url.toString()) + ": ";
        if (!awaitUnlocked(call, timeoutSeconds)) {
            throw new CallFailure(failed + "context deadline exceeded");
        }
        try {
            return body(call.join());
        } catch (CompletionException e) {
            Throwable cause = e.getCause();
            throw new CallFailure(failed
                    + (cause instanceof ConnectException
                            ? "dial tcp " + url.getAuthority() + ": connect: connection refused"
                            : cause instanceof SSLException ? "tls: " + cause.getMessage() : cause));
        }
    }

    /** No other name is looked up. */
    public static boolean isLoopback(String host) {
        return host.matches(LOOPBACK);
    }

    private static String loopbackUrl(JsonNode clientConfig) {
        JsonNode service = clientConfig.path("service");
        if (service.isObject()) {
            throw ApiError.notModelled("webhooks behind a Service, such as " + Json.text(service, "/namespace") + "/"
                    + Json.text(service, "/name") + " (installWebhooks gives them a loopback url)");
        }
        String url = Json.text(clientConfig, "/url");
        if (!isLoopback(String.valueOf(URI.create(url).getHost()))) {
            throw ApiError.notModelled("webhooks that are not on loopback, such as " + url);
        }
        return url;
    }

    /** Returns whether the call ended in time. If it did not, it is cancelled. */
    private boolean awaitUnlocked(CompletableFuture<?> call, long seconds) {
        var unused = call.whenCompleteAsync((answer, failure) -> {
            synchronized (lock) {
                lock.notifyAll();
            }
        });
        long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(seconds);
        try {
            synchronized (lock) {
                while (!call.isDone() && deadline - System.nanoTime() > 0) {
                    TimeUnit.NANOSECONDS.timedWait(lock, deadline - System.nanoTime());
                }
            }
            return call.isDone();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new ApiError(503, "ServiceUnavailable", "the server is stopping");
        } finally {
            call.cancel(true);
        }
    }

    private static JsonNode body(HttpResponse<String> response) throws CallFailure {
        int code = response.statusCode();
        if (code < 200 || code > 206) {
            throw new CallFailure(
                    switch (code) {
                        case 400 -> "the server rejected our request for an unknown reason";
                        case 404 -> "the server could not find the requested resource";
                        case 405 -> "the server does not allow this method on the requested resource";
                        case 503 -> "the server is currently unable to handle the request";
                        default ->
                            code >= 500
                                    ? "an error on the server ("
                                            + Json.quote(response.body().strip())
                                            + ") has prevented the request from succeeding"
                                    : "the server responded with the status code " + code
                                            + " but did not return more information";
                    });
        }
        try {
            return Json.parse(response.body());
        } catch (ApiError e) {
            throw new CallFailure("couldn't get version/kind; json parse error: " + e.getMessage());
        }
    }

    private HttpClient client(String caBundle) throws CallFailure {
        HttpClient client = byCaBundle.get(caBundle);
        if (client == null) {
            HttpClient.Builder builder =
                    HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).proxy(HttpClient.Builder.NO_PROXY);
            client = (caBundle.isEmpty() ? builder : builder.sslContext(trusting(caBundle))).build();
            byCaBundle.put(caBundle, client);
        }
        return client;
    }

    private static SSLContext trusting(String caBundle) throws CallFailure {
        try {
            KeyStore roots = KeyStore.getInstance(KeyStore.getDefaultType());
            roots.load(null, null);
            var pem = new ByteArrayInputStream(Base64.getDecoder().decode(caBundle));
            for (Certificate root : CertificateFactory.getInstance("X.509").generateCertificates(pem)) {
                roots.setCertificateEntry("root-" + roots.size(), root);
            }
            TrustManagerFactory trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
            trust.init(roots);
            SSLContext context = SSLContext.getInstance("TLS");
            context.init(null, trust.getTrustManagers(), null);
            return context;
        } catch (CertificateException e) {
            throw new CallFailure("unable to load root certificates: unable to parse bytes as PEM block");
        } catch (GeneralSecurityException | IOException e) {
            throw new IllegalStateException("This JVM cannot make a TLS client", e);
        }
    }
}
