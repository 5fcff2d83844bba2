package io.kindsmith.maven.it;

import static org.assertj.core.api.Assertions.assertThat;

import io.kindsmith.maven.Tree;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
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
        assertThat(bakery.build().succeeded().split("--- jib", -1)[0])
                .contains("Tests run: 17, Failures: 0, Errors: 0, Skipped: 0")
                .doesNotContain("[WARNING]");
    }

    @Test
    void jibBuildsAnImageThatRunsTheControllerAsNoRoot() throws IOException, InterruptedException {
        Scaffolded.fromTypes().build().succeeded();
        Project bakery = Scaffolded.fromTypes().project();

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
}
