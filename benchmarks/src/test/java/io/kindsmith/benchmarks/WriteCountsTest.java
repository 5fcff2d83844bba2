package io.kindsmith.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class WriteCountsTest {
    @Test
    void countsRefusedWritesAndStatusWritesButNoReadsAndNoOtherKinds() {
        String metrics = """
                apiserver_request_total{code="201",resource="deployments",subresource="",verb="APPLY"} 300
                apiserver_request_total{code="409",resource="appservices",subresource="status",verb="PUT"} 2
                apiserver_request_total{code="200",resource="appservices",subresource="",verb="LIST"} 40
                apiserver_request_total{code="200",resource="leases",subresource="",verb="PUT"} 50
                apiserver_request_total{code="201",resource="events",subresource="",verb="POST"} 1e+06
                apiserver_request_duration_seconds_count{group="apps",resource="deployments",verb="APPLY"} 300
                """;
        assertThat(WriteCounts.parse(metrics)).isEqualTo(new WriteCounts(302, 1_000_000));
    }
}
