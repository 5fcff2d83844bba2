package io.kindsmith.codegen.internal.compat;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.kindsmith.codegen.internal.model.InputFile;
import io.kindsmith.codegen.internal.model.Problems;
import io.kindsmith.yaml.internal.Documents;
import io.kindsmith.yaml.internal.Node;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The changes that the tests judge, and the CRDs that hold them. */
final class Changes {
    /** The entries of {@code changes.yaml}. */
    static final Map<String, Node> FIELDS = read();

    static final String SIZE = "{type: object, properties: {size: {type: integer}, most: {type: integer}}}";

    private Changes() {}

    /** Returns a CRD that has a field for each change, with its {@code old} or its {@code new} schema. */
    static String allFields(String release) {
        String fields = FIELDS.entrySet().stream()
                .map(change -> change.getKey() + ": "
                        + Json.canonical(change.getValue().get(release)))
                .collect(joining(", "));
        return crd(
                "example.com",
                version(
                        "v1",
                        true,
                        "{type: object, properties: {release: {type: string, default: %s}, %s}}"
                                .formatted(release, fields)));
    }

    static String crd(String group, String... versions) {
        return """
                apiVersion: apiextensions.k8s.io/v1
                kind: CustomResourceDefinition
                metadata:
                  name: widgets.%1$s
                spec:
                  group: %1$s
                  scope: Cluster
                  names: {kind: Widget, plural: widgets}
                  versions:
                """.formatted(group) + String.join("", versions);
    }

    static String version(String name, boolean storage, String spec, String... lines) {
        return """
                  - name: %s
                    served: true
                    storage: %s
                    schema:
                      openAPIV3Schema:
                        type: object
                        properties:
                          spec: %s
                          status: {type: object, properties: {size: {type: integer}}}
                """.formatted(name, storage, spec)
                + Stream.of(lines).map(line -> "    " + line + "\n").collect(joining());
    }

    static Compat.Outcome compare(Path folder, String old, String now, String... acceptances) {
        Problems problems = new Problems();
        Compat compat = new Compat();
        compat.add(file(folder, "new.yaml", now), problems);
        Compat.Outcome report = compat.compareWith(file(folder, "old.yaml", old), List.of(acceptances), problems);
        assertThat(problems.entries()).isEmpty();
        return report;
    }

    static List<Finding> findings(Compat.Outcome report) {
        return Stream.concat(report.breaks().stream(), report.warnings().stream())
                .toList();
    }

    static List<String> ids(Compat.Outcome report) {
        return findings(report).stream().map(Finding::id).toList();
    }

    static List<InputFile> file(Path folder, String name, String text) {
        try {
            return List.of(new InputFile(Files.writeString(folder.resolve(name), text), name));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Map<String, Node> read() {
        try (InputStream in = Changes.class.getResourceAsStream("changes.yaml")) {
            return Json.entries(Documents.read(in.readAllBytes()).get(0));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
