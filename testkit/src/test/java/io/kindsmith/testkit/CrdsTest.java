package io.kindsmith.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fabric8.kubernetes.api.model.Pod;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CrdsTest {
    private static final Path WIDGETS = Path.of("src/test/resources/crds/widgets.yaml");

    @Test
    void aDirectoryGivesTheCrdsOfAllItsFilesAndNothingElse(@TempDir Path directory) throws IOException {
        Files.copy(WIDGETS, Files.createDirectory(directory.resolve("deep")).resolve("widgets.yml"));
        Files.writeString(directory.resolve("kustomization.yaml"), "resources: [deep/widgets.yml]\n");
        Files.writeString(
                directory.resolve("sample.yaml"), "apiVersion: a.example.com/v1\nkind: A\nmetadata: {name: a}\n");
        Files.writeString(directory.resolve("empty.yaml"), "# Nothing yet\n");
        Files.writeString(directory.resolve("README.md"), "not: [yaml");

        assertThat(Crds.fromPath(directory))
                .extracting(crd -> crd.getSpec().getNames().getKind())
                .containsExactly("Widget", "Zone");
    }

    @Test
    void aBadSourceIsNamed(@TempDir Path directory) throws IOException {
        assertThatThrownBy(() -> Crds.fromPath(directory)).hasMessageContaining(directory + " holds no");
        assertThatThrownBy(() -> Crds.fromPath(directory.resolve("missing"))).hasMessageContaining("missing");
        Files.writeString(directory.resolve("broken.yaml"), "not: [yaml");
        assertThatThrownBy(() -> Crds.fromPath(directory)).hasMessageContaining("broken.yaml");
        assertThatThrownBy(() -> Crds.fromResource("nothing.yaml")).hasMessageContaining("no resource nothing.yaml");
        assertThatThrownBy(() -> Crds.fromClass(Pod.class)).hasMessageContaining("Pod is no custom resource");
    }

    @Test
    void yamlIsReadAsKubectlReadsIt(@TempDir Path directory) throws IOException {
        Path file = Files.writeString(directory.resolve("crd.yaml"), """
                apiVersion: apiextensions.k8s.io/v1
                kind: CustomResourceDefinition
                spec:
                  versions:
                    - &first {name: v1, served: y, schema: {openAPIV3Schema: {default: [0640, 0o17, 2020-01-01, 12:30]}}}
                    - {<<: *first, name: v2}
                """, StandardCharsets.UTF_16);

        var second = Crds.fromPath(file).get(0).getSpec().getVersions().get(1);
        assertThat(second.getName()).isEqualTo("v2");
        assertThat(second.getServed()).isTrue();
        assertThat(EmbeddedServer.JSON.asJson(second.getSchema()))
                .contains("\"default\":[416,15,\"2020-01-01\",\"12:30\"]");
    }

    @Test
    void aClassGivesItsNamesScopeAndStatus() {
        var crd = Crds.fromClass(Gadget.class);
        assertThat(crd.getMetadata().getName()).isEqualTo("gadgets.testkit.example.com");
        assertThat(crd.getSpec().getScope()).isEqualTo("Namespaced");
        assertThat(crd.getSpec().getVersions().get(0).getSubresources().getStatus())
                .isNotNull();
    }
}
