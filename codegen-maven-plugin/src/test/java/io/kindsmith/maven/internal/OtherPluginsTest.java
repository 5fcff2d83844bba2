package io.kindsmith.maven.internal;

import static org.assertj.core.api.Assertions.assertThat;

import io.kindsmith.codegen.Problem;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import org.apache.maven.model.io.xpp3.MavenXpp3Reader;
import org.apache.maven.project.MavenProject;
import org.junit.jupiter.api.Test;

class OtherPluginsTest {
    private static final String TEST_KIT = """
            <dependencies><dependency><artifactId>kindsmith-testkit</artifactId></dependency></dependencies>""";
    private static final String SOURCE = "<properties><maven.compiler.source>17</maven.compiler.source></properties>";

    @Test
    void warnsOfASurefireThatWouldRunNoTestOnTheKit() throws Exception {
        assertThat(project(TEST_KIT, plugin("surefire", "2.12.4")).warnings())
                .singleElement()
                .asString()
                .startsWith("maven-surefire-plugin 2.12.4 passes without running");
        assertThat(project(TEST_KIT, plugin("surefire", "2.22.0")).warnings()).isEmpty();
        assertThat(project("", plugin("surefire", "2.12.4")).warnings()).isEmpty();
    }

    @Test
    void warnsOfACompilerThatWouldTakeTheCodeForJava5() throws Exception {
        assertThat(project("", plugin("compiler", "3.1")).warnings())
                .singleElement()
                .asString()
                .startsWith("maven-compiler-plugin 3.1 ignores maven.compiler.release");
        assertThat(project(SOURCE, plugin("compiler", "3.1")).warnings()).isEmpty();
        assertThat(project("", plugin("compiler", "3.16.0")).warnings()).isEmpty();
    }

    @Test
    void refusesACrdGeneratorThatScansGeneratedModelsToo() throws Exception {
        assertThat(checkCrdGenerator("")).extracting(Problem::tag).containsExactly("CrdWouldBeReplaced");
        assertThat(checkCrdGenerator("<configuration><inclusions/></configuration>"))
                .isEmpty();
        assertThat(checkCrdGenerator("<phase>none</phase>")).isEmpty();
    }

    @Test
    void explainsSyntaxErrorsOnlyWhereTheCompilerMayBeNewer() throws Exception {
        String release = """
                <plugin><artifactId>maven-compiler-plugin</artifactId>
                <executions><execution><configuration><release>21</release></configuration></execution></executions>
                </plugin>""";
        String toolchains = plugin("toolchains", "3.2.0");

        assertThat(project("", release).explainSyntaxErrors(17).orElseThrow().message())
                .contains("which is 17", "set JAVA_HOME to a JDK 21 or newer");
        assertThat(project("", toolchains).explainSyntaxErrors(17).orElseThrow().message())
                .contains("set JAVA_HOME to the toolchain's JDK");
        assertThat(project("", release).explainSyntaxErrors(21)).isEmpty();
        assertThat(project(SOURCE, toolchains).explainSyntaxErrors(17)).isEmpty();
        assertThat(project("", "").explainSyntaxErrors(17)).isEmpty();
    }

    private static List<Problem> checkCrdGenerator(String execution) throws Exception {
        List<Problem> problems = new ArrayList<>();
        project("", """
                <plugin><groupId>io.fabric8</groupId><artifactId>crd-generator-maven-plugin</artifactId>
                <executions><execution><goals><goal>generate</goal></goals>%s</execution></executions></plugin>
                """.formatted(execution)).checkCrdGenerator(problems);
        return problems;
    }

    private static String plugin(String name, String version) {
        return "<plugin><artifactId>maven-%s-plugin</artifactId><version>%s</version></plugin>"
                .formatted(name, version);
    }

    private static OtherPlugins project(String head, String plugins) throws Exception {
        String pom = "<project>" + head + "<build><plugins>" + plugins + "</plugins></build></project>";
        return new OtherPlugins(new MavenProject(new MavenXpp3Reader().read(new StringReader(pom))), new Properties());
    }
}
