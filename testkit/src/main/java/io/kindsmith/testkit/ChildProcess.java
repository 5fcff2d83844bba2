package io.kindsmith.testkit;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A server process that does not outlive this JVM. */
final class ChildProcess {
    private static final Path SHELL = Path.of("/bin/sh");

    private final String name;
    private final Path log;
    private final Process process;
    private final @Nullable Process watchdog;

    ChildProcess(Path binary, List<String> arguments, Map<String, String> environment, Path log) {
        this.name = String.valueOf(binary.getFileName());
        this.log = log;
        List<String> command = new ArrayList<>(List.of(binary.toString()));
        command.addAll(arguments);
        ProcessBuilder builder =
                new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(log.toFile());
        // These programs take settings and proxies from their environment. Windows needs its own root to open sockets.
        builder.environment().keySet().removeIf(variable -> !variable.equalsIgnoreCase("SystemRoot"));
        builder.environment().putAll(environment);
        try {
            process = builder.start();
        } catch (IOException e) {
            throw new UncheckedIOException("Cannot start " + binary, e);
        }
        watchdog = watch(process);
    }

    /** A killed JVM runs no shutdown hook, but it does close the pipe that this shell is reading. */
    private static @Nullable Process watch(Process process) {
        if (!Files.isExecutable(SHELL)) {
            return null;
        }
        try {
            Process shell = new ProcessBuilder(
                            SHELL.toString(), "-c", "read line; kill -9 \"$0\"", Long.toString(process.pid()))
                    .redirectErrorStream(true)
                    .redirectOutput(Redirect.DISCARD)
                    .start();
            // Once the process has ended, its id may be given to another.
            var unused = process.onExit().thenRun(() -> shell.toHandle().destroyForcibly());
            return shell;
        } catch (IOException e) {
            process.destroyForcibly();
            throw new UncheckedIOException("Cannot start " + SHELL, e);
        }
    }

    /** Throws, with the end of the log, if the process has ended. */
    void checkAlive() {
        if (!process.isAlive()) {
            List<String> lines = log().lines().toList();
            throw new IllegalStateException(name + " exited with status " + process.exitValue() + ". Its log ends:\n"
                    + String.join("\n", lines.subList(Math.max(0, lines.size() - 15), lines.size())));
        }
    }

    String log() {
        try {
            return new String(Files.readAllBytes(log), StandardCharsets.UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    void kill() {
        process.destroyForcibly().onExit().join();
        if (watchdog != null) {
            watchdog.toHandle().destroyForcibly();
            watchdog.onExit().join();
        }
    }
}
