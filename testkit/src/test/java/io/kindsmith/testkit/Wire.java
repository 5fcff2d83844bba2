package io.kindsmith.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.RequestConfigBuilder;
import io.fabric8.kubernetes.client.http.AsyncBody;
import io.fabric8.kubernetes.client.http.HttpClient;
import io.fabric8.kubernetes.client.http.HttpRequest;
import java.io.ByteArrayOutputStream;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import tools.jackson.core.json.JsonReadFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.node.StringNode;

/** Plain requests with no retries, so that a test sees exactly what a server answers. */
final class Wire implements AutoCloseable {
    private static final JsonMapper RELAXED = JsonMapper.builder()
            .enable(JsonReadFeature.ALLOW_SINGLE_QUOTES, JsonReadFeature.ALLOW_UNQUOTED_PROPERTY_NAMES)
            .build();

    record Answer(int code, JsonNode body, Map<String, List<String>> headers) {
        /** The body of an answer that must be a success. */
        ObjectNode ok() {
            assertThat(code).as("%s", body).isBetween(200, 202);
            return (ObjectNode) body;
        }

        /** Checks that this is a failure with a well-formed Status, and returns its message. */
        String failure(int expectedCode, String reason) {
            assertThat(code).as("%s", body).isEqualTo(expectedCode);
            assertThat(List.of(text(body, "/kind"), text(body, "/status"), text(body, "/code"), text(body, "/reason")))
                    .containsExactly("Status", "Failure", "" + expectedCode, reason);
            return text(body, "/message");
        }

        List<String> header(String name) {
            return headers.entrySet().stream()
                    .filter(header -> header.getKey().equalsIgnoreCase(name))
                    .flatMap(header -> header.getValue().stream())
                    .toList();
        }
    }

    private final HttpClient http;
    private final URI url;
    private final List<AsyncBody> watches = new ArrayList<>();

    private String accept = "";

    Wire(KubernetesClient client, URI url) {
        var once = new RequestConfigBuilder(client.getConfiguration().getRequestConfig())
                .withRequestRetryBackoffLimit(0)
                .build();
        this.http = client.newClient(once).getHttpClient();
        this.url = url;
    }

    /** Reads JSON in which names need no quotes and strings may have single ones. */
    static JsonNode json(String text) {
        return RELAXED.readTree(text);
    }

    static String text(JsonNode node, String pointer) {
        JsonNode value = node.at(pointer);
        return value.isString() ? value.stringValue() : value.toString();
    }

    /** Sets the Accept header of the requests that follow. */
    void accept(String mediaTypes) {
        accept = mediaTypes;
    }

    private HttpRequest.Builder request(String path) {
        HttpRequest.Builder request = http.newHttpRequestBuilder().uri(url + path);
        return accept.isEmpty() ? request : request.header("Accept", accept);
    }

    Answer get(String path) {
        return send("GET", path, "", null);
    }

    Answer post(String path, Object body) {
        return send("POST", path, "application/json", strict(body));
    }

    Answer put(String path, Object body) {
        return send("PUT", path, "application/json", strict(body));
    }

    Answer delete(String path) {
        return send("DELETE", path, "", null);
    }

    Answer delete(String path, String options) {
        return send("DELETE", path, "application/json", strict(options));
    }

    Answer merge(String path, String patch) {
        return send("PATCH", path, "application/merge-patch+json", strict(patch));
    }

    Answer jsonPatch(String path, String patch) {
        return send("PATCH", path, "application/json-patch+json", strict(patch));
    }

    Answer strategic(String path, String patch) {
        return send("PATCH", path, "application/strategic-merge-patch+json", strict(patch));
    }

    Answer apply(String path, Object body) {
        return send("PATCH", path, "application/apply-patch+yaml", strict(body));
    }

    private static String strict(Object body) {
        return json(body.toString()).toString();
    }

    Answer send(String method, String path, String type, String body) {
        return start(method, path, type, body).join();
    }

    CompletableFuture<Answer> start(String method, String path, String type, String body) {
        HttpRequest.Builder request = request(path);
        if (!method.equals("GET")) {
            request.method(method, body == null ? "application/json" : type, body == null ? "" : body);
        }
        return http.sendAsync(request.build(), byte[].class).thenApply(response -> {
            String text = response.body() == null ? "" : new String(response.body(), UTF_8);
            return new Answer(
                    response.code(), text.startsWith("{") ? json(text) : StringNode.valueOf(text), response.headers());
        });
    }

    /** Opens a watch, and returns once the server has answered. */
    Events watch(String path) {
        Events events = new Events();
        HttpRequest request =
                request(path + (path.contains("?") ? "&" : "?") + "watch=true").build();
        var response = http.consumeBytes(request, (buffers, body) -> {
                    buffers.forEach(buffer -> {
                        events.chunks.incrementAndGet();
                        while (buffer.hasRemaining()) {
                            events.add(buffer.get());
                        }
                    });
                    body.consume();
                })
                .join();
        assertThat(response.code()).isEqualTo(200);
        var unused = response.body()
                .done()
                .whenComplete((done, error) -> events.lines.add(error == null ? Events.ENDED : Events.BROKEN));
        response.body().consume();
        watches.add(response.body());
        return events;
    }

    @Override
    public void close() {
        watches.forEach(AsyncBody::cancel);
    }

    static final class Events {
        static final String ENDED = "(ended)";
        static final String BROKEN = "(broken)";

        final AtomicInteger chunks = new AtomicInteger();
        private final BlockingQueue<String> lines = new LinkedBlockingQueue<>();
        private final ByteArrayOutputStream line = new ByteArrayOutputStream();

        private void add(byte next) {
            if (next == '\n') {
                lines.add(line.toString(UTF_8));
                line.reset();
            } else {
                line.write(next);
            }
        }

        String line() {
            try {
                return Objects.requireNonNull(lines.poll(90, TimeUnit.SECONDS), "The watch sent nothing");
            } catch (InterruptedException e) {
                throw new AssertionError(e);
            }
        }

        JsonNode next() {
            return json(line());
        }

        /** The next events, each as its type and its object's name. */
        List<String> take(int count) {
            return Stream.generate(this::next)
                    .limit(count)
                    .map(event -> text(event, "/type") + " " + text(event, "/object/metadata/name"))
                    .toList();
        }
    }
}
