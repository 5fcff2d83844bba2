package io.kindsmith.runtime.connection;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.kindsmith.runtime.controller.Background;
import java.io.BufferedInputStream;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** An HTTP and SOCKS5 proxy on loopback. Whatever address is asked for, the tunnel leads to one loopback port. */
final class TunnelProxy implements AutoCloseable {
    /** The request line and the headers of each CONNECT. */
    final List<String> heads = new CopyOnWriteArrayList<>();

    private final InetAddress loopback = InetAddress.getByAddress(new byte[] {127, 0, 0, 1});
    private final ServerSocket listener = new ServerSocket(0, 50, loopback);
    private final int targetPort;

    TunnelProxy(int targetPort) throws IOException {
        this.targetPort = targetPort;
        var unused = Background.run(this::accept);
    }

    String address() {
        return "127.0.0.1:" + listener.getLocalPort();
    }

    private void accept() {
        try {
            while (true) {
                Socket client = listener.accept();
                greet(client);
                Socket server = new Socket(loopback, targetPort);
                pump(client, server);
                pump(server, client);
            }
        } catch (IOException e) {
            // The proxy has been closed.
        }
    }

    /** The client sends nothing more until it has each answer, so the buffer cannot take too much. */
    private void greet(Socket client) throws IOException {
        BufferedInputStream in = new BufferedInputStream(client.getInputStream());
        in.mark(1);
        if (in.read() == 5) {
            in.skipNBytes(in.read());
            client.getOutputStream().write(new byte[] {5, 0});
            in.skipNBytes(3);
            in.skipNBytes((in.read() == 1 ? 4 : in.read()) + 2L);
            heads.add("SOCKS5");
            client.getOutputStream().write(new byte[] {5, 0, 0, 1, 0, 0, 0, 0, 0, 0});
        } else {
            in.reset();
            new BufferedReader(new InputStreamReader(in, US_ASCII))
                    .lines()
                    .takeWhile(line -> !line.isEmpty())
                    .forEach(heads::add);
            client.getOutputStream().write("HTTP/1.1 200 OK\r\n\r\n".getBytes(US_ASCII));
        }
    }

    private static void pump(Socket from, Socket to) {
        var unused = Background.run(() -> {
            try (from;
                    to) {
                from.getInputStream().transferTo(to.getOutputStream());
            } catch (IOException e) {
                // One end has gone.
            }
        });
    }

    @Override
    public void close() throws IOException {
        listener.close();
    }
}
