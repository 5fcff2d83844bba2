package io.kindsmith.codegen.internal.workspace;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.UUID;
import java.util.zip.CRC32C;

/** A digest of the generator's input, to tell whether it has changed since the last run. */
public final class Fingerprint {
    private final StringBuilder text = new StringBuilder();

    public void add(String value) {
        text.append(value.length()).append(':').append(value);
    }

    /** Adds a file of any size by its content, since an edit may keep a file's size and time. */
    public void addContent(String name, Path file) {
        add(name);
        CRC32C crc = new CRC32C();
        byte[] buffer = new byte[1 << 16];
        try (InputStream input = Files.newInputStream(file)) {
            for (int length = input.read(buffer); length >= 0; length = input.read(buffer)) {
                crc.update(buffer, 0, length);
            }
            add(Files.size(file) + "-" + crc.getValue());
        } catch (IOException e) {
            add("unreadable"); // The generator reports it, with the other problems.
        }
    }

    /** Adds a jar, or a folder's classes, by size and time: a class path is too large to read on every build. */
    public void addClasses(Path path) throws IOException {
        if (Files.isRegularFile(path)) {
            BasicFileAttributes attributes = Files.readAttributes(path, BasicFileAttributes.class);
            add(path.toString());
            add(attributes.size() + "-" + attributes.lastModifiedTime().toMillis());
        }
        for (String file : Disk.list(path, FileVisitOption.FOLLOW_LINKS)) {
            if (file.endsWith(".class")) {
                addClasses(path.resolve(file));
            }
        }
    }

    public String value() {
        return UUID.nameUUIDFromBytes(text.toString().getBytes(UTF_8)).toString();
    }
}
