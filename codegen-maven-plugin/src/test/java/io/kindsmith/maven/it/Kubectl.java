package io.kindsmith.maven.it;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.kindsmith.testkit.ClusterUser;
import io.kindsmith.testkit.KubernetesExtension;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.awaitility.Awaitility;

/** The real kubectl, run in a project's folder against a test's control plane. */
record Kubectl(KubernetesExtension kubernetes, Project project) {

    /** Returns the output of a command that must succeed. */
    String run(String... arguments) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getenv("KUBEBUILDER_ASSETS"), "kubectl")
                        .toAbsolutePath()
                        .toString(),
                "--kubeconfig=" + kubernetes.kubeconfig(),
                "--cache-dir=" + Files.createTempDirectory(project.path("target"), "kubectl")));
        command.addAll(List.of(arguments));
        Process process = new ProcessBuilder(command)
                .directory(project.directory().toFile())
                .redirectErrorStream(true)
                .start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(output).isZero();
        return output;
    }

    /** Applies the project's kustomization, and returns once its kinds are served. */
    void deploy() throws IOException, InterruptedException {
        assertThat(run("apply", "-k", "deploy")).contains("deployment.apps/").doesNotContain("Warning");
        for (var crd : kubernetes
                .client()
                .apiextensions()
                .v1()
                .customResourceDefinitions()
                .list()
                .getItems()) {
            String plural = crd.getSpec().getNames().getPlural();
            String apiVersion = crd.getSpec().getGroup() + "/"
                    + crd.getStatus().getStoredVersions().get(0);
            Awaitility.await(plural + " are listed")
                    .atMost(Duration.ofMinutes(3))
                    .until(() -> {
                        var served = kubernetes.client().getApiResources(apiVersion);
                        return served != null
                                && served.getResources().stream()
                                        .anyMatch(it -> it.getName().equals(plural));
                    });
        }
    }

    /** Returns the controller's kubeconfig, with the token of its ServiceAccount. */
    Path kubeconfigOf(ClusterUser account, String namespace) throws IOException {
        // In a Pod, the default namespace is the Pod's own.
        return Files.writeString(
                Files.createTempFile(project.path("target"), "kubeconfig", ""),
                Files.readString(account.kubeconfig()).replace(kubernetes.namespace(), namespace));
    }
}
