package io.kindsmith.codegen.internal.input.java;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.kindsmith.codegen.GeneratedProject;
import io.kindsmith.codegen.internal.model.Kind;
import io.kindsmith.codegen.internal.model.Problems;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Reads kinds without generating anything. */
public final class Inputs {
    private Inputs() {}

    public static List<Kind> builtIns(String... patterns) {
        return read(Path.of(""), List.of(), List.of(patterns));
    }

    static List<Kind> annotated(Path root) {
        return read(root, List.of(root.resolve("src/main/java")), List.of());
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
