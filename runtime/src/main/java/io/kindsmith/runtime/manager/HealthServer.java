package io.kindsmith.runtime.manager;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.kindsmith.runtime.internal.concurrent.Threads;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.Map;
import java.util.TreeSet;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Supplier;

/** Serves a few plain-text pages over HTTP. */
final class HealthServer implements AutoCloseable {
    private static final String TEXT = "text/plain; charset=utf-8";

    record Page(int status, String contentType, String text) {
        Page(int status, String text) {
            this(status, TEXT, text);
        }
    }

    private final Map<String, Supplier<Page>> pages;
    private final HttpServer server;
    // Not a fixed pool, which a few stalled connections could fill and so fail the probes.
    private final ExecutorService executor = Executors.newCachedThreadPool(task -> Threads.daemon("health", task));

    HealthServer(InetSocketAddress address, Map<String, Supplier<Page>> pages) {
        this.pages = pages;
        try {
            server = HttpServer.create(address, 0);
        } catch (IOException e) {
            throw new ManagerException(
                    "cannot serve health checks on " + address.getHostString() + ":" + address.getPort() + ": "
                            + e.getMessage(),
                    e);
        }
        server.setExecutor(executor);
        server.createContext("/", this::handle);
        server.start();
    }

    InetSocketAddress address() {
        return server.getAddress();
    }

    private void handle(HttpExchange exchange) throws IOException {
        try (exchange) {
            boolean head = exchange.getRequestMethod().equals("HEAD");
            Supplier<Page> source = pages.get(exchange.getRequestURI().getPath());
            Page page;
            if (source == null) {
                page = new Page(404, "not found; try " + String.join(", ", new TreeSet<>(pages.keySet())) + "\n");
            } else if (head || exchange.getRequestMethod().equals("GET")) {
                page = source.get();
            } else {
                exchange.getResponseHeaders().set("Allow", "GET, HEAD");
                page = new Page(405, "method not allowed\n");
            }
            byte[] body = page.text().getBytes(UTF_8);
            exchange.getResponseHeaders().set("Content-Type", page.contentType());
            exchange.sendResponseHeaders(page.status(), head ? -1 : body.length);
            if (!head) {
                exchange.getResponseBody().write(body);
            }
        }
    }

    @Override
    public void close() {
        server.stop(0);
        executor.shutdownNow();
    }
}
