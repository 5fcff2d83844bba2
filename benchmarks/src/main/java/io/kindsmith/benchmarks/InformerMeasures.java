package io.kindsmith.benchmarks;

import static io.kindsmith.benchmarks.Library.CLIENT_JAVA;
import static io.kindsmith.benchmarks.Library.FABRIC8;
import static io.kindsmith.benchmarks.Library.FABRIC8_7;
import static io.kindsmith.benchmarks.Library.FABRIC8_ON_JDK;
import static io.kindsmith.benchmarks.Library.KINDSMITH;
import static io.kindsmith.benchmarks.Library.KINDSMITH_ON_7;
import static io.kindsmith.benchmarks.Library.KINDSMITH_ON_JDK;
import static io.kindsmith.benchmarks.Library.LOSSY_CLIENT_JAVA;

import io.kindsmith.benchmarks.Children.Figures;
import io.kindsmith.benchmarks.workload.Recording;
import io.kindsmith.benchmarks.workload.Workload;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.ToDoubleFunction;

/** The measures of informers on one kind. */
final class InformerMeasures {
    private static final int OBJECTS = 10_000;

    private final Children children;
    private final Report report;
    private final Recording recording;
    private final String prefix;
    private final int events;
    /** The heap of a JVM that has done the same work for a single object. */
    private final Map<Library, Long> baselines = new EnumMap<>(Library.class);

    InformerMeasures(Children children, Report report, Recording recording, String prefix, int events) {
        this.children = children;
        this.report = report;
        this.recording = recording;
        this.prefix = prefix;
        this.events = events;
    }

    /** Measures with default settings. */
    void usual(int rounds) throws IOException, InterruptedException {
        Workload workload = new Workload(recording, OBJECTS, events, false);
        report.note(
                "%s: %d bytes of JSON for each object", recording.kind().plural(), workload.list().length / OBJECTS);
        Runs runs = interleave(workload, rounds, KINDSMITH, FABRIC8, CLIENT_JAVA);
        runs.compare(prefix, KINDSMITH, FABRIC8, CLIENT_JAVA);
        compareMinHeap(runs);
    }

    /** Measures min-heap alone. One run with no events tells each search where to start. */
    void minHeap() throws IOException, InterruptedException {
        compareMinHeap(interleave(new Workload(recording, OBJECTS, 0, false), 1, KINDSMITH, FABRIC8, CLIENT_JAVA));
    }

    private void compareMinHeap(Runs runs) throws IOException, InterruptedException {
        List<Double> ours = runs.minHeap(KINDSMITH);
        for (Library peer : List.of(FABRIC8, CLIENT_JAVA)) {
            report.compare(prefix + "min-heap", "MB", peer.peerName(), ours, runs.minHeap(peer));
        }
    }

    /** Measures against client-java without the managedFields that the others keep. */
    void lossy(int rounds) throws IOException, InterruptedException {
        interleave(new Workload(recording, OBJECTS, events, false), rounds, KINDSMITH, LOSSY_CLIENT_JAVA)
                .compare(prefix + "lossy-", KINDSMITH, LOSSY_CLIENT_JAVA);
    }

    /** Measures with the JDK's HTTP client under both Kindsmith and fabric8. */
    void onJdk(int rounds) throws IOException, InterruptedException {
        interleave(new Workload(recording, OBJECTS, events, false), rounds, KINDSMITH_ON_JDK, FABRIC8_ON_JDK)
                .compare(prefix + "jdk-", KINDSMITH_ON_JDK, FABRIC8_ON_JDK);
    }

    /** Measures with fabric8 7, and so Jackson 2, under Kindsmith and as its peer. */
    void onFabric8Seven(int rounds) throws IOException, InterruptedException {
        interleave(new Workload(recording, OBJECTS, events, false), rounds, KINDSMITH_ON_7, FABRIC8_7)
                .compare(prefix + "fabric8-7-", KINDSMITH_ON_7, FABRIC8_7);
    }

    /** Measures with no fieldsV1 tree to share. */
    void distinct(int rounds) throws IOException, InterruptedException {
        interleave(new Workload(recording, OBJECTS, events, true), rounds, KINDSMITH, FABRIC8, CLIENT_JAVA)
                .compare(prefix + "distinct-", KINDSMITH, FABRIC8, CLIENT_JAVA);
    }

    /** Measures Kindsmith alone on ten times the objects, and on a million events that each bring new trees. */
    void growth() throws IOException, InterruptedException {
        for (Workload workload : List.of(
                new Workload(recording, 10 * OBJECTS, events, false),
                new Workload(recording, OBJECTS, 1_000_000, true))) {
            Figures figures = children.run(KINDSMITH, workload);
            report.note(
                    "%s, %d objects, %d events%s: %.0f bytes for each object, %.2f s to sync, %.1f µs for each event",
                    recording.kind().plural(),
                    workload.objects(),
                    workload.events(),
                    workload.distinct() ? " with distinct trees" : "",
                    (figures.heapBytes() - baseline(KINDSMITH)) / (workload.objects() - 1.0),
                    figures.syncSeconds(),
                    figures.eventMicros());
        }
    }

    private Runs interleave(Workload workload, int rounds, Library... libraries)
            throws IOException, InterruptedException {
        Runs runs = new Runs(workload);
        List<Library> order = new ArrayList<>(List.of(libraries));
        for (int round = 1; round <= rounds; round++) {
            for (Library library : order) {
                Figures figures = children.run(library, workload);
                System.err.println(recording.kind().plural() + ", round " + round + ", " + library + ": " + figures);
                runs.of(library).add(figures);
            }
            Collections.rotate(order, 1);
        }
        return runs;
    }

    private long baseline(Library library) throws IOException, InterruptedException {
        if (!baselines.containsKey(library)) {
            Workload one = new Workload(recording, 1, 100, false);
            baselines.put(library, children.run(library, one).heapBytes());
        }
        return Objects.requireNonNull(baselines.get(library));
    }

    private final class Runs {
        private final Workload workload;
        private final Map<Library, List<Figures>> figures = new EnumMap<>(Library.class);

        Runs(Workload workload) {
            this.workload = workload;
        }

        List<Figures> of(Library library) {
            return figures.computeIfAbsent(library, unused -> new ArrayList<>());
        }

        void compare(String name, Library ours, Library... peers) throws IOException, InterruptedException {
            for (Library peer : peers) {
                String peerName = peer.peerName();
                report.compare(name + "heap", "bytes", peerName, heap(ours), heap(peer));
                report.compare(
                        name + "event-cpu",
                        "µs",
                        peerName,
                        each(ours, Figures::eventMicros),
                        each(peer, Figures::eventMicros));
                report.compare(
                        name + "sync-cpu",
                        "s",
                        peerName,
                        each(ours, Figures::syncSeconds),
                        each(peer, Figures::syncSeconds));
            }
        }

        List<Double> minHeap(Library library) throws IOException, InterruptedException {
            return List.of((double)
                    children.minHeap(library, workload, of(library).get(0).heapBytes()));
        }

        private List<Double> heap(Library library) throws IOException, InterruptedException {
            long baseline = baseline(library);
            return each(library, run -> (run.heapBytes() - baseline) / (workload.objects() - 1.0));
        }

        private List<Double> each(Library library, ToDoubleFunction<Figures> quantity) {
            return of(library).stream().mapToDouble(quantity).boxed().toList();
        }
    }
}
