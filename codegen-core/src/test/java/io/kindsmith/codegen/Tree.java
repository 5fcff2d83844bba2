package io.kindsmith.codegen;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Snapshots of a folder, to compare. Paths are relative, with forward slashes. */
public final class Tree {
    private Tree() {}

    /** Returns each file's text. */
    public static NavigableMap<String, String> contents(Path root) throws IOException {
        NavigableMap<String, String> contents = new TreeMap<>();
        for (Path file : walk(root)) {
            if (Files.isRegularFile(file)) {
                contents.put(name(root, file), new String(Files.readAllBytes(file), UTF_8));
            }
        }
        return contents;
    }

    /** Returns each file's bytes, and the folders too, since a jar holds even empty ones. */
    public static Map<String, String> exactly(Path root) throws IOException {
        Map<String, String> entries = new TreeMap<>();
        for (Path file : walk(root)) {
            entries.put(
                    name(root, file),
                    Files.isDirectory(file) ? "folder" : HexFormat.of().formatHex(Files.readAllBytes(file)));
        }
        return entries;
    }

    /** Returns for each file a text that changes when it is written or replaced. */
    public static Map<String, String> stamps(Path root) throws IOException {
        Map<String, String> stamps = new TreeMap<>();
        for (Path file : walk(root)) {
            BasicFileAttributes attributes = Files.readAttributes(file, BasicFileAttributes.class);
            if (attributes.isRegularFile()) {
                stamps.put(name(root, file), attributes.lastModifiedTime() + " " + attributes.fileKey());
            }
        }
        return stamps;
    }

    /** Returns the files that were made or written since {@link #stamps} were taken. */
    public static List<String> writtenSince(Map<String, String> stamps, Path root) throws IOException {
        return stamps(root).entrySet().stream()
                .filter(file -> !file.getValue().equals(stamps.get(file.getKey())))
                .map(Map.Entry::getKey)
                .toList();
    }

    public static void write(Path file, String text) throws IOException {
        Files.createDirectories(file.getParent());
        Files.writeString(file, text);
    }

    public static void copy(Path from, Path to) throws IOException {
        for (Map.Entry<String, String> file : contents(from).entrySet()) {
            write(to.resolve(file.getKey()), file.getValue());
        }
    }

    private static List<Path> walk(Path root) throws IOException {
        if (!Files.exists(root)) {
            return List.of();
        }
        try (Stream<Path> files = Files.walk(root)) {
            return files.filter(file -> !file.equals(root)).toList();
        }
    }

    private static String name(Path root, Path file) {
        return root.relativize(file).toString().replace('\\', '/');
    }
}
