package io.kindsmith.maven.it;

import static org.assertj.core.api.Assertions.assertThat;

import io.kindsmith.codegen.internal.workspace.ServiceFile;
import io.kindsmith.maven.Tree;
import java.io.IOException;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;

/** Several modules built in parallel, none of them ever installed, and one with several executions. */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class ReactorIT {
    private static final String SOURCES = "/target/generated-sources/kindsmith/";
    private static Project project;
    private static String firstLog;

    @BeforeAll
    static void generate() throws IOException {
        project = Project.of("reactor");
        project.write("api/src/main/resources/crds/invoice.yaml", Crd.yaml("billing.example.com", "Invoice"));
        project.write("vendors/charts/a/crds/widget.yaml", Crd.yaml("shop.example.com", "Widget"));
        project.write("vendors/charts/a/crds/old-gizmo.yaml", Crd.yaml("shop.example.com", "Gizmo"));
        project.write("vendors/charts/a/templates/service.yaml", "{{- if .Values.service }}\n");
        project.write("vendors/extra/gadget.yaml", Crd.yaml("shop.example.com", "Gadget"));
        project.write("vendors/extra/sprocket.yaml", Crd.yaml("shop.example.com", "Sprocket"));
        project.write("vendors/src/main/crds/unread.yaml", Crd.yaml("shop.example.com", "Unread"));
        firstLog = project.mvn("-T", "3", "generate-sources").succeeded();
    }

    @Test
    @Order(1)
    void readsTypesOfASiblingThatIsNotCompiledYet() throws IOException {
        assertThat(Tree.contents(project.path("operator" + SOURCES)))
                .containsKeys(
                        "com/acme/operator/food/v1/BakeryClient.java", "com/acme/operator/food/v1/ShopClient.java")
                // Annotated in the sibling, but not named in kindClasses.
                .doesNotContainKey("com/acme/operator/food/v1/MillClient.java");
        assertThat(project.read("operator" + SOURCES + "com/acme/operator/DeepCopy.java"))
                .contains("addByReflection(\"com.acme.api.Address\")", "Handle::duplicate");
        assertThat(project.path("api/target")).doesNotExist();
    }

    @Test
    @Order(2)
    void eachExecutionFollowsItsOwnConfiguration() throws IOException {
        Map<String, String> sources = Tree.contents(project.path("vendors" + SOURCES + "com/acme/vendors"));
        assertThat(sources.keySet().stream().filter(path -> path.endsWith("Lister.java")))
                .containsExactlyInAnyOrder(
                        "store/v1/WidgetLister.java",
                        "store/v1/GadgetLister.java",
                        "money/billing/v1/InvoiceLister.java");
        assertThat(sources).containsKey("store/v1/Paint.java");
        assertThat(sources.get("store/v1/GadgetSpec.java")).contains("import com.acme.api.Address;");
        assertThat(sources.get("money/Clientset.java")).startsWith("/* Acme's licence */\n");
    }

    @Test
    @Order(2)
    void warnsOfTheDefaultFolderUntilOneOfSeveralExecutionsReadsIt() throws IOException {
        String warning = "src/main/crds is not read";
        assertThat(firstLog).contains(warning);

        Project copy = project.checkOut("reactor-default-folder");
        copy.edit("vendors/pom.xml", "<directory>extra</directory>", """
                <directory>extra</directory></crdSource><crdSource><directory>${project.basedir}/src/main/crds</directory>""");
        assertThat(copy.mvn("generate-sources", "-pl", "vendors", "-am").succeeded())
                .doesNotContain(warning);
    }

    @Test
    @Order(3)
    void packagingChangesNoSourceAndRegistersTheKindsOfAllExecutions() throws IOException {
        Map<String, String> before = Tree.stamps(project.directory());

        project.mvn("-T", "3", "package").succeeded();

        assertThat(Tree.writtenSince(before, project.directory())).noneMatch(path -> path.endsWith(".java"));
        assertThat(project.read("vendors/target/classes/" + ServiceFile.PATH).lines())
                .containsExactly(
                        "com.acme.vendors.money.billing.v1.Invoice",
                        "com.acme.vendors.store.v1.Gadget",
                        "com.acme.vendors.store.v1.Widget");
        assertThat(project.read("operator/target/classes/" + ServiceFile.PATH).lines())
                .containsExactly("com.acme.api.Bakery", "com.acme.operator.Shop");
    }

    @Test
    @Order(3)
    void aGoalOnTheCommandLineIsToldToNameTheExecutions() {
        assertThat(project.mvn("kindsmith:check", "--fail-at-end").failed())
                .contains("Up to date: 2 kinds in com.acme.operator")
                .contains("[ExecutionNeeded]", "mvn kindsmith:check@default kindsmith:check@money");
    }

    @Test
    @Order(4)
    void theOutputOfARemovedExecutionGoesAway() throws IOException {
        project.write(
                "vendors/pom.xml",
                project.read("vendors/pom.xml").replaceAll("(?s)<execution>\\s*<id>money</id>.*?</execution>", ""));

        project.mvn("generate-sources", "-pl", "vendors", "-am").succeeded();

        assertThat(project.path("vendors" + SOURCES + "com/acme/vendors/money")).doesNotExist();
        assertThat(Tree.stamps(project.path("vendors/target/classes")).keySet())
                .contains("com/acme/vendors/store/v1/Widget.class")
                .noneMatch(path -> path.contains("money") || path.contains("invoices"));
        assertThat(project.read("vendors/target/classes/" + ServiceFile.PATH)).doesNotContain("Invoice");
    }

    @Test
    @Order(5)
    void reportsEveryMistakeInTheConfiguration() throws IOException {
        project.edit("vendors/pom.xml", "<directory>extra</directory>", "<directory>extras</directory>");
        project.edit("vendors/pom.xml", "*/crds/*.yaml", "*/crd/*.yaml");
        project.edit("vendors/pom.xml", "<name>Paint</name>", "");
        Tree.write(Maven.LOCAL.resolve("com/acme/damaged/1/damaged-1.jar"), "<html>");
        project.edit("vendors/pom.xml", "<crdSources>", """
                <crdSources>
                <crdSource><artifact>no-colon</artifact></crdSource>
                <crdSource><artifact>com.acme:no-version</artifact></crdSource>
                <crdSource><artifact>com.acme:absent:1</artifact></crdSource>
                <crdSource><artifact>com.acme:damaged:1</artifact></crdSource>
                <crdSource><artifact>com.acme:operator:1.0.0</artifact></crdSource>""");
        project.edit("operator/pom.xml", "<executions>", """
                <executions><execution><id>again</id><goals><goal>generate</goal></goals></execution>""");

        assertThat(project.mvn("generate-sources", "--fail-at-end", "--offline").failed())
                .contains(
                        "crdSources: [MissingDirectory] there is no folder extras",
                        "crdSources: [NoSchemaFiles] found no .yaml, .yml or .json file in charts",
                        "crdSources: [InvalidArtifact] \"no-colon\" names no artifact",
                        "crdSources: [InvalidArtifact] com.acme:no-version is neither a dependency",
                        "crdSources: [MissingArtifact]",
                        "crdSources: [UnreadableArtifact]",
                        "crdSources: [BuildOrder] Maven does not know to build operator first",
                        "classNames: [IncompleteSetting] entry 1 needs both <path> and <name>",
                        "packageName: [DuplicatePackage]");
    }
}
