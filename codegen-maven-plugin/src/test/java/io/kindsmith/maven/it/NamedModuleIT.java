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
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Runs a controller on the module path, with the {@code module-info} that the manual shows. What is built on one fabric8
 * runs on the other too.
 */
class NamedModuleIT {
    private static final Duration PATIENCE = Duration.ofMinutes(3);
    private static final String ON_SEVEN = """
            <dependencyManagement><dependencies><dependency>
              <groupId>io.fabric8</groupId><artifactId>kubernetes-client-bom</artifactId><version>7.8.0</version>
              <type>pom</type><scope>import</scope>
            </dependency></dependencies></dependencyManagement>
            """;
    private static final Map<Integer, Project> BY_FABRIC8 = new HashMap<>();

    @RegisterExtension
    static final KubernetesExtension kubernetes = KubernetesExtension.embedded()
            .crds(Path.of("src/test/projects/named-module/src/main/crds"))
            .crds(Path.of("src/test/projects/named-module/route-crd.yaml"));

    @BeforeAll
    static void build() throws IOException {
        Project eight = Project.of("named-module");
        Project seven = eight.checkOut("named-module-7");
        seven.edit("pom.xml", "<version>8.0.0</version>", "");
        seven.edit("pom.xml", "httpclient-vertx-5", "httpclient-vertx");
        seven.edit("pom.xml", "</properties>", "</properties>" + ON_SEVEN);
        BY_FABRIC8.putAll(Map.of(7, seven, 8, eight));
        for (Project project : BY_FABRIC8.values()) {
            project.mvn("compile", "dependency:build-classpath", "-Dmdep.outputFile=target/modules")
                    .succeeded();
        }
    }

    @ParameterizedTest(name = "built on fabric8 {0}, run on {1}")
    @CsvSource({"8, 8", "8, 7", "7, 8"})
    void aControllerReadsCopiesAndWritesItsKinds(int builtOn, int runOn) throws Exception {
        Resource<GenericKubernetesResource> blog = kubernetes
                .client()
                .genericKubernetesResources("web.example.com/v1", "Website")
                .inNamespace(kubernetes.namespace())
                .resource(kubernetes
                        .client()
                        .getKubernetesSerialization()
                        .unmarshal("""
                        apiVersion: web.example.com/v1
                        kind: Website
                        metadata: {name: blog}
                        spec: {host: example.com, tier: Paid, port: 80}
                        """, GenericKubernetesResource.class));
        blog.create();
        String libraries = BY_FABRIC8.get(runOn).read("target/modules");
        assertThat(libraries).contains("kubernetes-client-api-" + runOn);

        try (Replica replica = start(BY_FABRIC8.get(builtOn), libraries)) {
            await().atMost(PATIENCE)
                    .failFast(() -> assertThat(replica.process().isAlive())
                            .as(replica::log)
                            .isTrue())
                    .untilAsserted(() -> assertThat(blog.get().<String>get("status", "url"))
                            .as(replica::log)
                            .isEqualTo("https://example.com"));
            assertThat(replica.stop()).isZero();
        }
    }

    private static Replica start(Project project, String libraries) throws IOException {
        return Replica.start(
                List.of(
                        "--module-path=" + project.path("target/classes") + File.pathSeparator + libraries,
                        "--add-modules=ALL-MODULE-PATH",
                        "--module=com.acme.sites/com.acme.sites.Main"),
                project.path("target"),
                kubernetes.kubeconfig(),
                List.of());
    }
}
