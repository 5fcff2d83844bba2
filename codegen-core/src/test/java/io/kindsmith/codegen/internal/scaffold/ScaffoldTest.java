package io.kindsmith.codegen.internal.scaffold;

import static org.assertj.core.api.Assertions.assertThat;

import io.kindsmith.codegen.Tree;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ScaffoldTest {
    private static final String PACKAGE = "com.example.bakery";
    private static final String MAIN = "src/main/java/com/example/bakery/Main.java";

    @TempDir
    Path directory;

    @Test
    void everyInvalidOptionIsReportedAtOnce() throws IOException {
        assertThat(Folder.of(directory)
                        .refused(
                                "-Dgroup=Shop",
                                "-Dkind=bakery\n*/",
                                "-DapiVersion=1",
                                "-Dplural=Bakeries",
                                "-Dscope=global",
                                "-Dtype=server",
                                "-DartifactId=../up",
                                "-DgroupId=a<b",
                                "-Dversion=v1",
                                "-Dpackage=com.int"))
                .allMatch(line -> line.contains("[InvalidValue]") && !line.contains("\n"))
                .map(line -> line.substring(2, line.indexOf(':')))
                .containsExactlyInAnyOrder(
                        "group",
                        "kind",
                        "apiVersion",
                        "plural",
                        "scope",
                        "type",
                        "artifactId",
                        "groupId",
                        "version",
                        "package");
        assertThat(Folder.of(directory).refused()).hasSize(2).allMatch(line -> line.contains("[MissingValue]"));
    }

    @ParameterizedTest
    @CsvSource({
        "-Dgroup=shop, -Dgroup: [InvalidValue]",
        "-DartifactId=nul.txt, -DartifactId: [InvalidValue]",
        "-Dpackage=java.shop, -Dpackage: [InvalidValue]",
        "-Dpackage=com.a$b, -Dpackage: [InvalidValue]",
        "-DapiVersion=other.example.com/v1, -Dgroup: [Contradiction]",
        "-Dcrd=missing.yaml, -Dcrd: [NoSuchFile]",
        "-Dcrd=., -Dcrd: [NoCrd]",
        "-Dcolour=red, -Dcolour: [UnknownOption]"
    })
    void oneBadOptionIsEnough(String option, String problem) throws IOException {
        assertThat(Folder.of(directory).refused("-Dgroup=shop.example.com", "-Dkind=Bakery", option))
                .singleElement()
                .asString()
                .startsWith(problem);
    }

    @ParameterizedTest
    @CsvSource({
        "-Dkind=Stove, -Dkind: [NoSuchKind], it has kitchen.example.com/v1/Oven",
        "-DapiVersion=v2, -DapiVersion: [VersionNotServed], 'Oven is served only as v1, v1beta1'",
        "-Dscope=Cluster, -Dscope: [Contradiction], ovens.kitchen.example.com has Namespaced"
    })
    void optionsMustAgreeWithTheCrd(String option, String tag, String problem) throws IOException {
        assertThat(Folder.of(directory).refused("-Dcrd=" + Folder.OVEN, option))
                .singleElement()
                .asString()
                .startsWith(tag)
                .contains(problem);
    }

    @Test
    void aCrdThatCouldNotBeUsedIsRefusedWithItsPlace() throws IOException {
        String oven = Files.readString(Folder.OVEN);
        Files.writeString(directory.resolve("broken.yaml"), oven.replace("scope: Namespaced", "scope: Kitchen"));
        Files.writeString(directory.resolve("owned.yaml"), oven.replace("kitchen.example.com", "kitchen.k8s.io"));
        Files.writeString(directory.resolve("none.yaml"), "kind: Pod\n");

        Folder folder = Folder.of(directory);
        assertThat(folder.refused("-Dcrd=broken.yaml"))
                .singleElement()
                .asString()
                .startsWith("broken.yaml:9:");
        assertThat(folder.refused("-Dcrd=owned.yaml"))
                .singleElement()
                .asString()
                .contains("[MissingApproval]");
        assertThat(folder.refused("-Dcrd=none.yaml")).singleElement().asString().contains("[NoCrd]");
        Path xrd = Path.of("src/test/resources/io/kindsmith/codegen/internal/input/schema/greenhouse.yaml");
        assertThat(folder.refused("-Dcrd=" + xrd.toAbsolutePath()))
                .singleElement()
                .asString()
                .contains("[XrdNotScaffolded]");
    }

    @Test
    void aFolderGivesTheCrdsOfAllItsFiles() throws IOException {
        Path release = Files.createDirectories(directory.resolve("release/more"));
        Files.copy(Folder.OVEN, release.resolve("oven.yml"));
        Files.copy(Folder.SEVERAL, release.resolveSibling("several.yaml"));
        Files.writeString(release.resolveSibling("kustomization.yaml"), "resources: [several.yaml]\n");
        Files.writeString(release.resolveSibling("README.md"), "{ not YAML");
        Folder folder = Folder.of(directory);

        folder.scaffold("-Dcrd=release", "-Dtype=client", "-DartifactId=all");

        assertThat(Tree.contents(directory.resolve("all/src/main/crds"))).containsKey("results.apis.example.com.yaml");
        assertThat(directory.resolve("all/src/main/crds/ovens.kitchen.example.com.yaml"))
                .hasSameBinaryContentAs(Folder.OVEN);

        Files.writeString(release.resolve("oven.yml"), "a: [");
        assertThat(folder.refused("-Dcrd=release"))
                .singleElement()
                .asString()
                .startsWith(Path.of("release/more/oven.yml") + ":2:1: [InvalidYaml]");
    }

    @Test
    void aKindPicksOneOfSeveralCrdsAndAVersionOneOfItsVersions() throws IOException {
        Folder folder = Folder.of(directory);
        folder.scaffold("-Dcrd=" + Folder.SEVERAL, "-Dgroup=apis.example.com", "-Dkind=Result", "-DartifactId=one");
        var warnings =
                folder.scaffold("-Dcrd=" + Folder.OVEN, "-DapiVersion=v1beta1").warnings();

        assertThat(Tree.contents(directory.resolve("one/src/main/crds")))
                .containsOnlyKeys("results.apis.example.com.yaml");
        assertThat(folder.read("oven-controller/examples/oven.yaml")).contains("kitchen.example.com/v1beta1");
        assertThat(directory.resolve("oven-controller/src/main/crds/ovens.kitchen.example.com.yaml"))
                .hasSameBinaryContentAs(Folder.OVEN);
        assertThat(warnings).singleElement().asString().contains("sets no Ready condition");
        assertThat(folder.read("oven-controller/deploy/rbac/oven.yaml")).doesNotContain("/status");
    }

    @ParameterizedTest
    @CsvSource({
        "shop.example.com, my.odd-Shop, com/example/my/oddshop, my-odd-shop",
        "int.java, 1.0, java_/int_/_1/_0, 1-0",
        "a.k8s.io, kube, io/k8s/kube, kube-controller"
    })
    void packagesAndObjectNamesAreLegalWhateverTheyAreMadeOf(String group, String artifactId, String path, String name)
            throws IOException {
        Folder folder = Folder.of(directory);
        folder.scaffold("-Dgroup=" + group, "-Dkind=Bakery", "-DartifactId=" + artifactId);

        assertThat(folder.read(artifactId + "/src/main/java/" + path + "/Main.java"))
                .contains("of(\"" + name + "\"");
        assertThat(folder.read(artifactId + "/deploy/deployment.yaml"))
                .contains("name: \"" + name + "\"", "namespace: " + name + "-system");
    }

    @ParameterizedTest
    @CsvSource({
        "Bakery, bakeries",
        "Gateway, gateways",
        "Ingress, ingresses",
        "Box, boxes",
        "SalesPerson, salespeople",
        "Human, humans",
        "Analysis, analyses",
        "Shelf, shelves",
        "Knife, knives",
        "Settings, settings",
        "Status, statuses",
        "DNS, dnses",
        "HTTPProxy, httpproxies",
        "Batch, batches",
        "S3, s3s",
        "Alias, aliases"
    })
    void pluralsAreEnglish(String kind, String plural) {
        assertThat(Plurals.of(kind)).isEqualTo(plural);
    }

    @Test
    void aFolderThatExistsIsFilledButNoFileInItIsReplaced() throws IOException {
        Tree.write(directory.resolve("bakery/README.md"), "mine");
        Tree.write(directory.resolve("bakery/examples"), "a file");
        String[] options = {"-Dgroup=shop.example.com", "-Dkind=Bakery", "-DartifactId=bakery"};

        assertThat(Folder.of(directory).refused(options))
                .map(line -> line.substring(0, line.indexOf(']') + 1))
                .containsExactly("README.md: [FileInTheWay]", "examples: [FileInTheWay]");

        Files.move(directory.resolve("bakery/README.md"), directory.resolve("bakery/NOTES.md"));
        Files.delete(directory.resolve("bakery/examples"));
        Folder.of(directory).scaffold(options);
        assertThat(directory.resolve("bakery/NOTES.md")).hasContent("mine");
    }

    @Test
    void aProjectIsMavensRootUnlessItLiesInAnother() throws IOException {
        Folder outer = bakery(Map.of());
        Folder.of(outer.directory()).scaffold("-Dgroup=shop.example.com", "-Dkind=Cake", "-DartifactId=inner");

        assertThat(outer.path(".mvn")).isNotEmptyDirectory();
        assertThat(outer.path("inner")).isDirectoryNotContaining("glob:**/.mvn");
    }

    @Test
    void aNewKindOnlyAddsFilesAndLines() throws IOException {
        Folder project = bakery(Map.of("shop.example.com", "shop"));
        Path main = project.directory().resolve(MAIN);
        Files.writeString(main, (project.read(MAIN) + "// Mine, caf\u00e9").replace("\n", "\r\n"));
        Map<String, String> before = Tree.contents(project.directory());

        project.scaffold("-Dkind=Cake");

        Map<String, String> after = Tree.contents(project.directory());
        after.compute(MAIN, (path, text) -> without(text, "        CakeReconciler.addTo(manager);\r\n"));
        after.compute(
                "deploy/kustomization.yaml",
                (path, text) -> without(text, "  - crds/cakes.shop.example.com-v1.yml\n  - rbac/cake.yaml\n"));
        assertThat(after).containsAllEntriesOf(before).containsKey("deploy/crds/cakes.shop.example.com-v1.yml");
    }

    @Test
    void aKindThatWouldClashOrRenameIsRefused() throws IOException {
        Folder project = bakery(Map.of());

        assertThat(project.refused("-Dkind=BAKERY", "-DartifactId=other"))
                .map(line -> line.substring(0, line.indexOf(']') + 1))
                .containsExactly("-DartifactId: [Contradiction]", "-Dkind: [DuplicateKind]");
        assertThat(project.refused("-Dkind=Cake", "-Dgroup=shop.example.org"))
                .singleElement()
                .asString()
                .startsWith("pom.xml: [GroupWouldBeRenamed]")
                .contains("<groupName><group>shop.example.com</group><name>shop</name></groupName>");

        Folder pinned =
                project.asController(PACKAGE, options -> options.groupNames(Map.of("shop.example.com", "shop")));
        pinned.scaffold("-Dkind=Cake", "-Dgroup=shop.example.org");
    }

    @Test
    void aKindThatWouldTakeTheNameOfAnothersClientIsRefused() throws IOException {
        Folder project = bakery(Map.of());
        project.scaffold("-Dcrd=" + Folder.OVEN);
        Path rival = Files.writeString(
                directory.resolve("rival.yaml"),
                Files.readString(Folder.OVEN)
                        .replace("kind: Oven", "kind: OvenClient")
                        .replace("ovens", "ovenclients"));

        assertThat(project.asController(PACKAGE, options -> {}).refused("-Dcrd=" + rival))
                .isNotEmpty()
                .allMatch(line -> line.startsWith("-Dkind: [KindWouldBeRenamed]"))
                .anyMatch(line -> line.contains("kitchen.example.com/v1/Oven"));
    }

    @Test
    void aGroupTooLongForTheNameOfAFileIsRefused() throws IOException {
        String group = "shop." + ("x".repeat(58) + ".").repeat(4) + "example";

        assertThat(Folder.of(directory).refused("-Dgroup=" + group, "-Dkind=Bakery", "-DgroupId=com.example"))
                .singleElement()
                .asString()
                .startsWith("deploy/crds/bakeries." + group + "-v1.yml: [NameTooLong]");
    }

    @Test
    void withoutItsMarkerAFileIsLeftToTheUser() throws IOException {
        Folder project = bakery(Map.of());
        Path main = project.directory().resolve(MAIN);
        Files.writeString(main, project.read(MAIN).replaceFirst("// kindsmith:scaffold.*", "// Here."));

        assertThat(project.refused("-Dkind=Cake"))
                .singleElement()
                .asString()
                .startsWith(MAIN + ": [MissingMarker] \"CakeReconciler.addTo(manager);\"");

        Files.writeString(main, project.read(MAIN).replace("// Here.", "CakeReconciler.addTo(manager);"));
        project.scaffold("-Dkind=Cake");
        assertThat(project.read(MAIN)).containsOnlyOnce("CakeReconciler");
    }

    @Test
    void aCrdThatIsAmongTheSourcesAlreadyGetsItsReconciler() throws IOException {
        Folder project = bakery(Map.of());
        Tree.write(project.directory().resolve("src/main/crds/mine.yaml"), Files.readString(Folder.OVEN));

        project.asController(PACKAGE, options -> {}).scaffold("-Dcrd=src/main/crds/mine.yaml");

        assertThat(Tree.contents(project.directory().resolve("src/main/crds"))).containsOnlyKeys("mine.yaml");
        assertThat(project.read(MAIN)).contains("OvenReconciler.addTo(manager);");
    }

    @Test
    void aCrdTooLargeForAClientSideApplyIsAppliedOnTheServer() throws IOException {
        String large = Files.readString(Folder.OVEN).replace("Ends a comment", "long ".repeat(60_000));
        Files.writeString(directory.resolve("large.yaml"), large);
        Folder folder = Folder.of(directory);

        assertThat(folder.scaffold("-Dcrd=large.yaml").report())
                .contains("  kubectl apply --server-side -f deploy/crds");
        assertThat(folder.read("oven-controller/README.md")).contains("kubectl apply --server-side -k deploy");
    }

    private Folder bakery(Map<String, String> groupNames) throws IOException {
        Folder.of(directory).scaffold("-Dgroup=shop.example.com", "-Dkind=Bakery", "-DartifactId=bakery");
        return Folder.of(directory.resolve("bakery")).asController(PACKAGE, options -> options.groupNames(groupNames));
    }

    private static String without(String text, String lines) {
        assertThat(text).containsOnlyOnce(lines);
        return text.replace(lines, "");
    }
}
