package io.kindsmith.benchmarks;

import java.io.IOException;
import java.net.ConnectException;
import java.net.HttpURLConnection;
import java.net.InetAddress;
import java.net.Proxy;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** A controller's jar in a JVM of its own, seen only from outside. */
final class ControllerProcess implements AutoCloseable {
    private static final Duration LONGEST_WAIT = Duration.ofMinutes(10);
    private static final int WORKERS = 2;
    private static final double IDLE_CPU_SECONDS = 0.02;

    interface Condition {
        boolean holds() throws IOException, InterruptedException;
    }

    private final Path jar;
    private final Path log;
    private final int port;
    private final Process process;

    ControllerProcess(Path jar, List<String> jvmFlags, Path kubeconfig, Path log) throws IOException {
        this.jar = jar;
        this.log = log;
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            this.port = socket.getLocalPort();
        }
        List<String> command = new ArrayList<>(List.of(Children.JAVA));
        command.addAll(jvmFlags);
        command.addAll(List.of("-jar", jar.toString(), "--kubeconfig=" + kubeconfig, "--workers=" + WORKERS));
        command.addAll(List.of("--health-host=127.0.0.1", "--health-port=" + port));
        ProcessBuilder builder =
                new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(log.toFile());
        // Neither the machine's own cluster nor its JVM options may reach the process.
        builder.environment().clear();
        this.process = builder.start();
    }

    /** Returns the CPU time of all threads since the start. */
    double cpuSeconds() {
        return process.info().totalCpuDuration().orElseThrow().toMillis() / 1e3;
    }

    /** Returns the most memory that has been resident at once. Only Linux tells. */
    double peakMegabytes() throws IOException {
        String line = Files.readAllLines(Path.of("/proc/" + process.pid() + "/status")).stream()
                .filter(field -> field.startsWith("VmHWM:"))
                .findFirst()
                .orElseThrow();
        return Long.parseLong(line.replaceAll("\\D", "")) / 1024.0;
    }

    void awaitReady() throws IOException, InterruptedException {
        await("become ready", this::isReady);
    }

    /** Waits for a second with next to no CPU time, so that work which was put off is counted too. */
    void awaitIdle() throws IOException, InterruptedException {
        await("come to rest", () -> {
            double before = cpuSeconds();
            Thread.sleep(1000);
            return process.isAlive() && cpuSeconds() - before <= IDLE_CPU_SECONDS;
        });
    }

    /** Throws, with the controller's log, if it ends or takes too long. */
    void await(String goal, Condition condition) throws IOException, InterruptedException {
        long deadline = System.nanoTime() + LONGEST_WAIT.toNanos();
        while (!condition.holds()) {
            if (!process.isAlive() || System.nanoTime() - deadline > 0) {
                throw new IllegalStateException(jar + " did not " + goal + ":\n" + Files.readString(log));
            }
            Thread.sleep(25);
        }
    }

    private boolean isReady() throws IOException {
        var connection = (HttpURLConnection)
                URI.create("http://127.0.0.1:" + port + "/readyz").toURL().openConnection(Proxy.NO_PROXY);
        connection.setReadTimeout((int) LONGEST_WAIT.toMillis());
        try {
            return connection.getResponseCode() == 200;
        } catch (ConnectException notListeningYet) {
            return false;
        } finally {
            connection.disconnect();
        }
    }

    @Override
    public void close() {
        process.destroyForcibly().onExit().join();
    }
}
