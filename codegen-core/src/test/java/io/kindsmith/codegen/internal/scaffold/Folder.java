package io.kindsmith.codegen.internal.scaffold;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.kindsmith.codegen.GeneratedProject;
import io.kindsmith.codegen.GenerationException;
import io.kindsmith.codegen.GeneratorOptions;
import io.kindsmith.codegen.Problem;
import io.kindsmith.codegen.Report;
import io.kindsmith.codegen.Scaffolder;
import io.kindsmith.codegen.Tree;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** A folder to scaffold in without starting Maven, on the tests' own class path. */
record Folder(Path directory, Existing existing) implements Scaffolder.Release {
    static final Path OVEN = Path.of("src/test/resources/scaffold/oven.yaml").toAbsolutePath();
    static final Path SEVERAL = OVEN.resolveSibling("several.yaml");

    record Outcome(List<String> problems, List<String> warnings, List<String> report) {}

    record Existing(String type, String groupId, String artifactId, String version, GeneratorOptions options, Path crds)
            implements Scaffolder.ExistingProject {
        @Override
        public boolean isController() {
            return !type.equals("client");
        }

        @Override
        public Optional<Path> crdDirectory(String fileName) {
            return Optional.ofNullable(crds);
        }
    }

    static Folder of(Path directory) {
        return new Folder(directory, null);
    }

    /** Returns this folder as a scaffolded controller, with the settings that its POM would have and these changes. */
    Folder asController(String packageName, Consumer<GeneratorOptions.Builder> change) throws IOException {
        Path crds = directory.resolve("src/main/crds");
        GeneratorOptions.Builder options = GeneratorOptions.builder(packageName)
                .baseDirectory(directory)
                .sourceRoots(List.of(directory.resolve("src/main/java")))
                .schemaFiles(GeneratorOptions.findSchemaFiles(crds))
                .classPath(runtimeClassPath())
                .builtIns(List.of("v1/ConfigMap"));
        change.accept(options);
        String artifactId = directory.getFileName().toString();
        return new Folder(directory, new Existing("controller", "com.example", artifactId, "1", options.build(), crds));
    }

    /** Runs the scaffold with options such as {@code -Dkind=Bakery}. */
    Outcome run(String... arguments) throws IOException {
        Map<String, String> options = new HashMap<>();
        for (String argument : arguments) {
            String[] parts = argument.substring("-D".length()).split("=", 2);
            options.put(parts[0], parts[1]);
        }
        try {
            Report report = existing == null
                    ? Scaffolder.create(options, directory, this)
                    : Scaffolder.addTo(options, directory, existing);
            return new Outcome(List.of(), report.warnings(), report.lines());
        } catch (GenerationException e) {
            return new Outcome(e.problems().stream().map(Problem::toString).toList(), List.of(), List.of());
        }
    }

    /** Runs the scaffold, which must change nothing, and returns its problems. */
    List<String> refused(String... options) throws IOException {
        Map<String, String> before = Tree.exactly(directory);
        List<String> problems = run(options).problems();
        assertThat(Tree.exactly(directory)).as("what is on disk").isEqualTo(before);
        return problems;
    }

    /** Runs the scaffold, which must succeed. */
    Outcome scaffold(String... options) throws IOException {
        Outcome outcome = run(options);
        assertThat(outcome.problems()).isEmpty();
        return outcome;
    }

    Path path(String path) {
        return directory.resolve(path);
    }

    String read(String path) throws IOException {
        return Files.readString(path(path));
    }

    /** Replaces text that must be there. */
    void edit(String path, String from, String to) throws IOException {
        assertThat(read(path)).contains(from);
        Files.writeString(path(path), read(path).replace(from, to));
    }

    @Override
    public List<Path> runtimeClassPath() {
        return GeneratedProject.CLASS_PATH;
    }

    /** Made up: only the tests that start Maven build what a POM describes. */
    @Override
    public Map<String, String> versions() throws IOException {
        try (var pom = Template.class.getResourceAsStream("pom.xml.tmpl")) {
            return Pattern.compile("\\{\\{v:([\\w-]+)")
                    .matcher(new String(pom.readAllBytes(), UTF_8))
                    .results()
                    .map(found -> found.group(1))
                    .distinct()
                    .collect(Collectors.toMap(name -> name, name -> "0"));
        }
    }
}
