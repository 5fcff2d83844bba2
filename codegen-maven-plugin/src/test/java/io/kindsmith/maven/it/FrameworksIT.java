package io.kindsmith.maven.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.Test;

/** Runs the tests of projects that use Kindsmith inside another framework, on the libraries that it chooses. */
class FrameworksIT {

    @Test
    void aJavaOperatorSdkOperatorUsesModelsAClientsetAndDeepCopy() throws IOException {
        assertPassed(Project.of("operator-sdk").mvn("test"), 1);
    }

    @Test
    void aManagerIsABeanInSpringBoot4() throws IOException {
        assertThat(assertPassed(Project.of("spring-boot").mvn("test"), 2)).contains("(v4.2.0)");
    }

    @Test
    void springBoot3WorksOnFabric8Version7AndOn8WithTheJdkTransport() throws IOException {
        Project project = Project.of("spring-boot");
        project.edit("pom.xml", "<version>4.2.0</version>", "<version>3.5.16</version>");

        assertThat(assertPassed(project.mvn("test", "-Pfabric8-7"), 2)).contains("(v3.5.16)", "fabric8 7.8.0");
        assertThat(assertPassed(project.mvn("test", "-Pfabric8-8"), 2)).contains("(v3.5.16)", "fabric8 8.0.0");
    }

    private static String assertPassed(Build build, int tests) {
        assertThat(build.succeeded()).contains("Tests run: " + tests + ", Failures: 0, Errors: 0, Skipped: 0");
        return build.log();
    }
}
