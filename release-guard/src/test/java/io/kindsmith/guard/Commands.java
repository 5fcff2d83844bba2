package io.kindsmith.guard;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.spi.ToolProvider;

/** Runs programs that must succeed. A failure quotes their output. */
final class Commands {
    static final Path TARGET = Path.of("target").toAbsolutePath();

    private Commands() {}

    static String run(String description, Path directory, List<String> command)
            throws IOException, InterruptedException {
        Path log = Files.createTempFile(TARGET, "command", ".log");
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(directory.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile());
        // Keeps the machine's own cluster out of reach.
        builder.environment().put("KUBECONFIG", TARGET.resolve("no-kubeconfig").toString());
        Process process = builder.start();
        if (!process.waitFor(15, TimeUnit.MINUTES)) {
            process.descendants().forEach(ProcessHandle::destroyForcibly);
            process.destroyForcibly();
        }
        int status = process.waitFor();
        String output = new String(Files.readAllBytes(log), UTF_8);
        assertThat(status).as("exit status of %s:%n%s", description, output).isZero();
        return output;
    }

    /** Runs a tool of the JDK, such as {@code javac}, in this process. */
    static void tool(String name, List<String> arguments) {
        StringWriter output = new StringWriter();
        PrintWriter out = new PrintWriter(output);
        int status = ToolProvider.findFirst(name).orElseThrow().run(out, out, arguments.toArray(String[]::new));
        assertThat(status).as("exit status of %s:%n%s", name, output).isZero();
    }
}
