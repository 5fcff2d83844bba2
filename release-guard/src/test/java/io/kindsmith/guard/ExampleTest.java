package io.kindsmith.guard;

import static io.kindsmith.guard.Version.RELEASE_TREE;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.codehaus.plexus.util.FileUtils;
import org.junit.jupiter.api.Test;

/** The release's example, as a user's project that moves to today's version. */
class ExampleTest {
    private static final String EXAMPLE = "example-appservice";

    @Test
    void compiledByTheReleaseItPassesItsTests() throws Exception {
        Path example = upgradedCopy("compiled-example", "src", "examples", "target");
        maven(example, "surefire:test");
    }

    @Test
    void builtAgainItPassesItsTestsAndKeepsItsGeneratedClasses() throws Exception {
        Path example = upgradedCopy("rebuilt-example", "src", "examples");
        maven(example, "verify");
        assertThat(Japicmp.breaks(RELEASE_TREE.resolve(EXAMPLE + "/target/classes"), example.resolve("target/classes")))
                .as("breaks in the example's generated code")
                .isEmpty();
    }

    /** The copy keeps the release's parent POM, and only its references to Kindsmith's artifacts change. */
    private static Path upgradedCopy(String name, String... folders) throws IOException {
        Path root = Commands.TARGET.resolve(name);
        Path example = root.resolve(EXAMPLE);
        for (String folder : folders) {
            FileUtils.copyDirectoryStructure(
                    RELEASE_TREE.resolve(EXAMPLE).resolve(folder).toFile(),
                    example.resolve(folder).toFile());
        }
        for (String pom : List.of("pom.xml", EXAMPLE + "/pom.xml")) {
            String text = Files.readString(RELEASE_TREE.resolve(pom));
            Files.writeString(
                    root.resolve(pom), text.replace("${project.version}", System.getProperty("guard.version")));
        }
        return example;
    }

    private static void maven(Path project, String goal) throws Exception {
        List<String> command = List.of(
                Path.of(System.getProperty("guard.mavenHome"), "bin", "mvn").toString(),
                "-B",
                "-ntp",
                "-Dmaven.repo.local=" + System.getProperty("guard.repository"),
                "-Dquick",
                "-DfailIfNoTests",
                goal);
        Commands.run("mvn " + goal + " in " + project, project, command);
    }
}
