package io.kindsmith.codegen.internal.pojo;

import static org.assertj.core.api.Assertions.assertThat;

import io.kindsmith.codegen.GeneratedCode;
import io.kindsmith.codegen.GeneratedProject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Shows every change to the generated text in review. {@code -Dkindsmith.updateGolden=true} rewrites the files. */
class GoldenModelsTest {
    private static final Path GOLDEN = Path.of("src/test/resources/io/kindsmith/codegen/internal/pojo/golden");

    @Test
    void modelsAreAsRecorded(@TempDir Path root) throws IOException {
        GeneratedCode code = new GeneratedProject(root)
                .crd("kettle.yaml", Crds.read(GOLDEN.resolve("kettle.yaml")))
                .generate();

        List<String> models = Crds.models(code);
        assertThat(models).containsExactly("Filter", "Kettle", "KettleSpec", "KettleWhistle");
        for (String model : models) {
            String source = code.sources().get("com/acme/kitchen/v1/" + model + ".java");
            Path golden = GOLDEN.resolve(model + ".java.txt");
            if (Boolean.getBoolean("kindsmith.updateGolden")) {
                Files.writeString(golden, source);
            }
            assertThat(source).isEqualTo(Files.readString(golden));
        }
    }
}
