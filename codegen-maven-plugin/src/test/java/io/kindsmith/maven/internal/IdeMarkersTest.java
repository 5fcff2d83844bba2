package io.kindsmith.maven.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import io.kindsmith.codegen.GenerationException;
import io.kindsmith.codegen.Generator;
import io.kindsmith.codegen.GeneratorOptions;
import io.kindsmith.maven.Tree;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.codehaus.plexus.build.DefaultBuildContext;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class IdeMarkersTest {
    private final Map<String, Integer> linesByFile = new HashMap<>();

    /** Keeps values and markers between builds, as Eclipse does. */
    private final DefaultBuildContext eclipse = new DefaultBuildContext(null) {
        private final Map<String, Object> values = new HashMap<>();

        @Override
        public void setValue(String key, Object value) {
            values.put(key, value);
        }

        @Override
        public Object getValue(String key) {
            return values.get(key);
        }

        @Override
        public void addMessage(File file, int line, int column, String message, int severity, Throwable cause) {
            linesByFile.put(file.getName(), line);
        }

        @Override
        public void removeMessages(File file) {
            linesByFile.remove(file.getName());
        }
    };

    @Test
    void problemsAreMarkedInTheirFilesUntilTheNextBuild(@TempDir Path base) throws IOException {
        Tree.write(base.resolve("crd.yaml"), "a: 1\nb: 2\nc: d: e\n");
        GeneratorOptions options = GeneratorOptions.builder("com.acme")
                .schemaFiles(Map.of("crd.yaml", base.resolve("crd.yaml")))
                .includeSchemaKinds(List.of("not a pattern"))
                .build();
        GenerationException failure =
                catchThrowableOfType(GenerationException.class, () -> Generator.generate(options));

        new IdeMarkers(eclipse, base, "com.acme", true).show(failure.problems());
        assertThat(linesByFile).isEqualTo(Map.of("crd.yaml", 3, "pom.xml", 1));

        new IdeMarkers(eclipse, base, "com.acme", true).clear();
        assertThat(linesByFile).isEmpty();
    }
}
