package io.kindsmith.runtime.manager;

import static org.assertj.core.api.Assertions.assertThat;

import io.kindsmith.testkit.KubernetesExtension;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** How a launched controller lives and ends, in a JVM of its own. */
@Timeout(180)
class ProcessTest {
    @RegisterExtension
    static final KubernetesExtension kubernetes = KubernetesExtension.embedded();

    @TempDir
    Path directory;

    private Process process;

    @AfterEach
    void end() {
        process.destroyForcibly();
    }

    /** Leaves out the jars whose paths match {@code without}. */
    private void launch(Class<?> main, String without, String jvmFlag, String... flags) throws IOException {
        String classPath = Arrays.stream(System.getProperty("java.class.path").split(File.pathSeparator, -1))
                .filter(entry -> !entry.matches(".*(" + without + ").*"))
                .collect(Collectors.joining(File.pathSeparator));
        assertThat(classPath).isNotEqualTo(System.getProperty("java.class.path"));
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                jvmFlag,
                "-cp",
                classPath,
                main.getName(),
                "--kubeconfig=" + kubernetes.kubeconfig(),
                "--namespace=" + kubernetes.namespace()));
        command.addAll(List.of(flags));
        process = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(directory.resolve("log").toFile())
                .start();
    }

    private String log() throws IOException {
        return Files.readString(directory.resolve("log"));
    }

    @Test
    void runsWithoutMicrometerAndExitsWithZeroOnSigterm() throws Exception {
        Replica.createConfigMap(kubernetes, "a");
        launch(LoggingProgram.class, "micrometer|prometheus", "-ea");
        Replica.until(() -> !process.isAlive() || log().contains("waits for a change"));
        process.destroy();
        assertThat(process.waitFor()).as(log()).isZero();
        assertThat(log())
                .contains("Reconciling ConfigMap " + kubernetes.namespace() + "/a failed", "Stopping")
                .doesNotContain(kubernetes.config().getOauthToken(), "nothing will be logged");
    }

    @Test
    void saysThatItCannotLogAndLetsItsSetUpExit() throws Exception {
        launch(ExitingProgram.class, "slf4j-simple", "-DexitIn=setUp", "--health-port=0");
        assertThat(process.waitFor()).as(log()).isEqualTo(7);
        assertThat(log()).contains("tester: nothing will be logged");
    }

    @Test
    void letsItsStopCallbackExit() throws Exception {
        launch(ExitingProgram.class, "micrometer|prometheus", "-DexitIn=onStopped", "--health-port=0");
        Replica.until(() -> !process.isAlive() || log().contains("The leader is this replica"));
        process.destroy();
        assertThat(process.waitFor()).as(log()).isEqualTo(7);
    }

    @Test
    void letsAHandlerExit() throws Exception {
        Replica.createConfigMap(kubernetes, "a");
        launch(ExitingProgram.class, "micrometer|prometheus", "-DexitIn=handler", "--health-port=0");
        assertThat(process.waitFor()).as(log()).isEqualTo(7);
    }
}
