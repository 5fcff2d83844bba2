package io.kindsmith.maven;

import io.kindsmith.codegen.internal.scaffold.Surroundings;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import org.apache.maven.model.building.ModelBuildingRequest;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.project.DefaultProjectBuildingRequest;
import org.apache.maven.project.MavenProject;
import org.apache.maven.project.ProjectBuildingException;
import org.apache.maven.project.ProjectBuildingRequest;
import org.eclipse.aether.artifact.DefaultArtifact;
import org.eclipse.aether.collection.CollectRequest;
import org.eclipse.aether.graph.Dependency;
import org.eclipse.aether.resolution.DependencyRequest;
import org.eclipse.aether.resolution.DependencyResolutionException;

/** Answers the scaffold's questions from a Maven session. */
record MavenSurroundings(ScaffoldMojo mojo, Optional<Surroundings.Existing> existing) implements Surroundings {

    @Override
    public Path directory() {
        return GeneratorMojo.path(new File(mojo.session.getExecutionRootDirectory()));
    }

    @Override
    public List<Path> classPath() throws IOException {
        try {
            return existing.isPresent()
                    ? new Dependencies(mojo.session, mojo.dependenciesResolver, mojo.repositorySystem)
                            .classPath(mojo.session.getCurrentProject())
                            .paths()
                    : runtimeClassPath();
        } catch (MojoFailureException | DependencyResolutionException e) {
            throw new IOException(e.getMessage(), e);
        }
    }

    /** They are read from the plugin's effective POM, so a new project gets what this release was tested with. */
    @Override
    public Map<String, String> versions() throws IOException {
        ProjectBuildingRequest request = new DefaultProjectBuildingRequest(mojo.session.getProjectBuildingRequest())
                .setRemoteRepositories(mojo.session.getCurrentProject().getPluginArtifactRepositories())
                .setUserProperties(new Properties())
                .setValidationLevel(ModelBuildingRequest.VALIDATION_LEVEL_MINIMAL)
                .setProcessPlugins(false)
                .setResolveDependencies(false);
        request.setProject(null);
        MavenProject pom;
        try {
            pom = mojo.projectBuilder
                    .build(mojo.plugin.getPluginArtifact(), request)
                    .getProject();
        } catch (ProjectBuildingException e) {
            throw new IOException(e.getMessage(), e);
        }
        Map<String, String> versions = new HashMap<>();
        pom.getDependencyManagement()
                .getDependencies()
                .forEach(it -> versions.put(it.getArtifactId(), it.getVersion()));
        pom.getPluginManagement().getPlugins().forEach(it -> versions.put(it.getArtifactId(), it.getVersion()));
        versions.put("micrometer-registry-prometheus", pom.getProperties().getProperty("micrometer.version"));
        versions.put(mojo.plugin.getArtifactId(), mojo.plugin.getVersion());
        return versions;
    }

    private List<Path> runtimeClassPath() throws DependencyResolutionException {
        Dependency runtime = new Dependency(
                new DefaultArtifact(mojo.plugin.getGroupId(), "kindsmith-runtime", "jar", mojo.plugin.getVersion()),
                "compile");
        DependencyRequest request = new DependencyRequest(
                new CollectRequest(
                        List.of(runtime),
                        List.of(),
                        mojo.session.getCurrentProject().getRemoteProjectRepositories()),
                (node, parents) -> node.getDependency() != null
                        && node.getDependency().getScope().equals("compile"));
        return mojo
                .repositorySystem
                .resolveDependencies(mojo.session.getRepositorySession(), request)
                .getArtifactResults()
                .stream()
                .map(result -> GeneratorMojo.path(result.getArtifact().getFile()))
                .toList();
    }
}
