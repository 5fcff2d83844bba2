package io.kindsmith.runtime.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.fabric8.kubernetes.api.model.Status;
import io.fabric8.kubernetes.api.model.StatusBuilder;
import io.fabric8.kubernetes.api.model.StatusDetails;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.RequestConfig;
import io.fabric8.kubernetes.client.RequestConfigBuilder;
import io.fabric8.kubernetes.client.http.AsyncBody;
import io.fabric8.kubernetes.client.http.HttpClient;
import io.fabric8.kubernetes.client.http.HttpRequest;
import io.fabric8.kubernetes.client.http.HttpResponse;
import io.kindsmith.runtime.client.internal.http.Connections;
import io.kindsmith.runtime.client.internal.http.ResponseBody;
import io.kindsmith.runtime.time.Clock;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.URI;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Sends requests through fabric8's HTTP client, for its TLS and credentials, and turns refusals into exceptions. */
final class Transport {
    /** Longer than the minute in which a healthy server answers a request or sends a bookmark. */
    static final Duration IDLE_TIMEOUT = Duration.ofSeconds(90);

    /** How often client-go obeys {@code Retry-After} for one request. */
    static final int RETRIES = 10;

    private static final int LONGEST_ERROR = 1024 * 1024;

    record Body(String contentType, String text) {}

    private final HttpClient original;
    private final Connections connections;
    private final RequestConfig config;
    private final String server;
    private final Duration requestTimeout;
    private final Codec codec;
    private final Clock clock;
    private final int retries;

    Transport(KubernetesClient client, Codec codec, Clock clock, int retries, Duration requestTimeout) {
        // fabric8 would repeat a POST, and hide failures that a reflector must see.
        this.config = new RequestConfigBuilder(client.getConfiguration().getRequestConfig())
                .withRequestRetryBackoffLimit(0)
                .build();
        this.original = client.getHttpClient();
        this.connections = Connections.of(original);
        this.server = client.getMasterUrl().toString().replaceFirst("/*$", "/");
        this.requestTimeout = requestTimeout;
        this.codec = codec;
        this.clock = clock;
        this.retries = retries;
    }

    /** Returns the whole body of a successful answer. */
    byte[] exchange(String method, Url url, @Nullable Body body) {
        return exchange(method, url, body, requestTimeout);
    }

    byte[] exchange(String method, Url url, @Nullable Body body, Duration idleTimeout) {
        try (ResponseBody response = open(method, url, body, idleTimeout)) {
            return response.readAllBytes();
        } catch (IOException e) {
            throw failure(method, url, e);
        }
    }

    /** Returns the body of a successful answer as soon as its headers have come. The caller closes it. */
    ResponseBody open(String method, Url url, @Nullable Body body, Duration idleTimeout) {
        try {
            for (int retry = 0; ; retry++) {
                HttpClient pool = connections.current(original);
                // A derived client shares its parent's connections, so it is never closed.
                HttpClient http = pool.newBuilder().tag(config).build();
                ResponseBody response = new ResponseBody(clock, idleTimeout, () -> connections.abandon(original, pool));
                HttpResponse<AsyncBody> headers = response.awaitHeaders(
                        http.consumeBytes(request(http, method, url, body, idleTimeout), response));
                if (headers.isSuccessful()) {
                    return response;
                }
                ApiException refusal = refusal(method, url, headers, response);
                boolean temporary = headers.code() == 429 || headers.code() >= 500;
                if (!temporary || retry >= retries || retryAfter(headers) == null) {
                    throw refusal;
                }
                clock.sleep(refusal.retryAfter().orElseThrow());
            }
        } catch (IOException e) {
            throw failure(method, url, e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw failure(method, url, new InterruptedIOException("interrupted"));
        }
    }

    ConnectionException failure(String method, Url url, IOException cause) {
        // The address is given without its user info, which may hold a password.
        return new ConnectionException(method + " " + server.replaceFirst("//[^/]*@", "//") + url.path(), cause);
    }

    private HttpRequest request(HttpClient http, String method, Url url, @Nullable Body body, Duration idleTimeout) {
        HttpRequest.Builder request =
                http.newHttpRequestBuilder().uri(URI.create(server + url)).header("Accept", "application/json");
        // fabric8 cannot cancel a request before its headers. This frees the connection of one we have given up on.
        request.timeout(2 * Math.min(idleTimeout.toSeconds(), TimeUnit.DAYS.toSeconds(1)) + 60, TimeUnit.SECONDS);
        return (body == null ? request.forStreaming() : request.method(method, body.contentType(), body.text()))
                .build();
    }

    private ApiException refusal(String method, Url url, HttpResponse<AsyncBody> headers, ResponseBody body)
            throws IOException {
        byte[] bytes;
        try (body) {
            bytes = body.readNBytes(LONGEST_ERROR);
        }
        Status status = codec.decodeStatus(bytes).orElseGet(() -> {
            // A proxy's page, or the plain text that an unknown path gets.
            String text = new String(bytes, 0, Math.min(bytes.length, 200), UTF_8).strip();
            String hint = headers.code() == 404 ? " (the server does not serve this kind: is its CRD installed?)" : "";
            return new StatusBuilder()
                    .withStatus("Failure")
                    .withMessage(method + " /" + url.path() + " answered " + headers.code() + ": " + text + hint)
                    .build();
        });
        if (status.getCode() == null || status.getCode() == 0) {
            status.setCode(headers.code());
        }
        Integer seconds = retryAfter(headers);
        if (seconds != null) {
            if (status.getDetails() == null) {
                status.setDetails(new StatusDetails());
            }
            status.getDetails().setRetryAfterSeconds(seconds);
        }
        return ApiException.of(status);
    }

    private static @Nullable Integer retryAfter(HttpResponse<AsyncBody> headers) {
        String value = headers.header("Retry-After");
        return value != null && value.strip().matches("\\d{1,9}") ? Integer.valueOf(value.strip()) : null;
    }
}
