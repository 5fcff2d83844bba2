package io.kindsmith.runtime.client;

import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.RequestConfig;
import io.fabric8.kubernetes.client.RequestConfigBuilder;
import io.fabric8.kubernetes.client.http.AsyncBody;
import io.fabric8.kubernetes.client.http.BasicBuilder;
import io.fabric8.kubernetes.client.http.HttpClient;
import io.fabric8.kubernetes.client.http.HttpRequest;
import io.fabric8.kubernetes.client.http.HttpResponse;
import io.fabric8.kubernetes.client.http.Interceptor;
import io.kindsmith.runtime.client.internal.WriteScope;
import io.kindsmith.runtime.client.internal.http.Connections;
import io.kindsmith.runtime.client.internal.http.Renewal;
import io.kindsmith.runtime.client.internal.http.RequestMetrics;
import io.kindsmith.runtime.client.internal.http.ResponseBody;
import io.kindsmith.runtime.internal.Causes;
import io.kindsmith.runtime.internal.OptionValues;
import io.kindsmith.runtime.metrics.Metrics;
import io.kindsmith.runtime.time.Clock;
import io.kindsmith.runtime.workqueue.RateLimiter;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Sends requests through fabric8's HTTP client, for its TLS and credentials, and repeats those that may be repeated. */
final class Transport {
    /** Longer than the minute in which a healthy server answers a request or sends a bookmark. */
    static final Duration IDLE_TIMEOUT = Duration.ofSeconds(90);

    /** How often client-go sends one request again. */
    static final int RETRIES = 10;

    /** Sockets and HTTP clients tell of a dropped connection only in words. */
    private static final Pattern DROPPED = Pattern.compile("(?i)connection (reset|(was )?closed)|broken pipe|GOAWAY");

    record Body(String contentType, String text) {}

    /** What an {@link ApiClient} lets its user choose. The fields are set only on a fresh copy. */
    static final class Settings extends OptionValues<Settings> {
        Clock clock = Clock.system();
        int retries = RETRIES;
        Duration requestTimeout = IDLE_TIMEOUT;
        Metrics metrics = Metrics.none();

        /** Without one, the fabric8 client's is sent. */
        @Nullable
        String userAgent;

        /** Shared by the copies, as the server is. */
        @Nullable
        RateLimiter<String> rateLimit;
    }

    private enum Expected {
        OBJECT,
        LIST,
        EVENTS
    }

    private record Request(String method, Url url, @Nullable Body body, Expected expected, Duration idleTimeout) {
        @Override
        public String toString() {
            return method + " /" + url.path();
        }
    }

    private interface Reader<B, R> {
        R read(B body) throws IOException;
    }

    /** A pool, and a client with our settings that shares its connections and so is never closed. */
    private record Sender(HttpClient pool, HttpClient http) {}

    private record UserAgent(String name) implements Interceptor {
        @Override
        public void before(BasicBuilder builder, HttpRequest request, RequestTags tags) {
            builder.setHeader("User-Agent", name);
        }
    }

    private final HttpClient original;
    private final Connections connections;
    private final RequestConfig config;
    private final String server;
    private final boolean compressLists;
    private final Codec codec;
    private final Settings settings;
    private final RequestMetrics metrics;
    private volatile @Nullable Sender lastSender;

    Transport(KubernetesClient client, Codec codec, Settings settings) {
        // fabric8 would repeat a POST, and hide failures that a reflector must see.
        this.config = new RequestConfigBuilder(client.getConfiguration().getRequestConfig())
                .withRequestRetryBackoffLimit(0)
                .build();
        this.original = client.getHttpClient();
        this.connections = Connections.of(original);
        this.server = client.getMasterUrl().toString().replaceFirst("/*$", "/");
        Map<String, String> headers = client.getConfiguration().getCustomHeaders();
        this.compressLists =
                headers == null || headers.keySet().stream().noneMatch("Accept-Encoding"::equalsIgnoreCase);
        this.codec = codec;
        this.settings = settings;
        this.metrics = new RequestMetrics(settings.metrics, client.getMasterUrl(), settings.clock);
    }

    /** Returns the whole body of a successful answer. */
    byte[] exchange(String method, Url url, @Nullable Body body) {
        return exchange(new Request(method, url, body, Expected.OBJECT, settings.requestTimeout));
    }

    /** The server answers with the list of what it has deleted. */
    void deleteCollection(Url url, Body body, Duration idleTimeout) {
        exchange(new Request("DELETE", url, body, Expected.LIST, idleTimeout));
    }

    private byte[] exchange(Request request) {
        return measure(request, content -> {
            try (content) {
                return content.readAllBytes();
            }
        });
    }

    /** Returns a list's body as soon as it begins. The caller closes it. */
    InputStream openList(Url url, Duration idleTimeout) {
        return measure(new Request("GET", url, null, Expected.LIST, idleTimeout), content -> content);
    }

    /** Returns a watch's body as soon as its headers have come. The caller closes it. */
    ResponseBody openWatch(Url url, Duration idleTimeout) {
        return send(new Request("GET", url, null, Expected.EVENTS, idleTimeout), response -> response);
    }

    private <R> R measure(Request request, Reader<InputStream, R> reader) {
        Body body = request.body();
        RequestMetrics.Measurement measurement = metrics.begin(request.method(), body == null ? null : body.text());
        try {
            return send(request, response -> reader.read(measurement.until(response.content())));
        } catch (RuntimeException e) {
            measurement.end();
            throw e;
        }
    }

