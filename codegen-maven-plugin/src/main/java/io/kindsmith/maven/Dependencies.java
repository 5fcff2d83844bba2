package io.kindsmith.maven;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.model.DependencyManagement;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.project.DefaultDependencyResolutionRequest;
import org.apache.maven.project.DependencyResolutionException;
import org.apache.maven.project.DependencyResolutionRequest;
import org.apache.maven.project.MavenProject;
import org.apache.maven.project.ProjectDependenciesResolver;
import org.eclipse.aether.RepositorySystem;
import org.eclipse.aether.artifact.Artifact;
import org.eclipse.aether.artifact.DefaultArtifact;
import org.eclipse.aether.graph.Dependency;
import org.eclipse.aether.resolution.ArtifactRequest;
import org.eclipse.aether.resolution.ArtifactResolutionException;
import org.jspecify.annotations.Nullable;

/**
 * Resolves class paths and artifacts. Maven could do that before the goal runs, but in {@code mvn generate-sources} it
 * would fail on a sibling module, or take an old jar of it from the local repository.
 */
final class Dependencies {
    private static final Set<String> COMPILE_SCOPES = Set.of("compile", "provided", "system");

    private final MavenSession session;
    private final ProjectDependenciesResolver resolver;
    private final RepositorySystem repositories;

    Dependencies(MavenSession session, ProjectDependenciesResolver resolver, RepositorySystem repositories) {
        this.session = session;
        this.resolver = resolver;
        this.repositories = repositories;
    }

    ClassPath classPath(MavenProject project) throws MojoFailureException {
        Set<MavenProject> uncompiled = new LinkedHashSet<>();
        DependencyResolutionRequest request = new DefaultDependencyResolutionRequest(
                        project, session.getRepositorySession())
                .setResolutionFilter((node, parents) -> {
                    Dependency dependency = node.getDependency();
                    if (dependency == null || !COMPILE_SCOPES.contains(dependency.getScope())) {
                        return false;
                    }
                    MavenProject sibling = sibling(dependency.getArtifact());
                    if (sibling != null && !isCompiled(sibling)) {
                        uncompiled.add(sibling);
                        return false;
                    }
                    return true;
                });
        List<Artifact> artifacts;
        try {
            artifacts = resolver.resolve(request).getResolvedDependencies().stream()
                    .map(Dependency::getArtifact)
                    .filter(artifact -> !artifact.getExtension().equals("pom"))
                    .toList();
        } catch (DependencyResolutionException e) {
            throw new MojoFailureException(e.getMessage(), e);
        }
        List<ClassPath.Sibling> siblings = new ArrayList<>();
        for (MavenProject sibling : uncompiled) {
            siblings.add(new ClassPath.Sibling(
                    sibling.getArtifactId(),
                    GeneratorMojo.sourceRoots(sibling),
                    sibling.getProperties().getProperty("project.build.sourceEncoding", "UTF-8"),
                    () -> classPath(sibling)));
        }
        return new ClassPath(
                artifacts.stream()
                        .map(artifact -> new ClassPath.Entry(
                                artifact.getGroupId(),
                                artifact.getArtifactId(),
                                GeneratorMojo.path(artifact.getFile())))
                        .toList(),
                siblings);
    }

    /** Returns the module of this build that makes the artifact, if any. */
    @Nullable
    MavenProject sibling(Artifact artifact) {
        return session.getProjects().stream()
                .filter(project -> project.getArtifactId().equals(artifact.getArtifactId())
                        && project.getGroupId().equals(artifact.getGroupId())
                        && project.getVersion().equals(artifact.getBaseVersion()))
                .findFirst()
                .orElse(null);
    }

    /** Returns whether this build has compiled or packaged the module. */
    static boolean isCompiled(MavenProject module) {
        return module.getArtifact().getFile() != null;
    }

    boolean isBuiltBefore(MavenProject sibling, MavenProject project) {
        return session.getProjectDependencyGraph()
                .getUpstreamProjects(project, true)
                .contains(sibling);
    }

    /** Reads {@code groupId:artifactId[:version[:classifier]]}. The default version is that of the POM's dependency. */
    static Optional<Artifact> parse(String coordinates, MavenProject project, Faults faults) {
        List<String> parts = List.of(coordinates.split(":", -1));
        if (parts.size() < 2
                || parts.size() > 4
                || parts.get(0).isEmpty()
                || parts.get(1).isEmpty()) {
            faults.add(
                    "crdSources",
                    "InvalidArtifact",
                    "\"" + coordinates + "\" names no artifact: write groupId:artifactId[:version[:classifier]]");
            return Optional.empty();
        }
        DependencyManagement managed =
                Objects.requireNonNullElseGet(project.getDependencyManagement(), DependencyManagement::new);
        Optional<String> version = parts.size() > 2 && !parts.get(2).isEmpty()
                ? Optional.of(parts.get(2))
                : Stream.concat(project.getDependencies().stream(), managed.getDependencies().stream())
                        .filter(known -> known.getGroupId().equals(parts.get(0))
                                && known.getArtifactId().equals(parts.get(1)))
                        .map(known -> known.getVersion())
                        .filter(Objects::nonNull)
                        .findFirst();
        if (version.isEmpty()) {
            faults.add(
                    "crdSources",
                    "InvalidArtifact",
                    coordinates + " is neither a dependency nor a managed one: add its version");
        }
        String classifier = parts.size() > 3 ? parts.get(3) : "";
        return version.map(known -> new DefaultArtifact(parts.get(0), parts.get(1), classifier, "jar", known));
    }

    /** Fetches one artifact, without its dependencies. A sibling module's may be a folder. */
    Optional<Path> resolve(Artifact artifact, MavenProject project, Faults faults) {
        try {
            ArtifactRequest request = new ArtifactRequest(artifact, project.getRemoteProjectRepositories(), null);
            return Optional.of(GeneratorMojo.path(repositories
                    .resolveArtifact(session.getRepositorySession(), request)
                    .getArtifact()
                    .getFile()));
        } catch (ArtifactResolutionException e) {
            faults.add("crdSources", "MissingArtifact", String.valueOf(e.getMessage()));
            return Optional.empty();
        }
    }
}
