package io.kindsmith.maven.it;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** Strimzi's kinds and a kind that holds Keycloak's realm, on fabric8 7, which those libraries are built for. */
class LibrariesIT {
    private static final String JACKSON_3 = "[WARNING] src/main/java/com/acme/app/Realm.java:11:5: [WrongJackson]"
            + " Realm.status: @tools.jackson.databind.annotation.JsonNaming is Jackson 3's, and fabric8 7 ignores it:"
            + " use @com.fasterxml.jackson.databind.annotation.JsonNaming";

    @Test
    void theyGetClientsAndCopiesWithNoHelp() throws Exception {
        Project project = Project.of("libraries");

        // The second run of the goal finds nothing to do.
        String log = project.mvn(
                        "compile",
                        "kindsmith:generate",
                        "dependency:build-classpath",
                        "-Dmdep.outputFile=classpath.txt")
                .succeeded();

        assertThat(log).contains("Up to date: ");
        assertThat(log.lines().filter(line -> line.contains("[WrongJackson]"))).containsExactly(JACKSON_3, JACKSON_3);
        assertThat(project.read("target/generated-sources/kindsmith/com/acme/pottery/v1/KilnSpec.java"))
                .contains("import io.fabric8.kubernetes.api.model.Toleration;");
        assertThat(project.read("target/classes/META-INF/services/io.fabric8.kubernetes.api.model.KubernetesResource"))
                .contains("com.acme.app.Realm", "io.strimzi.api.kafka.model.kafka.Kafka");

        Process process = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        "target/classes" + File.pathSeparator + project.read("classpath.txt"),
                        "com.acme.app.Main")
                .directory(project.directory().toFile())
                .redirectErrorStream(true)
                .start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(output).isZero();
        assertThat(output.lines().filter(line -> line.startsWith("copied ")))
                .map(line -> line.substring("copied ".length()))
                .containsExactly(
                        "Kafka",
                        "KafkaNodePool",
                        "KafkaTopic",
                        "KafkaUser",
                        "KafkaConnect",
                        "KafkaConnector",
                        "KafkaBridge",
                        "KafkaMirrorMaker2",
                        "KafkaRebalance",
                        "StrimziPodSet",
                        "Realm",
                        "Kiln",
                        "Deployment");
    }
}
