package io.kindsmith.maven.internal;

import io.kindsmith.codegen.BuildModule;
import io.kindsmith.codegen.SourceDependency;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.apache.maven.plugin.descriptor.PluginDescriptor;
import org.apache.maven.project.MavenProject;

/**
 * A Maven project, as one execution generates into it.
 *
 * @param listener hears of each file that is written or deleted
 */
public record MavenModule(
        MavenProject project,
        PluginDescriptor plugin,
        Executions executions,
        String packageName,
        Path outputDirectory,
        List<SourceDependency> sourceDependencies,
        Consumer<Path> listener)
        implements BuildModule {

    @Override
    public Path buildDirectory() {
        return ProjectPaths.of(new File(project.getBuild().getDirectory()));
    }

    @Override
    public Path classesDirectory() {
        return ProjectPaths.of(new File(project.getBuild().getOutputDirectory()));
    }

    @Override
    public List<Path> sourceRoots() {
        return ProjectPaths.sourceRoots(project);
    }

    @Override
    public List<Path> generatorClassPath() {
        return plugin.getArtifacts().stream()
                .filter(artifact -> artifact.getFile() != null)
                .map(artifact -> ProjectPaths.of(artifact.getFile()))
                .toList();
    }

    @Override
    public Set<String> otherPackages() {
        return executions.otherPackages(packageName, !outputDirectory.startsWith(buildDirectory()));
    }

    @Override
    public Set<String> inactivePackages() {
        return executions.otherPackages(packageName, true);
    }

    @Override
    public List<Path> findResources(String path) {
        return new ProjectResources(project).find(path);
    }

    @Override
    public void excludeResources(String path) {
        new ProjectResources(project).takeOver(path);
    }

    @Override
    public void fileChanged(Path file) {
        listener.accept(file);
    }
}
