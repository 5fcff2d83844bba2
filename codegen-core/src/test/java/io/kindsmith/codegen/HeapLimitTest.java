package io.kindsmith.codegen;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Input that would outgrow the heap gets a message, in a JVM whose heap is limited. */
@Timeout(180)
class HeapLimitTest {
    @TempDir
    Path folder;

    public static void main(String[] args) {
        try {
            Generator.generate(GeneratorOptions.builder("com.acme")
                    .schemaFiles(Map.of("input.yaml", Path.of(args[0])))
                    .build());
        } catch (GenerationException e) {
            System.out.println(e.getMessage());
        }
    }

    private String problems(String heap, CharSequence yaml) throws IOException, InterruptedException {
        Process generator = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Xmx" + heap,
                        "-cp",
                        System.getProperty("java.class.path"),
                        HeapLimitTest.class.getName(),
                        Files.writeString(folder.resolve("input.yaml"), yaml).toString())
                .redirectErrorStream(true)
                .start();
        try {
            String output = new String(generator.getInputStream().readAllBytes(), UTF_8);
            assertThat(generator.waitFor()).as(output).isZero();
            return output;
        } finally {
            generator.destroyForcibly();
        }
    }

    @Test
    void aliasesThatWouldMakeBillionsOfValuesAreRefusedIn512Megabytes() throws Exception {
        StringBuilder yaml = new StringBuilder("a0: &a0 [x]\n");
        for (int level = 1; level <= 10; level++) {
            yaml.append("a%d: &a%d [%s]\n".formatted(level, level, ("*a" + (level - 1) + ", ").repeat(10)));
        }
        assertThat(problems("512m", yaml)).startsWith("input.yaml:").contains("[RunawayAliases]");
    }

    @Test
    void aFileThatDoesNotFitIsNamedWithTheRemedy() throws Exception {
        assertThat(problems("32m", "- {a: b}\n".repeat(400_000)))
                .startsWith("input.yaml: [OutOfMemory]")
                .contains("-Xmx");
    }
}
