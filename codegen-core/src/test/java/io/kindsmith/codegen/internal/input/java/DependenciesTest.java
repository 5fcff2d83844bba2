package io.kindsmith.codegen.internal.input.java;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.kindsmith.codegen.GeneratedProject;
import io.kindsmith.codegen.internal.emit.copy.Fixtures;
import io.kindsmith.runtime.copy.Copier;
import java.io.IOException;
import java.lang.module.Configuration;
import java.lang.module.ModuleFinder;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Classes and jars that the user cannot edit. */
class DependenciesTest {
    private static final String KIND = """
            package com.acme;
            import io.fabric8.kubernetes.model.annotation.*;
            @io.kindsmith.runtime.GenClient @Group("example.com") @Version("v1") @SuppressWarnings("serial")
            public class Web extends io.fabric8.kubernetes.client.CustomResource<%s, Void> {
                %s
            }
            """;

    @TempDir
    Path root;

    @TestFactory
    Stream<DynamicNode> theirClassesAreCopiedWithNoHelp() throws IOException {
        // Compiled into the project's own output, the library is there when the project runs.
        Library library = Library.compile(root.resolve("target"), Fixtures.read("vendor"));
        Files.delete(root.resolve("target/Vendor.java"));
        GeneratedProject project = new GeneratedProject(root)
                .source(Fixtures.read("customer").get("Customer.java").replace("JACKSON", Inputs.JACKSON))
                .options(options ->
                        options.classPath(library.classPath()).kindClasses(List.of("org.vendor.Vendor.Topic")));
        return Fixtures.checks(project.compile("-proc:none", "-cp", library.joinedClassPath()), "customer");
    }

    @Test
    void aModuleThatHidesItsFieldsIsCopiedThroughItsAccessorsOrThroughJson() throws Throwable {
        Library library = Library.compile(
                root.resolve("library"),
                Map.of(
                        "module-info.java", "module org.vendor { exports org.vendor; }",
                        "Size.java", "package org.vendor; public record Size(java.util.List<Object> units) {}",
                        "Sealed.java", "package org.vendor; public class Sealed { private int n; public int size; }"));
        Configuration modules = ModuleLayer.boot()
                .configuration()
                .resolve(ModuleFinder.of(library.classes()), ModuleFinder.of(), List.of("org.vendor"));
        ClassLoader module = ModuleLayer.boot()
                .defineModulesWithOneLoader(modules, getClass().getClassLoader())
                .findLoader("org.vendor");
        Path app = root.resolve("app");
        new GeneratedProject(app)
                .source(KIND.formatted("org.vendor.Size", "public org.vendor.Sealed sealed;"))
                .options(options -> options.classPath(library.classPath()))
                .compile("-proc:none", "-cp", library.joinedClassPath());
        Constructor<?> size = module.loadClass("org.vendor.Size").getConstructor(List.class);
        Object sealed = module.loadClass("org.vendor.Sealed").getConstructor().newInstance();

        try (URLClassLoader loader = new URLClassLoader(
                new URL[] {app.resolve("target/classes").toUri().toURL()}, module)) {
            Method of = loader.loadClass("com.acme.DeepCopy").getMethod("of", Object.class);
            // JSON would make an Integer of it.
            Object wide = size.newInstance(List.of(1L));
            assertThat(of.invoke(null, wide)).isEqualTo(wide).isNotSameAs(wide);
            assertThatThrownBy(() -> of.invoke(null, sealed))
                    .cause()
                    .hasMessageContainingAll("does not equal it", "--add-opens org.vendor/org.vendor=");
        }
        Object plain = size.newInstance(List.of("a"));
        assertThat(Copier.builder().addByReflection("org.vendor.Size").build().copy(plain))
                .isEqualTo(plain)
                .isNotSameAs(plain);
    }

    @Test
    void aClassForANewerJavaSaysWhichItNeeds() throws IOException {
        int release = Runtime.version().feature() + 4;
        Library library = Library.compile(
                root.resolve("library"),
                Map.of("Modern.java", "package org.vendor; public class Modern { public static class Part {} }"));
        for (String name : List.of("Modern", "Modern$Part")) {
            Path file = library.classes().resolve("org/vendor/" + name + ".class");
            byte[] bytes = Files.readAllBytes(file);
            bytes[7] = (byte) (release + 44);
            Files.write(file, bytes);
        }
        new GeneratedProject(root)
                .source(KIND.replace("import io", "import org.vendor.Modern; import io")
                        .formatted("Web.Spec", "public record Spec(java.util.List<Modern.Part> modern) {}"))
                .source(KIND.replace("Web", "Sub")
                        .replace("io.fabric8.kubernetes.client.CustomResource<%s, Void>", "org.vendor.Modern")
                        .formatted(""));

        assertThat(Inputs.messages(root, library.classPath(), "org.vendor.Modern.Part"))
                .allMatch(message -> message.contains("needs Java " + release + ", "))
                .allMatch(message -> message.contains("set JAVA_HOME to a JDK " + release))
                .satisfiesExactly(
                        message -> assertThat(message).startsWith("kindClasses: [NewerJava] org.vendor.Modern$Part"),
                        message -> assertThat(message).contains("Sub.java:4:14: [NewerJava] Sub: org.vendor.Modern"),
                        message -> assertThat(message).startsWith("warning").contains("[NewerJava] Web.spec.modern"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            7.8.0          | 7.8.0          |
            7.10.1         | 7.2.0          |
            8.1-SNAPSHOT   | 8.0.0          |
            7.7.1          | 7.7.1          | has fabric8 7.7.1 (kubernetes-client-api, kubernetes-model-core)
            6.13.5         | 6.13.5         | has fabric8 6.13.5
            9.0.0          | 9.0.0          | has fabric8 9.0.0
            80.0.0         | 80.0.0         | has fabric8 80.0.0
            8.0.0          | 7.8.0          | mixes fabric8 7.8.0 (kubernetes-model-core) and 8.0.0 (kubernetes-client-api)
            """)
    void anUnsupportedFabric8IsRefusedWithTheVersionsThatWork(String client, String models, String cause)
            throws IOException {
        List<Path> classPath = List.of(jar("kubernetes-client-api", client), jar("kubernetes-model-core", models));

        List<String> messages = Inputs.messages(root, classPath);

        if (cause == null) {
            assertThat(messages).isEmpty();
        } else {
            assertThat(messages)
                    .singleElement()
                    .asString()
                    .contains(
                            "[UnsupportedFabric8]", cause, "7.8 or a later 7.x, and with 8.x", "kubernetes-client-bom");
        }
    }

    private Path jar(String artifact, String version) throws IOException {
        Path jar = root.resolve(artifact + "-" + version + ".jar");
        try (FileSystem entries = FileSystems.newFileSystem(jar, Map.of("create", "true"))) {
            Path folder = Files.createDirectories(entries.getPath("META-INF/maven/io.fabric8", artifact));
            Files.writeString(folder.resolve("pom.properties"), "version=" + version);
        }
        return jar;
    }
}
