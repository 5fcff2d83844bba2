package io.kindsmith.runtime.client.internal.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.client.http.HttpClient;
import io.fabric8.kubernetes.client.http.HttpRequest;
import io.fabric8.kubernetes.client.http.StandardHttpClientBuilder;
import io.fabric8.kubernetes.client.jdkhttp.JdkHttpClientFactory;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

class DirectJdkFactoryTest {
    @Test
    void makesTheRuntimesPoolAndNotTheUsers() {
        HttpClient.Factory standard = new JdkHttpClientFactory();
        try (HttpClient users = standard.newBuilder().preferHttp11().build()) {
            assertThat(factoryOf(Connections.of(users).current(users))).isInstanceOf(DirectJdkFactory.class);
            assertThat(factoryOf(users)).isSameAs(standard);
        }
    }

    @Test
    void doesNotReplaceAUsersSubclass() {
        HttpClient.Factory subclass = new JdkHttpClientFactory() {};
        try (HttpClient users = subclass.newBuilder().build()) {
            assertThat(factoryOf(Connections.of(users).current(users))).isSameAs(subclass);
        }
    }

    @Test
    void aSuccessIsReportedByTheThreadThatReadIt() throws Exception {
        assertThat(threadThatReports(201)).endsWith("SelectorManager");
    }

    @Test
    void aRefusalIsReportedByAThreadThatMayBlock() throws Exception {
        assertThat(threadThatReports(401)).doesNotEndWith("SelectorManager");
    }

    private static String threadThatReports(int status) throws Exception {
        HttpClient.Factory standard = new JdkHttpClientFactory();
        try (ServerSocket server = new ServerSocket(0, 1, InetAddress.getByAddress(new byte[] {127, 0, 0, 1}));
                HttpClient users = standard.newBuilder().build()) {
            HttpClient pool = Connections.of(users).current(users);
            HttpRequest request = pool.newHttpRequestBuilder()
                    .uri("http://127.0.0.1:" + server.getLocalPort())
                    .build();
            // A thread that waits for a future may run that future's callbacks, so this waits for another.
            CompletableFuture<String> thread = new CompletableFuture<>();
            var unused = pool.consumeBytes(request, (chunks, body) -> {})
                    .thenAccept(response -> {
                        assertThat(response.code()).isEqualTo(status);
                        thread.complete(Thread.currentThread().getName());
                    })
                    .exceptionally(failure -> {
                        thread.completeExceptionally(failure);
                        return null;
                    });
            try (Socket socket = server.accept()) {
                assertThat(socket.getInputStream().readNBytes(3)).asString().isEqualTo("GET");
                socket.getOutputStream()
                        .write(("HTTP/1.1 " + status + " X\r\nContent-Length: 2\r\n\r\n").getBytes(UTF_8));
                return thread.get(1, TimeUnit.MINUTES);
            }
        }
    }

    private static HttpClient.Factory factoryOf(HttpClient client) {
        return ((StandardHttpClientBuilder<?, ?, ?>) client.newBuilder()).getClientFactory();
    }
}
