package io.kindsmith.maven.internal;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JacksonVersionsTest {
    @ParameterizedTest
    @CsvSource(textBlock = """
            8.0.0, 2.18.3, 3.2.3, 2.18.3, 'jackson-databind 3.2.3, which needs jackson-annotations 2.22 or newer'
            8.0.0, 2.21.4, 3.2.3, 2.21,   'but the project has 2.21.'
            8.0.0, 2.23.0, 3.2.3, 2.22,
            7.8.0, 2.18.3, 3.2.3, 2.18.3,
            7.8.0, 2.21.4, 3.2.3, 2.18.3, 'jackson-databind 2.21.4, which needs jackson-annotations 2.21 or newer'
            """)
    void onlyTheJacksonThatFabric8RunsOnCounts(
            String fabric8, String jackson2, String jackson3, String annotations, String expected) {
        Optional<String> warning = JacksonVersions.conflict(Map.of(
                "io.fabric8:kubernetes-client-api", fabric8,
                "com.fasterxml.jackson.core:jackson-databind", jackson2,
                "tools.jackson.core:jackson-databind", jackson3,
                "com.fasterxml.jackson.core:jackson-annotations", annotations));

        if (expected == null) {
            assertThat(warning).isEmpty();
        } else {
            assertThat(warning.orElseThrow()).contains("[OldJacksonAnnotations]", expected, "jackson-bom");
        }
    }
}
