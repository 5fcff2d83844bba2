package io.kindsmith.codegen.internal.emit.models;

import static io.kindsmith.codegen.internal.emit.models.Crds.kind;
import static org.assertj.core.api.Assertions.assertThat;

import io.kindsmith.codegen.GeneratedProject;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DescriptionsTest {
    @TempDir
    Path root;

    @Test
    void aFencedExampleKeepsItsLayoutAndStaysText() {
        String fields = """
                a: {type: string, description: "Like so:\\n```yaml\\nmatch:\\n\\n  path: /*/<b>\\n```\\nDone."},
                b: {type: string, description: "```\\n```\\n```\\n@see \\\\u002a/\\L/ never closed", maxLength: 1}""";
        GeneratedProject project = new GeneratedProject(root).crd("route.yaml", kind("Route", fields));

        String source = Crds.source(project.compile(RoundTrip.JAVAC_OPTIONS).code(), "RouteSpec");

        assertThat(source).doesNotContain("```").contains("""
                     * Like so:
                     *
                     * <pre>
                     * match:
                     *
                     *   path: /*&#47;&lt;b&gt;
                     * </pre>
                     *
                     * <p>Done.
                """);
    }
}
