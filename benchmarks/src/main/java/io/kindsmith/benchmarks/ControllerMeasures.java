package io.kindsmith.benchmarks;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToDoubleFunction;

/** Measures the example's jar as a whole, on a real API server: beside its twin on Java Operator SDK, and the release's. */
final class ControllerMeasures {
    private static final String EXAMPLE = "example-appservice/target/example-appservice.jar";
    private static final int CHANGES = 500;
    private static final Duration BETWEEN_CHANGES = Duration.ofMillis(40);

    private record Figures(
            double cpuSeconds,
            WriteCounts writes,
            double changeCpuMillis,
            Samples latencyMillis,
            double megabytes,
            double restartCpuSeconds,
            WriteCounts restartWrites) {}

    private interface Run<R> {
        R of(Path jar) throws IOException, InterruptedException;
    }

    private record Results<R>(List<R> ours, List<R> theirs) {}

    private final Report report;
    private final Path root;
    private final Path crds;
    private final Path log;

    ControllerMeasures(Report report, Path module) {
        this.report = report;
        this.root = module.resolve("..").normalize();
        this.crds = root.resolve("example-appservice/target/classes/META-INF/fabric8");
        this.log = module.resolve("target/controller.log");
    }

    void besideOperatorSdk(int objects, List<String> jvmFlags, int rounds) throws IOException, InterruptedException {
        Path sdk = root.resolve("benchmarks/operator-sdk/target/operator-sdk.jar");
        Results<Figures> results = inTurns(sdk, rounds, jar -> run(jar, objects, jvmFlags));
        compare("cpu", "s", results, Figures::cpuSeconds);
        compare("memory", "MB", results, Figures::megabytes);
        compare("writes", "writes", results, run -> (double) run.writes().objects());
        compare("change-cpu", "ms", results, Figures::changeCpuMillis);
        compare("latency", "ms", results, run -> run.latencyMillis().median());
        compare("latency-p99", "ms", results, run -> run.latencyMillis().percentile(99));
        compare("restart-cpu", "s", results, Figures::restartCpuSeconds);
        compare("restart-writes", "writes", results, run ->
                (double) run.restartWrites().objects());
        report.note(
                "The controllers had %d objects and the flags %s. Events in each run: Kindsmith %s, operator-sdk %s",
                objects, String.join(" ", jvmFlags), events(results.ours()), events(results.theirs()));
    }

    /** {@code release} is the folder in which the last release is built. */
    void startUp(Path release, int rounds) throws IOException, InterruptedException {
        try (AppServiceCluster cluster = new AppServiceCluster()) {
            cluster.fill(crds, 0);
            Results<Double> results = inTurns(release.resolve(EXAMPLE), rounds, jar -> {
                try (ControllerProcess controller = start(jar, List.of(), cluster)) {
                    controller.awaitReady();
                    return controller.cpuSeconds();
                }
            });
            report.compare("start-up-cpu", "s", "release", results.ours(), results.theirs());
        }
    }

    private <R> Results<R> inTurns(Path peer, int rounds, Run<R> run) throws IOException, InterruptedException {
        Results<R> results = new Results<>(new ArrayList<>(), new ArrayList<>());
        for (int round = 0; round < rounds; round++) {
            if (round % 2 == 0) {
                results.ours().add(run.of(root.resolve(EXAMPLE)));
            }
            results.theirs().add(run.of(peer));
            if (round % 2 != 0) {
                results.ours().add(run.of(root.resolve(EXAMPLE)));
            }
        }
        return results;
    }

    private Figures run(Path jar, int objects, List<String> jvmFlags) throws IOException, InterruptedException {
        try (AppServiceCluster cluster = new AppServiceCluster()) {
            cluster.fill(crds, objects);
            int changes = Math.min(CHANGES, objects);
            double cpu;
            WriteCounts writes;
            double changeCpu;
            double megabytes;
            WriteCounts before = cluster.writes();
            try (ControllerProcess controller = start(jar, jvmFlags, cluster)) {
                controller.await("bring every object in step", () -> cluster.isInStep(objects));
                controller.awaitIdle();
                cpu = controller.cpuSeconds();
                writes = cluster.writes().since(before);

                cluster.scale(changes, BETWEEN_CHANGES);
                controller.await(
                        "scale the Deployments", () -> cluster.scaleMillis().size() == changes);
                controller.awaitIdle();
                changeCpu = (controller.cpuSeconds() - cpu) * 1e3 / changes;
                megabytes = controller.peakMegabytes();
            }

            before = cluster.writes();
            try (ControllerProcess restarted = start(jar, jvmFlags, cluster)) {
                restarted.awaitReady();
                restarted.awaitIdle();
                return new Figures(
                        cpu,
                        writes,
                        changeCpu,
                        new Samples(cluster.scaleMillis()),
                        megabytes,
                        restarted.cpuSeconds(),
                        cluster.writes().since(before));
            }
        }
    }

    private ControllerProcess start(Path jar, List<String> jvmFlags, AppServiceCluster cluster) throws IOException {
        return new ControllerProcess(jar, jvmFlags, cluster.plane().kubeconfig(), log);
    }

    private void compare(String measure, String unit, Results<Figures> results, ToDoubleFunction<Figures> figure) {
        report.compare(
                "controller-" + measure,
                unit,
                "operator-sdk",
                results.ours().stream().map(figure::applyAsDouble).toList(),
                results.theirs().stream().map(figure::applyAsDouble).toList());
    }

    private static List<Long> events(List<Figures> runs) {
        return runs.stream().map(run -> run.writes().events()).toList();
    }
}
