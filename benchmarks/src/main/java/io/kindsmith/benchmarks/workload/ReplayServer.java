package io.kindsmith.benchmarks.workload;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.BufferedOutputStream;
import java.io.BufferedReader;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Serves one workload to one informer, on loopback. A watch gets one HTTP chunk for each event, or one WebSocket frame
 * if the client asks for that, as fabric8 does. The list comes whole, as it does from an API server's watch cache.
 */
public final class ReplayServer implements AutoCloseable {
    private static final String WEB_SOCKET_GUID = "258EAFA5-E914-47DA-95CA-C5AB0DC85B11";
    private static final String CHUNKED =
            "HTTP/1.1 200 OK\r\nContent-Type: application/json\r\nTransfer-Encoding: chunked\r\n\r\n";
    private static final int BUFFER = 64 * 1024;
    private static final String EXPIRED = """
            {"type":"ERROR","object":{"kind":"Status","apiVersion":"v1","metadata":{},"status":"Failure",\
            "message":"too old resource version","reason":"Expired","code":410}}
            """;

    private final Workload workload;
    private final byte[] list;
    private final int rounds;
    private final ServerSocket listener = new ServerSocket(0, 8, InetAddress.getByAddress(new byte[] {127, 0, 0, 1}));
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final List<Socket> sockets = new CopyOnWriteArrayList<>();
    private final CountDownLatch released = new CountDownLatch(1);
    private final AtomicInteger lists = new AtomicInteger();
    private final AtomicInteger watches = new AtomicInteger();

    /** With {@code relist}, the first watch expires, and the events come on the one after a second, equal list. */
    public ReplayServer(Workload workload, boolean relist) throws IOException {
        this.rounds = relist ? 2 : 1;
        this.workload = workload;
        this.list = workload.list();
        threads.execute(this::accept);
    }

    public String url() {
        return "http://127.0.0.1:" + listener.getLocalPort();
    }

    /** Lets the watch's events flow. Until then it is open and silent. */
    public void releaseEvents() {
        released.countDown();
    }

    /** Returns whether the client listed and watched as often as it had to. Else its figures are of other work. */
    public boolean sawExpectedRequests() {
        return lists.get() == rounds && watches.get() <= rounds;
    }

    private void accept() {
        try {
            while (!listener.isClosed()) {
                Socket socket = listener.accept();
                sockets.add(socket);
                threads.execute(() -> serve(socket));
            }
        } catch (IOException e) {
            // The server was closed.
        }
    }

    private void serve(Socket socket) {
        try {
            BufferedReader in = new BufferedReader(new InputStreamReader(socket.getInputStream(), US_ASCII));
            DataOutputStream out = new DataOutputStream(new BufferedOutputStream(socket.getOutputStream(), BUFFER));
            for (String request = in.readLine(); request != null; request = in.readLine()) {
                Map<String, String> headers = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
                for (String line = in.readLine(); line != null && !line.isEmpty(); line = in.readLine()) {
                    int colon = line.indexOf(':');
                    headers.put(
                            line.substring(0, colon), line.substring(colon + 1).strip());
                }
                if (!request.startsWith("GET " + workload.kind().collectionPath())) {
                    out.writeBytes("HTTP/1.1 404 Not Found\r\nContent-Length: 0\r\n\r\n");
                } else if (request.contains("watch=true")) {
                    watch(out, headers.getOrDefault("Sec-WebSocket-Key", ""));
                    return;
                } else {
                    list(out);
                }
                out.flush();
            }
        } catch (IOException | InterruptedException e) {
            // The client has gone. Whoever started it finds out whether it had finished.
        }
    }

    private void list(DataOutputStream out) throws IOException {
        lists.incrementAndGet();
        out.writeBytes(CHUNKED);
        for (int from = 0; from < list.length; from += BUFFER) {
            int length = Math.min(BUFFER, list.length - from);
            out.writeBytes(Integer.toHexString(length) + "\r\n");
            out.write(list, from, length);
            out.writeBytes("\r\n");
        }
        out.writeBytes("0\r\n\r\n");
    }

    private void watch(DataOutputStream out, String webSocketKey) throws IOException, InterruptedException {
        boolean expires = watches.incrementAndGet() < rounds;
        boolean webSocket = !webSocketKey.isEmpty();
        out.writeBytes(webSocket ? upgrade(webSocketKey) : CHUNKED);
        out.flush();
        released.await();
        ByteArrayOutputStream event = new ByteArrayOutputStream();
        if (expires) {
            event.writeBytes(EXPIRED.getBytes(US_ASCII));
            send(out, event, webSocket);
            if (!webSocket) {
                out.close();
            }
        } else {
            for (int i = 0; i < workload.events(); i++) {
                event.reset();
                workload.writeEvent(event, i);
                send(out, event, webSocket);
            }
        }
        out.flush();
    }

    private static void send(DataOutputStream out, ByteArrayOutputStream event, boolean webSocket) throws IOException {
        if (webSocket) {
            // A final text frame with a 16-bit length.
            out.writeShort(0x817e);
            out.writeShort(event.size());
            event.writeTo(out);
        } else {
            out.writeBytes(Integer.toHexString(event.size()) + "\r\n");
            event.writeTo(out);
            out.writeBytes("\r\n");
        }
    }

    private static String upgrade(String key) {
        try {
            byte[] digest = MessageDigest.getInstance("SHA-1").digest((key + WEB_SOCKET_GUID).getBytes(US_ASCII));
            return "HTTP/1.1 101 Switching Protocols\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
                    + "Sec-WebSocket-Accept: " + Base64.getEncoder().encodeToString(digest) + "\r\n\r\n";
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }

    @Override
    public void close() throws IOException {
        listener.close();
        threads.shutdownNow();
        for (Socket socket : sockets) {
            socket.close();
        }
    }
}
