package io.kindsmith.maven;

import io.kindsmith.codegen.internal.workspace.Disk;
import java.io.Closeable;
import java.io.IOException;
import java.io.Writer;
import java.nio.charset.Charset;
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
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugin.logging.Log;
import org.codehaus.plexus.util.FileUtils;

/**
 * Compiles sibling modules into temporary folders, so that the generator sees the same classes in
 * {@code mvn generate-sources} as in {@code mvn compile}. Lombok is the only annotation processor that runs.
 */
final class SiblingClasses implements Closeable {
    private final Log log;
    private final Map<List<Path>, Path> foldersBySourceRoots = new HashMap<>();

    SiblingClasses(Log log) {
        this.log = log;
    }

    /** Returns the class path with its siblings on it. It can be read until this is closed. */
    List<Path> complete(ClassPath classPath) throws IOException, MojoFailureException {
        List<Path> paths = new ArrayList<>();
        for (ClassPath.Sibling sibling : classPath.uncompiled()) {
            Path folder = foldersBySourceRoots.get(sibling.sourceRoots());
            if (folder == null) {
                folder = Files.createTempDirectory("kindsmith-");
                foldersBySourceRoots.put(sibling.sourceRoots(), folder);
                compile(sibling, folder);
            }
            paths.add(folder);
        }
        paths.addAll(classPath.paths());
        return paths;
    }

    private void compile(ClassPath.Sibling sibling, Path folder) throws IOException, MojoFailureException {
        List<Path> sources = new ArrayList<>();
        for (Path root : sibling.sourceRoots()) {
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
        ClassPath classPath = sibling.classPath().resolve();
        List<Path> lombok = classPath.find("org.projectlombok", "lombok");
        DiagnosticCollector<JavaFileObject> diagnostics = new DiagnosticCollector<>();
        try (StandardJavaFileManager files =
                compiler.getStandardFileManager(diagnostics, Locale.ROOT, Charset.forName(sibling.encoding()))) {
            files.setLocationFromPaths(StandardLocation.CLASS_PATH, complete(classPath));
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
        // The generator may need nothing of this module. If it does, it says which class is missing.
        diagnostics.getDiagnostics().stream()
                .filter(diagnostic -> diagnostic.getKind() == Diagnostic.Kind.ERROR)
                .findFirst()
                .ifPresent(error -> log.warn("Cannot read the types of the module " + sibling.name()
                        + " before it is built. If they are needed, run mvn compile.\n" + error));
    }

    @Override
    public void close() throws IOException {
        for (Path folder : foldersBySourceRoots.values()) {
            FileUtils.deleteDirectory(folder.toFile());
        }
    }
}
