package io.kindsmith.codegen.internal.input.schema;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.kindsmith.codegen.internal.model.InputFile;
import io.kindsmith.codegen.internal.model.Problems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Reads the bad files in {@code errors/} in one run, and compares the messages with {@code errors.txt}. */
class InputErrorsTest {
    @Test
    void reportsEveryFaultWithItsPlaceCauseAndRemedy() throws Exception {
        List<InputFile> files;
        try (Stream<Path> paths = Files.list(Inputs.resource("errors"))) {
            files = paths.map(path -> new InputFile(path, path.getFileName().toString()))
                    .toList();
        }
        Problems problems = new Problems();
        SchemaInput.read(files, problems);

        assertThat(problems.entries().stream().map(entry -> entry + "\n").collect(joining()))
                .isEqualTo(Files.readString(Inputs.resource("errors.txt")));
    }
}
