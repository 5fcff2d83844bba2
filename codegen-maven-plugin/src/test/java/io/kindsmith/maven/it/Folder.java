package io.kindsmith.maven.it;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.kindsmith.codegen.internal.scaffold.Project;
import io.kindsmith.codegen.internal.scaffold.Request;
import io.kindsmith.codegen.internal.scaffold.Request.Option;
import io.kindsmith.codegen.internal.scaffold.Scaffold;
import io.kindsmith.codegen.internal.scaffold.Scaffold.Outcome;
import io.kindsmith.codegen.internal.scaffold.Surroundings;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** A folder to scaffold in without starting Maven, on the tests' own class path. */
public record Folder(Path directory, Optional<Existing> existing) implements Surroundings {
    public static final Path OVEN =
            Path.of("../codegen-core/src/test/resources/scaffold/oven.yaml").toAbsolutePath();
    public static final Path SEVERAL = OVEN.resolveSibling("several.yaml");

    static Folder of(Path directory) {
        return new Folder(directory, Optional.empty());
    }

    /** A scaffolded controller whose artifactId is the folder's name. */
    public static Folder ofController(Path directory, String packageName, Map<String, String> groupNames) {
        Project project = new Project(
                directory, true, "com.example", directory.getFileName().toString(), "1", packageName);
        return new Folder(
                directory,
                Optional.of(new Existing(
                        project,
                        directory.resolve("src/main/crds"),
                        List.of("v1/ConfigMap"),
                        List.of(),
                        true,
                        groupNames,
                        Map.of(),
                        Map.of())));
    }

    /** Runs the scaffold with options such as {@code -Dkind=Bakery}. */
    Outcome run(String... options) throws IOException {
        Request request = new Request();
        for (String text : options) {
            String[] parts = text.split("=", 2);
            request.with(
                    Arrays.stream(Option.values())
                            .filter(option -> option.toString().equals(parts[0]))
                            .findFirst()
                            .orElseThrow(),
                    parts[1]);
        }
        return Scaffold.run(request, this);
    }

    /** Runs the scaffold, which must succeed. */
    public Outcome scaffold(String... options) throws IOException {
        Outcome outcome = run(options);
        assertThat(outcome.problems()).isEmpty();
        return outcome;
    }

    String read(String path) throws IOException {
        return Files.readString(directory.resolve(path));
    }

    @Override
    public List<Path> classPath() {
        return Arrays.stream(System.getProperty("java.class.path").split(File.pathSeparator))
                .map(Path::of)
                .toList();
    }

    /** Made up: only the tests that start Maven build what a POM describes. */
    @Override
    public Map<String, String> versions() throws IOException {
        try (var pom = Scaffold.class.getResourceAsStream("pom.xml.tmpl")) {
            return Pattern.compile("\\{\\{v:([\\w-]+)")
                    .matcher(new String(pom.readAllBytes(), UTF_8))
                    .results()
                    .map(found -> found.group(1))
                    .distinct()
                    .collect(Collectors.toMap(name -> name, name -> "0"));
        }
    }
}
