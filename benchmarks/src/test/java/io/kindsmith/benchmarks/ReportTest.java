package io.kindsmith.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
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
}
