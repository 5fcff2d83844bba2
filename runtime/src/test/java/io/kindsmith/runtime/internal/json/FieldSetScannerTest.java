package io.kindsmith.runtime.internal.json;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.json.JsonMapper;

class FieldSetScannerTest {
    private static final String USUAL =
            "{\"f:spec\":{\".\":{},\"f:env\":{\"k:{\\\"name\\\":\\\"a\\\\}\\\"}\":{}}},\"f:status\":{}}";

    @Test
    void theScannerAcceptsOnlyWhatJacksonDoes() {
        byte[] usual = (USUAL + ",{}}").getBytes(UTF_8);
        assertThat(FieldSetScanner.end(usual, 0, usual.length)).isEqualTo(USUAL.length());

        Random random = new Random(1);
        byte[] noise = "{}\":,\\ u\né".getBytes(UTF_8);
        int accepted = 0;
        for (int i = 0; i < 20_000; i++) {
            byte[] json = usual.clone();
            json[1 + random.nextInt(json.length - 1)] = noise[random.nextInt(noise.length)];
            json[1 + random.nextInt(json.length - 1)] = noise[random.nextInt(noise.length)];
            int limit = random.nextBoolean() ? json.length : 1 + random.nextInt(json.length);
            int end = FieldSetScanner.end(json, 0, limit);
            if (end != FieldSetScanner.UNUSUAL) {
                accepted++;
                assertThat(end).isLessThanOrEqualTo(limit);
                assertThat(JsonMapper.shared().readTree(json, 0, end).isObject())
                        .isTrue();
            }
        }
        assertThat(accepted).isBetween(100, 10_000);
    }
}
