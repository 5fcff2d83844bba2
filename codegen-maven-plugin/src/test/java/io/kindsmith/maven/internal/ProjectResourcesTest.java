package io.kindsmith.maven.internal;

import static org.assertj.core.api.Assertions.assertThat;

import io.kindsmith.maven.Tree;
import java.io.IOException;
import java.nio.file.Path;
import org.apache.maven.model.Resource;
import org.apache.maven.project.MavenProject;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ProjectResourcesTest {
    @TempDir
    Path base;

    private final MavenProject project = new MavenProject();
    private final Resource resource = new Resource();
    private final ProjectResources resources = new ProjectResources(project);

    @BeforeEach
    void setUp() throws IOException {
        project.setFile(base.resolve("pom.xml").toFile());
        project.getBuild().setOutputDirectory(base.resolve("target/classes").toString());
        resource.setDirectory("files");
        project.addResource(resource);
        Tree.write(base.resolve("files/a.yml"), "");
        Tree.write(base.resolve("files/b.yml"), "");
    }

    @Test
    void followsTheTargetPathAndThePatterns() throws IOException {
        resource.setTargetPath("META-INF/fabric8");
        resource.addExclude("b.*");

        assertThat(resources.schemaFiles()).containsOnlyKeys("META-INF/fabric8/a.yml");
        assertThat(resources.find("META-INF/fabric8/a.yml")).containsExactly(base.resolve("files/a.yml"));
        assertThat(resources.find("META-INF/fabric8/b.yml")).isEmpty();
        assertThat(resources.find("a.yml")).isEmpty();
    }

    @Test
    void aFileThatWasTakenOverIsNotCopiedButTheNextExecutionFindsIt() {
        resources.takeOver("a.yml");
        resources.takeOver("a.yml");

        assertThat(resource.getExcludes()).containsOnlyOnce("a.yml");
        assertThat(new ProjectResources(project).find("a.yml")).containsExactly(base.resolve("files/a.yml"));
    }
}
