package io.kindsmith.benchmarks.workload;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Random;
import java.util.UUID;
import java.util.stream.IntStream;

/**
 * What is written to the API server for one object. Like a cluster's, the objects are instances of a few hundred
 * charts: a chart decides which fields are set, and an instance has names, hashes and addresses of its own.
 */
final class Manifests {
    static final int NAMESPACES = 50;
    private static final int CHARTS = 300;
    private static final int NODES = 200;
    private static final List<String> WORDS = List.of(
            "billing", "cart", "search", "ledger", "mail", "media", "orders", "profile", "quotes", "stock", "tax");
    private static final List<String> VARIABLES = List.of(
            "LOG_LEVEL", "DB_HOST", "QUEUE_URL", "REGION", "CACHE_TTL", "FEATURES", "TRACING", "POOL_SIZE", "BUCKET");

    private final Kind kind;
    private final int index;
    private final int chart;

    Manifests(Kind kind, int index) {
        this.kind = kind;
        this.index = index;
        this.chart = seeded(index).nextInt(CHARTS);
    }

    static String namespace(int number) {
        return "team-" + number;
    }

    String namespace() {
        // The Pods of one ReplicaSet are together, while any team may install any chart.
        return namespace((kind == Kind.POD ? chart : index) % NAMESPACES);
    }

    String name() {
        return chartName() + "-" + (kind == Kind.POD ? hex(chart, 10) + "-" : "")
                + Integer.toString(50_000 + index, 36);
    }

    /** Returns the applied configuration. Revision 1 has a newer image than revision 0. */
    String applied(int revision) {
        return kind == Kind.APP ? app(revision) : pod(revision);
    }

    /** Returns a merge patch of the status. In revision 1 the object is no longer ready. */
    String status(int revision) {
        return kind == Kind.APP ? appStatus(revision) : podStatus(revision);
    }

    private String app(int revision) {
        Random shape = shape();
        return """
                {"apiVersion":"bench.example.com/v1","kind":"App",
                 "metadata":{"name":"%s","labels":{%s},"annotations":{"example.com/checksum":"%s"}},
                 "spec":{"image":"%s","replicas":%d,%s%s%s"env":[%s],"ports":[{"name":"http","port":%d}%s],
                  "size":{"cpu":"%dm","memory":"%dMi"}}}""".formatted(
                        name(),
                        labels(shape),
                        hex(own(revision), 32),
                        image(revision),
                        1 + index % 7,
                        shape.nextInt(4) == 0 ? "\"paused\":false," : "",
                        shape.nextBoolean() ? "\"strategy\":\"RollingUpdate\"," : "",
                        shape.nextBoolean() ? "\"host\":\"" + name() + ".example.com\"," : "",
                        env(shape),
                        8000 + shape.nextInt(100),
                        shape.nextInt(3) == 0 ? ",{\"name\":\"metrics\",\"port\":9090}" : "",
                        50 * (1 + shape.nextInt(20)),
                        64 * (1 + shape.nextInt(16)));
    }

    private String appStatus(int revision) {
        int replicas = 1 + index % 7;
        return """
                {"status":{"observedGeneration":1,"readyReplicas":%d,"revision":"%s","conditions":[
                 {"type":"Ready","status":"%s","reason":"%s","message":"%d of %d replicas are ready",
                  "lastTransitionTime":"%s"}]}}""".formatted(
                        replicas - revision,
                        hex(own(2), 10),
                        revision == 0 ? "True" : "False",
                        revision == 0 ? "Available" : "ReplicasMissing",
                        replicas - revision,
                        replicas,
                        time(1 + 5 * revision));
    }

