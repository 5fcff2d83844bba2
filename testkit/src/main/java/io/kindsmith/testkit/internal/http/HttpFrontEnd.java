package io.kindsmith.testkit.internal.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.kindsmith.testkit.internal.storage.WatchStream;
import io.kindsmith.testkit.internal.verbs.Api;
import io.kindsmith.testkit.internal.wire.ApiError;
import io.kindsmith.testkit.internal.wire.Json;
import io.kindsmith.testkit.internal.wire.Request;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.InetSocketAddress;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.StringNode;

/** Serves an {@link Api} over HTTP/1.1, with a thread for each request or watch. */
public final class HttpFrontEnd {
    private static final Logger LOG = LoggerFactory.getLogger(HttpFrontEnd.class);
    private static final int MAX_BODY = 3 * 1024 * 1024;

    static {
        // Without it, each answer waits 40 ms for a delayed ACK. The JDK offers no other way to set TCP_NODELAY.
        System.getProperties().putIfAbsent("sun.net.httpserver.nodelay", "true");
    }

    private final Api api;
    private final Interceptor interceptor;
    private final HttpServer server;
    private final ExecutorService threads = Executors.newCachedThreadPool(task -> {
        Thread thread = new Thread(task, "kindsmith-embedded-server");
        thread.setDaemon(true);
        return thread;
    });

    /** Starts listening. */
    public HttpFrontEnd(Api api, Interceptor interceptor, InetSocketAddress address) {
        this.api = api;
        this.interceptor = interceptor;
        try {
            server = HttpServer.create(address, 512);
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot listen on " + address, e);
        }
        server.createContext("/", this::serve);
        server.setExecutor(threads);
        server.start();
    }

    /** The port that was bound. */
    public int port() {
        return server.getAddress().getPort();
    }

    /** Breaks every connection, and waits for the threads to end. */
    public void stop() {
        server.stop(0);
        threads.shutdownNow();
        try {
            if (!threads.awaitTermination(1, TimeUnit.MINUTES)) {
                LOG.warn("A request is still running after the embedded API server has stopped");
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /** An IOException from here makes the JDK close the connection, with the response unfinished. */
    private void serve(HttpExchange exchange) throws IOException {
        try {
            answer(exchange, read(exchange));
        } catch (ApiError e) {
            warn(exchange, e.warnings);
            send(exchange, e.code, e.body());
        } catch (InterruptedException e) {
            throw new IOException("The server is stopping", e);
        } catch (RuntimeException | LinkageError e) { // Such as an old Guava under CEL. Uncaught, the client hangs.
            LOG.error(
                    "The embedded API server failed on {} {}",
                    exchange.getRequestMethod(),
                    exchange.getRequestURI(),
                    e);
            send(exchange, 500, new ApiError(500, "InternalError", "The embedded API server failed: " + e).status);
        }
        exchange.close();
    }

    private void answer(HttpExchange exchange, Request request) throws IOException, InterruptedException {
        boolean watching = request.verb().equals("watch");
        if (watching && request.header("upgrade").equalsIgnoreCase("websocket")) {
            // fabric8 takes a plain 200 to mean "no WebSockets here", and asks again over HTTP.
            api.watch(request, false);
            exchange.sendResponseHeaders(200, -1);
            return;
        }
        Interceptor.Answer answer = interceptor.intercept(request);
        Interceptor.Verdict verdict = answer.verdict();
        if (watching && verdict instanceof Interceptor.Proceed) {
            stream(exchange, settle(answer, () -> api.watch(request, true)));
        } else if (verdict instanceof Interceptor.Fail fail) {
            discard(answer, request, fail.processed() && !watching);
            JsonNode status = Json.parse(fail.status());
            send(exchange, (int) Json.number(status, "/code", 500), status);
        } else if (verdict instanceof Interceptor.Disconnect disconnect) {
            discard(answer, request, disconnect.processed() && !watching);
            throw new IOException("The test broke this connection");
        } else {
            Api.Response response = settle(answer, () -> api.handle(request));
            warn(exchange, response.warnings());
            send(exchange, response.code(), response.body());
        }
    }

    private static void warn(HttpExchange exchange, List<String> warnings) {
        warnings.stream()
                .distinct()
                .forEach(warning -> exchange.getResponseHeaders()
                        .add("Warning", "299 - " + Json.ascii(StringNode.valueOf(warning))));
    }

    private static <T> T settle(Interceptor.Answer answer, Supplier<T> work) {
        try {
            return work.get();
        } finally {
            answer.settled().run();
        }
    }

    private void discard(Interceptor.Answer answer, Request request, boolean process) {
        try {
            if (process) {
                api.handle(request);
            }
        } catch (ApiError e) {
            LOG.debug("A request whose answer is to be lost failed: {}", e.getMessage());
        } finally {
            answer.settled().run();
        }
    }

    private static void stream(HttpExchange exchange, WatchStream watch) throws IOException, InterruptedException {
        try {
            exchange.getResponseHeaders().set("Content-Type", "application/json");
            exchange.sendResponseHeaders(200, 0);
            watch.run(exchange.getResponseBody());
        } finally {
            watch.leave();
        }
    }

    private static Request read(HttpExchange exchange) throws IOException {
        byte[] body = exchange.getRequestBody().readNBytes(MAX_BODY + 1);
        if (body.length > MAX_BODY) {
            exchange.getRequestBody().transferTo(OutputStream.nullOutputStream());
            throw new ApiError(413, "RequestEntityTooLarge", "Request entity too large: limit is " + MAX_BODY);
        }
        Map<String, String> headers = new HashMap<>();
        exchange.getRequestHeaders()
                .forEach((name, values) -> headers.put(name.toLowerCase(Locale.ROOT), String.join(",", values)));
        return Request.parse(exchange.getRequestMethod(), exchange.getRequestURI(), headers, new String(body, UTF_8));
    }

    private static void send(HttpExchange exchange, int code, JsonNode body) throws IOException {
        byte[] bytes = body.isString() ? body.stringValue().getBytes(UTF_8) : Json.bytes(body);
        exchange.getResponseHeaders().set("Content-Type", body.isString() ? "text/plain" : "application/json");
        long retryAfter = code < 400 ? -1 : Json.number(body, "/details/retryAfterSeconds", -1);
        if (retryAfter >= 0) {
            exchange.getResponseHeaders().set("Retry-After", Long.toString(retryAfter));
        }
        exchange.sendResponseHeaders(code, bytes.length);
        exchange.getResponseBody().write(bytes);
    }
}
