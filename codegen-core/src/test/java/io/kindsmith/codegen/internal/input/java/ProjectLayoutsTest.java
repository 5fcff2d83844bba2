package io.kindsmith.codegen.internal.input.java;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.kindsmith.codegen.GeneratedCode;
import io.kindsmith.codegen.GeneratedProject;
import io.kindsmith.codegen.internal.emit.copy.Fixtures;
import io.kindsmith.codegen.internal.model.Problems;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/** What else a real module holds, and where else its kinds may come from. */
class ProjectLayoutsTest {
    private static final String WEB = """
            package com.acme;

            import io.fabric8.kubernetes.model.annotation.*;

            @io.kindsmith.runtime.GenClient @Group("example.com") @Version("v1") @SuppressWarnings("serial")
            public class Web extends io.fabric8.kubernetes.client.CustomResource<Web.Spec, Void> {
                public record Spec(java.util.List<String> größen) {}
            }
            """;

    @TempDir
    Path root;

    @Test
    void unrelatedErrorsAndAModuleDescriptorChangeNothing() {
        GeneratedProject project = new GeneratedProject(root).source(WEB);
        GeneratedCode alone = project.generate();

        project.source("module-info.java", "module com.acme { requires not.there; exports com.acme.example.v1; }")
                .source("com/acme/Broken.java", "package com.acme; public class Broken { void f( { int } enum")
                .source("com/acme/Noise.java", "\"#@ /* \\u00")
                .source(
                        "com/acme/Cycle.java",
                        "package com.acme; class Cycle extends Cycle { Gone gone = 1; } class Cycle {}")
                .source(
                        "com/acme/Main.java",
                        "package com.acme; import com.acme.example.v1.*; import x.Y; class Main extends WebLister {}");

        assertThat(project.generate().sources()).isEqualTo(alone.sources());
    }

    @Test
    void anExcludedKindMayClashAndHoldWhatCannotBeCopied() {
        GeneratedProject project = new GeneratedProject(root).source(WEB);
        GeneratedCode alone = project.generate();

        project.source(WEB.replace("Web", "Legacy")
                .replace("@Version", "@Plural(\"webs\") @Version")
                .replace("java.util.List<String>", "java.io.InputStream"));
        assertThat(String.join("\n", project.problems())).contains("[UncopyableType]", "[DuplicatePlural]");

        project.options(options -> options.excludeKinds(List.of("example.com/v1/Legacy")));
        assertThat(project.generate().sources()).isEqualTo(alone.sources());
    }

    @Test
    void theModulesAnnotationProcessorsDoNotRun() throws IOException {
        Path services = Files.createDirectories(root.resolve("processor/META-INF/services"));
        Files.writeString(services.resolve("javax.annotation.processing.Processor"), "com.acme.CannotBeLoaded");
        GeneratedProject project = new GeneratedProject(root)
                .source(WEB)
                .options(options -> options.classPath(classPathWith(root.resolve("processor"))));

        assertThat(project.generate().kinds()).containsExactly("example.com/v1/Web");
    }

    @Test
    void sourceIsReadInTheProjectsEncoding() throws IOException {
        Files.writeString(Files.createDirectories(root.resolve("src/main/java")).resolve("Web.java"), WEB, ISO_8859_1);

        GeneratedCode code = new GeneratedProject(root)
                .options(options -> options.encoding(ISO_8859_1))
                .generate();

        assertThat(code.sources().get("com/acme/DeepCopy.java")).contains("source.gr\\u00f6\\u00dfen()");
    }

    @Test
    void typesMayUseWhatIsGeneratedAndEarlierOutputIsIgnored() throws Throwable {
        GeneratedProject project = new GeneratedProject(root)
                .options(options -> options.header("Copyright Acme"))
                .crd("till.yaml", """
                        apiVersion: apiextensions.k8s.io/v1
                        kind: CustomResourceDefinition
                        metadata: {name: tills.shop.example.com}
                        spec:
                          group: shop.example.com
                          scope: Cluster
                          names: {kind: Till, plural: tills}
                          versions:
                            - name: v1
                              served: true
                              storage: true
                              schema:
                                openAPIV3Schema:
                                  type: object
                                  properties:
                                    spec:
                                      type: object
                                      properties:
                                        coins: {type: array, items: {type: integer}}
                                        mode: {type: string, enum: [Open, Shut]}
                        """)
                .source("""
                        package com.acme;

                        import com.acme.shop.v1.*;
                        import com.acme.shop.v1.Till;
                        import io.fabric8.kubernetes.client.CustomResource;
                        import io.fabric8.kubernetes.model.annotation.*;
                        import io.kindsmith.codegen.internal.emit.copy.ObjectGraphs;
                        import java.util.*;

                        @io.kindsmith.runtime.GenClient @Group("shop.example.com") @Version("v1") @SuppressWarnings("serial")
                        public class Shop extends CustomResource<TillSpec, Shop.State> {
                            public static class State {
                                private Till main;
                                public List<Till> spare;

                                public Till getMain() { return main; }
                                public void setMain(Till main) { this.main = main; }
                            }

                            static void check() {
                                Till till = (Till) Scheme.decode(
                                        "{apiVersion: shop.example.com/v1, kind: Till, spec: {coins: [1], mode: Open}}").get(0);
                                Shop shop = new Shop();
                                shop.setSpec(till.getSpec());
                                shop.setStatus(new State());
                                shop.getStatus().setMain(till);
                                shop.getStatus().spare = List.of(till);
                                Class<?> mode = till.getSpec().getMode().getClass();
                                ObjectGraphs.assertDeepCopy(shop, DeepCopy.of(shop), mode);
                                if (DeepCopy.of(till.getSpec().getMode()) != till.getSpec().getMode()) {
                                    throw new AssertionError("An enum value was not shared");
                                }
                            }
                        }
                        """);
        GeneratedProject.Compiled first = project.compile();
        first.call("com.acme.Shop", "check");

        project.options(options ->
                options.sourceRoots(List.of(root.resolve("src/main/java"), root.resolve("target/generated"))));
        assertThat(project.generate().sources()).isEqualTo(first.code().sources());
    }

