package io.kindsmith.codegen;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;

/** A module that publishes a client, release after release, through {@link Workspace}. */
public final class Publisher {
    private record PlainModule(
            Path buildDirectory,
            Path outputDirectory,
            Path classesDirectory,
            List<Path> sourceRoots,
            List<Path> generatorClassPath,
            Set<String> otherPackages)
            implements BuildModule {}

    public final Set<String> otherPackages = new HashSet<>();

    private final Path root;
    private final Map<String, Path> schemaFiles = new TreeMap<>();
    private final GeneratorOptions.Builder options;
    private final BuildModule module;
    private int compilations;
    private Report report;

    public Publisher(Path root) {
        this(root, "com.acme");
    }

    public Publisher(Path root, String packageName) {
        this.root = root;
        this.options = GeneratorOptions.builder(packageName).baseDirectory(root).classPath(GeneratedProject.CLASS_PATH);
        this.module = new PlainModule(
                Path.of("target"),
                Path.of("target", packageName),
                Path.of("target/classes"),
                List.of(),
                List.of(),
                otherPackages);
    }

    /** Replaces the CRDs. */
    public Publisher crds(String... documents) throws IOException {
        return schema(options.build().packageName + ".yaml", String.join("\n", documents));
    }

    public Publisher schema(String fileName, String text) throws IOException {
        schemaFiles.put(fileName, root.resolve(fileName));
        Tree.write(root.resolve(fileName), text);
        return this;
    }

    public Publisher options(Consumer<GeneratorOptions.Builder> change) {
        change.accept(options);
        return this;
    }

    public Publisher lock() throws GenerationException, IOException {
        report = Workspace.lock(options(), module);
        return this;
    }

    public Report check() throws GenerationException, IOException {
        return Workspace.check(options(), module);
    }

    /** Generates, and returns the Java files on disk. */
    public GeneratedCode generate() throws GenerationException, IOException {
        report = Workspace.generate(options(), module);
        return new GeneratedCode(
                List.of(),
                new TreeMap<>(Tree.contents(root.resolve(module.outputDirectory()))),
                new TreeMap<>(),
                report.warnings());
    }

    /** Generates, and checks that generating again from the updated lock would change nothing. */
    public GeneratedCode release() throws GenerationException, IOException {
        GeneratedCode code = generate();
        Report again = check();
        assertThat(again.passed()).as("%s with%n%s", again.lines(), lockText()).isTrue();
        return code;
    }

    /** Compiles a release together with these sources. */
    public GeneratedProject.Compiled compile(String... sources) throws GenerationException, IOException {
        GeneratedProject project = new GeneratedProject(root.resolve("release-" + ++compilations));
        List.of(sources).forEach(project::source);
        return project.compile(release());
    }

    /** Returns the report of the last {@link #lock} or {@link #generate}. */
    public Report report() {
        return report;
    }

    /** Expects generation to fail and to leave the lock alone, and returns each problem as the user reads it. */
    public List<String> problems() throws IOException {
        byte[] before = Files.readAllBytes(lockFile());
        GenerationException failure = assertThrows(GenerationException.class, this::generate);
        assertThat(lockFile()).hasBinaryContent(before);
        return failure.problems().stream().map(Problem::toString).toList();
    }

    public Path lockFile() {
        return root.resolve("kindsmith.lock");
    }

    public String lockText() throws IOException {
        return Files.readString(lockFile());
    }

    /** Replaces text that must be in the lock. */
    public Publisher edit(String from, String to) throws IOException {
        assertThat(lockText()).contains(from);
        Files.writeString(lockFile(), lockText().replace(from, to));
        return this;
    }

    private GeneratorOptions options() {
        return options.schemaFiles(schemaFiles).build();
    }
}
