package io.kindsmith.codegen.internal.input.java;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.KubernetesResource;
import io.kindsmith.codegen.GeneratedProject;
import io.kindsmith.codegen.internal.model.Kind;
import io.kindsmith.codegen.internal.model.Problems;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Reads kinds without generating anything. */
public final class Inputs {
    /** The databind package of the Jackson that this build's fabric8 uses. */
    static final String JACKSON =
            Arrays.toString(KubernetesResource.class.getAnnotations()).contains("tools.jackson")
                    ? "tools.jackson.databind"
                    : "com.fasterxml.jackson.databind";

    private Inputs() {}

    public static List<Kind> builtIns(String... patterns) {
        return read(Path.of(""), List.of(), List.of(patterns));
    }

    static List<Kind> annotated(Path root) {
        return read(root, List.of(root.resolve("src/main/java")), List.of());
    }

    /** Returns every error, and then every warning after the word "warning", as the user reads them. */
    static List<String> messages(Path root, List<Path> classPath, String... kindClasses) {
        Problems problems = new Problems();
        JavaOptions options = new JavaOptions(
                root,
                List.of(root.resolve("src/main/java")),
                UTF_8,
                classPath,
                List.of(),
                List.of(kindClasses),
                kind -> false,
                List.of(),
                Map.of());
        List<String> warnings = JavaInput.read(options, problems).warnings();
        return Stream.concat(
                        problems.entries().stream().map(Problems.Entry::toString),
                        warnings.stream().map(warning -> "warning " + warning))
                .toList();
    }

    private static List<Kind> read(Path root, List<Path> sourceRoots, List<String> builtIns) {
        Problems problems = new Problems();
        JavaOptions options = new JavaOptions(
                root,
                sourceRoots,
                UTF_8,
                GeneratedProject.CLASS_PATH,
                builtIns,
                List.of(),
                kind -> false,
                List.of(),
                Map.of());
        List<Kind> kinds = JavaInput.read(options, problems).kinds();
        assertThat(problems.entries()).isEmpty();
        return kinds;
    }
}
