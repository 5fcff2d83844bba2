package io.kindsmith.maven.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.codehaus.plexus.util.FileUtils;
import org.junit.jupiter.api.Test;

/** A project with annotated types and a CRD file is released, changed, and compared with its release. */
class CompatIT {
    private static final String CRDS = "target/classes/META-INF/fabric8";

    @Test
    void breakingChangesFailUntilTheyAreAccepted() throws IOException {
        Project project = Project.of("compat");
        project.write("crds/widget.yaml", Crd.yaml("shop.example.com", "Widget"));
        project.mvn("deploy", "-Dmaven.install.skip").succeeded();
        FileUtils.copyDirectory(
                project.path(CRDS).toFile(), project.path("released").toFile());

        project.delete("src/main/java/com/acme/api/Mill.java");
        project.edit("src/main/java/com/acme/api/Bakery.java", "int workers", "String workers");
        project.edit("crds/widget.yaml", "size: {type: integer}", "size: {type: integer, maximum: 5, default: 1}");

        assertThat(project.mvn("kindsmith:compat", "-Dkindsmith.baseline=released")
                        .failed())
                .contains("[NotCompiled]", "run mvn compile kindsmith:compat");

        // The baseline has the project's own coordinates, and the classes folder still holds the release's CRDs.
        String log = project.mvn("compile", "kindsmith:compat", "-Dkindsmith.baseline=com.acme:compat:1.0.0")
                .failed();
        assertThat(project.path(CRDS + "/mills.food.example.com-v1.yml")).exists();
        assertThat(log)
                .contains(
                        "3 changes break stored objects or existing clients",
                        "[ERROR] crds/widget.yaml:21:48: [LimitTightened] Widget v1, spec.size: ",
                        "[WARNING] crds/widget.yaml:21:60: [DefaultAdded] Widget v1, spec.size: ")
                .containsPattern("target/kindsmith-compat/bakeries.food.example.com-v1.yml:\\d+:\\d+: \\[TypeChanged]"
                        + " Bakery v1, spec.workers: ")
                .containsPattern("com.acme:compat:1.0.0!/META-INF/fabric8/mills.food.example.com-v1.yml:\\d+:\\d+:"
                        + " \\[KindRemoved] Mill: ");

        List<String> findings = Pattern.compile("<finding>.*</finding>")
                .matcher(log)
                .results()
                .map(MatchResult::group)
                .toList();
        project.edit("pom.xml", "<crdDirectory>crds</crdDirectory></configuration>", """
                <crdDirectory>crds</crdDirectory></configuration>
                </execution>
                <execution>
                  <id>compat</id>
                  <goals><goal>compat</goal></goals>
                  <configuration>
                    <baseline>released</baseline>
                    <acceptedFindings>
                      %s
                      <finding>FieldRemoved shop.example.com/v1/Widget.spec.age</finding>
                    </acceptedFindings>
                  </configuration>
                """.formatted(
                        String.join("\n", findings)));

        // An earlier run's CRD must not hide that its type is gone.
        project.write("target/kindsmith-compat/mills.yml", project.read("released/mills.food.example.com-v1.yml"));

        assertThat(project.mvn("verify").succeeded())
                .contains(
                        "Compatible with the baseline: 3 CRDs changed, 0 warnings, 4 accepted findings",
                        "[WARNING] acceptedFindings: [StaleAcceptance] \"FieldRemoved"
                                + " shop.example.com/v1/Widget.spec.age\" matches no finding");
    }
}
