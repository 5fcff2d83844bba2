package io.kindsmith.maven.internal;

import io.kindsmith.codegen.GeneratorOptions;
import io.kindsmith.codegen.Scaffolder;
import java.nio.file.Path;
import java.util.Optional;
import org.apache.maven.project.MavenProject;

/** A Maven project that the scaffold wrote, with the settings that it has now. */
public record ScaffoldedProject(MavenProject project, String type, GeneratorOptions options, SchemaFiles schemas)
        implements Scaffolder.ExistingProject {
    @Override
    public boolean isController() {
        return !type.equals("client");
    }

    /** A scaffolded project has its type in a property of its own POM, which its modules do not inherit. */
    public static Optional<String> typeOf(MavenProject project) {
        return project.getFile() == null
                ? Optional.empty()
                : Optional.ofNullable(project.getOriginalModel().getProperties().getProperty("kindsmith.scaffold"));
    }

    @Override
    public String groupId() {
        return project.getGroupId();
    }

    @Override
    public String artifactId() {
        return project.getArtifactId();
    }

    @Override
    public String version() {
        return project.getVersion();
    }

    @Override
    public Optional<Path> crdDirectory(String fileName) {
        return schemas.folderFor(fileName);
    }
}
