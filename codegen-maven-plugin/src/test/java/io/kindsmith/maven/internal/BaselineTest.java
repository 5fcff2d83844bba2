package io.kindsmith.maven.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.kindsmith.codegen.GenerationException;
import io.kindsmith.maven.Tree;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.maven.project.MavenProject;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The baselines that need no repository. */
class BaselineTest {
    @TempDir
    Path top;

    @Test
    void aPathIsRelativeToTheModuleOrElseToTheBuild() throws Exception {
        Tree.write(top.resolve("api/old/a.yaml"), "");
        Tree.write(top.resolve("old/b.yaml"), "");
        Tree.write(top.resolve("releases/1.0/c.json"), "");

        assertThat(names("old")).containsExactly("old/a.yaml");
        assertThat(names(" old/a.yaml ")).containsExactly("old/a.yaml");
        assertThat(names("releases")).containsExactly("../releases/1.0/c.json");
    }

    @Test
    void aJarGivesItsFabric8FolderOrElseAllItsFiles() throws Exception {
        jar("shaded.jar", "META-INF/fabric8/a-v1.yml", "META-INF/fabric8/a-v1beta1.yml", "library.json");
        jar("plain.jar", "crds/a.yaml", "A.class");

        assertThat(names("shaded.jar")).containsExactly("../shaded.jar!/META-INF/fabric8/a-v1.yml");
        assertThat(names("plain.jar")).containsExactly("../plain.jar!/crds/a.yaml");
    }

    @ParameterizedTest
    @CsvSource({
        ", MissingBaseline",
        "nowhere, MissingDirectory",
        "com.acme:shop, InvalidArtifact",
        "com.acme::1.0, InvalidArtifact",
        "text.jar, UnreadableArtifact",
        "src, BaselineIsTheProject",
        "link, BaselineIsTheProject",
        "target/api-1.0.jar, BaselineIsTheProject",
        "target/kindsmith-compat, BaselineIsTheProject",
        "target/classes/META-INF, BaselineIsTheProject"
    })
    void aWrongOneIsRefusedByName(String baseline, String tag) throws IOException {
        Tree.write(top.resolve("api/src/main/crds/own.yaml"), "");
        Tree.write(top.resolve("api/target/classes/META-INF/fabric8/built.yml"), "");
        Tree.write(top.resolve("api/target/kindsmith-compat/written.yml"), "");
        jar("api/target/api-1.0.jar", "META-INF/fabric8/built.yml");
        Files.createSymbolicLink(top.resolve("link"), top.resolve("api/src/main/crds"));
        Tree.write(top.resolve("text.jar"), "text");

        assertThatThrownBy(() -> names(baseline))
                .isInstanceOf(GenerationException.class)
                .hasMessageStartingWith("baseline: [" + tag + "] ");
    }

    private void jar(String name, String... entries) throws IOException {
        try (FileSystem jar = FileSystems.newFileSystem(top.resolve(name), Map.of("create", "true"))) {
            for (String entry : entries) {
                Tree.write(jar.getPath("/" + entry), "");
            }
        }
    }

    private Set<String> names(String text) throws GenerationException, IOException {
        MavenProject project = new MavenProject();
        project.setFile(top.resolve("api/pom.xml").toFile());
        project.getBuild().setDirectory(top.resolve("api/target").toString());
        project.getBuild().setFinalName("api-1.0");
        project.getBuild().setOutputDirectory(top.resolve("api/target/classes").toString());
        try (Baseline baseline = new Baseline(project, top, null, null)) {
            return baseline.open(text, List.of(top.resolve("api/src/main/crds/own.yaml")))
                    .keySet();
        }
    }
}
