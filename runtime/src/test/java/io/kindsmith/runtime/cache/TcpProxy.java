package io.kindsmith.runtime.cache;

import io.fabric8.kubernetes.client.Config;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** The network between a client and a server on loopback, which a test can break. */
public final class TcpProxy implements AutoCloseable {
    private final InetAddress loopback = InetAddress.getByAddress(new byte[] {127, 0, 0, 1});
    private final ServerSocket listener = new ServerSocket(0, 50, loopback);
    private final Set<Link> links = ConcurrentHashMap.newKeySet();
    private final URI target;
    private volatile boolean partitioned;

    public TcpProxy(URI target) throws IOException {
        this.target = target;
        spawn(this::accept);
    }

    /** Points the configuration at this proxy. */
    public Config route(Config config) {
        config.setMasterUrl(target.getScheme() + "://127.0.0.1:" + listener.getLocalPort() + "/");
        return config;
    }

    /** Makes the open connections lose all they are sent, with no sign to either end. New ones work. */
    public void silence() {
        links.forEach(link -> link.silent = true);
    }

    /** Makes the open connections deliver their bytes in small pieces of random size. */
    void split(long seed) {
        links.forEach(link -> link.pieces = new Random(seed));
    }

    void drop() {
        links.forEach(Link::close);
    }

    /** Drops the open connections, and every new one until {@link #heal}. */
    void partition() {
        partitioned = true;
        drop();
    }

    void heal() {
        partitioned = false;
    }

    private void accept() {
        while (!listener.isClosed()) {
            Link link = new Link();
            try {
                link.client = listener.accept();
                link.server = new Socket(loopback, target.getPort());
                links.add(link);
                if (partitioned) {
                    link.close();
                } else {
                    spawn(() -> link.pump(link.client, link.server));
                    spawn(() -> link.pump(link.server, link.client));
                }
            } catch (IOException e) {
                link.close();
            }
        }
    }

    private static void spawn(Runnable task) {
        Thread thread = new Thread(task, "tcp-proxy");
        thread.setDaemon(true);
        thread.start();
    }

    @Override
    public void close() throws IOException {
        listener.close();
        partition();
    }

    private final class Link {
        Socket client;
        Socket server;
        volatile boolean silent;
        volatile Random pieces;

        void pump(Socket from, Socket to) {
            byte[] buffer = new byte[16 * 1024];
            try {
                to.setTcpNoDelay(true);
                InputStream in = from.getInputStream();
                OutputStream out = to.getOutputStream();
                for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
                    for (int at = 0; at < count && !silent; ) {
                        int size = pieces == null ? count - at : Math.min(count - at, 1 + pieces.nextInt(200));
                        out.write(buffer, at, size);
                        at += size;
                    }
                }
            } catch (IOException e) {
                // One end has gone.
            }
            if (!silent) {
                close();
            }
        }

        void close() {
            links.remove(this);
            for (Socket socket : new Socket[] {client, server}) {
                try {
                    if (socket != null) {
                        socket.close();
                    }
                } catch (IOException e) {
                    // It is closed all the same.
                }
            }
        }
    }
}
