package io.kindsmith.maven.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** What needs no built controller, and so can run in another JVM than {@link ScaffoldIT}. */
class ScaffoldClientIT {

    @Test
    void aClientProjectCanBePublished() throws IOException {
        Project parent = Project.empty("scaffold-client");
        Scaffolded.scaffold(
                parent, "-Dtype=client", "-Dcrd=" + Scaffolded.OVEN, "-DgroupId=org.acme", "-Dversion=1.0.0");
        Project client = new Project(parent.path("oven-client"));
        String lock = client.read("kindsmith.lock");
        assertThat(lock).contains("kind Oven class=Oven ", "class OvenSpec ");
        client.mvn("kindsmith:scaffold", "-Dkind=SalesPerson", "-Dscope=Cluster")
                .succeeded();

        String log = client.mvn(
                        "deploy",
                        "-DaltDeploymentRepository=published::" + Maven.PUBLISHED.toUri(),
                        "-Dmaven.install.skip",
                        "-DadditionalJOption=-J-XX:TieredStopAtLevel=1",
                        Scaffolded.QUICK_TESTS)
                .succeeded();

        assertThat(log)
                .contains("Tests run: 2, Failures: 0, Errors: 0, Skipped: 0")
                .doesNotContain("[WARNING]");
        assertThat(client.path("deploy")).doesNotExist();
        assertThat(client.read("kindsmith.lock").lines())
                .containsAll(lock.lines().toList())
                .anyMatch(line -> line.startsWith("kind SalesPerson "));
        Path published = Maven.PUBLISHED.resolve("org/acme/oven-client/1.0.0");
        assertThat(published.resolve("oven-client-1.0.0-sources.jar")).isNotEmptyFile();
        assertThat(published.resolve("oven-client-1.0.0-javadoc.jar")).isNotEmptyFile();
        try (FileSystem jar = FileSystems.newFileSystem(published.resolve("oven-client-1.0.0.jar"))) {
            assertThat(Files.readString(jar.getPath("META-INF/MANIFEST.MF")))
                    .contains("Automatic-Module-Name: org.acme.ovenclient");
            assertThat(jar.getPath("org/acme/ovenclient/Clientset.class")).exists();
            assertThat(Files.readString(jar.getPath("META-INF/fabric8/salespeople.kitchen.example.com-v1.yml")))
                    .contains("scope: \"Cluster\"");
            // A CRD made back from the generated models would lack this.
            assertThat(Files.readString(jar.getPath("META-INF/fabric8/ovens.kitchen.example.com-v1.yml")))
                    .contains("multipleOf: 25");
        }
    }

    @Test
    void invalidOptionsFailTheBuildAndWriteNothing() throws IOException {
        Project empty = Project.empty("scaffold-invalid");

        String log = empty.mvn(Scaffolded.GOAL, "-Dgroup=shop", "-Dkind=bakery", "-DpackageName=com.int")
                .failed();

        assertThat(log).contains("found 3 problems", "-Dgroup: [", "-Dkind: [", "-Dpackage: [");
        assertThat(empty.directory()).isEmptyDirectory();
    }
}
