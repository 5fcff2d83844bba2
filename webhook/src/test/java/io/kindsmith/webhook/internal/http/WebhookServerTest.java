package io.kindsmith.webhook.internal.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.kindsmith.runtime.metrics.Metrics;
import io.kindsmith.webhook.Tls;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.SocketException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.FutureTask;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLSocket;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(120)
class WebhookServerTest {
    private static final String REVIEW =
            "{\"apiVersion\": \"test/v1\", \"kind\": \"Review\", \"request\": {\"uid\": \"7\"}}";
    private static final Duration PATIENT = Duration.ofMinutes(5);

    private final CompletableFuture<Void> entered = new CompletableFuture<>();
    private volatile CompletableFuture<Void> release = CompletableFuture.completedFuture(null);
    private WebhookServer server;
    private InetSocketAddress address;

    @TempDir
    Path certificates;

    private void start(String key, Duration clientTimeout) throws IOException {
        Endpoint endpoint = new Endpoint() {
            @Override
            public String apiVersion() {
                return "test/v1";
            }

            @Override
            public String kind() {
                return "Review";
            }

            @Override
            public Map<String, Object> respond(Map<String, Object> request) {
                entered.complete(null);
                release.join();
                return Map.of();
            }
        };
        server = new WebhookServer(
                new InetSocketAddress(InetAddress.getLoopbackAddress(), 0),
                Tls.install(key, certificates),
                Map.of("/a", endpoint),
                clientTimeout,
                Metrics.none());
        address = server.address();
    }

    @AfterEach
    void stop() throws InterruptedException {
        server.stop();
    }

    private String subject(String protocol) throws Exception {
        try (SSLSocket socket = Tls.connect(address)) {
            socket.setEnabledProtocols(new String[] {protocol});
            return socket.getSession().getPeerPrincipal().getName();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"TLSv1.2", "TLSv1.3"})
    void aRenewedCertificateOfAnyFormatIsServed(String protocol) throws Exception {
        start("ec-sec1", PATIENT);
        for (String key : List.of("rsa-pkcs1", "ec-pkcs8", "rsa-pkcs8", "ec-sec1")) {
            Tls.install(key, certificates);
            assertThat(subject(protocol)).isEqualTo("CN=" + key);
        }
    }

    @Test
    void aHalfWrittenCertificateKeepsTheOldInUse() throws Exception {
        start("ec-sec1", PATIENT);
        Path certificate = certificates.resolve("tls.crt");
        String chain = Tls.read("rsa-pkcs8.crt") + Tls.read("ca.crt");

        Files.writeString(certificate, chain);
        assertThat(subject("TLSv1.3")).as("with the old key").isEqualTo("CN=ec-sec1");
        Files.delete(certificate);
        Files.writeString(certificates.resolve("tls.key"), Tls.read("rsa-pkcs8.key"));
        assertThat(subject("TLSv1.3")).as("with no certificate").isEqualTo("CN=ec-sec1");
        for (int length : new int[] {0, 100, chain.length() - 100}) {
            Files.writeString(certificate, chain.substring(0, length));
            assertThat(subject("TLSv1.3")).as("with %d bytes", length).isEqualTo("CN=ec-sec1");
        }
        Files.writeString(certificate, chain);
        assertThat(subject("TLSv1.3")).isEqualTo("CN=rsa-pkcs8");
    }

