package io.kindsmith.maven.internal;

import io.kindsmith.codegen.Scaffolder;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.model.building.ModelBuildingRequest;
import org.apache.maven.plugin.descriptor.PluginDescriptor;
import org.apache.maven.project.DefaultProjectBuildingRequest;
import org.apache.maven.project.MavenProject;
import org.apache.maven.project.ProjectBuilder;
import org.apache.maven.project.ProjectBuildingException;
import org.apache.maven.project.ProjectBuildingRequest;
import org.eclipse.aether.RepositorySystem;
import org.eclipse.aether.artifact.DefaultArtifact;
import org.eclipse.aether.collection.CollectRequest;
import org.eclipse.aether.graph.Dependency;
import org.eclipse.aether.resolution.DependencyRequest;
import org.eclipse.aether.resolution.DependencyResolutionException;

/** The release that the running plugin belongs to, as the repositories describe it. */
public record PluginRelease(
        MavenSession session, PluginDescriptor plugin, ProjectBuilder projectBuilder, RepositorySystem repositories)
        implements Scaffolder.Release {

    /** They are read from the plugin's effective POM, so a new project gets what this release was tested with. */
    @Override
    public Map<String, String> versions() throws IOException {
        ProjectBuildingRequest request = new DefaultProjectBuildingRequest(session.getProjectBuildingRequest())
                .setRemoteRepositories(session.getCurrentProject().getPluginArtifactRepositories())
                .setUserProperties(new Properties())
                .setValidationLevel(ModelBuildingRequest.VALIDATION_LEVEL_MINIMAL)
                .setProcessPlugins(false)
                .setResolveDependencies(false);
        request.setProject(null);
        MavenProject pom;
        try {
            pom = projectBuilder.build(plugin.getPluginArtifact(), request).getProject();
        } catch (ProjectBuildingException e) {
            throw new IOException(e.getMessage(), e);
        }
        Map<String, String> versions = new HashMap<>();
        pom.getDependencyManagement()
                .getDependencies()
                .forEach(it -> versions.put(it.getArtifactId(), it.getVersion()));
        pom.getPluginManagement().getPlugins().forEach(it -> versions.put(it.getArtifactId(), it.getVersion()));
        versions.put("micrometer-registry-prometheus", pom.getProperties().getProperty("micrometer.version"));
        versions.put(plugin.getArtifactId(), plugin.getVersion());
        return versions;
    }

    @Override
    public List<Path> runtimeClassPath() throws IOException {
        Dependency runtime = new Dependency(
                new DefaultArtifact(plugin.getGroupId(), "kindsmith-runtime", "jar", plugin.getVersion()), "compile");
        DependencyRequest request = new DependencyRequest(
                new CollectRequest(
                        List.of(runtime), List.of(), session.getCurrentProject().getRemoteProjectRepositories()),
                (node, parents) -> node.getDependency() != null
                        && node.getDependency().getScope().equals("compile"));
        try {
            return repositories
                    .resolveDependencies(session.getRepositorySession(), request)
                    .getArtifactResults()
                    .stream()
                    .map(result -> ProjectPaths.of(result.getArtifact().getFile()))
                    .toList();
        } catch (DependencyResolutionException e) {
            throw new IOException(e.getMessage(), e);
        }
    }
}
