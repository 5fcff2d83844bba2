package io.kindsmith.maven.it;

import static org.assertj.core.api.Assertions.assertThat;

import io.kindsmith.codegen.internal.workspace.ServiceFile;
import io.kindsmith.maven.Tree;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;

/** One project with the least configuration, built again and again as its author works on it. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class RebuildIT {
    private static final String SOURCES = "target/generated-sources/kindsmith";
    private static Project project;
    private static Build first;

    @BeforeAll
    static void build() throws IOException {
        project = Project.of("rebuild");
        project.write("src/main/crds/widget.yaml", Crd.yaml("shop.example.com", "Widget"));
        project.write("src/main/crds/more/invoice.yml", Crd.yaml("billing.example.com", "Invoice"));
        first = project.mvn("compile");
        first.succeeded();
    }

    @Test
    @Order(1)
    void compilesCodeThatImportsWhatIsGeneratedFromTypesAndCrds() throws IOException {
        assertThat(first.pluginLines())
                .singleElement()
                .asString()
                .matches(
                        "\\[INFO] Generated 4 kinds in com.acme.my_shop, (\\d+) files: \\1 written, 0 deleted \\(\\d+ ms\\)");
        assertThat(Tree.stamps(project.path("target/classes")))
                .containsKeys(
                        "com/acme/Main.class",
                        "com/acme/my_shop/billing/v1/Invoice.class",
                        "META-INF/fabric8/invoices.billing.example.com-v1.yml");
        assertThat(project.read("target/classes/" + ServiceFile.PATH).lines())
                .startsWith("# By hand", "com.acme.Bakery")
                .containsOnlyOnce(
                        "com.acme.Bakery", "com.acme.my_shop.billing.v1.Invoice", "com.acme.my_shop.shop.v1.Widget");
    }

    @Test
    @Order(2)
    void withNothingChangedParsesNothingAndTouchesNoFile() throws IOException {
        Map<String, String> before = Tree.stamps(project.path("target"));

        String log = Maven.run(project.directory(), "-Xlog:class+load:file=loaded.txt", List.of("compile"))
                .succeeded();

        assertThat(log).contains("Up to date: 4 kinds in com.acme.my_shop", "Nothing to compile");
        assertThat(Tree.writtenSince(before, project.path("target")))
                .allMatch(path -> path.startsWith("maven-status/"));
        List<String> loaded = project.read("loaded.txt").lines().toList();
        assertThat(loaded).anyMatch(line -> line.contains(" io.kindsmith.maven.GenerateMojo "));
        assertThat(loaded.stream().filter(line -> line.contains(" io.kindsmith.codegen.internal.")))
                .allMatch(line -> line.matches(".*\\.internal\\.((workspace|classpath)\\.|model\\.Marker ).*"));
        project.delete("loaded.txt");
    }

    @Test
    @Order(3)
    void reportsEveryProblemAndLeavesEarlierOutputAsItWas() throws IOException {
        project.write("src/main/crds/broken.yaml", "a: b\nc: [\n");
        project.edit("src/main/java/com/acme/Bakery.java", "@Group(\"food.example.com\")", "/* no group */");
        Map<String, String> before = Tree.stamps(project.path("target"));

        String log = project.mvn("compile").failed();

        project.delete("src/main/crds/broken.yaml");
        project.edit("src/main/java/com/acme/Bakery.java", "/* no group */", "@Group(\"food.example.com\")");
        assertThat(log)
                .contains("found 2 problems:")
                .containsPattern("(?m)^\\[ERROR] src/main/crds/broken.yaml:\\d+:\\d+: \\[\\w+] ")
                .containsPattern("(?m)^\\[ERROR] src/main/java/com/acme/Bakery.java:\\d+:\\d+: \\[\\w+] ");
        assertThat(Tree.stamps(project.path("target"))).isEqualTo(before);
    }

    @Test
    @Order(4)
    void noticesAnEditToATypeThatAKindOnlyUses() throws IOException {
        Map<String, String> before = Tree.stamps(project.path(SOURCES));
        project.edit("src/main/java/com/acme/BakerySpec.java", "public int ovens;", "public int stove;");

        project.mvn("generate-sources").succeeded();

        assertThat(Tree.writtenSince(before, project.path(SOURCES))).containsExactly("com/acme/my_shop/DeepCopy.java");
    }

    @Test
    @Order(5)
    void afterChangesAndDamageEqualsACleanBuildInAnotherPlaceAndLocale() throws IOException {
        Map<String, String> before = Tree.stamps(project.path(SOURCES));
        project.delete("src/main/crds/more");
        project.edit("src/main/crds/widget.yaml", "size:", "weight:");
        project.write(SOURCES + "/com/acme/my_shop/shop/v1/WidgetLister.java", "");

        project.mvn("compile").succeeded();

        assertThat(Tree.writtenSince(before, project.path(SOURCES)))
                .contains("com/acme/my_shop/shop/v1/WidgetSpec.java", "com/acme/my_shop/shop/v1/WidgetLister.java")
                .doesNotContain("com/acme/my_shop/shop/v1/WidgetClient.java");
        assertThat(project.path("target/classes/com/acme/my_shop/billing")).doesNotExist();
        Project clean = project.checkOut("rebuild elsewhere");
        clean.mvnAbroad("compile").succeeded();
        for (String folder : List.of(SOURCES, "target/classes")) {
            assertThat(Tree.exactly(project.path(folder))).isEqualTo(Tree.exactly(clean.path(folder)));
        }
    }
}
