package io.kindsmith.testkit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.opentest4j.TestAbortedException;

@Timeout(300)
class ControlPlaneTest {
    private static final ControlPlaneOptions NO_BINARIES = new ControlPlaneOptions(null, List.of());

    @Test
    void withoutBinariesTestsAreSkippedOrIfRequiredFail() {
        assertThatThrownBy(() -> new ControlPlanePool(NO_BINARIES, true, message -> {}).borrow(List.of()))
                .isInstanceOf(IllegalStateException.class)
                .hasMessageContaining("set KUBEBUILDER_ASSETS");

        List<String> printed = new ArrayList<>();
        ControlPlanePool optional = new ControlPlanePool(NO_BINARIES, false, printed::add);
        assertThatThrownBy(() -> optional.borrow(List.of())).isInstanceOf(TestAbortedException.class);
        assertThatThrownBy(() -> optional.borrow(List.of())).isInstanceOf(TestAbortedException.class);
        assertThat(printed).singleElement().asString().contains("set KUBEBUILDER_ASSETS");
    }

    @Test
    void aMissingBinaryIsNamed(@TempDir Path empty) {
        assertThatThrownBy(() -> ControlPlane.start(NO_BINARIES.assets(empty)))
                .hasMessageContaining("needs etcd, but " + empty);
    }

    @Test
    void aFailedStartShowsTheLogAndLeavesNoProcess() {
        Set<ProcessHandle> before = ProcessHandle.current().children().collect(Collectors.toSet());
        try (ControlPlanePool pool =
                new ControlPlanePool(ControlPlaneOptions.defaults(), ControlPlanePool.required(), message -> {})) {
            pool.borrow(List.of("--no-such-flag=1"));
            throw new AssertionError("kube-apiserver accepted the flag");
        } catch (IllegalStateException e) {
            assertThat(e).hasMessageContaining("kube-apiserver exited").hasMessageContaining("no-such-flag");
        }
        assertThat(ProcessHandle.current().children()).isSubsetOf(before);
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void aServerEndsEvenIfTheJvmIsKilled(@TempDir Path directory) throws IOException {
        Process jvm = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-cp",
                        System.getProperty("java.class.path"),
                        StartsAServer.class.getName(),
                        directory.resolve("log").toString())
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        try {
            assertThat(jvm.inputReader(UTF_8).readLine()).isEqualTo("started");
            List<ProcessHandle> children = jvm.children().toList();
            assertThat(children).hasSize(2);

            jvm.destroyForcibly();

            // A process that has ended has no command, even while it waits to be reaped.
            await().atMost(Duration.ofMinutes(2))
                    .until(() -> children.stream()
                            .allMatch(child -> child.info().command().isEmpty()));
        } finally {
            jvm.destroyForcibly();
        }
    }

    static final class StartsAServer {
        public static void main(String[] args) throws InterruptedException {
            ChildProcess server = new ChildProcess(Path.of("/bin/sleep"), List.of("600"), Map.of(), Path.of(args[0]));
            server.checkAlive();
            System.out.println("started");
            Thread.currentThread().join();
        }
    }
}
