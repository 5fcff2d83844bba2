package io.kindsmith.codegen.internal.scaffold;

import static org.assertj.core.api.Assertions.assertThat;

import io.kindsmith.codegen.Tree;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Adding admission webhooks, and what the first webhook adds to files that the user may have edited. */
class WebhooksTest {
    private static final String PACKAGE = "com.example.dairy";
    private static final String MAIN = "src/main/java/com/example/dairy/Main.java";
    private static final String KUSTOMIZATION = "deploy/kustomization.yaml";
    private static final String[] VALIDATING = {"-Dkind=Cheese", "-Dwebhooks=validating"};

    @TempDir
    Path parent;

    private Folder dairy;

    @BeforeEach
    void scaffold() throws IOException {
        Folder.of(parent).scaffold("-Dgroup=shop.example.com", "-Dkind=Cheese", "-DartifactId=dairy");
        dairy = Folder.of(parent.resolve("dairy")).asController(PACKAGE, options -> {});
    }

    @Test
    void aProjectWithNoWebhookHasNoneOfIt() throws IOException {
        Map<String, String> files = Tree.contents(dairy.directory());
        files.remove("README.md"); // It says how to add one.

        assertThat(files.toString()).doesNotContainIgnoringCase("webhook", "cert-manager");
    }

    @Test
    void aNewProjectWithWebhooksEqualsOneThatGotThemLater() throws IOException {
        Path other = Files.createDirectory(parent.resolve("other"));
        List<String> report = Folder.of(other)
                .scaffold(
                        "-Dgroup=shop.example.com",
                        "-Dkind=Cheese",
                        "-DartifactId=dairy",
                        "-Dwebhooks= Validating, defaulting,")
                .report();

        dairy.scaffold("-Dkind=Cheese", "-Dwebhooks=defaulting");
        List<String> warnings = dairy.scaffold("-Dkind=Cheese", "-Dwebhooks=defaulting,validating")
                .warnings();

        assertThat(Tree.contents(dairy.directory())).isEqualTo(Tree.contents(other.resolve("dairy")));
        assertThat(warnings).containsExactly("Cheese has a defaulting webhook already, which is left as it is.");
        assertThat(report).last().asString().endsWith(" --webhook-port=0");
        assertThat(dairy.refused(VALIDATING))
                .containsExactly("-Dwebhooks: [DuplicateWebhook] nothing is left to add: Cheese has CheeseValidator");
    }

    @ParameterizedTest
    @CsvSource({
        "'defaulting,mutating', '\"mutating\" is not allowed: write defaulting, validating or defaulting,validating'",
        "conversion, 'the conversion comes with a second version, as in -DapiVersion=v1beta1'"
    })
    void aWrongNameIsRefused(String webhooks, String remedy) throws IOException {
        for (String kind : List.of("Cheese", "Butter")) {
            assertThat(dairy.refused("-Dkind=" + kind, "-Dwebhooks=" + webhooks))
                    .singleElement()
                    .asString()
                    .startsWith("-Dwebhooks: [InvalidValue]")
                    .endsWith(remedy);
        }
    }

    @Test
    void withANewVersionTheyTakeTheVersionOfTheReconciler() throws IOException {
        List<String> warnings = dairy.scaffold("-Dkind=Cheese", "-DapiVersion=v1", "-Dwebhooks=validating")
                .warnings();

        assertThat(warnings).singleElement().asString().startsWith("The admission webhooks take v1alpha1");
        assertThat(dairy.read("deploy/webhook/cheese-validating.yaml"))
                .contains("path: /validate-shop-example-com-v1alpha1-cheese");
        assertThat(dairy.read(MAIN)).contains("CheeseConversion.addTo(manager);", "CheeseValidator.addTo(manager);");
    }

