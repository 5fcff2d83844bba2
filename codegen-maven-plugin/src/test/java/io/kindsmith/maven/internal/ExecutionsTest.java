package io.kindsmith.maven.internal;

import static org.assertj.core.api.Assertions.assertThat;

import io.kindsmith.codegen.Problem;
import java.io.File;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.List;
import org.apache.maven.execution.DefaultMavenExecutionRequest;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.model.io.xpp3.MavenXpp3Reader;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.project.MavenProject;
import org.junit.jupiter.api.Test;

class ExecutionsTest {
    private static final String POM = """
            <project>
              <groupId>com.acme</groupId>
              <build><plugins><plugin>
                <groupId>io.kindsmith</groupId>
                <artifactId>kindsmith-maven-plugin</artifactId>
                <executions>
                  <execution>
                    <id>client</id>
                    <goals><goal>generate</goal></goals>
                    <configuration><packageName>com.acme.client</packageName></configuration>
                  </execution>
                  <execution><id>compat</id><goals><goal>compat</goal></goals></execution>
                </executions>
              </plugin></plugins></build>
            </project>
            """;

    @Test
    @SuppressWarnings("deprecation") // Maven 3 has no other way to make a session.
    void anExecutionOfCompatGeneratesNoPackage() throws Exception {
        MavenProject project = new MavenProject(new MavenXpp3Reader().read(new StringReader(POM)));
        project.setFile(new File("pom.xml").getAbsoluteFile());
        Executions executions = new Executions(
                new MavenSession(null, new DefaultMavenExecutionRequest(), null, project),
                project,
                new MojoExecution(project.getBuildPlugins().get(0), "generate", "default-cli"));
        List<Problem> problems = new ArrayList<>();

        executions.checkCommandLine(problems);

        assertThat(problems).singleElement().asString().endsWith("so name them: mvn kindsmith:generate@client");
        assertThat(executions.otherPackages("com.acme.client", true)).isEmpty();
        assertThat(executions.otherSchemaFolders("com.acme.client")).isEmpty();
    }
}
