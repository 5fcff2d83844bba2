package io.kindsmith.webhook.internal.conversion;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.kindsmith.webhook.internal.tree.Trees;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.Base64;
import java.util.Map;
import java.util.TreeMap;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;

/** The annotation that holds a {@link Loss} for each version, by name: JSON, or its gzip in Base64 if it is long. */
final class KeptData {
    static final String ANNOTATION = "kindsmith.io/conversion-data";

    /** The API server's limit on the keys and values of an object's annotations together. */
    private static final int ANNOTATIONS_LIMIT = 256 * 1024;

    /** Longer JSON would take too much of that from the user. */
    private static final int LONGEST_READABLE = 16 * 1024;

    /** Twice the largest request that the API server takes. */
    private static final int LONGEST_INFLATED = 6 * 1024 * 1024;

    private static final String GZIP = "gzip:";

    private KeptData() {}

    /** Returns a modifiable map, or throws {@link IllegalArgumentException} if the annotation is damaged. */
    static Map<String, Object> read(Map<String, Object> object) {
        String text = Trees.text(object, "metadata", "annotations", ANNOTATION);
        Object losses = text.isEmpty() ? Map.of() : Trees.parse(text.startsWith(GZIP) ? inflate(text) : text);
        if (!(losses instanceof Map)) {
            throw new IllegalArgumentException("it is not a JSON object");
        }
        return new TreeMap<>(Trees.fields(losses));
    }

    /**
     * Returns the object with these losses in place of its own, and with no annotation if there are none.
     *
     * @throws IllegalArgumentException if they do not fit
     */
    static Map<String, Object> write(Map<String, Object> object, Map<String, Object> losses) {
        Object metadata = object.get("metadata");
        if (losses.isEmpty() && Trees.at(metadata, "annotations", ANNOTATION) == null) {
            return object;
        }
        Map<String, Object> annotations = Trees.with(Trees.at(metadata, "annotations"), ANNOTATION, null);
        if (!losses.isEmpty()) {
            int room = ANNOTATIONS_LIMIT - size(ANNOTATION);
            for (Map.Entry<String, Object> other : annotations.entrySet()) {
                room -= size(other.getKey()) + size(other.getValue().toString());
            }
            annotations.put(ANNOTATION, encode(Trees.write(losses), Math.max(room, 0)));
        }
        return Trees.with(
                object, "metadata", Trees.with(metadata, "annotations", annotations.isEmpty() ? null : annotations));
    }

    private static String encode(String json, int room) {
        String text = size(json) <= Math.min(room, LONGEST_READABLE) ? json : deflate(json);
        if (size(text) > room || size(json) > LONGEST_INFLATED) {
            throw new IllegalArgumentException("the fields that this version cannot hold take " + size(text)
                    + " bytes in the annotation " + ANNOTATION + " (" + size(json) + " before compression), but " + room
                    + " are left of the 256 KiB for annotations: make the object smaller, or add the fields to this"
                    + " version");
        }
        return text;
    }

    private static String deflate(String json) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(bytes)) {
            out.write(json.getBytes(UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return GZIP + Base64.getEncoder().encodeToString(bytes.toByteArray());
    }

    /** What lies past the limit is cut off, and the rest is then not JSON. */
    private static String inflate(String text) {
        byte[] bytes = Base64.getDecoder().decode(text.substring(GZIP.length()));
        try (InputStream in = new GZIPInputStream(new ByteArrayInputStream(bytes))) {
            return new String(in.readNBytes(LONGEST_INFLATED), UTF_8);
        } catch (IOException e) {
            throw new IllegalArgumentException("it is not gzip", e);
        }
    }

    private static int size(String text) {
        return text.getBytes(UTF_8).length;
    }
}
