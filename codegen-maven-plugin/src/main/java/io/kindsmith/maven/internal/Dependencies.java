package io.kindsmith.maven.internal;

import io.kindsmith.codegen.Problem;
import io.kindsmith.codegen.SourceDependency;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.model.DependencyManagement;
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
public final class Dependencies {
    private static final Set<String> COMPILE_SCOPES = Set.of("compile", "provided", "system");

    private final MavenSession session;
    private final ProjectDependenciesResolver resolver;
    private final RepositorySystem repositories;

    public Dependencies(MavenSession session, ProjectDependenciesResolver resolver, RepositorySystem repositories) {
        this.session = session;
        this.resolver = resolver;
        this.repositories = repositories;
    }

    /**
     * What a module is compiled against.
     *
     * @param uncompiled sibling modules that this build has no classes of, as in {@code mvn generate-sources}
     * @param hasRuntime whether Kindsmith's runtime is among either
     * @param versions each artifact's version, by {@code groupId:artifactId}
     */
    public record ClassPath(
            List<Path> entries, List<SourceDependency> uncompiled, boolean hasRuntime, Map<String, String> versions) {}

    /** Maven could not resolve a module's dependencies. The message is Maven's own. */
    public static final class UnresolvedException extends IOException {
        private static final long serialVersionUID = 1L;

        UnresolvedException(DependencyResolutionException cause) {
            super(cause.getMessage(), cause);
        }
    }

    public ClassPath classPath(MavenProject project) throws UnresolvedException {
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
            throw new UnresolvedException(e);
        }
        return new ClassPath(
                artifacts.stream()
                        .map(artifact -> ProjectPaths.of(artifact.getFile()))
                        .toList(),
                uncompiled.stream()
                        .<SourceDependency>map(sibling -> new Sibling(sibling, this))
                        .toList(),
                Stream.concat(
                                artifacts.stream().map(Artifact::getArtifactId),
                                uncompiled.stream().map(MavenProject::getArtifactId))
                        .anyMatch("kindsmith-runtime"::equals),
                artifacts.stream()
                        .collect(Collectors.toMap(
                                artifact -> artifact.getGroupId() + ":" + artifact.getArtifactId(),
                                Artifact::getVersion,
                                (first, second) -> first)));
    }

    private record Sibling(MavenProject project, Dependencies dependencies) implements SourceDependency {
        @Override
        public String name() {
            return project.getArtifactId();
        }

        @Override
        public List<Path> sourceRoots() {
            return ProjectPaths.sourceRoots(project);
        }

        @Override
        public Charset encoding() {
            return Charset.forName(project.getProperties().getProperty("project.build.sourceEncoding", "UTF-8"));
        }

        @Override
        public List<Path> classPath() throws IOException {
            return dependencies.classPath(project).entries();
        }

        @Override
        public List<SourceDependency> sourceDependencies() throws IOException {
            return dependencies.classPath(project).uncompiled();
        }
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
    static Optional<Artifact> parse(String coordinates, MavenProject project, List<Problem> problems) {
        List<String> parts = List.of(coordinates.split(":", -1));
        if (parts.size() < 2
                || parts.size() > 4
                || parts.get(0).isEmpty()
                || parts.get(1).isEmpty()) {
            problems.add(Problem.of(
                    "crdSources",
                    "InvalidArtifact",
                    "\"" + coordinates + "\" names no artifact: write groupId:artifactId[:version[:classifier]]"));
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
            problems.add(Problem.of(
                    "crdSources",
                    "InvalidArtifact",
                    coordinates + " is neither a dependency nor a managed one: add its version"));
        }
        String classifier = parts.size() > 3 ? parts.get(3) : "";
        return version.map(known -> new DefaultArtifact(parts.get(0), parts.get(1), classifier, "jar", known));
    }

    /** Fetches one artifact, without its dependencies. A sibling module's may be a folder. */
    Optional<Path> resolve(Artifact artifact, MavenProject project, List<Problem> problems) {
        try {
            ArtifactRequest request = new ArtifactRequest(artifact, project.getRemoteProjectRepositories(), null);
            return Optional.of(ProjectPaths.of(repositories
                    .resolveArtifact(session.getRepositorySession(), request)
                    .getArtifact()
                    .getFile()));
        } catch (ArtifactResolutionException e) {
            problems.add(Problem.of("crdSources", "MissingArtifact", String.valueOf(e.getMessage())));
            return Optional.empty();
        }
    }
}
