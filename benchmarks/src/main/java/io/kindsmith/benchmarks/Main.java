package io.kindsmith.benchmarks;

import io.kindsmith.benchmarks.workload.Kind;
import io.kindsmith.benchmarks.workload.Recorder;
import io.kindsmith.benchmarks.workload.Recording;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.openjdk.jmh.runner.RunnerException;

/** What {@code benchmarks/run} starts, once it has checked the arguments and built the project. */
public final class Main {
    private static final int EVENTS = 200_000;
    private static final int RECORDED = 10_000;
    private static final int RECORDED_WHEN_QUICK = 1_000;

    private final Path module;
    private final Path smallCrds;
    private final Path target;
    private final boolean quick;
    private final int rounds;
    private final Report report = new Report();

    private Main(Path module, boolean quick) {
        this.module = module;
        this.smallCrds = module.resolve("src/main/crds");
        this.target = module.resolve("target");
        this.quick = quick;
        this.rounds = quick ? 1 : 3;
    }

    /**
     * Takes the module's folder, {@code quick} or {@code full}, the parts to run, a folder of CRDs or nothing, the
     * controllers' number of objects and JVM flags, and the folder of the built release or nothing.
     */
    public static void main(String[] args) throws IOException, InterruptedException, RunnerException {
        List<String> jvmFlags =
                args[5].isBlank() ? List.of() : List.of(args[5].strip().split("\\s+", -1));
        new Main(Path.of(args[0]).toAbsolutePath(), args[1].equals("quick"))
                .run(List.of(args[2].split(",", -1)), args[3], Integer.parseInt(args[4]), jvmFlags, Path.of(args[6]));
    }

    private void run(List<String> parts, String crds, int objects, List<String> jvmFlags, Path release)
            throws IOException, InterruptedException, RunnerException {
        report.note(
                "Java %s on %s %s with %d processors; load average %.1f at the start",
                Runtime.version(),
                System.getProperty("os.name"),
                System.getProperty("os.arch"),
                Runtime.getRuntime().availableProcessors(),
                ManagementFactory.getOperatingSystemMXBean().getSystemLoadAverage());
        for (Kind kind : Kind.values()) {
            measure(kind, parts);
        }
        if (parts.contains("build")) {
            new BuildMeasures(target.resolve("builds")).run(report, crdsOrStandIn(crds), smallCrds, rounds);
        }
        if (parts.contains("controller")) {
            new ControllerMeasures(report, module).besideOperatorSdk(objects, jvmFlags, quick ? 1 : 2);
        }
        if (parts.contains("start-up")) {
            new ControllerMeasures(report, module).startUp(release, quick ? 3 : 7);
        }
        report.write(target.resolve("results.md"), target.resolve("performance.svg"));
        System.err.println("The spread is in " + target.resolve("results.md") + ", and the chart beside it.");
    }

    private void measure(Kind kind, List<String> parts) throws IOException, InterruptedException, RunnerException {
        String prefix = kind == Kind.POD ? "pod-" : "";
        if (Stream.of("informers", "min-heap", "variants", "fabric8-7").anyMatch(parts::contains)) {
            InformerMeasures informers = new InformerMeasures(
                    new Children(target, quick),
                    report,
                    new Recording(kind, recorded(kind)),
                    prefix,
                    quick ? EVENTS / 2 : EVENTS);
            if (parts.contains("informers")) {
                informers.usual(rounds);
            } else if (parts.contains("min-heap")) {
                informers.minHeap();
            }
            if (parts.contains("variants")) {
                informers.lossy(1);
                if (kind == Kind.APP) {
                    informers.distinct(1);
                    informers.onJdk(rounds);
                    informers.growth();
                }
            }
            if (parts.contains("fabric8-7")) {
                informers.onFabric8Seven(rounds);
            }
        }
        if (parts.contains("copy")) {
            CopyMeasure.run(report, prefix, kind, recorded(kind), quick ? 1 : 2);
        }
    }

    /** A quick run takes the full recording if there is one, and else makes a small one. */
    private Path recorded(Kind kind) throws IOException {
        boolean small = quick && !Recorder.isRecorded(recording(kind, RECORDED));
        int objects = small ? RECORDED_WHEN_QUICK : RECORDED;
        Path folder = recording(kind, objects);
        if (!Recorder.isRecorded(folder)) {
            System.err.println("Recording " + objects + " " + kind.plural() + " from a real API server into " + folder);
            Recorder.record(kind, objects, smallCrds, folder);
        }
        return folder;
    }

    private Path recording(Kind kind, int objects) {
        return target.resolve("recordings").resolve(kind.plural() + "-" + objects);
    }

    private Path crdsOrStandIn(String crds) throws IOException {
        if (!crds.isEmpty()) {
            return Path.of(crds).toAbsolutePath();
        }
        report.note("No folder of CRDs was given: the build measures are of a STAND-IN for prometheus-operator's CRDs");
        Path standIn = target.resolve("stand-in-crds");
        StandInCrds.write(standIn);
        return standIn;
    }
}
