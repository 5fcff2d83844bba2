package io.kindsmith.codegen.manual;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.source.util.JavacTask;
import io.kindsmith.codegen.GeneratedProject;
import io.kindsmith.codegen.GenerationException;
import io.kindsmith.codegen.Generator;
import io.kindsmith.codegen.GeneratorOptions;
import io.kindsmith.codegen.manual.Sample.Source;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;

/**
 * Compiles samples against the runtime, the test kit and generated code. One that starts with {@code package} is taken as
 * it is. Any other is the members of a class or the body of a method, with the imports and the fields of
 * {@code Context.java}.
 */
final class SampleCompiler implements AutoCloseable {
    private static final Path RESOURCES = Path.of("src/test/resources/io/kindsmith/codegen/manual");
    private static final Pattern PACKAGE_AND_CLASS = Pattern.compile("(?s)^package ([\\w.]+);.*?\\bclass (\\w+)");

    private final JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
    private final StandardJavaFileManager files = javac.getStandardFileManager(null, Locale.ROOT, UTF_8);
    private final Path folder;
    private final List<String> options;
    private final String imports;

    /** Generates the clients that the manual speaks of, and compiles them into {@code folder}. */
    SampleCompiler(Path folder) throws IOException, GenerationException {
        this.folder = folder;
        String context = Files.readString(RESOURCES.resolve("Context.java"));
        imports = context.lines().filter(line -> line.startsWith("import ")).collect(joining(" "));
        String classPath = folder + File.pathSeparator + System.getProperty("java.class.path");
        options = List.of(
                "-proc:none", "-Xlint:deprecation,unchecked,-classfile", "-d", folder.toString(), "-cp", classPath);

        List<JavaFileObject> sources = new ArrayList<>(List.of(new Source("Context.java", context)));
        try (var types = Files.list(RESOURCES.resolve("types"))) {
            files.getJavaFileObjectsFromPaths(types.toList()).forEach(sources::add);
        }
        sources.addAll(generate(client("com.acme")
                .sourceRoots(List.of(RESOURCES.resolve("types").toAbsolutePath()))
                .schemaFiles(Map.of(
                        "certificate.yaml",
                        RESOURCES.resolve("certificate.yaml"),
                        "cheese.yaml",
                        RESOURCES.resolve("cheese.yaml")))
                .builtIns(List.of("apps/v1/Deployment", "v1/Pod"))));
        sources.addAll(generate(client("com.acme.shop")));
        sources.addAll(generate(client("com.acme.billing")));
        DiagnosticCollector<JavaFileObject> diagnostics = new DiagnosticCollector<>();
        if (!task(sources, diagnostics).call()) {
            throw new AssertionError("The samples' context does not compile: " + problems(diagnostics));
        }
    }

    /** Returns each error or warning as {@code page:line: message}. */
    List<String> problems(List<Sample> samples) throws IOException {
        List<JavaFileObject> sources = new ArrayList<>();
        for (Sample sample : samples) {
            sources.add(source(sample, "Sample" + sources.size()));
            if (sample.isWholeFile() && sample.code().contains("GenClient")) {
                try {
                    sources.addAll(clientOf(sample));
                } catch (GenerationException e) {
                    return e.problems().stream()
                            .map(problem -> sample.page() + ":" + problem.line() + ": " + problem.message())
                            .toList();
                }
            }
        }
        DiagnosticCollector<JavaFileObject> diagnostics = new DiagnosticCollector<>();
        task(sources, diagnostics).analyze();
        return problems(diagnostics);
    }

    private Source source(Sample sample, String className) {
        if (sample.isWholeFile()) {
            return sample.between("", "");
        }
        String head = "package manual; " + imports + " class " + className + " extends Context {";
        return sample.declaresMembers()
                ? sample.between(head, "}")
                : sample.between(head + " void run() throws Exception {", "}}");
    }

    private List<Source> clientOf(Sample kind) throws IOException, GenerationException {
        Matcher names = PACKAGE_AND_CLASS.matcher(kind.code());
        assertThat(names.find())
                .as("%s:%d declares a class", kind.page(), kind.line())
                .isTrue();
        Path root = Files.createTempDirectory(folder, "sample");
        Files.writeString(
                root.resolve(names.group(2) + ".java"), kind.between("", "").getCharContent(true));
        return generate(GeneratorOptions.builder(names.group(1))
                .classPath(GeneratedProject.CLASS_PATH)
                .sourceRoots(List.of(root)));
    }

    private JavacTask task(List<JavaFileObject> sources, DiagnosticCollector<JavaFileObject> diagnostics) {
        return (JavacTask) javac.getTask(null, files, diagnostics, options, null, sources);
    }

    private static List<String> problems(DiagnosticCollector<JavaFileObject> diagnostics) {
        return diagnostics.getDiagnostics().stream()
                .filter(found -> found.getKind() != Diagnostic.Kind.NOTE)
                .map(found -> place(found) + found.getMessage(Locale.ROOT))
                .toList();
    }

    private static String place(Diagnostic<? extends JavaFileObject> found) {
        return found.getSource() == null ? "" : found.getSource().getName() + ":" + found.getLineNumber() + ": ";
    }

    private static GeneratorOptions.Builder client(String packageName) {
        return GeneratorOptions.builder(packageName)
                .classPath(GeneratedProject.CLASS_PATH)
                .builtIns(List.of("apps/v1/Deployment"));
    }

    private static List<Source> generate(GeneratorOptions.Builder options) throws GenerationException {
        return Generator.generate(options.build()).sources().entrySet().stream()
                .map(file -> new Source(file.getKey(), file.getValue()))
                .toList();
    }

    @Override
    public void close() throws IOException {
        files.close();
    }
}
