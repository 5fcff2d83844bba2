package io.kindsmith.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsServer;
import io.fabric8.kubernetes.api.model.HasMetadata;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.security.spec.PKCS8EncodedKeySpec;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Function;
import java.util.stream.Stream;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** A webhook server whose handlers take a review's request and give its response. One that throws causes a 500. */
final class StandInWebhooks implements AutoCloseable {
    record Call(String name, JsonNode request) {}

    final List<Call> calls = new CopyOnWriteArrayList<>();

    private final Map<String, Function<JsonNode, Object>> handlers = new ConcurrentHashMap<>();
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private HttpsServer server;

    /** Handles the path {@code /name}. The response is JSON as {@link Wire#json} reads it. */
    void on(String name, Function<JsonNode, Object> handler) {
        handlers.put(name, handler);
    }

    List<JsonNode> requestsTo(String name) {
        return calls.stream()
                .filter(call -> call.name().equals(name))
                .map(Call::request)
                .toList();
    }

    /** For {@code installWebhooks}. In the manifests, {@code $URL} stands for this server. */
    Function<Path, List<HasMetadata>> serving(String... manifests) {
        return certificates -> {
            start(certificates);
            String url = "https://127.0.0.1:" + server.getAddress().getPort();
            return Stream.of(manifests)
                    .map(manifest -> Wire.json(manifest.replace("$URL", url)).toString())
                    .map(EmbeddedServer.JSON::<HasMetadata>unmarshal)
                    .toList();
        };
    }

    private void start(Path certificates) {
        if (server != null) {
            return;
        }
        try (InputStream in = Files.newInputStream(certificates.resolve("tls.crt"))) {
            Certificate[] chain = {CertificateFactory.getInstance("X.509").generateCertificate(in)};
            byte[] key = Base64.getMimeDecoder()
                    .decode(Files.readString(certificates.resolve("tls.key")).replaceAll("-----.*-----", ""));
            KeyStore store = KeyStore.getInstance("JKS");
            store.load(null, null);
            store.setKeyEntry(
                    "key",
                    KeyFactory.getInstance("EC").generatePrivate(new PKCS8EncodedKeySpec(key)),
                    new char[0],
                    chain);
            KeyManagerFactory keys = KeyManagerFactory.getInstance("SunX509");
            keys.init(store, new char[0]);
            SSLContext tls = SSLContext.getInstance("TLS");
            tls.init(keys.getKeyManagers(), null, null);
            System.getProperties().putIfAbsent("sun.net.httpserver.nodelay", "true");
            server = HttpsServer.create(Loopback.port(0), 0);
            server.setHttpsConfigurator(new HttpsConfigurator(tls));
        } catch (IOException | GeneralSecurityException e) {
            throw new AssertionError(e);
        }
        server.createContext("/", this::serve);
        server.setExecutor(threads);
        server.start();
    }

    private void serve(HttpExchange exchange) throws IOException {
        ObjectNode review =
                (ObjectNode) Wire.json(new String(exchange.getRequestBody().readAllBytes(), UTF_8));
        JsonNode request = review.remove("request");
        String name = exchange.getRequestURI().getPath().substring(1);
        calls.add(new Call(name, request.deepCopy()));
        try {
            Object response =
                    handlers.getOrDefault(name, any -> "{allowed: true}").apply(request);
            review.putObject("response").set("uid", request.get("uid")).setAll((ObjectNode)
                    Wire.json(response.toString()));
            send(exchange, 200, "application/json", review.toString());
        } catch (RuntimeException e) {
            send(exchange, 500, "text/plain", String.valueOf(e.getMessage()));
        }
    }

    private static void send(HttpExchange exchange, int code, String type, String body) throws IOException {
        byte[] bytes = body.getBytes(UTF_8);
        exchange.getResponseHeaders().set("Content-Type", type);
        exchange.sendResponseHeaders(code, bytes.length);
        exchange.getResponseBody().write(bytes);
        exchange.close();
    }

    /** An admission response with these JSON Patch operations. */
    static String patch(String operations) {
        byte[] patch = Wire.json("[" + operations + "]").toString().getBytes(UTF_8);
        return "{allowed: true, patchType: 'JSONPatch', patch: '"
                + Base64.getEncoder().encodeToString(patch) + "'}";
    }

    /** A configuration of the type Mutating or Validating. */
    static String configuration(String type, String name, String... webhooks) {
        return "{apiVersion: 'admissionregistration.k8s.io/v1', kind: '" + type
                + "WebhookConfiguration', metadata: {name: '" + name + "'}, webhooks: [" + String.join(",", webhooks)
                + "]}";
    }

    /** The webhook {@code name.example.com}, served at {@code /name}. */
    static String webhook(String name, String fields) {
        return "{name: '" + name + ".example.com', clientConfig: {url: '$URL/" + name
                + "'}, admissionReviewVersions: ['v1'], sideEffects: 'None', " + fields + "}";
    }

    static String rule(String operation, String group, String version, String resource) {
        return "rules: [{operations: ['%s'], apiGroups: ['%s'], apiVersions: ['%s'], resources: ['%s']}]"
                .formatted(operation, group, version, resource);
    }

    @Override
    public void close() {
        threads.shutdownNow();
        if (server != null) {
            server.stop(0);
            server = null;
        }
    }
}
