package io.kindsmith.codegen;

import io.kindsmith.codegen.internal.workspace.Disk;
import java.io.Closeable;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;

/**
 * Compiles {@linkplain SourceDependency source dependencies} into temporary folders, so that the generator sees the same
 * classes whether or not the build has compiled them. Lombok is the only annotation processor that runs.
 */
final class TemporaryClasses implements Closeable {
    private final Map<List<Path>, Path> foldersBySourceRoots = new HashMap<>();
    private final List<Problem> failures = new ArrayList<>();

    /** Returns the class path with the modules' classes in front. It can be read until this is closed. */
    List<Path> addTo(List<Path> classPath, List<SourceDependency> modules) throws IOException {
        List<Path> paths = new ArrayList<>();
        for (SourceDependency module : modules) {
            Path folder = foldersBySourceRoots.get(module.sourceRoots());
            if (folder == null) {
                folder = Files.createTempDirectory("kindsmith-");
                foldersBySourceRoots.put(module.sourceRoots(), folder);
                compile(module, folder);
            }
            paths.add(folder);
        }
        paths.addAll(classPath);
        return paths;
    }

    /** Returns the first error of each module that did not compile. It matters only if the module's types are used. */
    List<Problem> failures() {
        return failures;
    }

    private void compile(SourceDependency module, Path folder) throws IOException {
        List<Path> sources = new ArrayList<>();
        for (Path root : module.sourceRoots()) {
            Disk.list(root, FileVisitOption.FOLLOW_LINKS).stream()
                    .filter(path -> path.endsWith(".java") && !path.equals("module-info.java"))
                    .map(root::resolve)
                    .filter(Files::isRegularFile)
                    .forEach(sources::add);
        }
        JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
        if (sources.isEmpty() || compiler == null) {
            return; // The generator reports a missing compiler.
        }
        List<Path> classPath = addTo(module.classPath(), module.sourceDependencies());
        List<Path> lombok = classPath.stream()
                .filter(jar -> String.valueOf(jar.getFileName()).matches("lombok(-(\\d|edge).*)?\\.jar"))
                .toList();
        DiagnosticCollector<JavaFileObject> diagnostics = new DiagnosticCollector<>();
        try (StandardJavaFileManager files =
                compiler.getStandardFileManager(diagnostics, Locale.ROOT, module.encoding())) {
            files.setLocationFromPaths(StandardLocation.CLASS_PATH, classPath);
            files.setLocationFromPaths(StandardLocation.CLASS_OUTPUT, List.of(folder));
            files.setLocationFromPaths(StandardLocation.ANNOTATION_PROCESSOR_PATH, lombok);
            List<String> options = List.of("-g", "-nowarn", "-parameters");
            compiler.getTask(
                            Writer.nullWriter(),
                            files,
                            diagnostics,
                            options,
                            null,
                            files.getJavaFileObjectsFromPaths(sources))
                    .call();
        }
        diagnostics.getDiagnostics().stream()
                .filter(diagnostic -> diagnostic.getKind() == Diagnostic.Kind.ERROR)
                .findFirst()
                .ifPresent(error -> failures.add(Problem.of(
                        module.name(),
                        "UncompiledModule",
                        "cannot read this module's types before it is built, so compile it first if they are needed: "
                                + error.toString().lines().findFirst().orElse(""))));
    }

    @Override
    public void close() throws IOException {
        for (Path folder : foldersBySourceRoots.values()) {
            Disk.deleteTree(folder);
        }
    }
}
