package io.kindsmith.webhook.internal.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import io.kindsmith.runtime.internal.concurrent.Threads;
import io.kindsmith.runtime.metrics.Metrics;
import io.kindsmith.webhook.internal.tree.Trees;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import javax.net.ssl.KeyManager;
import javax.net.ssl.SSLContext;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Takes reviews over HTTPS and hands them to endpoints. What is not a review gets an HTTP error in plain text. */
public final class WebhookServer {
    private static final Logger log = LoggerFactory.getLogger(WebhookServer.class);

    /** An update's review holds two objects of up to 3 MiB, and a conversion's may hold more. */
    private static final int BODY_LIMIT = 16 * 1024 * 1024;

    private static final int BACKLOG = 1024;

    private record Reply(int status, String body) {}

    private record Route(Endpoint endpoint, AtomicInteger inFlight, Metrics.Timer latency) {}

    private final Map<String, Route> routes = new TreeMap<>();
    private final List<Metrics.Gauge> gauges = new ArrayList<>();
    private final Metrics metrics;
    private final HttpsServer server;
    private final ExchangeThreads threads;
    private volatile boolean stopping;

    /**
     * Turns Nagle's algorithm off, unless the user has chosen. It would hold each answer's body back for 40 ms, and an
     * API server converts stored objects one at a time. The JDK reads this once, when its first server is made.
     */
    public static void preferNoDelay() {
        System.getProperties().putIfAbsent("sun.net.httpserver.nodelay", "true");
    }

    /**
     * Starts serving.
     *
     * @param clientTimeout how long a client may take to send its request, and again to take the answer
     * @throws IllegalArgumentException if {@code certDir} holds no usable certificate and key
     */
    public WebhookServer(
            InetSocketAddress address,
            Path certDir,
            Map<String, Endpoint> endpoints,
            Duration clientTimeout,
            Metrics metrics)
            throws IOException {
        this.metrics = metrics;
        SSLContext tls = tls(new CertificateWatcher(certDir, metrics));
        server = HttpsServer.create(address, BACKLOG);
        threads = new ExchangeThreads(clientTimeout);
        endpoints.forEach(this::addRoute);
        server.setHttpsConfigurator(new HttpsConfigurator(tls));
        server.setExecutor(threads);
        server.createContext("/", this::handle);
        server.start();
    }

    private static SSLContext tls(KeyManager keys) {
        try {
            SSLContext context = SSLContext.getInstance("TLS");
            context.init(new KeyManager[] {keys}, null, null);
            return context;
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("This JDK has no TLS", e);
        }
    }

    private void addRoute(String path, Endpoint endpoint) {
        Map<String, String> labels = Map.of("webhook", path);
        AtomicInteger inFlight = new AtomicInteger();
        gauges.add(metrics.gauge("controller_runtime_webhook_requests_in_flight", labels, inFlight::get));
        routes.put(
                path,
                new Route(endpoint, inFlight, metrics.timer("controller_runtime_webhook_latency_seconds", labels)));
        // A rate needs a series that starts at zero.
        requests(path, 200);
        requests(path, 500);
    }

    private Metrics.Counter requests(String path, int status) {
        return metrics.counter(
                "controller_runtime_webhook_requests_total", Map.of("webhook", path, "code", String.valueOf(status)));
    }

    public InetSocketAddress address() {
        return server.getAddress();
    }

    private void handle(HttpExchange exchange) throws IOException {
        String path = Objects.requireNonNullElse(exchange.getRequestURI().getPath(), "");
        Route route = routes.get(path);
        Reply reply = route == null
                ? new Reply(404, "no webhook has this path; there are " + String.join(", ", routes.keySet()))
                : measure(exchange, path, route);
        send(exchange, reply);
        // Closing with unread input resets the connection, and the client might never see why it was refused.
        exchange.getRequestBody().transferTo(OutputStream.nullOutputStream());
        exchange.close();
    }

    private Reply measure(HttpExchange exchange, String path, Route route) throws IOException {
        long start = System.nanoTime();
        route.inFlight().incrementAndGet();
        try {
            Reply reply = receive(exchange, path, route.endpoint());
            requests(path, reply.status()).increment();
            return reply;
        } finally {
            route.latency().record(Duration.ofNanos(System.nanoTime() - start));
            route.inFlight().decrementAndGet();
        }
    }

