package io.kindsmith.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CrdEditTest {
    private static final String CRD = """
            spec:
              schema:
                properties:
                  spec:
                    description: |-
                      Two paragraphs.

                      properties:
                    properties:
            %s          size:
                        type: integer
            """;

    @TempDir
    Path folder;

    @Test
    void addsOneFieldToTheSpecOfTheFirstCrd() throws IOException {
        Path first = Files.writeString(folder.resolve("a.yaml"), CRD.formatted(""));
        Path second = Files.writeString(folder.resolve("b.yaml"), CRD.formatted(""));

        CrdEdit.addField(folder);

        assertThat(first).hasContent(CRD.formatted("          addedByBenchmark: {type: string}\n"));
        assertThat(second).hasContent(CRD.formatted(""));
    }

    @Test
    void refusesAFolderWithNothingToEdit() {
        assertThatThrownBy(() -> CrdEdit.addField(folder)).hasMessageContaining("No YAML file in " + folder);
    }
}
