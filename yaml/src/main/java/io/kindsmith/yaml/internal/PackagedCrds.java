package io.kindsmith.yaml.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Where a jar holds a CRD. The generator writes it there, and the other modules read it. */
public final class PackagedCrds {
    /** A name in Kubernetes may have 253 characters, and a whole path on Windows 260. */
    private static final int MAX_FILE_NAME = 140;

    private static final Pattern WINDOWS_DEVICE = Pattern.compile("(?i)(con|prn|aux|nul|com\\d|lpt\\d)\\.");

    private PackagedCrds() {}

    /** Returns where the CRD {@code plural.group} goes: under fabric8's name for it, if every file system takes that. */
    public static String path(String name) {
        String file = WINDOWS_DEVICE.matcher(name).lookingAt() ? "_" + name : name;
        if (file.length() > MAX_FILE_NAME) {
            String digest = UUID.nameUUIDFromBytes(name.getBytes(UTF_8)).toString();
            file = file.substring(0, MAX_FILE_NAME - digest.length()) + digest;
        }
        return fabric8Path(file);
    }

    /** Returns the resource that holds the CRD, whether Kindsmith or fabric8's CRD generator put it there. */
    public static Optional<String> find(ClassLoader loader, String name) {
        return Stream.of(path(name), fabric8Path(name))
                .filter(file -> loader.getResource(file) != null)
                .findFirst();
    }

    /**
     * Returns the CRD, or nothing if the class path lacks its file.
     *
     * @throws IllegalArgumentException if the file holds no CRD
     */
    public static Optional<Node> read(ClassLoader loader, String name) {
        return find(loader, name).map(file -> {
            try (InputStream in = Objects.requireNonNull(loader.getResourceAsStream(file), file)) {
                return Documents.read(in.readAllBytes()).stream()
                        .filter(document -> "CustomResourceDefinition".equals(document.text("kind")))
                        .findFirst()
                        .orElseThrow(() -> new IllegalArgumentException(file + " holds no CustomResourceDefinition"));
            } catch (DocumentException e) {
                throw new IllegalArgumentException("Cannot read " + file + ": " + e.getMessage(), e);
            } catch (IOException e) {
                throw new UncheckedIOException("Cannot read " + file, e);
            }
        });
    }

    private static String fabric8Path(String name) {
        return "META-INF/fabric8/" + name + "-v1.yml";
    }
}
