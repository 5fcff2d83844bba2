package io.kindsmith.codegen;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.io.File;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.tools.JavaCompiler;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;

/** A user's project in a temporary folder: generates into {@code com.acme}, compiles with no warning, and runs. */
public final class GeneratedProject {
    /** The test's own class path, which holds the runtime, fabric8 and AssertJ. */
    public static final List<Path> CLASS_PATH = Arrays.stream(
                    System.getProperty("java.class.path").split(File.pathSeparator))
            .map(Path::of)
            .toList();

    private static final Pattern PACKAGE = Pattern.compile("(?m)^package ([\\w.]+);");
    private static final Pattern TYPE = Pattern.compile("(?m)^\\S*(?:.* )??(?:class|interface|enum|record) (\\w+)");

    private final Path root;
    private final Map<String, Path> schemaFiles = new TreeMap<>();
    private final GeneratorOptions.Builder options = GeneratorOptions.builder("com.acme");

    public GeneratedProject(Path root) {
        this.root = root;
        options.baseDirectory(root)
                .sourceRoots(List.of(root.resolve("src/main/java")))
                .classPath(CLASS_PATH);
    }

    /** Adds a Java file, named after its package and its first type. */
    public GeneratedProject source(String text) {
        Matcher name = PACKAGE.matcher(text);
        String folder = name.find() ? name.group(1).replace('.', '/') + "/" : "";
        String type = TYPE.matcher(text).results().findFirst().orElseThrow().group(1);
        return source(folder + type + ".java", text);
    }

    public GeneratedProject source(String path, String text) {
        write(root.resolve("src/main/java").resolve(path), text);
        return this;
    }

    public GeneratedProject crd(String fileName, String text) {
        String name = "src/main/crds/" + fileName;
        schemaFiles.put(name, write(root.resolve(name), text));
        return this;
    }

    public GeneratedProject options(Consumer<GeneratorOptions.Builder> change) {
        change.accept(options);
        return this;
    }

    public GeneratedCode generate() {
        try {
            return Generator.generate(options.schemaFiles(schemaFiles).build());
        } catch (GenerationException e) {
            throw new AssertionError("Generation failed:\n" + e.getMessage(), e);
        }
    }

    /** Expects generation to fail, and returns each problem as the user reads it. */
    public List<String> problems() {
        GeneratorOptions all = options.schemaFiles(schemaFiles).build();
        return assertThrows(GenerationException.class, () -> Generator.generate(all)).problems().stream()
                .map(Problem::toString)
                .toList();
    }

    /** Generates, then compiles the result together with the project's own sources. */
    public Compiled compile(String... javacOptions) {
        return compile(generate(), javacOptions);
    }

    Compiled compile(GeneratedCode code, String... javacOptions) {
        Path classes = root.resolve("target/classes");
        code.sources()
                .forEach((path, text) -> write(root.resolve("target/generated").resolve(path), text));
        code.resources().forEach((path, text) -> write(classes.resolve(path), text));
        List<String> arguments =
                new ArrayList<>(List.of("-Xlint:all,-classfile,-processing,-path,-options", "-Werror"));
        arguments.addAll(List.of("-d", classes.toString(), "-cp", System.getProperty("java.class.path")));
        arguments.addAll(javacOptions.length == 0 ? List.of("-proc:none") : List.of(javacOptions));
        JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
        try (StandardJavaFileManager files = javac.getStandardFileManager(null, null, UTF_8);
                Stream<Path> paths = Files.walk(root)) {
            Files.createDirectories(classes);
            List<Path> sources =
                    paths.filter(path -> path.toString().endsWith(".java")).toList();
            StringWriter log = new StringWriter();
            boolean compiled = javac.getTask(
                            log, files, null, arguments, null, files.getJavaFileObjectsFromPaths(sources))
                    .call();
            assertThat(compiled).withFailMessage(log::toString).isTrue();
            URL[] urls = {classes.toUri().toURL()};
            return new Compiled(code, new URLClassLoader(urls, getClass().getClassLoader()));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Path write(Path file, String text) {
        try {
            Files.createDirectories(file.getParent());
            return Files.writeString(file, text);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public record Compiled(GeneratedCode code, ClassLoader loader) {
        public Class<?> load(String className) {
            try {
                return Class.forName(className, true, loader);
            } catch (ClassNotFoundException e) {
                throw new AssertionError(
                        className + " is not among " + code.sources().keySet(), e);
            }
        }

        /** Calls a static method of the project, and throws what it throws. */
        public Object call(String className, String methodName, Object... arguments) throws Throwable {
            Method method = Arrays.stream(load(className).getDeclaredMethods())
                    .filter(candidate -> candidate.getName().equals(methodName))
                    .findFirst()
                    .orElseThrow(() -> new AssertionError(className + " has no method " + methodName));
            method.setAccessible(true);
            try {
                return method.invoke(null, arguments);
            } catch (InvocationTargetException e) {
                throw e.getCause();
            }
        }
    }
}
