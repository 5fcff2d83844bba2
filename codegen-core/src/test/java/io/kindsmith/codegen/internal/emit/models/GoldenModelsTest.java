package io.kindsmith.codegen.internal.emit.models;

import static org.assertj.core.api.Assertions.assertThat;

import io.kindsmith.codegen.GeneratedCode;
import io.kindsmith.codegen.GeneratedProject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Shows every change to the generated text in review. {@code -Dkindsmith.updateGolden=true} rewrites the files. */
class GoldenModelsTest {
    private static final Path GOLDEN = Path.of("src/test/resources/io/kindsmith/codegen/internal/emit/models/golden");

    @Test
    void modelsClientsAndInformersAreAsRecorded(@TempDir Path root) throws IOException {
        GeneratedCode code = new GeneratedProject(root)
                .crd("kettle.yaml", Crds.read(GOLDEN.resolve("kettle.yaml")))
                .generate();

        assertThat(Crds.models(code)).containsExactly("Filter", "Kettle", "KettleSpec", "KettleWhistle");
        for (Map.Entry<String, String> source : code.sources().entrySet()) {
            Path golden = GOLDEN.resolve(Path.of(source.getKey()).getFileName() + ".txt");
            if (Boolean.getBoolean("kindsmith.updateGolden")) {
                Files.writeString(golden, source.getValue());
            }
            assertThat(source.getValue()).isEqualTo(Files.readString(golden));
        }
    }
}
