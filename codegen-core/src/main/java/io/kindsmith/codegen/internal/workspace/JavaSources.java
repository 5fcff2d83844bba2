package io.kindsmith.codegen.internal.workspace;

import io.kindsmith.codegen.internal.model.Marker;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * The Java files below some source roots, read without parsing them.
 *
 * @param mentionGenClient whether any of them may declare a kind
 */
public record JavaSources(Map<Path, String> checksums, boolean mentionGenClient) {

    public static JavaSources read(List<Path> roots, Charset encoding, boolean withGenerated) throws IOException {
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
        return new JavaSources(checksums, mentionGenClient);
    }
}