    /** The same types and checks as in source, but now only their class files can be seen. */
    @TestFactory
    Stream<DynamicNode> kindsInADependency() throws IOException {
        Path library = root.resolve("library");
        GeneratedProject.Compiled compiled = Fixtures.project(library, "library")
                .options(options -> options.builtIns(List.of("v1/Pod")))
                .compile("-g", "-processor", "lombok.launch.AnnotationProcessorHider$AnnotationProcessor");
        Path classes = library.resolve("target/classes");
        String inSource = compiled.code().sources().get("com/acme/DeepCopy.java");

        GeneratedCode code = new GeneratedProject(root.resolve("app"))
                .options(options -> options.classPath(classPathWith(classes))
                        .kindClasses(List.of(
                                "com.acme.library.Library.Book",
                                "com.acme.library.Library$Shelf",
                                "io.fabric8.kubernetes.api.model.Pod"))
                        .builtIns(List.of("v1/Pod")))
                .generate();
        assertThat(code.kinds())
                .containsExactlyInAnyOrder("library.example.com/v1/Book", "library.example.com/v1/Shelf", "v1/Pod");
        assertThat(inSource).as("Shelf is not annotated").doesNotContain("Shelf");
        assertThat(code.sources().get("com/acme/library/v1/BookClient.java")).doesNotContain("CanCreate");

        Path deepCopy =
                Files.writeString(root.resolve("DeepCopy.java"), code.sources().get("com/acme/DeepCopy.java"));
        String[] arguments = {
            "-proc:none",
            "-Xlint:all,-classfile,-path",
            "-Werror",
            "-d",
            classes.toString(),
            "-cp",
            join(classPathWith(classes)),
            deepCopy.toString()
        };
        assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, arguments))
                .isZero();
        return Fixtures.checks(compiled, "library");
    }

    @Test
    void aRuntimeWithNoCompilerServesBuiltInsAndExplainsAnnotatedTypes() throws Exception {
        new GeneratedProject(root.resolve("plain")).source("package com.acme; class Main {}");
        new GeneratedProject(root.resolve("annotated")).source(WEB);
        Process jre = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "--limit-modules=java.se",
                        "-cp",
                        join(GeneratedProject.CLASS_PATH),
                        ReadOnJre.class.getName(),
                        root.resolve("plain").toString(),
                        root.resolve("annotated").toString())
                .redirectErrorStream(true)
                .start();

        assertThat(new String(jre.getInputStream().readAllBytes(), UTF_8).lines())
                .endsWith(
                        "1 []",
                        "1 [src/main/java/com/acme/Web.java: [NoCompiler] reading Java types needs a compiler, and this"
                                + " Java runtime has none: set JAVA_HOME to a JDK]");
    }

    /** Prints the number of kinds and the problems of each project. */
    static final class ReadOnJre {
        public static void main(String[] projects) {
            for (String project : projects) {
                Problems problems = new Problems();
                JavaOptions options = new JavaOptions(
                        Path.of(project),
                        List.of(Path.of("src/main/java")),
                        UTF_8,
                        GeneratedProject.CLASS_PATH,
                        List.of("v1/Pod"),
                        List.of(),
                        kind -> false,
                        List.of(),
                        Map.of());
                System.out.println(JavaInput.read(options, problems).kinds().size() + " " + problems.entries());
            }
        }
    }

    private static List<Path> classPathWith(Path entry) {
        return Stream.concat(GeneratedProject.CLASS_PATH.stream(), Stream.of(entry))
                .toList();
    }

    private static String join(List<Path> classPath) {
        return classPath.stream().map(Path::toString).collect(Collectors.joining(File.pathSeparator));
    }
}
