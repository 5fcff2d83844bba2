package io.kindsmith.benchmarks.workload;

import io.fabric8.kubernetes.client.internal.SSLUtils;
import io.kindsmith.testkit.ControlPlane;
import io.kindsmith.testkit.ControlPlaneOptions;
import io.kindsmith.testkit.Crds;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.IntConsumer;
import java.util.stream.Stream;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManager;
import tools.jackson.databind.json.JsonMapper;

/** Writes objects to a real API server, and keeps its answers to a list and a watch. */
public final class Recorder {
    static final String LIST = "list.json";
    static final String EVENTS = "events.jsonl";

    private static final int WRITERS = 16;
    /** Few enough objects that the server's watch cache still holds all their events. */
    private static final int BATCH = 500;

    private final ControlPlane plane;
    private final Kind kind;
    private final HttpClient http;
    private final String authorization;
    private final ExecutorService writers;
    private final List<String> events = new ArrayList<>();

    private Recorder(ControlPlane plane, Kind kind, ExecutorService writers) {
        this.plane = plane;
        this.kind = kind;
        this.writers = writers;
        this.authorization = "Bearer " + plane.config().getOauthToken();
        SSLContext tls = SSLUtils.sslContext(null, trustManagers(plane));
        this.http = HttpClient.newBuilder().sslContext(tls).build();
    }

    private static TrustManager[] trustManagers(ControlPlane plane) {
        try {
            return SSLUtils.trustManagers(plane.config());
        } catch (IOException | GeneralSecurityException e) {
            throw new IllegalStateException("Cannot read the control plane's certificate", e);
        }
    }

    /** Returns whether {@code folder} holds a whole recording. */
    public static boolean isRecorded(Path folder) {
        return Files.exists(folder.resolve(EVENTS));
    }

    /** Applies each object and gives it a status, lists them, then changes each once more. */
    public static void record(Kind kind, int objects, Path crd, Path folder) throws IOException {
        ExecutorService writers = Executors.newFixedThreadPool(WRITERS);
        try (ControlPlane plane = ControlPlane.start(
                ControlPlaneOptions.defaults().apiServerFlags("--enable-priority-and-fairness=false"))) {
            plane.installCrds(Crds.fromPath(crd));
            new Recorder(plane, kind, writers).record(objects, folder);
        } finally {
            writers.shutdownNow();
        }
    }

    private void record(int objects, Path folder) throws IOException {
        for (int i = 0; i < Manifests.NAMESPACES; i++) {
            String namespace = "{\"metadata\":{\"name\":\"" + Manifests.namespace(i) + "\"}}";
            send("POST", "/api/v1/namespaces", "application/json", namespace);
        }
        inBatches(objects, 2, i -> {
            apply(i, 0);
            patchStatus(i, 0);
        });
        Files.createDirectories(folder);
        Files.writeString(folder.resolve(LIST), send("GET", kind.collectionPath(), "application/json", ""));
        inBatches(objects, 1, i -> {
            if (i % 4 == 0) {
                apply(i, 1);
            } else {
                patchStatus(i, 1);
            }
        });
        Files.move(Files.write(folder.resolve("partial"), events), folder.resolve(EVENTS));
    }

    private void inBatches(int objects, int eventsEach, IntConsumer write) throws IOException {
        for (int first = 0; first < objects; first += BATCH) {
            String version = JsonMapper.shared()
                    .readTree(send("GET", kind.collectionPath() + "?limit=1", "application/json", ""))
                    .at("/metadata/resourceVersion")
                    .asString();
            String watch = kind.collectionPath() + "?watch=true&timeoutSeconds=600&resourceVersion=" + version;
            List<Callable<Object>> writes = new ArrayList<>();
            for (int i = first; i < Math.min(objects, first + BATCH); i++) {
                int index = i;
                writes.add(Executors.callable(() -> write.accept(index)));
            }
            try (Stream<String> lines = http.send(request(watch).build(), HttpResponse.BodyHandlers.ofLines())
                    .body()) {
                List<Future<Object>> pending =
                        writes.stream().map(writers::submit).toList();
                Future<List<String>> seen = writers.submit(
                        () -> lines.limit((long) eventsEach * writes.size()).toList());
                for (Future<Object> result : pending) {
                    result.get();
                }
                if (seen.get().size() != eventsEach * writes.size()) {
                    throw new IOException("The watch of " + kind.plural() + " ended early");
                }
                events.addAll(seen.get());
            } catch (InterruptedException | ExecutionException e) {
                throw new IOException("Cannot record " + kind.plural(), e);
            }
        }
    }

    private void apply(int index, int revision) {
        Manifests object = new Manifests(kind, index);
        String path = kind.path(object.namespace(), object.name()) + "?fieldManager=deployer";
        send("PATCH", path, "application/apply-patch+yaml", object.applied(revision));
    }

    private void patchStatus(int index, int revision) {
        Manifests object = new Manifests(kind, index);
        String path = kind.path(object.namespace(), object.name()) + "/status?fieldManager=controller";
        send("PATCH", path, "application/merge-patch+json", object.status(revision));
    }

    private String send(String method, String path, String contentType, String body) {
        try {
            HttpResponse<String> response = http.send(
                    request(path)
                            .header("Content-Type", contentType)
                            .method(method, HttpRequest.BodyPublishers.ofString(body))
                            .build(),
                    HttpResponse.BodyHandlers.ofString());
            if (response.statusCode() >= 300) {
                throw new IOException(method + " " + path + ": " + response.body());
            }
            return response.body();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException(e);
        }
    }

    private HttpRequest.Builder request(String path) {
        return HttpRequest.newBuilder(URI.create(plane.url() + path))
                .header("Authorization", authorization)
                .timeout(Duration.ofMinutes(2));
    }
}
