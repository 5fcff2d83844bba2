package io.kindsmith.codegen.internal.input.schema;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class ManifestTest {
    @Test
    void aFileIsNeverNamedLikeAWindowsDevice() {
        assertThat(Manifest.path("aux.example.com")).isEqualTo("META-INF/fabric8/_aux.example.com-v1.yml");
        assertThat(Manifest.path("auxes.example.com")).isEqualTo("META-INF/fabric8/auxes.example.com-v1.yml");
    }

    @Test
    void theLongestNamesGiveShortFileNamesThatDiffer() {
        String start = "widgets." + ("g".repeat(60) + ".").repeat(4);
        assertThat(Manifest.path(start + "a")).hasSizeLessThan(170).isNotEqualTo(Manifest.path(start + "b"));
    }
}
