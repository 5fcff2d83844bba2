package io.kindsmith.maven.internal;

import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.apache.maven.project.MavenProject;

/** Turns Maven's files into absolute, normalised paths, and those into the names that messages give them. */
public final class ProjectPaths {
    private ProjectPaths() {}

    public static Path of(File file) {
        return file.toPath().toAbsolutePath().normalize();
    }

    public static List<Path> sourceRoots(MavenProject project) {
        return project.getCompileSourceRoots().stream()
                .map(root -> of(project.getBasedir()).resolve(root).normalize())
                .toList();
    }

    /** Returns the path from {@code base} to {@code file}, with forward slashes; absolute if on another drive. */
    static String relative(Path base, Path file) {
        Path path = Objects.equals(base.getRoot(), file.getRoot()) ? base.relativize(file) : file;
        return path.toString().replace(File.separatorChar, '/');
    }
}
