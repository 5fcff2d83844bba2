package io.kindsmith.maven.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ScaffoldOnFabric8SevenIT {

    @Test
    void onePropertyMovesAControllerToAnotherFabric8() throws IOException {
        Project parent = Project.empty("scaffold-seven");
        Scaffolded.scaffold(parent, "-Dcrd=" + Scaffolded.OVEN, "-DartifactId=oven");
        Project oven = new Project(parent.path("oven"));
        oven.write("pom.xml", oven.read("pom.xml").replaceFirst("(?<=<fabric8.version>)[^<]+", "7.8.0"));

        assertThat(oven.mvn("verify", Scaffolded.QUICK_TESTS).succeeded())
                .containsPattern("Tests run: [1-9]\\d*, Failures: 0, Errors: 0, Skipped: 0")
                .doesNotContain("[WARNING]");
        try (FileSystem jar = FileSystems.newFileSystem(oven.path("target/oven.jar"));
                Stream<Path> artifacts = Files.list(jar.getPath("META-INF/maven/io.fabric8"))) {
            assertThat(artifacts.toList())
                    .isNotEmpty()
                    .allSatisfy(artifact -> assertThat(Files.readAllLines(artifact.resolve("pom.properties")))
                            .contains("version=7.8.0"));
        }
    }
}
