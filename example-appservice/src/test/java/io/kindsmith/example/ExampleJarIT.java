package io.kindsmith.example;

import static io.kindsmith.example.Fixtures.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.DeletionPropagation;
import io.fabric8.kubernetes.api.model.Pod;
import io.kindsmith.example.network.NetworkController;
import io.kindsmith.example.podwatcher.PodWatcher;
import io.kindsmith.runtime.client.DeleteOptions;
import io.kindsmith.runtime.client.Patch;
import io.kindsmith.testkit.KubernetesExtension;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.Proxy;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** The shipped jar, as a process, on a real control plane. */
class ExampleJarIT {
    private static final String JAR = "target/example-appservice.jar";

    @RegisterExtension
    static final KubernetesExtension kubernetes = KubernetesExtension.real()
            .crds(Path.of("target/classes/META-INF/fabric8"))
            .controllerManager();

    @TempDir
    Path directory;

    private Process process;

    @AfterEach
    void stopProcess() throws Exception {
        if (process != null) {
            process.destroyForcibly().waitFor();
            System.out.print(log());
        }
    }

    @Test
    void controllerTakesAnAppServiceThroughItsLife() throws Exception {
        int port = freePort();
        java(
                "-jar",
                JAR,
                "--kubeconfig",
                kubernetes.kubeconfig().toString(),
                "--health-host=127.0.0.1",
                "--health-port=" + port);
        Clientset clientset = Clientset.create(kubernetes.client());
        var apps = clientset.appcontrollerV1alpha1().appServices(kubernetes.namespace());
        var deployments = clientset.appsV1().deployments(kubernetes.namespace());
        var pods = clientset.coreV1().pods(kubernetes.namespace());

        apply("examples/appservice.yaml");
        eventually().until(() -> deployments.get("web").getSpec().getReplicas() == 1);

        apps.patch("web", Patch.merge(Map.of("spec", Map.of("replicas", 2))));
        eventually().until(() -> deployments.get("web").getSpec().getReplicas() == 2);

        // There is no kubelet.
        eventually().until(() -> pods.list().items().size() == 2);
        var ready = Map.of("phase", "Running", "conditions", List.of(Map.of("type", "Ready", "status", "True")));
        for (Pod pod : pods.list().items()) {
            pods.patchStatus(pod.getMetadata().getName(), Patch.merge(Map.of("status", ready)));
        }
        eventually().until(() -> apps.get("web").getStatus().availableReplicas() == 2);

        apps.delete("web");
        eventually().until(() -> deployments.find("web").isEmpty());

        assertThat(get(port, "/readyz")).contains("[+]apps/v1/deployments: synced, connected");
        assertThat(get(port, "/metrics")).contains("controller_runtime_reconcile_total{controller=\"appservice\"");
        process.destroy();
        assertThat(process.waitFor()).isZero();
        assertThat(log()).doesNotContain(kubernetes.config().getOauthToken());
    }

    @Test
    void orphanedDeploymentsStayAndAForegroundDeletionLogsNoError() throws Exception {
        java("-jar", JAR, "--namespace", kubernetes.namespace(), "--health-port=0");
        Clientset clientset = Clientset.create(kubernetes.client());
        var apps = clientset.appcontrollerV1alpha1().appServices(kubernetes.namespace());
        var deployments = clientset.appsV1().deployments(kubernetes.namespace());
        List<String> names = IntStream.range(0, 10).mapToObj(i -> "app" + i).toList();
        names.forEach(name -> apps.create(Fixtures.appService(name, new AppService.Spec(name, 0, null))));
        eventually().until(() -> deployments.list().items().size() == names.size());

        List<String> orphaned = names.subList(0, 5);
        for (String name : names) {
            var cascade = orphaned.contains(name) ? DeletionPropagation.ORPHAN : DeletionPropagation.FOREGROUND;
            apps.delete(name, DeleteOptions.defaults().propagation(cascade));
        }

        eventually().until(() -> apps.list().items().isEmpty());
        eventually()
                .untilAsserted(() -> assertThat(deployments.list().items())
                        .allMatch(deployment ->
                                deployment.getMetadata().getOwnerReferences().isEmpty())
                        .extracting(deployment -> deployment.getMetadata().getName())
                        .isEqualTo(orphaned));
        assertThat(log()).doesNotContain("ERROR");
    }

    @Test
    void missingKubeconfigIsOneLineAndAFailure() throws Exception {
        Path absent = directory.resolve("absent");
        java("-jar", JAR, "--kubeconfig", absent.toString());
        assertThat(process.waitFor()).isOne();
        assertThat(log().strip()).isEqualTo("appservice-controller: kubeconfig " + absent + " does not exist");
    }

    @Test
    void unreachableServerIsOneLineAndAFailure() throws Exception {
        String nobody = "https://127.0.0.1:" + freePort();
        java("-jar", JAR, "--master", nobody, "--health-port=0");
        assertThat(process.waitFor()).isOne();
        assertThat(log()).hasLineCount(1).startsWith("appservice-controller: cannot reach the API server at " + nobody);
    }

    @Test
    void networkControllerRunsFromTheJar() throws Exception {
        apply("examples/network.yaml");
        java("-cp", JAR, NetworkController.class.getName());
        eventually().untilAsserted(() -> assertThat(log()).contains("/office: ", "192.168.0.0/16"));
    }

    @Test
    void podWatcherRunsFromTheJar() throws Exception {
        kubernetes.client().resource(Fixtures.pod("watched")).create();
        java("-cp", JAR, PodWatcher.class.getName());
        eventually().untilAsserted(() -> assertThat(log()).contains("Added " + kubernetes.namespace() + "/watched"));
    }

    @Test
    void jarHoldsNeitherTheTestKitNorVertx() throws IOException {
        try (JarFile jar = new JarFile(JAR)) {
            assertThat(jar.stream().map(JarEntry::getName))
                    .contains("META-INF/fabric8/appservices.appcontroller.k8s.io-v1.yml")
                    .noneMatch(name -> name.matches("(io/kindsmith/testkit|org/junit|io/vertx)/.*"));
        }
    }

    private void java(String... arguments) throws IOException {
        List<String> command = new ArrayList<>(
                List.of(Path.of(System.getProperty("java.home"), "bin", "java").toString(), "-XX:TieredStopAtLevel=1"));
        command.addAll(List.of(arguments));
        ProcessBuilder builder = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(directory.resolve("log").toFile());
        // Nothing of the machine's own cluster may reach the process.
        builder.environment().clear();
        builder.environment().put("KUBECONFIG", kubernetes.kubeconfig().toString());
        process = builder.start();
    }

    private String log() throws IOException {
        return Files.readString(directory.resolve("log"));
    }

    private static void apply(String file) throws IOException {
        kubernetes.client().resource(Files.readString(Path.of(file))).serverSideApply();
    }

    private static int freePort() throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }

    private static String get(int port, String path) throws IOException {
        URI url = URI.create("http://127.0.0.1:" + port + path);
        try (InputStream body = url.toURL().openConnection(Proxy.NO_PROXY).getInputStream()) {
            return new String(body.readAllBytes(), StandardCharsets.UTF_8);
        }
    }
}
