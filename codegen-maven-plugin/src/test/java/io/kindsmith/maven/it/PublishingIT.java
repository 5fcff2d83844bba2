package io.kindsmith.maven.it;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.kindsmith.codegen.internal.workspace.ServiceFile;
import io.kindsmith.maven.Tree;
import io.kindsmith.testkit.KubernetesExtension;
import java.io.File;
import java.io.IOException;
import java.lang.module.ModuleFinder;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** One team deploys the project that the manual shows, another a second client, and a third uses both. */
class PublishingIT {
    @RegisterExtension
    static KubernetesExtension kubernetes = KubernetesExtension.create();

    // With nothing installed, what a later build uses can only have come from the file repository.
    private static final String[] DEPLOY = {
        "deploy", "-Dmaven.install.skip", "-DaltDeploymentRepository=published::" + Maven.PUBLISHED.toUri()
    };

    private static Project shop;

    @BeforeAll
    static void deploy() throws IOException {
        String manual = Files.readString(Path.of("../docs/publishing.md"));
        int start = manual.indexOf("<project");
        shop = Project.empty("shop-client");
        shop.write("pom.xml", manual.substring(start, manual.indexOf("```", start)));
        shop.write("src/main/crds/widget.yaml", Crd.yaml("shop.example.com", "Widget"));
        assertThat(shop.read("pom.xml")).contains("<kindsmith.version>" + Maven.VERSION + "<");
        assertThat(shop.mvn(DEPLOY).succeeded()).doesNotContain("[WARNING]");

        Project billing = Project.of("billing");
        billing.write("crds/src/main/resources/crds/invoice.yaml", Crd.yaml("billing.example.com", "Invoice"));
        billing.write("crds/src/main/resources/chart/service.yaml", "{{- if .Values.service }}\n");
        new Project(billing.path("crds")).mvn(DEPLOY).succeeded();
        billing.write("client/src/main/crds/unread.yaml", Crd.yaml("billing.example.com", "Unread"));
        assertThat(new Project(billing.path("client")).mvn(DEPLOY).succeeded()).contains("src/main/crds is not read");
    }

    @Test
    void deploysTheJarWithItsCrdsSourcesAndJavadoc() throws IOException {
        assertThat(entries(published("")))
                .containsKeys("com/acme/shop/Clientset.class", "META-INF/fabric8/widgets.shop.example.com-v1.yml")
                .containsEntry(ServiceFile.PATH, "com.acme.shop.shop.v1.Widget\n");
        assertThat(ModuleFinder.of(published("")).find("com.acme.shop")).isPresent();
        assertThat(entries(published("-sources"))).containsKey("com/acme/shop/shop/v1/Widget.java");
        assertThat(entries(published("-javadoc"))).containsKey("com.acme.shop/com/acme/shop/shop/v1/Widget.html");
    }

    @Test
    void anotherCheckoutInAnotherLocaleBuildsTheSameJars() throws IOException {
        Project again = shop.checkOut("shop-client-again");

        again.mvnAbroad("package").succeeded();

        for (String classifier : List.of("", "-sources", "-javadoc")) {
            assertThat(again.path("target/shop-client-1.0.0" + classifier + ".jar"))
                    .hasSameBinaryContentAs(published(classifier));
        }
    }

    @Test
    void aConsumerOfTwoClientsRunsOnAnApiServerAndSharesTheirInformer() throws Exception {
        Project consumer = Project.of("consumer");
        consumer.mvn("compile", "dependency:build-classpath", "-Dmdep.outputFile=classpath.txt")
                .succeeded();
        String classPath = consumer.read("classpath.txt");
        assertThat(List.of(classPath.split(File.pathSeparator)))
                .map(jar -> Path.of(jar).getFileName().toString())
                .contains("shop-client-1.0.0.jar", "billing-client-1.0.0.jar")
                .noneMatch(jar -> jar.matches(".*(javapoet|swagger|maven|plexus|codegen|micrometer|billing-crds).*"));

        Process process = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        "target/classes" + File.pathSeparator + classPath,
                        "com.acme.consumer.Main",
                        kubernetes.kubeconfig().toString())
                .directory(consumer.directory().toFile())
                .redirectOutput(consumer.path("out.txt").toFile())
                .redirectError(consumer.path("err.txt").toFile())
                .start();
        try {
            assertThat(process.waitFor(10, TimeUnit.MINUTES)).isTrue();
        } finally {
            process.destroyForcibly();
        }

        assertThat(process.exitValue()).as(consumer.read("err.txt")).isZero();
        assertThat(Files.readAllLines(consumer.path("out.txt"), UTF_8))
                .containsExactly(
                        "loaded com.acme.shop.shop.v1.Widget",
                        "loaded com.acme.billing.billing.v1.Invoice",
                        "cached widget of size 3",
                        "cached invoice of size 4",
                        "informers: 3",
                        "both clients see one Deployment object: true");
    }

    private static Path published(String classifier) {
        return Maven.PUBLISHED.resolve("com/acme/shop-client/1.0.0/shop-client-1.0.0" + classifier + ".jar");
    }

    private static Map<String, String> entries(Path jar) throws IOException {
        try (FileSystem entries = FileSystems.newFileSystem(jar)) {
            return Tree.contents(entries.getPath("/"));
        }
    }
}
