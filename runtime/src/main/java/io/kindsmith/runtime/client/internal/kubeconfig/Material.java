package io.kindsmith.runtime.client.internal.kubeconfig;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Base64;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads the certificates, keys and tokens that a kubeconfig holds as Base64 or names as files. */
final class Material {
    private Material() {}

    /** Returns the text of {@code field}, which is given as a file or, with {@code -data} after its name, inline. */
    static Optional<String> of(String field, @Nullable String file, @Nullable String data) {
        if (data == null || data.isEmpty()) {
            return Optional.ofNullable(file).map(path -> file(field, path));
        }
        if (file != null) {
            throw new KubeconfigException(field + " is given both as a file and as data: remove one");
        }
        try {
            // fabric8 has always taken plain PEM here too.
            return Optional.of(
                    data.contains("-----BEGIN")
                            ? data
                            : new String(Base64.getDecoder().decode(data.replaceAll("\\s", "")), UTF_8));
        } catch (IllegalArgumentException e) {
            throw new KubeconfigException("the data for " + field + " is not Base64");
        }
    }

    /** The path is not quoted, because it may be the credential itself, put under the wrong name. */
    static String file(String field, String path) {
        try {
            return new String(Files.readAllBytes(Path.of(path)), UTF_8);
        } catch (IOException e) {
            throw new KubeconfigException(field + " names a file that "
                    + (e instanceof NoSuchFileException ? "does not exist" : "cannot be read"));
        }
    }
}
