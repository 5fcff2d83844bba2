package io.kindsmith.benchmarks;

import io.kindsmith.benchmarks.workload.FieldCheck;
import io.kindsmith.benchmarks.workload.ReplayServer;
import io.kindsmith.benchmarks.workload.Workload;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;

/** Runs one informer in a fresh JVM with default flags, against a replay. */
final class Children {
    static final String JAVA =
            Path.of(System.getProperty("java.home"), "bin", "java").toString();

    private static final Duration LONGEST_RUN = Duration.ofMinutes(20);
    private static final int MEGABYTE = 1024 * 1024;

    record Figures(double syncSeconds, double eventMicros, long heapBytes) {}

    private final Path target;
    private final Path log;

    /** Several times what any library takes when it has room. One that has none may never fail outright. */
    private final Duration longestSync;

    private final double heapTolerance;

    Children(Path target, boolean quick) {
        this.longestSync = Duration.ofSeconds(quick ? 35 : 90);
        this.heapTolerance = quick ? 0.12 : 0.04;
        this.target = target;
        this.log = target.resolve("child.log");
    }

    /** Returns the figures of a run that saw every version and kept every field, and throws after any other. */
    Figures run(Library library, Workload workload) throws IOException, InterruptedException {
        Path cache = target.resolve("cache.jsonl");
        Optional<Figures> figures = start(library, workload, false, List.of(), cache.toString(), LONGEST_RUN);
        if (figures.isEmpty()) {
            throw new IllegalStateException(library + " failed, or listed or watched twice:\n" + Files.readString(log));
        }
        FieldCheck.verify(workload, cache, library.keepsManagedFields());
        Files.delete(cache);
        return figures.get();
    }

    /**
     * Returns the smallest -Xmx in megabytes under which the informer syncs and then relists, to within 2 MB or the
     * tolerance.
     */
    int minHeap(Library library, Workload workload, long retainedBytes) throws IOException, InterruptedException {
        // The handler hears of this one event only after the relist has been applied.
        Workload listOnly = workload.resized(workload.objects(), 1);
        // The search starts near what the cache retained, and ends between a heap that failed and one that synced.
        int syncs = evenBelow(1.3 * retainedBytes / MEGABYTE);
        int fails = 0;
        while (!syncs(library, listOnly, syncs)) {
            if (syncs > 8192) {
                throw new IllegalStateException(library + " does not sync in any heap:\n" + Files.readString(log));
            }
            fails = syncs;
            syncs = evenBelow(1.4 * syncs + 2);
        }
        while (fails == 0) {
            int smaller = evenBelow(0.7 * syncs);
            if (syncs(library, listOnly, smaller)) {
                syncs = smaller;
            } else {
                fails = smaller;
            }
        }
        while (syncs - fails > Math.max(2, heapTolerance * syncs)) {
            int middle = evenBelow((fails + syncs) / 2.0);
            if (syncs(library, listOnly, middle)) {
                syncs = middle;
            } else {
                fails = middle;
            }
        }
        return syncs;
    }

    /** The JVM rounds a heap up to 2 MB. */
    private static int evenBelow(double megabytes) {
        return 2 * (int) (megabytes / 2);
    }

    private boolean syncs(Library library, Workload workload, int megabytes) throws IOException, InterruptedException {
        List<String> flags =
                List.of("-Xmx" + megabytes + "m", "-XX:+ExitOnOutOfMemoryError", "-XX:+DisplayVMOutputToStderr");
        return start(library, workload, true, flags, "-", longestSync).isPresent();
    }

    private Optional<Figures> start(
            Library library, Workload workload, boolean relist, List<String> flags, String cache, Duration limit)
            throws IOException, InterruptedException {
        try (ReplayServer server = new ReplayServer(workload, relist)) {
            List<String> command = new ArrayList<>(List.of(JAVA));
            command.addAll(flags);
            command.addAll(library.flags());
            command.addAll(List.of("-cp", library.classPath(target), library.mainClass(), server.url()));
            command.addAll(List.of(
                    workload.kind().plural(),
                    Integer.toString(workload.objects()),
                    Integer.toString(workload.events()),
                    Long.toString(workload.checksum()),
                    cache,
                    Boolean.toString(relist)));
            Process child =
                    new ProcessBuilder(command).redirectError(log.toFile()).start();
            var unused = child.onExit()
                    .orTimeout(limit.toSeconds(), TimeUnit.SECONDS)
                    .whenComplete((ended, timeout) -> child.toHandle().destroyForcibly());
            try (BufferedReader out = child.inputReader()) {
                String synced = out.readLine();
                server.releaseEvents();
                String watched = out.readLine();
                String heap = out.readLine();
                if (child.waitFor() != 0 || !server.sawExpectedRequests()) {
                    return Optional.empty();
                }
                long syncNanos = Long.parseLong(synced);
                double eventMicros = (Long.parseLong(watched) - syncNanos) / 1e3 / Math.max(1, workload.events());
                return Optional.of(new Figures(syncNanos / 1e9, eventMicros, Long.parseLong(heap)));
            } finally {
                child.destroyForcibly();
            }
        }
    }
}
