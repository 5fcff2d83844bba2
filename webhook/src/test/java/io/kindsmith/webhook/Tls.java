package io.kindsmith.webhook;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.kindsmith.runtime.internal.Pem;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLSocket;
import javax.net.ssl.TrustManagerFactory;

/** The test certificates, and a client that can send anything. */
public final class Tls {
    private static final Path FILES = Path.of("src/test/resources/tls");

    private Tls() {}

    public static String read(String file) throws IOException {
        return Files.readString(FILES.resolve(file));
    }

    public static Path install(String name, Path directory) throws IOException {
        Files.writeString(directory.resolve("tls.crt"), read(name + ".crt"));
        Files.writeString(directory.resolve("tls.key"), read(name + ".key"));
        return directory;
    }

    /** Each connection has a context of its own, so none resumes a session. */
    public static SSLSocket connect(InetSocketAddress address) throws IOException, GeneralSecurityException {
        KeyStore store = KeyStore.getInstance("PKCS12");
        store.load(null, null);
        store.setCertificateEntry(
                "ca",
                Pem.certificates("ca", read("ca.crt"), IllegalStateException::new)
                        .get(0));
        TrustManagerFactory trust = TrustManagerFactory.getInstance("PKIX");
        trust.init(store);
        SSLContext context = SSLContext.getInstance("TLS");
        context.init(null, trust.getTrustManagers(), null);
        SSLSocket socket = (SSLSocket) context.getSocketFactory().createSocket(address.getAddress(), address.getPort());
        socket.setSoTimeout(60_000);
        return socket;
    }

    public static String head(String path, long length) {
        return "POST " + path + " HTTP/1.1\r\nHost: test\r\nConnection: close\r\nContent-Type: application/json\r\n"
                + "Content-Length: " + length + "\r\n\r\n";
    }

    /** Returns the status, a space and the body. */
    public static String post(InetSocketAddress address, String path, String body)
            throws IOException, GeneralSecurityException {
        return send(address, head(path, body.getBytes(UTF_8).length) + body);
    }

    public static String send(InetSocketAddress address, String request) throws IOException, GeneralSecurityException {
        try (SSLSocket socket = connect(address)) {
            socket.getOutputStream().write(request.getBytes(UTF_8));
            return answer(socket);
        }
    }

    /** Every body is one line. */
    public static String answer(SSLSocket socket) throws IOException {
        var lines = new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8));
        String status = lines.readLine().substring(9, 13);
        return status
                + lines.lines()
                        .dropWhile(line -> !line.isEmpty())
                        .skip(1)
                        .findFirst()
                        .orElseThrow();
    }
}
