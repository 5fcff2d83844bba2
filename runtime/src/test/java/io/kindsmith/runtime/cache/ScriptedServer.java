package io.kindsmith.runtime.cache;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketException;
import java.net.URI;
import java.net.URLDecoder;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.zip.GZIPOutputStream;

/** An HTTP server on loopback that hands each request to the test, which answers it byte by byte if it likes. */
final class ScriptedServer implements AutoCloseable {
    private final BlockingQueue<Request> requests = new LinkedBlockingQueue<>();
    private final List<Socket> sockets = new CopyOnWriteArrayList<>();
    private ServerSocket listener;
    private Thread acceptor;
    private int port;

    ScriptedServer() {
        listen();
    }

    String url() {
        return "http://127.0.0.1:" + port;
    }

    void listen() {
        try {
            ServerSocket socket = new ServerSocket();
            socket.setReuseAddress(true);
            socket.bind(new InetSocketAddress(InetAddress.getByAddress(new byte[] {127, 0, 0, 1}), port));
            port = socket.getLocalPort();
            listener = socket;
            acceptor = new Thread(() -> accept(socket), "scripted-server");
            acceptor.start();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    void refuseConnections() {
        try {
            listener.close();
            acceptor.join();
        } catch (IOException | InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }

    private void accept(ServerSocket from) {
        while (!from.isClosed()) {
            try {
                Socket socket = from.accept();
                sockets.add(socket);
                socket.setTcpNoDelay(true);
                socket.setSoTimeout(60_000);
                BufferedReader in = new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8));
                List<String> head =
                        in.lines().takeWhile(line -> !line.isEmpty()).toList();
                if (!head.isEmpty()) {
                    requests.add(new Request(socket, head));
                }
            } catch (IOException | UncheckedIOException e) {
                // Either the listener was closed, or one client gave up.
            }
        }
    }

    Request next() {
        try {
            Request request = requests.poll(60, SECONDS);
            assertThat(request).as("the next request").isNotNull();
            return request;
        } catch (InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Takes the next request, which must be a list at this resourceVersion; null means with none. */
    Request expectList(String resourceVersion) {
        return next().expect("watch", null).expect("resourceVersion", resourceVersion);
    }

    Request expectWatch(String resourceVersion) {
        return next().expect("watch", "true").expect("resourceVersion", resourceVersion);
    }

    int waiting() {
        return requests.size();
    }

    void expectNoRequest() {
        assertThat(requests).isEmpty();
    }

    @Override
    public void close() throws IOException {
        sockets.forEach(ScriptedServer::closeQuietly);
        refuseConnections();
    }

    private static void closeQuietly(Socket socket) {
        try {
            socket.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static String status(int code, String reason, String message, String details) {
        return """
                {"kind":"Status","apiVersion":"v1","status":"Failure","code":%d,"reason":"%s","message":"%s",\
                "details":{%s}}""".formatted(code, reason, message, details);
    }

    static final class Request {
        private final Socket socket;
        private final List<String> head;
        private final URI uri;
        private final Map<String, String> query = new HashMap<>();

        private Request(Socket socket, List<String> head) {
            this.socket = socket;
            this.head = head;
            this.uri = URI.create(head.get(0).split(" ", -1)[1]);
            for (String pair : String.valueOf(uri.getRawQuery()).split("&", -1)) {
                String[] parts = pair.split("=", 2);
                query.put(parts[0], URLDecoder.decode(parts[parts.length - 1], UTF_8));
            }
        }

        String path() {
            return uri.getPath();
        }

        String header(String name) {
            return head.stream()
                    .filter(line -> line.regionMatches(true, 0, name + ": ", 0, name.length() + 2))
                    .map(line -> line.substring(name.length() + 2))
                    .findFirst()
                    .orElseThrow();
        }

        boolean acceptsGzip() {
            return head.stream().anyMatch("Accept-Encoding: gzip"::equalsIgnoreCase);
        }

        void answerCompressed(String body) throws IOException {
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            try (GZIPOutputStream gzip = new GZIPOutputStream(bytes)) {
                gzip.write(body.getBytes(UTF_8));
            }
            head(200, "Content-Encoding: gzip\r\n").chunk(bytes.toByteArray()).end();
        }

        Request expect(String parameter, String value) {
            assertThat(query.get(parameter)).as("%s of %s", parameter, uri).isEqualTo(value);
            return this;
        }

        void list(String resourceVersion, String... items) {
            page(resourceVersion, "", items);
        }

        void page(String resourceVersion, String continueToken, String... items) {
            answer(200, "", """
                    {"metadata":{"resourceVersion":"%s","continue":"%s"},"items":[%s]}""".formatted(resourceVersion, continueToken, String.join(",", items)));
        }

        void fail(int code, String reason) {
            answer(code, "", status(code, reason, "the server says " + reason, ""));
        }

        void answer(int code, String headers, String body) {
            head(code, headers).send(body).end();
        }

        /** Sends the headers of a successful answer. */
        Request open() {
            return head(200, "");
        }

        private Request head(int code, String headers) {
            String fixed = "Content-Type: application/json\r\nTransfer-Encoding: chunked\r\nConnection: close\r\n";
            return write(("HTTP/1.1 " + code + " X\r\n" + headers + fixed + "\r\n").getBytes(UTF_8));
        }

        Request event(String type, String object) {
            return send("{\"type\":\"" + type + "\",\"object\":" + object + "}\n");
        }

        Request bookmark(String resourceVersion) {
            return event(
                    "BOOKMARK", "{\"kind\":\"Widget\",\"metadata\":{\"resourceVersion\":\"" + resourceVersion + "\"}}");
        }

        Request error(int code, String reason) {
            return event("ERROR", status(code, reason, "the server says " + reason, ""));
        }

        Request send(String text) {
            return chunk(text.getBytes(UTF_8));
        }

        Request sendInChunksOf(int size, String text) {
            byte[] bytes = text.getBytes(UTF_8);
            for (int at = 0; at < bytes.length; at += size) {
                chunk(Arrays.copyOfRange(bytes, at, Math.min(at + size, bytes.length)));
            }
            return this;
        }

        private Request chunk(byte[] bytes) {
            ByteArrayOutputStream chunk = new ByteArrayOutputStream();
            chunk.writeBytes((Integer.toHexString(bytes.length) + "\r\n").getBytes(UTF_8));
            chunk.writeBytes(bytes);
            chunk.writeBytes("\r\n".getBytes(UTF_8));
            return write(chunk.toByteArray());
        }

        private Request write(byte[] bytes) {
            try {
                socket.getOutputStream().write(bytes);
                return this;
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }

        void end() {
            chunk(new byte[0]).cut();
        }

        /** Closes the connection in the middle of the answer. */
        void cut() {
            closeQuietly(socket);
        }

        void reset() throws IOException {
            socket.setSoLinger(true, 0);
            cut();
        }

        void expectClosedByClient() throws IOException {
            try {
                assertThat(socket.getInputStream().read()).isEqualTo(-1);
            } catch (SocketException e) {
                assertThat(e).hasMessageContaining("reset");
            }
        }
    }
}
