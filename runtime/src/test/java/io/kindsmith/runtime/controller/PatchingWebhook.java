package io.kindsmith.runtime.controller;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.kindsmith.runtime.internal.json.JsonTrees;
import io.kindsmith.testkit.KubernetesExtension;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;

/** A mutating webhook on loopback, which answers each write of one resource in the test's namespace with one patch. */
final class PatchingWebhook implements AutoCloseable {
    private static final String PASSWORD = "unimportant";

    private final KubernetesClient client;
    private final HttpsServer server;
    private final HasMetadata configuration;

    PatchingWebhook(KubernetesExtension kubernetes, Path directory, String resource, String patch) throws Exception {
        KeyStore keys = selfSigned(directory.resolve("keys.p12"));
        KeyManagerFactory managers = KeyManagerFactory.getInstance("PKIX");
        managers.init(keys, PASSWORD.toCharArray());
        SSLContext tls = SSLContext.getInstance("TLS");
        tls.init(managers.getKeyManagers(), null, null);
        // The JDK reads this once, and the embedded servers of later tests need it.
        System.setProperty("sun.net.httpserver.nodelay", "true");
        server = HttpsServer.create(new InetSocketAddress(InetAddress.getByAddress(new byte[] {127, 0, 0, 1}), 0), 0);
        server.setHttpsConfigurator(new HttpsConfigurator(tls));
        server.createContext("/", exchange -> answer(exchange, patch));
        server.start();

        String pem = "-----BEGIN CERTIFICATE-----\n"
                + Base64.getMimeEncoder()
                        .encodeToString(keys.getCertificate("mykey").getEncoded())
                + "\n-----END CERTIFICATE-----\n";
        client = kubernetes.client();
        configuration = client.resource("""
                apiVersion: admissionregistration.k8s.io/v1
                kind: MutatingWebhookConfiguration
                metadata: {name: %s}
                webhooks:
                  - name: patch.example.com
                    admissionReviewVersions: [v1]
                    sideEffects: None
                    timeoutSeconds: 30
                    namespaceSelector: {matchLabels: {kubernetes.io/metadata.name: %1$s}}
                    rules: [{apiGroups: ["*"], apiVersions: ["*"], operations: [CREATE, UPDATE], resources: [%s]}]
                    clientConfig: {url: "https://127.0.0.1:%d/", caBundle: %s}
                """.formatted(
                        kubernetes.namespace(), resource, server.getAddress().getPort(), base64(pem)))
                .create();
    }

    private static KeyStore selfSigned(Path file) throws Exception {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "keytool").toString(), "-keystore", file.toString()));
        command.addAll(List.of("-genkeypair", "-keyalg", "EC", "-dname", "CN=webhook", "-ext", "san=ip:127.0.0.1"));
        command.addAll(List.of("-storepass", PASSWORD));
        Process keytool = new ProcessBuilder(command).redirectErrorStream(true).start();
        String output = new String(keytool.getInputStream().readAllBytes(), UTF_8);
        assertThat(keytool.waitFor()).as(output).isZero();
        return KeyStore.getInstance(file.toFile(), PASSWORD.toCharArray());
    }

    private static void answer(HttpExchange exchange, String patch) throws IOException {
        Map<String, Object> review =
                Trees.map(JsonTrees.parse(new String(exchange.getRequestBody().readAllBytes(), UTF_8)));
        Object uid = Trees.map(review.remove("request")).get("uid");
        review.put("response", Map.of("uid", uid, "allowed", true, "patchType", "JSONPatch", "patch", base64(patch)));
        byte[] body = JsonTrees.write(review).getBytes(UTF_8);
        exchange.getResponseHeaders().set("Content-Type", "application/json");
        exchange.sendResponseHeaders(200, body.length);
        exchange.getResponseBody().write(body);
        exchange.close();
    }

    private static String base64(String text) {
        return Base64.getEncoder().encodeToString(text.getBytes(UTF_8));
    }

    @Override
    public void close() {
        client.resource(configuration).delete();
        server.stop(0);
    }
}