    /** The files in {@code released} are as the first release wrote them. Here they are checked out on Windows. */
    @Test
    void aProjectOfTheFirstReleaseOnlyGainsLines() throws IOException {
        Map<String, String> released = Tree.contents(Folder.OVEN.resolveSibling("released"));
        released.put(MAIN, released.remove("Main.java.txt"));
        released.put("pom.xml", released.remove("pom.xml.txt"));
        released.replaceAll((path, text) -> text.replace("\n", "\r\n"));
        for (Map.Entry<String, String> file : released.entrySet()) {
            Tree.write(dairy.path(file.getKey()), file.getValue());
        }

        dairy.scaffold("-Dkind=Cheese", "-DapiVersion=v1", "-Dwebhooks=validating");

        Map<String, List<String>> additions = Map.of(
                MAIN,
                List.of(
                        "import io.kindsmith.webhook.Webhooks;\n",
                        ".flags(Webhooks.FLAGS)",
                        "        CheeseConversion.addTo(manager);\n        CheeseValidator.addTo(manager);\n"),
                KUSTOMIZATION,
                List.of("\ncomponents:\n  - webhook\n"),
                "pom.xml",
                List.of("""
                        <dependency>
                          <groupId>io.kindsmith</groupId>
                          <artifactId>kindsmith-webhook</artifactId>
                          <version>${kindsmith.version}</version>
                        </dependency>
                        """.indent(4)));
        for (Map.Entry<String, String> file : released.entrySet()) {
            String text = dairy.read(file.getKey());
            for (String addition : additions.getOrDefault(file.getKey(), List.of())) {
                assertThat(text).containsOnlyOnce(addition.replace("\n", "\r\n"));
                text = text.replace(addition.replace("\n", "\r\n"), "");
            }
            assertThat(text).isEqualTo(file.getValue());
        }
    }

    @Test
    void theAdditionsFollowTheUsersEdits() throws IOException {
        dairy.edit(MAIN, ".launch(args);", " // Not .launch(args) yet.\n                .launch(args);");
        dairy.edit("pom.xml", "  <dependencies>\n    <dependency>", """
                  <!-- <dependency><artifactId>kindsmith-webhook</artifactId></dependency> -->
                  <dependencyManagement><dependencies><dependency>
                    <artifactId>kindsmith-runtime</artifactId><version>7</version>
                  </dependency></dependencies></dependencyManagement>
                  <dependencies>
                    <dependency>""");
        dairy.edit(KUSTOMIZATION, "images:", "namespace: cellar\ncomponents: # Mine.\n# First.\n- metrics\nimages:");
        dairy.edit("deploy/deployment.yaml", "app.kubernetes.io/name: \"dairy\"", "app: milk");
        dairy.edit(
                "deploy/deployment.yaml",
                "- name: controller",
                "- name: manager\n          lifecycle: {preStop: {sleep: {seconds: 9}}}");

        dairy.scaffold(VALIDATING);

        assertThat(dairy.read(MAIN))
                .contains("yet.\n                .flags(Webhooks.FLAGS)\n                .launch(args);");
        assertThat(dairy.read("pom.xml"))
                .containsSubsequence("</dependencyManagement>", "kindsmith-runtime", "kindsmith-webhook");
        assertThat(dairy.read(KUSTOMIZATION)).contains("# First.\n- webhook\n- metrics\n");
        assertThat(dairy.read("deploy/webhook/service.yaml")).containsPattern("selector:\n    app: \"?milk\"?\n");
        assertThat(dairy.read("deploy/webhook/certificate.yaml")).contains("- dairy-webhook.cellar.svc");
        assertThat(dairy.read("deploy/webhook/deployment.yaml"))
                .contains("- name: \"manager\"", "namespace: \"dairy-system\"")
                .doesNotContain("preStop");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            pom.xml                   | kindsmith-runtime | our-runtime              | [MissingMarker] webhooks need the dependency
            src/main/java/com/example/dairy/Main.java | .launch( | .start(           | [MissingMarker] webhooks need their flags
            deploy/kustomization.yaml | images:           | components: [a]~images:  | [MissingMarker] "webhook" belongs
            deploy/kustomization.yaml | images:           | namePrefix: a-~images:   | [RenamingKustomization]
            deploy/deployment.yaml    | kind: Deployment  | kind: StatefulSet        | [MissingDeployment]
            examples/cheese.yaml      | v1alpha1          | v7                       | [MissingExample]
            """)
    void aFileThatLeavesNoPlaceIsLeftToTheUser(String path, String from, String to, String problem) throws IOException {
        dairy.edit(path, from, to.replace('~', '\n'));

        assertThat(dairy.refused(VALIDATING))
                .singleElement()
                .asString()
                .startsWith(path)
                .contains(problem);
    }

    @Test
    void aClassOfTheUsersIsNotReplaced() throws IOException {
        String path = MAIN.replace("Main", "CheeseValidator");
        Tree.write(dairy.path(path), "package com.example.dairy; class CheeseValidator {}");

        assertThat(dairy.refused(VALIDATING)).singleElement().asString().startsWith(path + ": [FileInTheWay]");
    }
}
