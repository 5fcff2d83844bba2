package io.kindsmith.codegen.internal.input.schema;

import static org.assertj.core.api.Assertions.assertThat;

import io.kindsmith.codegen.internal.model.Definition;
import io.kindsmith.codegen.internal.model.InputFile;
import io.kindsmith.codegen.internal.model.Kind;
import io.kindsmith.codegen.internal.model.Problems;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Writes input files for a test and reads them. */
final class Inputs {
    private Inputs() {}

    /** Returns a CRD whose {@code spec} has a schema given in flow style. */
    static String crd(String spec) {
        return """
                apiVersion: apiextensions.k8s.io/v1
                kind: CustomResourceDefinition
                metadata:
                  name: widgets.example.com
                spec:
                  group: example.com
                  scope: Namespaced
                  names: {kind: Widget, plural: widgets}
                  versions:
                    - name: v1
                      served: true
                      storage: true
                      schema:
                        openAPIV3Schema: {type: object, properties: {spec: %s}}
                """.formatted(spec.replace('\n', ' '));
    }

    /** Reads texts that must have no problem. */
    static SchemaInput read(Path folder, String... texts) {
        Problems problems = new Problems();
        SchemaInput input = read(folder, problems, texts);
        assertThat(problems.entries()).isEmpty();
        return input;
    }

    static SchemaInput read(Path folder, Problems problems, String... texts) {
        List<InputFile> files = new ArrayList<>();
        try {
            for (String text : texts) {
                String name = files.size() + ".yaml";
                files.add(new InputFile(Files.writeString(folder.resolve(name), text), name));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return SchemaInput.read(files, problems);
    }

    static Definition.FromSchema definition(Kind kind) {
        return (Definition.FromSchema) kind.definition();
    }

    static String text(String resource) {
        try {
            return Files.readString(resource(resource));
        } catch (IOException | URISyntaxException e) {
            throw new IllegalStateException(e);
        }
    }

    static Path resource(String name) throws URISyntaxException {
        return Path.of(Inputs.class.getResource(name).toURI());
    }
}
