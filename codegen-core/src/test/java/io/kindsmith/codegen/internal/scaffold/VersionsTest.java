package io.kindsmith.codegen.internal.scaffold;

import static org.assertj.core.api.Assertions.assertThat;

import io.kindsmith.codegen.Generator;
import io.kindsmith.codegen.Tree;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Adding a version of a kind that the project has. */
class VersionsTest {
    private static final String PACKAGE = "com.example.dairy";
    private static final String SOURCES = "src/main/java/com/example/dairy/";
    private static final String TYPES = SOURCES + "apis/shop/";
    private static final String CONVERSION = SOURCES + "CheeseConversion.java";

    private Folder dairy;

    @BeforeEach
    void scaffold(@TempDir Path parent) throws IOException {
        Folder.of(parent).scaffold("-Dgroup=shop.example.com", "-Dkind=Cheese", "-DartifactId=dairy");
        dairy = Folder.of(parent.resolve("dairy")).asController(PACKAGE, options -> {});
    }

    @Test
    void aVersionStartsAsACopyOfTheTypesAsTheUserHasThem() throws Exception {
        dairy.edit(
                TYPES + "v1alpha1/Cheese.java", "/** The kind", "// Not @Version(\"v0\"), nor Unused.\n/** The kind");
        dairy.edit(
                TYPES + "v1alpha1/CheeseSpec.java",
                "private String message;",
                "private String message;\n    public com.example.dairy.apis.shop.v1alpha1.Rind.Colour colour;");
        String rind = """
                package com.example.dairy.apis.shop.v1alpha1;\r
                // Cro\u00fbte\r
                public class Rind { public enum Colour { RED } }\r
                """;
        Files.writeString(dairy.path(TYPES + "v1alpha1/Rind.java"), rind, StandardCharsets.ISO_8859_1);
        Tree.write(
                dairy.path(TYPES + "v1alpha1/Unused.java"),
                "package com.example.dairy.apis.shop.v1alpha1; class Unused {}");
        Map<String, String> before = Tree.exactly(dairy.path(TYPES + "v1alpha1"));
        Folder project = dairy.asController(PACKAGE, options -> options.encoding(StandardCharsets.ISO_8859_1));

        project.scaffold("-Dkind=Cheese", "-DapiVersion=v1beta1");

        assertThat(Tree.exactly(dairy.path(TYPES + "v1alpha1"))).isEqualTo(before);
        assertThat(dairy.path(TYPES + "v1beta1").toFile().list())
                .containsExactlyInAnyOrder("Cheese.java", "CheeseSpec.java", "CheeseStatus.java", "Rind.java");
        assertThat(dairy.read(TYPES + "v1beta1/Cheese.java"))
                .contains("@Version(value = \"v1beta1\", storage = false)", "Not @Version(\"v0\")");
        assertThat(dairy.read(TYPES + "v1beta1/CheeseSpec.java")).contains("shop.v1beta1.Rind.Colour colour");
        assertThat(dairy.path(TYPES + "v1beta1/Rind.java"))
                .hasBinaryContent(rind.replace("v1alpha1", "v1beta1").getBytes(StandardCharsets.ISO_8859_1));
        assertThat(Generator.generate(project.existing().options()).sources())
                .containsKey("com/example/dairy/shop/v1beta1/CheeseClient.java");
        assertThat(dairy.read(CONVERSION))
                .contains("import com.example.dairy.shop.v1alpha1.CheeseClient;", "shop.v1beta1.CheeseClient.TYPE,");
    }

