package io.kindsmith.codegen.internal.emit.copy;

import static org.assertj.core.api.Assertions.assertThat;

import io.kindsmith.codegen.GeneratedProject;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicContainer;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.DynamicTest;

/** Users' source files, kept under src/test/resources/annotated. Each folder there is a package below com.acme. */
public final class Fixtures {
    private Fixtures() {}

    /** Returns a folder's files by name. */
    public static SortedMap<String, String> read(String folder) {
        try (Stream<Path> files = Files.list(
                Path.of(Fixtures.class.getResource("/annotated/" + folder).toURI()))) {
            SortedMap<String, String> texts = new TreeMap<>();
            for (Path file : files.toList()) {
                texts.put(file.getFileName().toString(), Files.readString(file));
            }
            return texts;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (URISyntaxException e) {
            throw new IllegalStateException(e);
        }
    }

    public static GeneratedProject project(Path root, String folder) {
        GeneratedProject project = new GeneratedProject(root);
        read(folder).forEach((name, text) -> project.source("com/acme/" + folder + "/" + name, text));
        return project;
    }

    /** Makes a test of each public static method with no parameters in the folder's top-level classes. */
    public static Stream<DynamicNode> checks(GeneratedProject.Compiled compiled, String folder) {
        return read(folder).keySet().stream()
                .filter(file -> file.endsWith(".java"))
                .map(file -> {
                    String name = "com.acme." + folder + "." + file.replace(".java", "");
                    List<DynamicTest> tests = Arrays.stream(compiled.load(name).getDeclaredMethods())
                            .filter(method -> Modifier.isPublic(method.getModifiers())
                                    && Modifier.isStatic(method.getModifiers()))
                            .filter(method -> method.getParameterCount() == 0)
                            .map(Method::getName)
                            .sorted()
                            .map(method -> DynamicTest.dynamicTest(method, () -> compiled.call(name, method)))
                            .toList();
                    assertThat(tests).as("checks in " + file).isNotEmpty();
                    return DynamicContainer.dynamicContainer(file, tests);
                });
    }
}
