package io.kindsmith.maven.it;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

/** Builds the two projects of the getting-started page, from the files that it tells its reader to save. */
class GettingStartedIT {
    private static final Pattern FILE = Pattern.compile("(?s)Save this as `([^`]+)`[^`]*```\\w+\n(.*?)```");

    @Test
    void theClientIsInstalledAndAnotherProjectCompilesAgainstIt() throws IOException {
        String page = Files.readString(Path.of("../docs/getting-started.md"));
        assertThat(page).contains("<kindsmith.version>" + Maven.VERSION + "<", ":" + Maven.VERSION + ":scaffold");
        List<Project> projects = new ArrayList<>();
        for (Matcher file = FILE.matcher(page); file.find(); ) {
            if (file.group(1).equals("pom.xml")) {
                projects.add(Project.empty("getting-started-" + projects.size()));
            }
            projects.get(projects.size() - 1).write(file.group(1), file.group(2));
        }
        assertThat(projects).hasSize(2);
        Project client = projects.get(0);
        Project app = projects.get(1);

        client.mvn("install").succeeded();
        app.mvn("compile").succeeded();

        assertThat(client.path("target/classes/com/example/sites/web/v1/WebsiteLister.class"))
                .exists();
        assertThat(client.path("target/classes/META-INF/fabric8/websites.web.example.com-v1.yml"))
                .exists();
        assertThat(app.path("target/classes/com/example/app/Main.class")).exists();
    }
}