    @Test
    void aThirdVersionCopiesTheHubWhereverTheUserHasMovedItAndOnlyAddsASpoke() throws IOException {
        dairy.scaffold("-Dkind=Cheese", "-DapiVersion=v1beta1");
        dairy.edit(TYPES + "v1beta1/CheeseSpec.java", "private String message;", "private String message, extra;");
        String moved = dairy.read(CONVERSION)
                .replace("v1alpha1", "OLD")
                .replace("v1beta1", "v1alpha1")
                .replace("OLD", "v1beta1");
        Tree.write(dairy.path(CONVERSION), moved);
        Map<String, String> before = Tree.contents(dairy.directory());

        dairy.scaffold("-Dkind=Cheese", "-DapiVersion=shop.example.com/v1");

        assertThat(dairy.read(TYPES + "v1/CheeseSpec.java")).contains("extra");
        assertThat(dairy.read(CONVERSION).lines())
                .containsSubsequence(moved.lines().toList())
                .contains("                    com.example.dairy.shop.v1.CheeseClient.TYPE,");
        before.remove(CONVERSION);
        assertThat(Tree.contents(dairy.directory())).containsAllEntriesOf(before);
    }

    @Test
    void aSecondKindSharesTheServerAndAClassThatIsThere() throws IOException {
        dairy.scaffold("-Dkind=Butter");
        dairy.edit(TYPES + "v1alpha1/ButterSpec.java", "private String message;", """
                private String message;
                public CheeseStatus like;
                public Cheese with;""");
        dairy.scaffold("-Dkind=Cheese", "-DapiVersion=v1");

        List<String> warnings =
                dairy.scaffold("-Dkind=Butter", "-DapiVersion=v1").warnings();

        assertThat(warnings).singleElement().asString().startsWith(TYPES + "v1/CheeseStatus.java is there already");
        assertThat(dairy.read(TYPES + "v1/ButterSpec.java"))
                .contains("import com.example.dairy.apis.shop.v1alpha1.Cheese;");
        assertThat(dairy.read("deploy/webhook/kustomization.yaml"))
                .containsSubsequence("patches:", "- path: cheese-conversion.yaml", "- path: butter-conversion.yaml");
        assertThat(dairy.read("pom.xml")).containsOnlyOnce("kindsmith-webhook");
        assertThat(dairy.read(SOURCES + "Main.java")).containsOnlyOnce("Webhooks.FLAGS");
    }

    @Test
    void theStepsForALaterKindLeaveTheConvertedCrdAlone() throws IOException {
        dairy.scaffold("-Dkind=Cheese", "-DapiVersion=v1");

        assertThat(dairy.scaffold("-Dkind=Butter").report())
                .contains("  kubectl apply -f deploy/crds/butters.shop.example.com-v1.yml")
                .doesNotContain("  kubectl apply -f deploy/crds");
    }

    @Test
    void aVersionThatIsThereIsRefusedWithWhatCanBeAdded() throws IOException {
        assertRefused(dairy, "-Dkind: [DuplicateKind] the project has Cheese in v1alpha1", "-Dkind=Cheese");
        assertRefused(dairy, "-Dkind: [DuplicateKind]", "-Dkind=Cheese", "-DapiVersion=v1alpha1");
        assertRefused(dairy, "-Dscope: [Contradiction]", "-Dkind=Cheese", "-DapiVersion=v1", "-Dscope=Cluster");
        assertRefused(dairy, "-DapiVersion: [InvalidValue]", "-Dkind=Cheese", "-DapiVersion=V1");
        dairy.scaffold("-Dkind=Cheese", "-DapiVersion=v1");

        assertRefused(
                dairy, "-Dkind: [DuplicateKind] the project has Cheese in v1", "-Dkind=Cheese", "-DapiVersion=v1");
    }

    @Test
    void aVersionThatWasWrittenByHandGetsItsConversion() throws IOException {
        Tree.write(
                dairy.path(TYPES + "v1alpha1/Earlier.java"),
                dairy.read(TYPES + "v1alpha1/Cheese.java")
                        .replace("class Cheese ", "class Earlier ")
                        .replace(
                                "@Version(\"v1alpha1\")", "@Version(value = \"v0\", storage = false) @Kind(\"Cheese\")")
                        .replace(
                                "import io.kindsmith",
                                "import io.fabric8.kubernetes.model.annotation.Kind;\nimport io.kindsmith"));

        dairy.scaffold("-Dkind=Cheese", "-DapiVersion=v0");

        assertThat(dairy.read(CONVERSION))
                .contains("import com.example.dairy.shop.v1alpha1.CheeseClient;", "com.example.dairy.shop.v0.");
    }

