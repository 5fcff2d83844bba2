package io.kindsmith.codegen.internal.input.java;

import io.kindsmith.codegen.internal.input.java.javac.SourceFile;
import io.kindsmith.codegen.internal.model.Marker;
import io.kindsmith.codegen.internal.model.Position;
import io.kindsmith.codegen.internal.model.Problems;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the Java files that people wrote. */
final class SourceFiles {
    private static final Pattern GEN_CLIENT =
            Pattern.compile("@\\s*(io\\s*\\.\\s*kindsmith\\s*\\.\\s*runtime\\s*\\.\\s*)?GenClient\\b");

    private SourceFiles() {}

    /** Returns each file once, by name, without earlier output and without module-info.java. */
    static List<SourceFile> read(JavaOptions options, Problems problems) {
        Path base = options.baseDirectory().toAbsolutePath().normalize();
        Map<Path, SourceFile> files = new HashMap<>();
        for (Path given : options.sourceRoots()) {
            Path root = base.resolve(given).normalize();
            if (!Files.exists(root)) {
                continue;
            }
            try (Stream<Path> walk = Files.walk(root, FileVisitOption.FOLLOW_LINKS)) {
                for (Path path :
                        walk.filter(SourceFiles::declaresTypes).sorted().toList()) {
                    byte[] content = Files.readAllBytes(path);
                    if (!Marker.isIn(content)) {
                        // Bytes that do not fit the encoding are the compiler's to report.
                        String text = new String(content, options.encoding());
                        files.putIfAbsent(path.toRealPath(), new SourceFile(path, name(base, path), text));
                    }
                }
            } catch (IOException | UncheckedIOException e) {
                problems.add(
                        Position.of(name(base, root)), "UnreadableSource", "cannot read the Java files here: " + e);
            }
        }
        return files.values().stream()
                .sorted(Comparator.comparing(SourceFile::name))
                .toList();
    }

    static boolean usesGenClient(SourceFile file) {
        return file.text().contains("GenClient")
                && GEN_CLIENT.matcher(file.text()).find();
    }

    private static boolean declaresTypes(Path path) {
        String name = String.valueOf(path.getFileName());
        return name.endsWith(".java") && !name.equals("module-info.java") && Files.isRegularFile(path);
    }

    private static String name(Path base, Path path) {
        Path shown = Objects.equals(base.getRoot(), path.getRoot()) ? base.relativize(path) : path;
        return shown.toString().replace(File.separatorChar, '/');
    }
}
