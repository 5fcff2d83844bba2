package io.kindsmith.codegen.internal.emit.copy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.kindsmith.codegen.GeneratedProject;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** Generates DeepCopy for types of every shape, compiles it with no warning, and runs the checks beside the types. */
class DeepCopyShapesTest {
    @TempDir
    Path root;

    @TestFactory
    Stream<DynamicNode> plainJava() {
        GeneratedProject.Compiled compiled = Fixtures.project(root, "shapes")
                .options(options -> options.immutableTypes(
                                List.of("java.time.Clock", "com.acme.shapes.Overrides$Listed"))
                        .copiers(Map.of("java.nio.ByteBuffer", "com.acme.shapes.Overrides#buffer")))
                .compile();
        assertThat(reachedPastAccessors(compiled)).containsOnly("Accessors", "NotPublic");
        return Fixtures.checks(compiled, "shapes");
    }

    @TestFactory
    Stream<DynamicNode> lombok() {
        GeneratedProject.Compiled compiled = Fixtures.project(root, "lombok")
                .source("lombok.config", "lombok.jacksonized.jacksonVersion += 3")
                .source("com/acme/lombok/configured/lombok.config", """
                        # Renames every accessor below this folder.
                        lombok.accessors.prefix += m
                        lombok.getter.noIsPrefix = true
                        """)
                .source("""
                        package com.acme.lombok.configured;

                        @lombok.Data
                        public class Configured {
                            private boolean mOn;
                            private java.util.List<String> mTags;
                        }
                        """)
                .compile("-processor", "lombok.launch.AnnotationProcessorHider$AnnotationProcessor");
        assertThat(reachedPastAccessors(compiled)).containsOnly("Guarded");
        return Fixtures.checks(compiled, "lombok");
    }

    @Test
    void thousandsOfFieldsStayWithinClassFileLimits() throws Throwable {
        int classes = 200;
        GeneratedProject project = new GeneratedProject(root);
        for (int i = 0; i < classes; i++) {
            String prefix = "f" + i + "_";
            project.source("package com.acme;\npublic class Part%d {\n%s\n%s}"
                    .formatted(
                            i,
                            IntStream.range(0, 120)
                                    .mapToObj(j -> "public int " + prefix + j + ";")
                                    .collect(Collectors.joining()),
                            i + 1 < classes ? "public Part" + (i + 1) + " next = new Part" + (i + 1) + "();" : ""));
        }
        GeneratedProject.Compiled compiled = project.source("""
                        package com.acme;

                        import io.fabric8.kubernetes.model.annotation.*;

                        @io.kindsmith.runtime.GenClient @Group("example.com") @Version("v1") @SuppressWarnings("serial")
                        public class Huge extends io.fabric8.kubernetes.client.CustomResource<Part0, Void> {}
                        """).compile();

        Object source = compiled.load("com.acme.Part0").getConstructor().newInstance();
        source.getClass().getField("f0_7").setInt(source, 7);
        assertThat(ObjectGraphs.assertDeepCopy(source, compiled.call("com.acme.DeepCopy", "of", source)))
                .isEqualTo(classes);
    }

    @Test
    void theJudgeOfCopiesNoticesSharingOrderAndNull() {
        List<String> inner = new ArrayList<>(List.of("a"));
        assertThatThrownBy(() -> ObjectGraphs.assertDeepCopy(List.of(inner), List.of(inner)))
                .hasMessageContaining("[0] is shared");
        assertThatThrownBy(() -> ObjectGraphs.assertDeepCopy(List.of(1, 2), List.of(2, 1)))
                .hasMessageContaining("differs");
        assertThatThrownBy(() -> ObjectGraphs.assertDeepCopy(new Object[] {List.of()}, new Object[] {null}))
                .hasMessageContaining("is null on one side");
    }

    /** Returns the classes whose fields the generated code reaches by name. Ordinary shapes must not need that. */
    private static List<String> reachedPastAccessors(GeneratedProject.Compiled compiled) {
        return Pattern.compile("FIELDS\\.(?:<.*?>)?[gs]et\\((?:Lomboks\\.)?(\\w+)")
                .matcher(compiled.code().sources().get("com/acme/DeepCopy.java"))
                .results()
                .map(match -> match.group(1))
                .filter(name -> !name.equals("CustomResource"))
                .toList();
    }
}
