package io.kindsmith.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ReportTest {
    @Test
    void aLineComparesMedians() {
        Samples ours = new Samples(List.of(9.0, 1.0, 2.5));
        Samples theirs = new Samples(List.of(10.0, 30.0));
        assertThat(ours.withSpread()).isEqualTo("2.5 (1.0–9.0)");
        assertThat(new Report.Row("heap", "bytes", "fabric8", ours, theirs).line())
                .isEqualTo("heap\tfabric8\t2.5\t20.0\t0.125");
    }

    @Test
    void twoCountsOfNothingAreATie() {
        Samples none = new Samples(List.of(0.0));
        assertThat(new Report.Row("writes", "writes", "peer", none, none).ratio())
                .isOne();
    }

    @Test
    void aPercentileIsAReadingByItsRank() {
        Samples samples =
                new Samples(IntStream.rangeClosed(1, 500).mapToObj(i -> 1.0 * i).toList());
        assertThat(samples.percentile(99)).isEqualTo(495);
        assertThat(new Samples(List.of(7.0)).percentile(99)).isEqualTo(7);
    }
}