    private <R> R send(Request request, Reader<ResponseBody, R> reader) {
        boolean renewed = false;
        for (int retries = 0; ; ) {
            boolean retry = renewed || retries > 0;
            // As in client-go, opening a watch is free: it is cheap, and a cache is stale until it is done.
            if (retry || request.expected() != Expected.EVENTS) {
                throttle(request);
            }
            Renewal credentials;
            try {
                credentials = connections.awaitCredentials(request.idleTimeout());
            } catch (IOException e) {
                throw failure(request.method(), request.url(), e);
            }
            if (!request.method().equals("GET")) {
                WriteScope.guard();
            }
            Sender sender = sender();
            ResponseBody response = new ResponseBody(
                    settings.clock,
                    request.idleTimeout(),
                    quiet -> connections.abandon(original, sender.pool(), quiet));
            Duration pause;
            try {
                HttpResponse<AsyncBody> headers = tryOnce(sender.http(), request, response, retry);
                connections.warnings().log(request, headers.headers("Warning"));
                if (headers.isSuccessful()) {
                    return reader.read(response);
                }
                ApiException refusal;
                try (InputStream content = response.content()) {
                    refusal = Refusals.read(request, headers, content, codec);
                }
                if (headers.code() == 401 && !renewed && credentials.renew(request.idleTimeout())) {
                    renewed = true;
                    continue;
                }
                boolean temporary = headers.code() == 429 || headers.code() >= 500;
                if (!temporary || retries >= settings.retries || Refusals.retryAfter(headers) == null) {
                    throw refusal;
                }
                pause = refusal.retryAfter().orElseThrow();
            } catch (IOException e) {
                response.close();
                if (!request.method().equals("GET") || retries >= settings.retries || !isDropped(e)) {
                    throw failure(request.method(), request.url(), e);
                }
                // The usual cause is a pooled connection that the server was closing, which no wait would help.
                pause = Duration.ofSeconds(retries == 0 ? 0 : 1);
            }
            retries++;
            sleep(request, pause);
        }
    }

    private void throttle(Request request) {
        RateLimiter<String> limit = settings.rateLimit;
        if (limit != null) {
            Duration wait = limit.nextDelay(server);
            if (!wait.isZero()) {
                sleep(request, wait);
            }
            metrics.throttled(request.method(), wait);
        }
    }

    private HttpResponse<AsyncBody> tryOnce(HttpClient http, Request request, ResponseBody response, boolean retry)
            throws IOException {
        String code = RequestMetrics.NO_ANSWER;
        try {
            HttpResponse<AsyncBody> headers = response.awaitHeaders(http.consumeBytes(build(http, request), response));
            code = Integer.toString(headers.code());
            return headers;
        } finally {
            metrics.tried(request.method(), code, retry);
        }
    }

    private Sender sender() {
        HttpClient pool = connections.current(original);
        Sender sender = lastSender;
        if (sender == null || !sender.pool().equals(pool)) {
            HttpClient.DerivedClientBuilder builder =
                    pool.newBuilder().tag(config).tag(Renewal.ByCaller.TAG);
            if (settings.userAgent != null) {
                // fabric8's own interceptor would overwrite a header that was set on the request.
                builder.addOrReplaceInterceptor("KINDSMITH-USER-AGENT", new UserAgent(settings.userAgent));
            }
            sender = new Sender(pool, builder.build());
            lastSender = sender;
        }
        return sender;
    }

    private HttpRequest build(HttpClient http, Request request) {
        HttpRequest.Builder builder = http.newHttpRequestBuilder()
                .uri(URI.create(server + request.url()))
                .header("Accept", request.url().accept(request.expected() == Expected.LIST));
        if (request.expected() == Expected.LIST && compressLists) {
            builder.header("Accept-Encoding", "gzip");
        }
        // fabric8 cannot cancel a request before its headers, so a timeout frees the connection of one we have given up
        // on. Vert.x leaves its timer running when a watch is closed, and the timer keeps the connection's memory.
        if (request.expected() != Expected.EVENTS || !Connections.isVertx(http)) {
            long seconds = Math.min(request.idleTimeout().toSeconds(), TimeUnit.DAYS.toSeconds(1));
            builder.timeout(2 * seconds + 60, TimeUnit.SECONDS);
        }
        Body body = request.body();
        if (body == null) {
            return builder.forStreaming().build();
        }
        String text = body.contentType().equals(ApplyBody.CONTENT_TYPE) ? ApplyBody.of(body.text()) : body.text();
        return builder.method(request.method(), body.contentType(), text).build();
    }

    private void sleep(Request request, Duration pause) {
        try {
            settings.clock.sleep(pause);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw failure(request.method(), request.url(), new InterruptedIOException("interrupted"));
        }
    }

    private static boolean isDropped(IOException failure) {
        List<Throwable> causes = Causes.chain(failure).stream().limit(10).toList();
        // An exec plugin's failure quotes the plugin, whose own connections may have dropped.
        return causes.stream().noneMatch(KubernetesClientException.class::isInstance)
                && causes.stream()
                        .anyMatch(cause -> cause instanceof EOFException
                                || DROPPED.matcher(String.valueOf(cause.getMessage()))
                                        .find());
    }

    ConnectionException failure(String method, Url url, IOException cause) {
        // The address is given without its user info, which may hold a password.
        return new ConnectionException(method + " " + server.replaceFirst("//[^/]*@", "//") + url.path(), cause);
    }
}
