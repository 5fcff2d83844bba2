package io.kindsmith.codegen.internal.compat;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.fabric8.kubernetes.client.http.HttpClient;
import io.fabric8.kubernetes.client.http.HttpResponse;
import io.kindsmith.testkit.KubernetesExtension;
import io.kindsmith.yaml.internal.Documents;
import io.kindsmith.yaml.internal.Node;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;

/** Sends plain requests to an API server, so that no client stands between a test and its answers. */
record Server(KubernetesExtension kubernetes) {
    static final String CRDS = "/apis/apiextensions.k8s.io/v1/customresourcedefinitions";

    record Answer(int code, String text) {
        /** Returns the canonical JSON of a part of a successful answer, or else the status code. */
        String at(String... path) {
            return code < 300 ? Json.canonical(Json.get(Documents.read(text).get(0), path)) : "HTTP " + code;
        }

        Answer succeeded() {
            assertThat(code).as(text).isBetween(200, 299);
            return this;
        }
    }

    /** Creates or updates a CRD. */
    Answer install(String crd) {
        Node document = Documents.read(crd).get(0);
        return apply(CRDS + "/" + Json.text(Json.get(document, "metadata", "name"), ""), "test", crd);
    }

    Answer apply(String path, String manager, String yaml) {
        return send("PATCH", path + "?force=true&fieldManager=" + manager, "application/apply-patch+yaml", yaml);
    }

    Answer get(String path) {
        return send("GET", path, "");
    }

    Answer send(String method, String path, String yaml) {
        return send(method, path, "application/json", yaml);
    }

    private Answer send(String method, String path, String contentType, String yaml) {
        HttpClient http = kubernetes.client().getHttpClient();
        var request =
                http.newHttpRequestBuilder().uri(kubernetes.url().resolve(path).toString());
        if (!method.equals("GET")) {
            request.method(
                    method, contentType, Json.canonical(Documents.read(yaml).get(0)));
        }
        HttpResponse<byte[]> response = http.sendAsync(request.build(), byte[].class)
                .orTimeout(2, TimeUnit.MINUTES)
                .join();
        return new Answer(response.code(), new String(response.body(), UTF_8));
    }

    /** A CRD takes effect a moment after it is written. */
    static void eventually(Callable<String> answer, String expected) {
        await().atMost(Duration.ofMinutes(2))
                .pollDelay(Duration.ZERO)
                .pollInSameThread()
                .untilAsserted(() -> assertThat(answer.call()).isEqualTo(expected));
    }
}
