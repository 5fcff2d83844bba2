package io.kindsmith.maven.internal;

import io.kindsmith.codegen.GenerationException;
import io.kindsmith.codegen.GeneratorOptions;
import io.kindsmith.codegen.Problem;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.ProviderNotFoundException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.zip.ZipException;
import org.apache.maven.model.Build;
import org.apache.maven.project.MavenProject;
import org.eclipse.aether.DefaultRepositorySystemSession;
import org.eclipse.aether.RepositorySystem;
import org.eclipse.aether.RepositorySystemSession;
import org.eclipse.aether.artifact.Artifact;
import org.eclipse.aether.artifact.DefaultArtifact;
import org.eclipse.aether.resolution.ArtifactRequest;
import org.eclipse.aether.resolution.ArtifactResolutionException;
import org.jspecify.annotations.Nullable;

/** Finds the CRD files of an earlier release. Those inside a jar can be read until this is closed. */
public final class Baseline implements Closeable {
    private static final String FORMS = "a folder of its CRDs, or its jar as groupId:artifactId:version";

    private final Path top;
    private final RepositorySystemSession session;
    private final MavenProject project;
    private final RepositorySystem repositories;
    private final List<FileSystem> jars = new ArrayList<>();

    /** Relative paths are looked for in the project's folder, and then in {@code top}, the folder of the whole build. */
    public Baseline(MavenProject project, Path top, RepositorySystem repositories, RepositorySystemSession session) {
        this.top = top;
        this.session = session;
        this.project = project;
        this.repositories = repositories;
    }

    /**
     * Returns the files by the names that messages give them.
     *
     * @param own the project's CRD files, with which a comparison would always pass
     */
    public Map<String, Path> open(@Nullable String baseline, Collection<Path> own)
            throws GenerationException, IOException {
        String text = baseline == null ? "" : baseline.strip();
        if (text.isEmpty()) {
            throw problem(
                    "MissingBaseline", "name the earlier release with -Dkindsmith.baseline or <baseline>: " + FORMS);
        }
        // A Windows path has a colon too, but also a slash or a backslash.
        if (text.contains(":") && !text.contains("/") && !text.contains("\\")) {
            return inJar(resolve(text), text);
        }
        Path base = ProjectPaths.of(project.getBasedir());
        Path inModule = base.resolve(text).normalize();
        Path path = Files.exists(inModule) ? inModule : top.resolve(text).normalize();
        if (!Files.exists(path)) {
            throw problem(
                    "MissingDirectory", "there is no folder " + inModule + ": name the earlier release as " + FORMS);
        }
        String name = ProjectPaths.relative(base, path);
        if (!Files.isDirectory(path) && name.endsWith(".jar")) {
            refuseOwn(Map.of(name, path), own);
            return inJar(path, name);
        }
        Map<String, Path> files = Files.isDirectory(path)
                ? named(name + "/", GeneratorOptions.findSchemaFiles(path))
                : Map.of(name, path);
        refuseOwn(files, own);
        return files;
    }

    private void refuseOwn(Map<String, Path> files, Collection<Path> own) throws GenerationException, IOException {
        Build build = project.getBuild();
        List<Path> places = new ArrayList<>(own);
        places.add(Path.of(build.getOutputDirectory()));
        places.add(Path.of(build.getDirectory(), build.getFinalName() + ".jar"));
        places.add(CrdGenerator.folder(project));
        List<Path> realPlaces = new ArrayList<>();
        for (Path place : places) {
            realPlaces.add(real(place));
        }
        for (Map.Entry<String, Path> file : files.entrySet()) {
            if (realPlaces.stream().anyMatch(real(file.getValue())::startsWith)) {
                throw problem(
                        "BaselineIsTheProject",
                        file.getKey()
                                + " is one of the project's own files, and would be compared with itself: keep the"
                                + " earlier release's CRDs in a folder apart");
            }
        }
    }

    private static Path real(Path path) throws IOException {
        return Files.exists(path) ? path.toRealPath() : path;
    }

    private Path resolve(String coordinates) throws GenerationException {
        List<String> parts = List.of(coordinates.split(":", -1));
        if (parts.size() < 3 || parts.size() > 4 || parts.contains("")) {
            throw problem(
                    "InvalidArtifact",
                    "\"" + coordinates + "\" names no release: write groupId:artifactId:version[:classifier]");
        }
        Artifact artifact = new DefaultArtifact(
                parts.get(0), parts.get(1), parts.size() > 3 ? parts.get(3) : "", "jar", parts.get(2));
        // While the version is still the release's, Maven would otherwise answer with the module that is being built.
        DefaultRepositorySystemSession withoutBuild =
                new DefaultRepositorySystemSession(session).setWorkspaceReader(null);
        try {
            return repositories
                    .resolveArtifact(
                            withoutBuild, new ArtifactRequest(artifact, project.getRemoteProjectRepositories(), null))
                    .getArtifact()
                    .getFile()
                    .toPath();
        } catch (ArtifactResolutionException e) {
            throw problem("MissingArtifact", String.valueOf(e.getMessage()));
        }
    }

    private Map<String, Path> inJar(Path file, String name) throws GenerationException, IOException {
        FileSystem jar;
        try {
            jar = FileSystems.newFileSystem(file);
        } catch (ZipException | ProviderNotFoundException e) {
            throw problem("UnreadableArtifact", file + " is not a jar: replace it, or have Maven fetch it again");
        }
        jars.add(jar);
        Map<String, Path> all = GeneratorOptions.findSchemaFiles(jar.getPath("/"));
        // A controller's jar also holds its libraries' files, and older fabric8 generators wrote each CRD twice.
        Map<String, Path> crds = new TreeMap<>(all);
        crds.keySet().removeIf(path -> !path.startsWith(ProjectResources.CRDS) || path.endsWith("-v1beta1.yml"));
        return named(name + "!/", crds.isEmpty() ? all : crds);
    }

    private static Map<String, Path> named(String prefix, Map<String, Path> files) {
        Map<String, Path> named = new TreeMap<>();
        files.forEach((path, file) -> named.put(prefix + path, file));
        return named;
    }

    private static GenerationException problem(String tag, String message) {
        return new GenerationException(List.of(Problem.of("baseline", tag, message)));
    }

    @Override
    public void close() throws IOException {
        for (FileSystem jar : jars) {
            jar.close();
        }
    }
}