    @Test
    void aKindFromACrdGetsItsVersionsInTheCrdAndThenItsConversion() throws IOException {
        dairy.scaffold("-Dcrd=" + Folder.OVEN);
        Folder project = dairy.asController(PACKAGE, options -> {});

        assertRefused(
                project,
                "-DapiVersion: [VersionNotInCrd] Oven comes from a CRD, which has only v1, v1beta1, v2: copy the entry at"
                        + " ovens.kitchen.example.com.yaml:16",
                "-Dkind=Oven",
                "-DapiVersion=v3");
        assertRefused(project, "-Dcrd: [DuplicateKind]", "-Dcrd=" + Folder.OVEN, "-Dwebhooks=validating");
        assertRefused(
                dairy.asController(PACKAGE, options -> options.excludeKinds(List.of("kitchen.example.com/v2/Oven"))),
                "pom.xml: [KindLeftOut]",
                "-Dkind=Oven",
                "-DapiVersion=v1beta1");
        project.scaffold("-Dkind=Oven", "-DapiVersion=v1beta1");

        assertThat(dairy.read(SOURCES + "OvenConversion.java"))
                .contains("import com.example.dairy.kitchen.v1.OvenClient;", "(v1beta1, hub)", "(hub, v2)");
    }

    @Test
    void aKindWhoseNameTwoGroupsHaveNeedsItsGroupAndKeepsItsFilesNames() throws IOException {
        dairy.scaffold("-Dkind=Cheese", "-Dgroup=farm.example.com");

        assertRefused(dairy, "-Dgroup: [MissingValue]", "-Dkind=Cheese", "-DapiVersion=v1");
        dairy.scaffold("-Dkind=Cheese", "-DapiVersion=shop.example.com/v1");
        dairy.scaffold("-Dkind=Cheese", "-DapiVersion=farm.example.com/v1");

        assertThat(dairy.read(CONVERSION)).contains("shop.v1.CheeseClient");
        assertThat(dairy.read(SOURCES + "FarmCheeseConversion.java")).contains("farm.v1.CheeseClient");
    }

    @Test
    void aSourceThatCannotBeReadIsNamed() throws IOException {
        dairy.edit(TYPES + "v1alpha1/Cheese.java", "@GenClient", "@GenClient {");

        assertThat(dairy.refused("-Dkind=Cheese", "-DapiVersion=v1"))
                .anyMatch(problem -> problem.startsWith(TYPES + "v1alpha1/Cheese.java:"));
    }

    @Test
    void aCrdThatAnotherProjectInstallsGetsNoConversion() throws IOException {
        dairy.edit("deploy/kustomization.yaml", "- crds/", "# - crds/");

        assertRefused(dairy, "deploy/kustomization.yaml: [CrdNotDeployed]", "-Dkind=Cheese", "-DapiVersion=v1");
    }

    @Test
    void aClientProjectGetsOnlyTheTypes() throws IOException {
        Folder.Existing was = dairy.existing();
        Folder client =
                new Folder(dairy.directory(), new Folder.Existing("client", "g", "a", "1", was.options(), was.crds()));

        assertRefused(client, "-Dwebhooks: [Contradiction]", "-Dkind=Cheese", "-Dwebhooks=validating");
        Folder.Outcome outcome = client.scaffold("-Dkind=Cheese", "-DapiVersion=v1");

        assertThat(outcome.warnings()).singleElement().asString().contains("needs a conversion");
        assertThat(outcome.report())
                .filteredOn(line -> line.matches(" +(created|added to) .*"))
                .hasSize(3)
                .allMatch(line -> line.contains(TYPES + "v1/"));
    }

    private static void assertRefused(Folder project, String problem, String... options) throws IOException {
        assertThat(project.refused(options)).singleElement().asString().startsWith(problem);
    }
}
