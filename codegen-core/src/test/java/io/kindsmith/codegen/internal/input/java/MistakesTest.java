package io.kindsmith.codegen.internal.input.java;

import static org.assertj.core.api.Assertions.assertThat;

import io.kindsmith.codegen.GeneratedProject;
import io.kindsmith.codegen.internal.emit.copy.Fixtures;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MistakesTest {
    private static final Pattern EXPECTATION = Pattern.compile("// (\\[\\w+] .*)");

    @TempDir
    Path root;

    /** A comment that starts with a tag stands on the line of each mistake, with dots for any text. */
    @Test
    void allAreReportedAtOnceEachOnItsLine() {
        List<String> expected = new ArrayList<>();
        Fixtures.read("mistakes").forEach((file, text) -> {
            List<String> lines = text.lines().toList();
            for (int i = 0; i < lines.size(); i++) {
                Matcher comment = EXPECTATION.matcher(lines.get(i));
                if (comment.find()) {
                    expected.add("src/main/java/com/acme/mistakes/" + file + ":" + (i + 1) + ":...: " + comment.group(1)
                            + "...");
                }
            }
        });

        List<String> problems =
                new ArrayList<>(Fixtures.project(root, "mistakes").problems());

        assertThat(expected).hasSizeGreaterThan(30);
        expected.removeIf(text ->
                problems.removeIf(problem -> problem.matches(Pattern.quote(text).replace("...", "\\E.*\\Q"))));
        assertThat(expected)
                .as("not reported; the others are %s", String.join("\n", problems))
                .isEmpty();
        assertThat(problems).as("not expected").isEmpty();
    }

    @Test
    void aMessageHasThePlaceThePathAndARemedy() {
        assertThat(new GeneratedProject(root).source("""
                        package com.acme;

                        import io.fabric8.kubernetes.model.annotation.*;

                        @io.kindsmith.runtime.GenClient @Group("example.com") @Version("v1")
                        public class Web extends io.fabric8.kubernetes.client.CustomResource<Web.Spec, Void> {
                            public record Spec(java.util.List<Tls> tls) {}

                            public static class Tls {
                                @Deprecated
                                public java.io.InputStream key;
                            }
                        }
                        """).problems())
                .containsExactly("src/main/java/com/acme/Web.java:11:36: [UncopyableType] Web.spec.tls.key:"
                        + " java.io.InputStream cannot be copied: use another type, supply a @CopyMethod for it, or"
                        + " mark the field transient to leave it out");
    }

    @Test
    void settingsThatNameNothingAreReported() {
        assertThat(new GeneratedProject(root)
                        .options(options -> options.kindClasses(List.of("com.acme.Gone", "java.lang.String"))
                                .immutableTypes(List.of("Money"))
                                .copiers(Map.of(
                                        "java.util.Date",
                                        "java.util.Objects",
                                        "java.util.Random",
                                        "java.util.Objects#hash")))
                        .problems())
                .satisfiesExactlyInAnyOrder(
                        problem -> assertThat(problem)
                                .startsWith("kindClasses: [UnknownClass] there is no class \"com.acme.Gone\""),
                        problem -> assertThat(problem).startsWith("kindClasses: [NotAKind] String is not a resource"),
                        problem -> assertThat(problem).startsWith("immutableTypes: [UnknownClass]"),
                        problem -> assertThat(problem)
                                .startsWith("copiers: [InvalidCopier] \"java.util.Objects\" names no method"),
                        problem -> assertThat(problem)
                                .contains("needs the method public static Random hash(Random source)"));
    }

    @Test
    void withoutTheRuntimeTheMissingDependencyIsNamed() {
        assertThat(new GeneratedProject(root)
                        .source("package com.acme;\n@io.kindsmith.runtime.GenClient\npublic class Web {}")
                        .options(options -> options.classPath(List.of()))
                        .problems())
                .singleElement()
                .asString()
                .contains("Web.java:3:14: [UnresolvedAnnotation]", "add the dependency io.kindsmith:kindsmith-runtime");
    }
}
