package io.kindsmith.testkit;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A directory that only its owner can read, made on first use. */
final class TempDirectory implements AutoCloseable {
    private @Nullable Path root;

    synchronized Path resolve(String name) {
        if (root == null) {
            try {
                root = Files.createTempDirectory("kindsmith-testkit-");
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
        return root.resolve(name);
    }

    Path newFolder(String prefix) {
        try {
            return Files.createTempDirectory(resolve(""), prefix);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    Path write(String name, String text) {
        try {
            return Files.writeString(resolve(name), text);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public synchronized void close() {
        if (root == null) {
            return;
        }
        try (Stream<Path> files = Files.walk(root)) {
            for (Path file : files.sorted(Comparator.reverseOrder()).toList()) {
                Files.deleteIfExists(file);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        root = null;
    }
}
