package io.kindsmith.maven.internal;

import io.kindsmith.codegen.GeneratorOptions;
import io.kindsmith.codegen.Problem;
import java.io.Closeable;
import java.io.File;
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
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import java.util.zip.ZipException;
import org.apache.maven.project.MavenProject;
import org.eclipse.aether.artifact.Artifact;
import org.jspecify.annotations.Nullable;

/** Finds the CRD and OpenAPI files. Those inside a jar can be read until this is closed. */
public final class SchemaFiles implements Closeable {
    private final MavenProject project;
    private final Path base;
    private final Path standard;
    private final Dependencies dependencies;
    private final List<Problem> problems;
    private final SortedMap<String, Path> files = new TreeMap<>();
    private final List<SchemaFolder> folders = new ArrayList<>();
    private final List<FileSystem> jars = new ArrayList<>();
    /** The crdDirectory, or else the default folder. */
    private Path preferred;

    public SchemaFiles(MavenProject project, Dependencies dependencies, List<Problem> problems) {
        this.project = project;
        this.base = ProjectPaths.of(project.getBasedir());
        this.standard = base.resolve(SchemaFolder.DEFAULT);
        this.preferred = standard;
        this.dependencies = dependencies;
        this.problems = problems;
    }

    /** Returns the files by the names that messages give them, which are the same in any checkout. */
    public SortedMap<String, Path> files() {
        return files;
    }

    /** Adds the crdDirectory, or else the default one, which need not exist. */
    public void addDirectory(@Nullable File crdDirectory) throws IOException {
        Path folder = crdDirectory == null ? standard : ProjectPaths.of(crdDirectory);
        if (!folder.equals(standard) && !Files.isDirectory(folder)) {
            problems.add(Problem.of("crdDirectory", "MissingDirectory", "there is no folder " + name(folder)));
        }
        preferred = folder;
        addFolder(folder, Patterns.ALL);
    }

    /** Adds a crdSource. With an artifact, the directory lies inside its jar. */
    public void addSource(@Nullable String artifact, @Nullable String directory, Patterns patterns) throws IOException {
        if (artifact != null) {
            addArtifact(artifact, directory == null ? "" : directory.replaceAll("^/+|/+$", ""), patterns);
        } else if (directory == null) {
            report("IncompleteSetting", "a <crdSource> needs a <directory> or an <artifact>");
        } else {
            Path folder = base.resolve(directory).normalize();
            boolean found = addFolder(folder, patterns);
            if (!Files.isDirectory(folder)) {
                report("MissingDirectory", "there is no folder " + name(folder));
            } else if (!found) {
                nothingIn(name(folder));
            }
        }
    }

    /** Returns a warning if the default folder holds schema files, and no execution reads any of them. */
    public Optional<String> unreadDefault(Executions executions, String packageName) throws IOException {
        Collection<Path> present = GeneratorOptions.findSchemaFiles(standard).values();
        boolean isRead = Stream.concat(folders.stream(), executions.otherSchemaFolders(packageName))
                .anyMatch(folder -> present.stream().anyMatch(folder::reads));
        return isRead || present.isEmpty()
                ? Optional.empty()
                : Optional.of(SchemaFolder.DEFAULT + " is not read, because crdSources or crdDirectory takes its place:"
                        + " add it as a <crdSource> to generate its kinds too");
    }

    /** Returns where a new file would be read: the preferred folder, or else the first crdSource in the project. */
    public Optional<Path> folderFor(String fileName) {
        Path build = Path.of(project.getBuild().getDirectory());
        Stream<Path> own = folders.stream()
                .map(SchemaFolder::directory)
                .filter(folder -> folder.startsWith(base) && !folder.startsWith(build));
        return Stream.concat(Stream.of(preferred), own)
                .filter(candidate -> folders.stream().anyMatch(folder -> folder.reads(candidate.resolve(fileName))))
                .findFirst();
    }

    private boolean addFolder(Path folder, Patterns patterns) throws IOException {
        folders.add(new SchemaFolder(folder, patterns));
        return pick(GeneratorOptions.findSchemaFiles(folder), patterns, path -> name(folder.resolve(path)));
    }

    private void addArtifact(String coordinates, String directory, Patterns patterns) throws IOException {
        Artifact artifact = Dependencies.parse(coordinates, project, problems).orElse(null);
        Map<String, Path> entries = artifact == null ? null : entries(artifact).orElse(null);
        if (artifact == null || entries == null) {
            return;
        }
        String prefix = directory.isEmpty() ? "" : directory + "/";
        Map<String, Path> inDirectory = new TreeMap<>();
        entries.forEach((path, file) -> {
            if (path.startsWith(prefix)) {
                inDirectory.put(path.substring(prefix.length()), file);
            }
        });
        String name = artifact.getGroupId() + ":" + artifact.getArtifactId() + ":" + artifact.getVersion()
                + (artifact.getClassifier().isEmpty() ? "" : ":" + artifact.getClassifier()) + "!/" + prefix;
        if (!pick(inDirectory, patterns, path -> name + path)) {
            nothingIn(name);
        }
    }

    private Optional<Map<String, Path>> entries(Artifact artifact) throws IOException {
        MavenProject sibling = dependencies.sibling(artifact);
        if (sibling != null && !dependencies.isBuiltBefore(sibling, project)) {
            report(
                    "BuildOrder",
                    "Maven does not know to build " + sibling.getArtifactId()
                            + " first: add it as a dependency with the scope provided");
            return Optional.empty();
        }
        if (sibling != null && !Dependencies.isCompiled(sibling)) {
            Map<String, Path> entries =
                    GeneratorOptions.findSchemaFiles(Path.of(sibling.getBuild().getOutputDirectory()));
            entries.putAll(new ProjectResources(sibling).schemaFiles());
            return Optional.of(entries);
        }
        Path file = dependencies.resolve(artifact, project, problems).orElse(null);
        if (file == null || Files.isDirectory(file)) {
            return file == null ? Optional.empty() : Optional.of(GeneratorOptions.findSchemaFiles(file));
        }
        try {
            FileSystem jar = FileSystems.newFileSystem(file);
            jars.add(jar);
            return Optional.of(GeneratorOptions.findSchemaFiles(jar.getPath("/")));
        } catch (ZipException | ProviderNotFoundException e) {
            report("UnreadableArtifact", file + " is not a jar: delete it, so that Maven fetches it again");
            return Optional.empty();
        }
    }

    /** Returns whether any entry was picked. */
    private boolean pick(Map<String, Path> entries, Patterns patterns, UnaryOperator<String> name) {
        List<String> picked =
                entries.keySet().stream().filter(patterns::matches).toList();
        picked.forEach(path -> files.put(name.apply(path), entries.get(path)));
        return !picked.isEmpty();
    }

    private void nothingIn(String place) {
        report(
                "NoSchemaFiles",
                "found no .yaml, .yml or .json file in " + place + ": check the directory, includes and excludes");
    }

    private void report(String tag, String message) {
        problems.add(Problem.of("crdSources", tag, message));
    }

    private String name(Path path) {
        return ProjectPaths.relative(base, path);
    }

    @Override
    public void close() throws IOException {
        for (FileSystem jar : jars) {
            jar.close();
        }
    }
}
