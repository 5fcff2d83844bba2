package io.kindsmith.maven;

import java.nio.file.Path;
import java.util.List;
import org.apache.maven.plugin.MojoFailureException;

/**
 * What a module is compiled against.
 *
 * @param uncompiled sibling modules that this build has no classes of, as in {@code mvn generate-sources}
 */
record ClassPath(List<Entry> entries, List<Sibling> uncompiled) {

    /** A jar, or a folder of classes. */
    record Entry(String groupId, String artifactId, Path path) {}

    /** A module that only its sources tell about. */
    record Sibling(String name, List<Path> sourceRoots, String encoding, Lazy classPath) {}

    /** A class path that is resolved only if it is needed. */
    interface Lazy {
        ClassPath resolve() throws MojoFailureException;
    }

    List<Path> paths() {
        return entries.stream().map(Entry::path).toList();
    }

    List<Path> find(String groupId, String artifactId) {
        return entries.stream()
                .filter(entry ->
                        entry.groupId().equals(groupId) && entry.artifactId().equals(artifactId))
                .map(Entry::path)
                .toList();
    }
}
