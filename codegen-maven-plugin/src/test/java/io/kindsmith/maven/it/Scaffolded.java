package io.kindsmith.maven.it;

import static org.assertj.core.api.Assertions.assertThat;

import io.kindsmith.maven.Tree;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;

/**
 * A scaffolded controller that has been built. Builds are slow, so two projects hold every variant, and are built once.
 *
 * @param scaffoldLog what the goal printed when it wrote the project
 * @param crdsBeforeBuild the contents of {@code deploy/crds} as the scaffold left them
 */
record Scaffolded(Project project, String scaffoldLog, Map<String, String> crdsBeforeBuild, Build build) {
    static final String GOAL = "io.kindsmith:kindsmith-maven-plugin:" + Maven.VERSION + ":scaffold";
    static final Path OVEN =
            Path.of("../codegen-core/src/test/resources/scaffold/oven.yaml").toAbsolutePath();

    private static Scaffolded fromTypes;
    private static Scaffolded fromCrds;

    /** Bakery, to which kinds with awkward names have been added. The spec of Main has been given another field and a rule. */
    static synchronized Scaffolded fromTypes() throws IOException {
        if (fromTypes == null) {
            Project parent = Project.empty("scaffold-types");
            String log = scaffold(parent, "-Dgroup=shop.example.com", "-Dkind=Bakery", "-DartifactId=bakery");
            Project project = new Project(parent.path("bakery"));
            scaffold(project, "-Dkind=Main");
            scaffold(project, "-Dgroup=int.example.com", "-Dkind=Object", "-Dplural=things");
            scaffold(project, "-DapiVersion=core.example.com/v2beta1", "-Dkind=ConfigMap");
            project.mvn(
                            "kindsmith:scaffold",
                            "-Dgroup=shop.3-x.k8s.io",
                            "-Dkind=Policy",
                            "-DapiVersion=v1",
                            "-Dscope=Cluster")
                    .succeeded();
            project.edit(
                    "src/main/java/com/example/bakery/apis/shop/v1alpha1/MainSpec.java",
                    "private String message;",
                    "private String message;\n\n    public Integer loaves;");
            project.edit(
                    "src/main/java/com/example/bakery/apis/shop/v1alpha1/MainSpec.java", "public class MainSpec", """
                    @io.fabric8.generator.annotation.ValidationRule(
                            value = "!has(self.loaves) || self.loaves <= size(self.message)",
                            message = "needs a letter for each loaf")
                    public class MainSpec""");
            project.write(
                    "src/test/java/com/example/bakery/CrossFieldRuleTest.java",
                    Files.readString(Path.of("src/test/resources/CrossFieldRuleTest.java")));
            fromTypes = build(project, log);
        }
        return fromTypes;
    }

    /** Two kinds from one file, to which a CRD with several versions has been added. */
    static synchronized Scaffolded fromCrds() throws IOException {
        if (fromCrds == null) {
            Project parent = Project.empty("scaffold-crds");
            String log = scaffold(
                    parent,
                    "-Dcrd=" + OVEN.resolveSibling("several.yaml"),
                    "-DartifactId=1.0",
                    "-Dpackage=org.acme.odd");
            Project project = new Project(parent.path("1.0"));
            scaffold(project, "-Dcrd=" + OVEN);
            fromCrds = build(project, log);
        }
        return fromCrds;
    }

    static String scaffold(Project where, String... options) {
        return where.mvn(Stream.concat(Stream.of(GOAL), Stream.of(options)).toArray(String[]::new))
                .succeeded();
    }

    private static Scaffolded build(Project project, String log) throws IOException {
        Map<String, String> crds = Tree.contents(project.path("deploy/crds"));
        assertThat(crds).isNotEmpty();
        return new Scaffolded(project, log, crds, project.mvn("verify", "-DargLine=-XX:TieredStopAtLevel=1"));
    }
}