    private Reply receive(HttpExchange exchange, String path, Endpoint endpoint) throws IOException {
        if (!exchange.getRequestMethod().equals("POST")) {
            exchange.getResponseHeaders().set("Allow", "POST");
            return new Reply(405, "only POST is allowed");
        }
        if (!header(exchange, "Content-Type").toLowerCase(Locale.ROOT).matches("application/json *(;.*)?")) {
            return new Reply(415, "the Content-Type must be application/json");
        }
        Reply tooLarge = new Reply(413, "the body is over the limit of " + (BODY_LIMIT >> 20) + " MiB");
        String length = header(exchange, "Content-Length");
        if (!length.isEmpty() && Long.parseLong(length) > BODY_LIMIT) {
            return tooLarge;
        }
        ExchangeThreads.Deadline deadline = threads.deadline();
        deadline.onPassing(() -> refuseAsSlow(exchange, path));
        byte[] body = exchange.getRequestBody().readNBytes(BODY_LIMIT + 1);
        if (!deadline.stop()) {
            throw new IOException("The request came too late");
        }
        try {
            return body.length > BODY_LIMIT ? tooLarge : answer(new String(body, UTF_8), endpoint);
        } catch (RuntimeException | StackOverflowError e) {
            log.error("Cannot answer a request to {}", path, e);
            return new Reply(500, "the webhook failed; its log says why");
        } finally {
            // A handler may leave the thread interrupted, which would close the connection before the answer.
            Thread.interrupted();
            deadline.start();
        }
    }

    private static Reply answer(String body, Endpoint endpoint) {
        Object review;
        try {
            review = Trees.parse(body);
        } catch (IllegalArgumentException e) {
            return new Reply(400, "the body is not JSON: " + e.getMessage());
        }
        String uid = Trees.text(review, "request", "uid");
        if (!Trees.text(review, "apiVersion").equals(endpoint.apiVersion())
                || !Trees.text(review, "kind").equals(endpoint.kind())
                || uid.isEmpty()) {
            return new Reply(
                    400, "the body is no " + endpoint.kind() + " of " + endpoint.apiVersion() + " with a request.uid");
        }
        Map<String, Object> response =
                Trees.with(endpoint.respond(Trees.fields(Trees.at(review, "request"))), "uid", uid);
        return new Reply(
                200,
                Trees.write(
                        Map.of("apiVersion", endpoint.apiVersion(), "kind", endpoint.kind(), "response", response)));
    }

    private void refuseAsSlow(HttpExchange exchange, String path) {
        requests(path, 408).increment();
        try {
            send(exchange, new Reply(408, "the body did not arrive in time"));
        } catch (IOException e) {
            log.debug("A slow client has gone", e);
        }
    }

    private void send(HttpExchange exchange, Reply reply) throws IOException {
        boolean ok = reply.status() == 200;
        byte[] body = (reply.body() + "\n").getBytes(UTF_8);
        exchange.getResponseHeaders().set("Content-Type", ok ? "application/json" : "text/plain; charset=utf-8");
        if (!ok || stopping) {
            exchange.getResponseHeaders().set("Connection", "close");
        }
        boolean head = exchange.getRequestMethod().equals("HEAD");
        exchange.sendResponseHeaders(reply.status(), head ? -1 : body.length);
        if (!head) {
            exchange.getResponseBody().write(body);
            exchange.getResponseBody().flush();
        }
    }

    private static String header(HttpExchange exchange, String name) {
        return Objects.requireNonNullElse(exchange.getRequestHeaders().getFirst(name), "")
                .strip();
    }

    /** Refuses new connections, and returns once the running requests have their answers. An interrupt cuts them off. */
    public void stop() throws InterruptedException {
        stopping = true;
        // Only stop closes the listener, and on JDK 17 an idle server then waits out the delay, until a second stop.
        Threads.daemon(
                        "webhook-stop",
                        () -> server.stop((int) Duration.ofDays(1).toSeconds()))
                .start();
        try {
            threads.awaitIdle();
        } finally {
            threads.close();
            server.stop(0);
            gauges.forEach(Metrics.Gauge::close);
        }
    }
}
