package io.kindsmith.maven.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.fabric8.kubernetes.api.model.GenericKubernetesResource;
import io.fabric8.kubernetes.client.dsl.Resource;
import io.kindsmith.testkit.KubernetesExtension;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Runs a controller on the module path, with the {@code module-info} that the manual shows. */
class NamedModuleIT {
    private static final Duration PATIENCE = Duration.ofMinutes(3);

    @RegisterExtension
    static final KubernetesExtension kubernetes =
            KubernetesExtension.embedded().crds(Path.of("src/test/projects/named-module/src/main/crds"));

    @Test
    void aControllerReadsCopiesAndWritesItsKinds() throws Exception {
        Project project = Project.of("named-module");
        Resource<GenericKubernetesResource> blog = kubernetes
                .client()
                .genericKubernetesResources("web.example.com/v1", "Website")
                .inNamespace(kubernetes.namespace())
                .resource(kubernetes
                        .client()
                        .getKubernetesSerialization()
                        .unmarshal("""
                        {apiVersion: web.example.com/v1, kind: Website, metadata: {name: blog}, spec: {host: example.com}}
                        """, GenericKubernetesResource.class));
        blog.create();

        try (Replica replica = buildAndStart(project)) {
            await().atMost(PATIENCE)
                    .untilAsserted(() -> assertThat(blog.get().<String>get("status", "url"))
                            .as(replica::log)
                            .isEqualTo("https://example.com"));
            assertThat(replica.stop()).isZero();
        }
    }

    private static Replica buildAndStart(Project project) throws IOException {
        project.mvn("compile", "dependency:build-classpath", "-Dmdep.outputFile=target/modules")
                .succeeded();
        String modules = project.path("target/classes") + File.pathSeparator + project.read("target/modules");
        return Replica.start(
                List.of(
                        "--module-path=" + modules,
                        "--add-modules=ALL-MODULE-PATH",
                        "--module=com.acme.sites/com.acme.sites.Main"),
                project.path("target"),
                kubernetes.kubeconfig(),
                List.of());
    }
}
