package io.kindsmith.runtime.internal.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Reads and writes objects as the user's fabric8 client does, except that a value is never bent to fit its field. A
 * failure is a {@link JsonException}, an error of the JVM's, or an {@link IllegalStateException} if a module does not
 * open the object's package. Thread-safe.
 */
public final class JsonCodec {
    /** Loaded on first use: most programs have a client's own. */
    private static final class Standard {
        static final JsonCodec CODEC = new JsonCodec(Mappers.defaultSerialization());
    }

    private final KubernetesSerialization serialization;
    private final Mapper mapper;

    /** Uses the modules and settings that {@code serialization} has now. */
    public JsonCodec(KubernetesSerialization serialization) {
        this.serialization = serialization;
        this.mapper = Mappers.strict(serialization);
    }

    /** Returns the codec for work that has no client, and so none of the user's Jackson modules. */
    public static JsonCodec standard() {
        return Standard.CODEC;
    }

    /** Returns what this codec was made from. */
    public KubernetesSerialization serialization() {
        return serialization;
    }

    /** Returns the JSON of {@code value}, with these top-level fields set too. */
    public String write(Object value, Map<String, String> fields) {
        return mapper.write(value, fields);
    }

    /** Reads a value, which must not be null. */
    public <T> T read(JsonText text, Class<T> type) {
        return present(mapper.read(text, type, null));
    }

    /** As {@link #read(JsonText, Class)}, with strings and {@code fieldsV1} from {@code sharing}. */
    public <T> T read(JsonText text, Class<T> type, Sharing sharing) {
        return present(mapper.read(text, type, sharing));
    }

    /** Writes a tree or an object, and reads it back as {@code type}. */
    public <T> T convert(Object value, Class<T> type) {
        return read(JsonText.of(write(value, Map.of()).getBytes(UTF_8)), type);
    }

    static <T> T present(@Nullable T value) {
        if (value == null) {
            throw new JsonException("it is null", "", false, null);
        }
        return value;
    }
}
