package io.kindsmith.maven.it;

import static org.assertj.core.api.Assertions.assertThat;

import io.kindsmith.maven.Tree;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;

/** The classes that share a build are nested, which keeps them in one JVM. */
class ScaffoldIT {

    @Nested
    class InCluster extends ScaffoldInCluster {}

    @Nested
    class Cascade extends ScaffoldCascade {}

    @Test
    void aControllerOfAnnotatedTypesBuildsWithNoWarningAndPassesItsTests() throws IOException {
        Scaffolded bakery = Scaffolded.fromTypes();

        assertThat(bakery.scaffoldLog())
                .containsSubsequence("Next:", "cd bakery", "mvn verify", "java -jar target/bakery.jar");
        assertThat(bakery.build().succeeded())
                .contains("Tests run: 17, Failures: 0, Errors: 0, Skipped: 0")
                .doesNotContain("[WARNING]", "jib-maven-plugin");
    }

    @Test
    void jibBuildsAnImageThatRunsTheControllerAsNoRoot() throws IOException, InterruptedException {
        Project bakery = Scaffolded.fromTypes().project();
        // An empty base image and no check for updates, so that no registry is asked.
        bakery.mvn(
                        "jib:buildTar",
                        "-Dimage=bakery:test",
                        "-Djib.from.image=scratch",
                        "-Djib.disableUpdateChecks=true",
                        "-Djib.useOnlyProjectCache=true")
                .succeeded();

        Process tar = new ProcessBuilder(
                        "tar", "-xOf", bakery.path("target/jib-image.tar").toString(), "config.json")
                .redirectErrorStream(true)
                .start();
        assertThat(new String(tar.getInputStream().readAllBytes(), StandardCharsets.UTF_8))
                .contains("\"com.example.bakery.Main\"]", "\"User\":\"65532:65532\"");
        assertThat(tar.waitFor()).isZero();
    }

    @Test
    void theBuildRewritesTheCrdOfAChangedTypeAndLeavesTheOthersAsTheyWere() throws IOException {
        Scaffolded bakery = Scaffolded.fromTypes();
        bakery.build().succeeded();
        Map<String, String> crds = Tree.contents(bakery.project().path("deploy/crds"));

        assertThat(crds.remove("mains.shop.example.com-v1.yml")).contains("loaves:");
        assertThat(crds)
                .containsOnlyKeys(
                        "bakeries.shop.example.com-v1.yml",
                        "configmaps.core.example.com-v1.yml",
                        "policies.shop.3-x.k8s.io-v1.yml",
                        "things.int.example.com-v1.yml")
                .allSatisfy((name, text) ->
                        assertThat(text).isEqualTo(bakery.crdsBeforeBuild().get(name)));
    }

    @Test
    void aClientProjectCanBePublished() throws IOException {
        Project parent = Project.empty("scaffold-client");
        Scaffolded.scaffold(
                parent, "-Dtype=client", "-Dcrd=" + Scaffolded.OVEN, "-DgroupId=org.acme", "-Dversion=1.0.0");
        Project client = new Project(parent.path("oven-client"));
        String lock = client.read("kindsmith.lock");
        assertThat(lock).contains("kind Oven class=Oven ", "class OvenSpec ");
        client.mvn("kindsmith:scaffold", "-Dkind=SalesPerson").succeeded();

        String log = client.mvn(
                        "deploy",
                        "-DaltDeploymentRepository=published::" + Maven.PUBLISHED.toUri(),
                        "-Dmaven.install.skip",
                        "-DargLine=-XX:TieredStopAtLevel=1")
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
            assertThat(jar.getPath("META-INF/fabric8/salespeople.kitchen.example.com-v1.yml"))
                    .exists();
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
