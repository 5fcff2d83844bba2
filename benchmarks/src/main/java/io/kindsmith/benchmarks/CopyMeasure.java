package io.kindsmith.benchmarks;

import io.kindsmith.benchmarks.workload.Kind;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.openjdk.jmh.runner.Runner;
import org.openjdk.jmh.runner.RunnerException;
import org.openjdk.jmh.runner.format.OutputFormatFactory;
import org.openjdk.jmh.runner.options.Options;
import org.openjdk.jmh.runner.options.OptionsBuilder;
import org.openjdk.jmh.runner.options.TimeValue;
import org.openjdk.jmh.runner.options.VerboseMode;

/** Runs {@link CopyBenchmark}, one fork for each library in turn. */
final class CopyMeasure {
    private CopyMeasure() {}

    static void run(Report report, String prefix, Kind kind, Path recording, int rounds) throws RunnerException {
        List<Double> ours = new ArrayList<>();
        List<Double> theirs = new ArrayList<>();
        for (int round = 0; round < rounds; round++) {
            ours.addAll(iterations(kind, recording, true));
            theirs.addAll(iterations(kind, recording, false));
        }
        report.compare(prefix + "copy-time", "µs", "fabric8", ours, theirs);
    }

    private static List<Double> iterations(Kind kind, Path recording, boolean ours) throws RunnerException {
        Options options = new OptionsBuilder()
                .include(CopyBenchmark.class.getName())
                .param("kind", kind.name())
                .param("ours", Boolean.toString(ours))
                .param("recording", recording.toString())
                .forks(1)
                // The fork gets default flags, not those of this JVM.
                .jvmArgs("-Dslf4j.internal.verbosity=ERROR")
                .warmupIterations(5)
                .warmupTime(TimeValue.seconds(1))
                .measurementIterations(3)
                .measurementTime(TimeValue.seconds(1))
                .shouldFailOnError(true)
                .build();
        return new Runner(options, OutputFormatFactory.createFormatInstance(System.err, VerboseMode.SILENT))
                .runSingle().getBenchmarkResults().stream()
                        .flatMap(fork -> fork.getIterationResults().stream())
                        .map(iteration -> iteration.getPrimaryResult().getScore())
                        .toList();
    }
}
