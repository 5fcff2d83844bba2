package io.kindsmith.maven.it;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.HttpURLConnection;
import java.net.InetAddress;
import java.net.Proxy;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;

/** A controller, running in a process of its own. */
record Replica(Process process, int port, Path logFile) implements AutoCloseable {

    static int freePort() throws IOException {
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return free.getLocalPort();
        }
    }

    static Replica start(Path jar, Path kubeconfig, List<String> flags) throws IOException {
        return start(List.of("-jar", jar.toString()), jar.getParent(), kubeconfig, flags);
    }

    /** Starts what the JVM's arguments in {@code program} name. */
    static Replica start(List<String> program, Path logFolder, Path kubeconfig, List<String> flags) throws IOException {
        int port = freePort();
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC"));
        command.addAll(program);
        command.addAll(flags);
        command.addAll(List.of("--kubeconfig=" + kubeconfig, "--health-host=127.0.0.1", "--health-port=" + port));
        Path log = Files.createTempFile(logFolder, "replica", ".log");
        Process process = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        return new Replica(process, port, log);
    }

    /** Returns the page if it is served with status 200. Fails if the process has ended. */
    Optional<String> get(String path) {
        assertThat(process.isAlive()).as(this::log).isTrue();
        try {
            var connection = (HttpURLConnection)
                    URI.create("http://127.0.0.1:" + port + path).toURL().openConnection(Proxy.NO_PROXY);
            connection.setReadTimeout(60_000);
            try (InputStream page = connection.getInputStream()) {
                return Optional.of(new String(page.readAllBytes(), UTF_8));
            }
        } catch (IOException notYet) {
            return Optional.empty();
        }
    }

    /** Returns the sum of a metric over all its labels. */
    double metric(String name) {
        return get("/metrics")
                .orElseThrow()
                .lines()
                .filter(line -> line.startsWith(name + "{"))
                .mapToDouble(line -> Double.parseDouble(line.substring(line.lastIndexOf(' ') + 1)))
                .sum();
    }

    String log() {
        try {
            return Files.readString(logFile);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Sends SIGTERM, and returns the exit status. */
    int stop() throws InterruptedException {
        process.destroy();
        assertThat(process.waitFor(2, TimeUnit.MINUTES)).as(this::log).isTrue();
        return process.exitValue();
    }

    /** Sends SIGKILL, which leaves no time to release a Lease. */
    void kill() {
        process.destroyForcibly().onExit().join();
    }

    @Override
    public void close() {
        kill();
    }
}