    @Test
    void whatIsNoReviewIsRefusedWithItsCause() throws Exception {
        start("ec-sec1", PATIENT);
        String chunk = "100000\r\n" + " ".repeat(1 << 20) + "\r\n";

        assertThat(Tls.post(address, "/a", REVIEW)).startsWith("200 ").contains("\"response\":{\"uid\":\"7\"}");
        assertThat(Tls.post(address, "/b", REVIEW)).isEqualTo("404 no webhook has this path; there are /a");
        assertThat(Tls.send(address, "GET /a HTTP/1.1\r\n\r\n")).startsWith("405 ");
        assertThat(Tls.send(address, Tls.head("/a", 0).replace("json", "yaml"))).startsWith("415 ");
        for (String broken : List.of("", "{\"a\": ", REVIEW.replace("}}", "}"), "[".repeat(100_000))) {
            assertThat(Tls.post(address, "/a", broken)).startsWith("400 the body is not JSON: ");
        }
        for (String other : List.of("null", REVIEW.replace("Review", "Pod"), REVIEW.replace("uid", "id"))) {
            assertThat(Tls.post(address, "/a", other)).startsWith("400 the body is no Review of test/v1");
        }
        assertThat(Tls.send(address, Tls.head("/a", 1L << 40))).isEqualTo("413 the body is over the limit of 16 MiB");
        assertThat(Tls.send(
                        address,
                        Tls.head("/a", 0).replace("Content-Length: 0", "Transfer-Encoding: chunked")
                                + chunk.repeat(17)))
                .startsWith("413 ");
    }

    /** Returns connections that have stalled in the handshake, in the headers and in the body. */
    private List<Socket> stall() throws Exception {
        Socket handshake = new Socket(address.getAddress(), address.getPort());
        handshake.setSoTimeout(60_000);
        handshake.getOutputStream().write(new byte[] {0x16, 3, 1});
        Socket headers = Tls.connect(address);
        headers.getOutputStream().write("POST /a HTTP/1.1\r\nHost".getBytes(UTF_8));
        Socket body = Tls.connect(address);
        body.getOutputStream().write((Tls.head("/a", 100) + "{").getBytes(UTF_8));
        return List.of(handshake, headers, body);
    }

    @Test
    void slowClientsHoldUpNobody() throws Exception {
        start("ec-sec1", PATIENT);
        List<Socket> stalled = new ArrayList<>();
        for (int i = 0; i < 10; i++) {
            stalled.addAll(stall());
        }

        assertThat(Tls.post(address, "/a", REVIEW)).startsWith("200 ");
        for (Socket socket : stalled) {
            socket.close();
        }
    }

    @Test
    void slowClientsAreCutOffButASlowHandlerIsNot() throws Exception {
        release = new CompletableFuture<>();
        start("ec-sec1", Duration.ofSeconds(3));
        // A JVM's first handshake may take longer than that.
        await().atMost(Duration.ofMinutes(1))
                .ignoreExceptions()
                .until(() -> !subject("TLSv1.3").isEmpty());
        FutureTask<String> request = inBackground(() -> Tls.post(address, "/a", REVIEW));
        entered.get();
        List<Socket> stalled = stall();

        assertThat(Tls.answer((SSLSocket) stalled.get(2))).isEqualTo("408 the body did not arrive in time");
        for (Socket socket : stalled) {
            try (socket) {
                assertThat(socket.getInputStream().read()).isEqualTo(-1);
            } catch (SocketException | SSLException cutOff) {
                assertThat(cutOff).hasMessageNotContaining("timed out");
            }
        }
        release.complete(null);
        assertThat(request.get()).startsWith("200 ");
    }

    @Test
    void aRunningRequestIsAnsweredWhileTheServerStops() throws Exception {
        release = new CompletableFuture<>();
        start("ec-sec1", PATIENT);
        FutureTask<String> request = inBackground(() -> Tls.post(address, "/a", REVIEW));
        entered.get();

        FutureTask<String> stop = inBackground(() -> {
            server.stop();
            return "stopped";
        });
        await().atMost(Duration.ofMinutes(1))
                .untilAsserted(() ->
                        assertThatThrownBy(() -> Tls.connect(address).close()).isInstanceOf(SocketException.class));
        assertThat(stop).isNotDone();
        release.complete(null);

        assertThat(request.get()).startsWith("200 ");
        assertThat(stop.get()).isEqualTo("stopped");
    }

    private static FutureTask<String> inBackground(Callable<String> work) {
        FutureTask<String> task = new FutureTask<>(work);
        new Thread(task).start();
        return task;
    }
}
