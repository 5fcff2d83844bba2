package io.kindsmith.guard;

import static io.kindsmith.guard.Version.RELEASE;
import static io.kindsmith.guard.Version.TODAY;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class PublicApiTest {
    private static final Set<String> WITHOUT_API = Set.of("kindsmith-maven-plugin", "kindsmith-yaml");

    /** Taken from the release, so a new module is guarded as soon as the baseline has it. */
    static List<String> libraries() {
        List<String> found = RELEASE.jars().stream()
                .map(jar -> jar.getFileName().toString().replaceFirst("-\\d.*", ""))
                .filter(artifactId -> artifactId.startsWith("kindsmith-") && !WITHOUT_API.contains(artifactId))
                .toList();
        assertThat(found).contains("kindsmith-runtime", "kindsmith-testkit", "kindsmith-codegen-core");
        return found;
    }

    @ParameterizedTest
    @MethodSource("libraries")
    void releasedClassesAndMembersRemain(String artifactId) throws IOException {
        assertThat(Japicmp.breaks(RELEASE.jar(artifactId), TODAY.jar(artifactId)))
                .as("breaks in " + artifactId)
                .isEmpty();
    }
}
