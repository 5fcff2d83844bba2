package io.kindsmith.maven;

import io.kindsmith.codegen.GeneratedCode;
import io.kindsmith.codegen.GenerationException;
import io.kindsmith.codegen.Generator;
import io.kindsmith.codegen.internal.workspace.Disk;
import io.kindsmith.codegen.internal.workspace.Generated;
import io.kindsmith.codegen.internal.workspace.Layout;
import io.kindsmith.codegen.internal.workspace.Marker;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugin.logging.Log;

/** All that the generator's result depends on. */
final class Inputs {
    private final Settings settings;
    private final Path base;
    private final List<Path> sourceRoots;
    private final SortedMap<String, Path> schemaFiles;
    private final ClassPath classPath;
    private final Log log;
    private final JavaFiles javaFiles;

    Inputs(
            Settings settings,
            Layout layout,
            List<Path> sourceRoots,
            SortedMap<String, Path> schemaFiles,
            ClassPath classPath,
            Log log)
            throws IOException {
        this.settings = settings;
        this.base = layout.base();
        this.sourceRoots = sourceRoots;
        this.schemaFiles = schemaFiles;
        this.classPath = classPath;
        this.log = log;
        this.javaFiles = JavaFiles.read(sourceRoots, settings.encoding(), false);
    }

    /**
     * Returns a text that changes with anything that may change the result. It parses nothing.
     *
     * @param generatorJars the plugin's own class path, since a snapshot changes under one version
     */
    String fingerprint(List<Path> generatorJars) throws IOException {
        Fingerprint fingerprint = new Fingerprint();
        fingerprint.add(Runtime.version().toString());
        fingerprint.add(settings.toString());
        schemaFiles.forEach(fingerprint::addContent);
        for (Path jar : generatorJars) {
            fingerprint.addClasses(jar);
        }
        for (ClassPath.Entry entry : classPath.entries()) {
            if (readsUsersTypes() || entry.groupId().equals("io.fabric8")) {
                fingerprint.addClasses(entry.path());
            }
        }
        if (readsUsersTypes()) {
            fingerprint.add(javaFiles.checksums().toString());
            for (ClassPath.Sibling sibling : classPath.uncompiled()) {
                fingerprint.add(JavaFiles.read(sibling.sourceRoots(), settings.encoding(), true)
                        .checksums()
                        .toString());
            }
        }
        return fingerprint.value();
    }

    boolean hasSchemas() {
        return !schemaFiles.isEmpty();
    }

    Generated generate() throws GenerationException, IOException, MojoFailureException {
        if (classPath.find("io.kindsmith", "kindsmith-runtime").isEmpty()
                && classPath.uncompiled().stream()
                        .noneMatch(module -> module.name().equals("kindsmith-runtime"))) {
            log.warn("Generated code needs the dependency io.kindsmith:kindsmith-runtime: add it to the POM");
        }
        try (SiblingClasses siblings = new SiblingClasses(log)) {
            GeneratedCode code = Generator.generate(settings.toOptions()
                    .baseDirectory(base)
                    .sourceRoots(sourceRoots)
                    .schemaFiles(schemaFiles)
                    .classPath(readsUsersTypes() ? siblings.complete(classPath) : classPath.paths())
                    .build());
            log.debug("Kinds: " + code.kinds());
            return new Generated(code.kinds().size(), code.sources(), code.resources());
        }
    }

    /** If not, an edit to a controller does not make its CRDs be read again. */
    private boolean readsUsersTypes() {
        return javaFiles.mentionGenClient() || settings.namesClasses();
    }

    private record JavaFiles(Map<Path, String> checksums, boolean mentionGenClient) {
        static JavaFiles read(List<Path> roots, Charset encoding, boolean withGenerated) throws IOException {
            Map<Path, String> checksums = new TreeMap<>();
            boolean mentionGenClient = false;
            for (Path root : roots) {
                for (String path : Disk.list(root, FileVisitOption.FOLLOW_LINKS)) {
                    Path file = root.resolve(path);
                    if (path.endsWith(".java") && Files.isRegularFile(file)) {
                        byte[] content = Files.readAllBytes(file);
                        if (withGenerated || !Marker.isIn(content)) {
                            checksums.put(file, Disk.checksum(content));
                            mentionGenClient = mentionGenClient || new String(content, encoding).contains("GenClient");
                        }
                    }
                }
            }
            return new JavaFiles(checksums, mentionGenClient);
        }
    }
}