    private String pod(int revision) {
        Random shape = shape();
        int port = 8000 + shape.nextInt(100);
        String probe = ",\"readinessProbe\":{\"httpGet\":{\"path\":\"/ready\",\"port\":" + port + "}}";
        String sidecar = ",{\"name\":\"proxy\",\"image\":\"registry.example.com/proxy:1.31.2\"}";
        return """
                {"apiVersion":"v1","kind":"Pod",
                 "metadata":{"name":"%s","labels":{%s,"pod-template-hash":"%s"},"ownerReferences":[
                  {"apiVersion":"apps/v1","kind":"ReplicaSet","name":"%s","uid":"%s","controller":true}]},
                 "spec":{"nodeName":"node-%d","volumes":[{"name":"config","configMap":{"name":"%s"}}],
                  "containers":[{"name":"main","image":"%s","env":[%s],"ports":[{"containerPort":%d}],
                   "resources":{"requests":{"cpu":"%dm","memory":"%dMi"}},
                   "volumeMounts":[{"name":"config","mountPath":"/etc/config"}]%s}%s]}}""".formatted(
                        name(),
                        labels(shape),
                        hex(chart, 10),
                        chartName() + "-" + hex(chart, 10),
                        new UUID(shape.nextLong(), shape.nextLong()),
                        index % NODES,
                        chartName(),
                        image(revision),
                        env(shape),
                        port,
                        50 * (1 + shape.nextInt(19)),
                        64 * (1 + shape.nextInt(15)),
                        shape.nextBoolean() ? probe : "",
                        hasSidecar() ? sidecar : "");
    }

    private String podStatus(int revision) {
        String ready = revision == 0 ? "True" : "False";
        String address = "10.64." + index % NODES + "." + (2 + index / NODES);
        return """
                {"status":{"phase":"Running","hostIP":"10.0.0.%d","podIP":"%s","podIPs":[{"ip":"%s"}],"startTime":"%s",
                 "conditions":[{"type":"Initialized","status":"True","lastTransitionTime":"%s"},
                  {"type":"Ready","status":"%s","lastTransitionTime":"%s"},
                  {"type":"ContainersReady","status":"%s","lastTransitionTime":"%s"}],
                 "containerStatuses":[%s%s]}}""".formatted(
                        2 + index % NODES,
                        address,
                        address,
                        time(0),
                        time(0),
                        ready,
                        time(2 + 5 * revision),
                        ready,
                        time(2 + 5 * revision),
                        containerStatus("main", image(0), revision),
                        hasSidecar() ? "," + containerStatus("proxy", "registry.example.com/proxy:1.31.2", 0) : "");
    }

    private String containerStatus(String name, String image, int restarts) {
        return """
                {"name":"%s","image":"%s","imageID":"sha256:%s","containerID":"containerd://%s","ready":%b,
                 "started":true,"restartCount":%d,"state":{"running":{"startedAt":"%s"}}}""".formatted(
                        name,
                        image,
                        hex(image.hashCode(), 64),
                        hex(own(3 + restarts) + 31L * name.hashCode(), 64),
                        restarts == 0,
                        restarts,
                        time(1 + 5 * restarts));
    }

    private String labels(Random shape) {
        return "\"app\":\"" + chartName() + "\",\"tier\":\""
                + List.of("web", "worker", "data").get(shape.nextInt(3)) + "\""
                + (shape.nextBoolean() ? ",\"owner\":\"" + namespace() + "\"" : "");
    }

    private String env(Random shape) {
        int first = shape.nextInt(VARIABLES.size());
        return IntStream.range(first, first + 1 + shape.nextInt(4))
                .mapToObj(i -> "{\"name\":\"%s\",\"value\":\"%s\"}"
                        .formatted(
                                VARIABLES.get(i % VARIABLES.size()),
                                // An App's first value is its own. Pods get theirs from one template.
                                i == first && kind == Kind.APP ? hex(own(5), 12) : "v" + shape.nextInt(500)))
                .collect(joining(","));
    }

    private boolean hasSidecar() {
        return chart % 4 == 0;
    }

    private String chartName() {
        return WORDS.get(chart % WORDS.size()) + "-" + chart;
    }

    private String image(int revision) {
        return "registry.example.com/" + chartName() + ":1." + (chart % 30 + revision) + "."
                + (kind == Kind.APP ? index % 3 : 0);
    }

    private static String time(int minutes) {
        return "2026-01-01T00:%02d:00Z".formatted(minutes);
    }

    private Random shape() {
        return seeded(-1L - chart);
    }

    private long own(int purpose) {
        return 1_000_000L * (purpose + 1) + index;
    }

    private static String hex(long seed, int digits) {
        return seeded(seed).ints(digits, 0, 16).mapToObj(Integer::toHexString).collect(joining());
    }

    /** Random's first values are alike for neighbouring seeds, unless the seeds are spread out. */
    static Random seeded(long seed) {
        return new Random(seed * 0x9E3779B97F4A7C15L);
    }
}
