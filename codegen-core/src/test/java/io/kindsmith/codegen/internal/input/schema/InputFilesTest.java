package io.kindsmith.codegen.internal.input.schema;

import static org.assertj.core.api.Assertions.assertThat;

import io.kindsmith.codegen.internal.model.InputFile;
import io.kindsmith.codegen.internal.model.Problems;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class InputFilesTest {
    @TempDir
    Path folder;

    @Test
    void reportsAFileThatIsGone() {
        assertThat(problems(folder.resolve("gone")))
                .containsExactly("in.yaml: [UnreadableFile] the file cannot be read (it does not exist): make it"
                        + " readable, or remove it");
    }

    @Test
    void refusesAFileOverTheLimit() throws IOException {
        Path path = folder.resolve("large");
        try (RandomAccessFile file = new RandomAccessFile(path.toFile(), "rw")) {
            file.setLength((64 << 20) + 1);
        }
        assertThat(problems(path))
                .containsExactly("in.yaml: [FileTooLarge] the file is larger than 64 MB: split it into several files");
    }

    @Test
    void refusesNestingOverTheLimit() throws IOException {
        assertThat(problems(Files.writeString(folder.resolve("deep"), "[".repeat(201) + "]".repeat(201))))
                .containsExactly(
                        "in.yaml:1:201: [NestedTooDeeply] mappings and lists are nested more than 200 deep here:"
                                + " flatten the schema, or end it sooner with \"x-kubernetes-preserve-unknown-fields: true\"");
    }

    private static List<String> problems(Path path) {
        Problems problems = new Problems();
        InputFiles.read(new InputFile(path, "in.yaml"), problems);
        return problems.entries().stream().map(Object::toString).toList();
    }
}
