package io.kindsmith.guard;

import static io.kindsmith.guard.Version.RELEASE;
import static io.kindsmith.guard.Version.TODAY;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PublicApiTest {
    @ParameterizedTest
    @ValueSource(strings = {"kindsmith-runtime", "kindsmith-testkit", "kindsmith-codegen-core"})
    void releasedClassesAndMembersRemain(String artifactId) throws IOException {
        assertThat(Japicmp.breaks(RELEASE.jar(artifactId), TODAY.jar(artifactId)))
                .as("breaks in " + artifactId)
                .isEmpty();
    }
}
