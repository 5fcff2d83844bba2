package io.kindsmith.maven.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.Test;

/** Java 21's syntax in a project that a toolchain compiles. No second JDK is needed, since nothing is compiled. */
class ToolchainIT {
    @Test
    void newerSyntaxIsReadOrTheMessageSaysWhichJdkToRunMavenOn() throws IOException {
        int running = Runtime.version().feature();

        Build build = Project.of("toolchain").mvn("generate-sources");

        if (running >= 21) {
            assertThat(build.succeeded()).contains("Generated 1 kind");
        } else {
            assertThat(build.failed())
                    .contains("Dock.java:16:", "[SyntaxError]", "pom.xml: [NewerJava]")
                    .contains("the JDK that runs Maven, which is " + running + ", and not with a toolchain")
                    .contains("set JAVA_HOME to a JDK 25 or newer");
        }
    }
}
