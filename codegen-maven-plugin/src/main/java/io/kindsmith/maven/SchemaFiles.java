package io.kindsmith.maven;

import io.kindsmith.codegen.internal.workspace.Disk;
import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.ProviderNotFoundException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.zip.ZipException;
import org.apache.maven.project.MavenProject;
import org.eclipse.aether.artifact.Artifact;
import org.jspecify.annotations.Nullable;

/** Finds the CRD and OpenAPI files. Those inside a jar can be read until this is closed. */
final class SchemaFiles implements Closeable {
    private static final String DEFAULT_DIRECTORY = "src/main/crds";
    // Emacs locks a file with a dangling link named .#NAME.
    private static final Patterns SCHEMAS =
            new Patterns(List.of("**/*.yaml", "**/*.yml", "**/*.json"), List.of("**/.#*"));

    private final MavenProject project;
    private final Path base;
    private final Dependencies dependencies;
    private final Faults faults;
    private final SortedMap<String, Path> files = new TreeMap<>();
    private final List<FileSystem> jars = new ArrayList<>();

    SchemaFiles(MavenProject project, Dependencies dependencies, Faults faults) {
        this.project = project;
        this.base = GeneratorMojo.path(project.getBasedir());
        this.dependencies = dependencies;
        this.faults = faults;
    }

    /** Returns the files by the names that messages give them, which are the same in any checkout. */
    SortedMap<String, Path> files() {
        return files;
    }

    void add(@Nullable File crdDirectory, List<CrdSource> sources) throws IOException {
        if (crdDirectory != null || sources.isEmpty()) {
            Path standard = base.resolve(DEFAULT_DIRECTORY);
            Path folder = crdDirectory == null ? standard : GeneratorMojo.path(crdDirectory);
            if (!folder.equals(standard) && !Files.isDirectory(folder)) {
                faults.add("crdDirectory", "MissingDirectory", "there is no folder " + Disk.relative(base, folder));
            }
            pick(list(folder), new CrdSource(), path -> Disk.relative(base, folder.resolve(path)));
        }
        for (CrdSource source : sources) {
            if (source.artifact != null) {
                addArtifact(source.artifact, source);
            } else if (source.directory != null) {
                addFolder(base.resolve(source.directory).normalize(), source);
            } else {
                faults.add("crdSources", "IncompleteSetting", "a <crdSource> needs a <directory> or an <artifact>");
            }
        }
    }

    /** Returns a warning if the default folder holds schema files, and the settings leave out all of them. */
    Optional<String> unreadDefault() throws IOException {
        Path standard = base.resolve(DEFAULT_DIRECTORY);
        boolean unread = files.values().stream().noneMatch(file -> file.startsWith(standard))
                && list(standard).keySet().stream().anyMatch(SCHEMAS::matches);
        return unread
                ? Optional.of(DEFAULT_DIRECTORY + " is not read, because crdSources or crdDirectory takes its place:"
                        + " add it as a <crdSource> to generate its kinds too")
                : Optional.empty();
    }

    private void addFolder(Path folder, CrdSource source) throws IOException {
        if (!Files.isDirectory(folder)) {
            faults.add("crdSources", "MissingDirectory", "there is no folder " + Disk.relative(base, folder));
        } else if (!pick(list(folder), source, path -> Disk.relative(base, folder.resolve(path)))) {
            nothingIn(Disk.relative(base, folder));
        }
    }

    private void addArtifact(String coordinates, CrdSource source) throws IOException {
        Artifact artifact = Dependencies.parse(coordinates, project, faults).orElse(null);
        Map<String, Path> entries = artifact == null ? null : entries(artifact).orElse(null);
        if (artifact == null || entries == null) {
            return;
        }
        String directory = source.directory == null ? "" : source.directory.replaceAll("^/+|/+$", "");
        String prefix = directory.isEmpty() ? "" : directory + "/";
        Map<String, Path> inDirectory = new TreeMap<>();
        entries.forEach((path, file) -> {
            if (path.startsWith(prefix)) {
                inDirectory.put(path.substring(prefix.length()), file);
            }
        });
        String name = artifact.getGroupId() + ":" + artifact.getArtifactId() + ":" + artifact.getVersion()
                + (artifact.getClassifier().isEmpty() ? "" : ":" + artifact.getClassifier()) + "!/" + prefix;
        if (!pick(inDirectory, source, path -> name + path)) {
            nothingIn(name);
        }
    }

    private Optional<Map<String, Path>> entries(Artifact artifact) throws IOException {
        MavenProject sibling = dependencies.sibling(artifact);
        if (sibling != null && !dependencies.isBuiltBefore(sibling, project)) {
            faults.add(
                    "crdSources",
                    "BuildOrder",
                    "Maven does not know to build " + sibling.getArtifactId()
                            + " first: add it as a dependency with the scope provided");
            return Optional.empty();
        }
        if (sibling != null && !Dependencies.isCompiled(sibling)) {
            Map<String, Path> entries = list(Path.of(sibling.getBuild().getOutputDirectory()));
            entries.putAll(new ProjectResources(sibling).list());
            return Optional.of(entries);
        }
        Path file = dependencies.resolve(artifact, project, faults).orElse(null);
        if (file == null || Files.isDirectory(file)) {
            return file == null ? Optional.empty() : Optional.of(list(file));
        }
        try {
            FileSystem jar = FileSystems.newFileSystem(file);
            jars.add(jar);
            return Optional.of(list(jar.getPath("/")));
        } catch (ZipException | ProviderNotFoundException e) {
            faults.add(
                    "crdSources",
                    "UnreadableArtifact",
                    file + " is not a jar: delete it, so that Maven fetches it again");
            return Optional.empty();
        }
    }

    private static Map<String, Path> list(Path folder) throws IOException {
        Map<String, Path> entries = new TreeMap<>();
        Disk.list(folder, FileVisitOption.FOLLOW_LINKS).forEach(path -> entries.put(path, folder.resolve(path)));
        return entries;
    }

    /** Returns whether any entry was picked. */
    private boolean pick(Map<String, Path> entries, CrdSource source, UnaryOperator<String> name) {
        Patterns patterns = new Patterns(source.includes, source.excludes);
        List<String> picked = entries.keySet().stream()
                .filter(path -> patterns.matches(path) && SCHEMAS.matches(path))
                .toList();
        picked.forEach(path -> files.put(name.apply(path), entries.get(path)));
        return !picked.isEmpty();
    }

    private void nothingIn(String place) {
        faults.add(
                "crdSources",
                "NoSchemaFiles",
                "found no .yaml, .yml or .json file in " + place + ": check the directory, includes and excludes");
    }

    @Override
    public void close() throws IOException {
        for (FileSystem jar : jars) {
            jar.close();
        }
    }
}
