package io.kindsmith.codegen.internal.input.java;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.kindsmith.codegen.GeneratedProject;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Jackson 2 on fabric8 8. The plugin's LibrariesIT has Jackson 3 on fabric8 7. */
class JacksonMismatchesTest {
    private static final String KIND = """
            package com.acme;
            import com.fasterxml.jackson.annotation.*;
            import com.fasterxml.jackson.databind.*;
            import com.fasterxml.jackson.databind.annotation.*;
            import io.fabric8.kubernetes.model.annotation.*;
            @io.kindsmith.runtime.GenClient @Group("demo.example.com") @Version("v1")
            public class Lantern extends io.fabric8.kubernetes.client.CustomResource<Lantern.Spec, Void> {
            %s}
            """;

    @TempDir
    Path root;

    @BeforeAll
    static void onFabric8Eight() {
        assumeTrue(Inputs.JACKSON.startsWith("tools."), "Jackson 2 is the right one on fabric8 7");
    }

    @Test
    void anAnnotationIsAWarningWithItsPlaceAndItsReplacement() {
        assertThat(messages("""
                @JsonNaming(PropertyNamingStrategies.SnakeCaseStrategy.class)
                public static class Spec {
                    public String wickLength;
                    public java.util.List<Wick> wicks;
                }
                public record Wick(@JsonSerialize(as = Object.class) String thread) {}
                """))
                .satisfiesExactly(
                        message -> assertThat(message)
                                .isEqualTo(
                                        "warning src/main/java/com/acme/Lantern.java:8:1: [WrongJackson] Lantern.spec:"
                                                + " @com.fasterxml.jackson.databind.annotation.JsonNaming is Jackson 2's, and"
                                                + " fabric8 8 ignores it: use @tools.jackson.databind.annotation.JsonNaming"),
                        message -> assertThat(message).contains("Lantern.java:13:", "Lantern.spec.wicks.thread"));
    }

    @Test
    void aTreeIsAnErrorWithItsPlaceAndItsReplacement() {
        assertThat(messages("""
                public static class Spec {
                    public JsonNode palette;
                    public java.util.Map<String, com.fasterxml.jackson.databind.node.TextNode[]> labels;
                    public Settings settings;
                }
                public static class Settings extends com.fasterxml.jackson.databind.node.ObjectNode {
                    public Settings() { super(null); }
                }
                """))
                .satisfiesExactly(
                        message -> assertThat(message)
                                .isEqualTo(
                                        "src/main/java/com/acme/Lantern.java:9:21: [WrongJackson] Lantern.spec.palette:"
                                                + " com.fasterxml.jackson.databind.JsonNode is Jackson 2's tree class, which"
                                                + " fabric8 8 can neither read nor write: use tools.jackson.databind.JsonNode"),
                        message -> assertThat(message).endsWith("use tools.jackson.databind.node.StringNode"),
                        message -> assertThat(message).endsWith("use tools.jackson.databind.node.ObjectNode"));
    }

    @Test
    void whatWorksOnBothOrIsNotInTheJsonGetsNoMessage() {
        assertThat(messages("""
                @JsonNaming(PropertyNamingStrategies.SnakeCaseStrategy.class)
                @tools.jackson.databind.annotation.JsonNaming(
                        tools.jackson.databind.PropertyNamingStrategies.SnakeCaseStrategy.class)
                public static class Spec {
                    @JsonIgnore public JsonNode ignored;
                    public transient JsonNode cached;
                    @tools.jackson.databind.annotation.JsonSerialize(
                            using = tools.jackson.databind.ser.std.ToStringSerializer.class)
                    public JsonNode handled;
                    @JsonSerialize(as = Object.class) private String split;

                    @tools.jackson.databind.annotation.JsonSerialize(as = Object.class)
                    public String getSplit() { return split; }
                }
                @JsonNaming public static class Unused {}
                """)).isEmpty();
    }

    @Test
    void aTreeThatTheUserHasVouchedForIsOnlyAWarning() {
        assertThat(messages("public static class Spec { @io.kindsmith.runtime.copy.Immutable public JsonNode a; }"))
                .singleElement()
                .asString()
                .startsWith("warning ");
    }

    @Test
    void inADependencyTheRemedyIsFabric8Seven() throws IOException {
        Library library = Library.compile(root.resolve("library"), Map.of("Job.java", """
                package org.vendor;
                import com.fasterxml.jackson.databind.*;
                import com.fasterxml.jackson.databind.annotation.*;
                import io.fabric8.kubernetes.model.annotation.*;
                @JsonDeserialize(using = JsonDeserializer.None.class) @Group("vendor.example.com") @Version("v1")
                public class Job extends io.fabric8.kubernetes.client.CustomResource<Job.Spec, Void> {
                    public static class Spec {
                        public JsonNode settings;
                        @JsonDeserialize(as = java.util.TreeSet.class) public java.util.Set<String> names;
                    }
                }
                """));
        List<Path> withoutJackson2 = library.classPath().stream()
                .filter(entry -> !entry.getFileName().toString().startsWith("jackson-databind-2"))
                .toList();

        for (List<Path> classPath : List.of(library.classPath(), withoutJackson2)) {
            assertThat(Inputs.messages(root, classPath, "org.vendor.Job"))
                    .allMatch(message -> message.startsWith("warning kindClasses: [WrongJackson] Job.spec."))
                    .allMatch(
                            message -> message.contains("in org.vendor.Job.Spec") && message.contains("use fabric8 7"))
                    .satisfiesExactly(
                            message ->
                                    assertThat(message).contains("settings: com.fasterxml.jackson.databind.JsonNode"),
                            message -> assertThat(message).contains("names: @com.fasterxml.jackson.databind"));
        }
    }

    private List<String> messages(String members) {
        new GeneratedProject(root).source("com/acme/Lantern.java", KIND.formatted(members));
        return Inputs.messages(root, GeneratedProject.CLASS_PATH);
    }
}
