package io.kindsmith.codegen.internal.workspace;

import java.io.IOException;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.FileSystemLoopException;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Comparator;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Stream;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/** File operations that leave no half-written file and no empty folder behind. */
public final class Disk {
    static final String TEMPORARY = ".kindsmith-tmp";

    private final Consumer<Path> listener;

    /** The listener hears of each file after it is written or deleted. */
    public Disk(Consumer<Path> listener) {
        this.listener = listener;
    }

    /** Lists the files below a folder, relative to it and with forward slashes; none if there is no such folder. */
    public static SortedSet<String> list(Path folder, FileVisitOption... options) throws IOException {
        SortedSet<String> paths = new TreeSet<>();
        if (!Files.isDirectory(folder)) {
            return paths;
        }
        Path root = folder.toRealPath();
        Files.walkFileTree(root, Set.of(options), Integer.MAX_VALUE, new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
                paths.add(relative(root, file));
                return FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFileFailed(Path file, IOException e) throws IOException {
                if (e instanceof FileSystemLoopException) {
                    return FileVisitResult.CONTINUE;
                }
                throw e;
            }
        });
        return paths;
    }

    /** Returns the YAML and JSON files below a folder, by their relative paths. It follows links. */
    public static SortedMap<String, Path> schemaFiles(Path folder) throws IOException {
        SortedMap<String, Path> files = new TreeMap<>();
        for (String path : list(folder, FileVisitOption.FOLLOW_LINKS)) {
            // Emacs locks a file with a dangling link named .#NAME.
            if (path.matches("(?s).*\\.(yaml|yml|json)") && !path.startsWith(".#", path.lastIndexOf('/') + 1)) {
                files.put(path, folder.resolve(path));
            }
        }
        return files;
    }

    /** Returns the path from {@code base} to {@code file}, with forward slashes; absolute if on another drive. */
    public static String relative(Path base, Path file) {
        Path path = base.getRoot() == null || base.getRoot().equals(file.getRoot()) ? base.relativize(file) : file;
        return path.toString().replace(file.getFileSystem().getSeparator(), "/");
    }

    /** Returns a short text that changes with the content. A CRC is many times quicker than a digest in a cold JVM. */
    public static String checksum(byte[] content) {
        CRC32C crc = new CRC32C();
        crc.update(content);
        return content.length + "-" + Long.toHexString(crc.getValue());
    }

    /** Deletes a folder with all its files. */
    public static void deleteTree(Path folder) throws IOException {
        try (Stream<Path> paths = Files.walk(folder)) {
            for (Path path : paths.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(path);
            }
        }
    }

    public void write(Path file, byte[] content) throws IOException {
        Path temporary = temporary(file);
        Files.createDirectories(file.getParent());
        Files.write(temporary, content);
        Files.move(temporary, file, StandardCopyOption.ATOMIC_MOVE);
        listener.accept(file);
    }

    /** Deletes a file, and the folders below {@code root} that this leaves empty. Returns whether it was there. */
    boolean delete(Path root, String path) throws IOException {
        Path file = root.resolve(path);
        Files.deleteIfExists(temporary(file));
        boolean existed = Files.deleteIfExists(file);
        if (existed) {
            listener.accept(file);
        }
        prune(root, file.getParent());
        return existed;
    }

    /** Deletes a folder if it is empty, and so on upwards, stopping below {@code root}. */
    static void prune(Path root, @Nullable Path start) throws IOException {
        for (Path folder = start; folder != null && !folder.equals(root); folder = folder.getParent()) {
            try {
                if (Files.isDirectory(folder, LinkOption.NOFOLLOW_LINKS)) {
                    Files.delete(folder);
                }
            } catch (DirectoryNotEmptyException inUse) {
                break;
            }
        }
    }

    private static Path temporary(Path file) {
        return file.resolveSibling(file.getFileName() + TEMPORARY);
    }
}
