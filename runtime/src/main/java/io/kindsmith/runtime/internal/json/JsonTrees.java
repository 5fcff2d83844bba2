package io.kindsmith.runtime.internal.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * JSON as new, modifiable trees of maps, lists, strings, numbers, booleans and nulls. It is for what is in memory
 * already, so it works as fabric8's default mapper does, but at any depth that a server accepts. It fails as
 * {@link JsonCodec} does.
 */
public final class JsonTrees {
    static final Mapper MAPPER = Mappers.lenient();

    private JsonTrees() {}

    /** Returns the tree that {@code json} spells. */
    public static @Nullable Object parse(String json) {
        return MAPPER.read(json, Object.class);
    }

    /** Returns the tree of one field of an object, or null if it has no such field. The others are only stepped over. */
    public static @Nullable Object parseField(String json, String name) {
        JsonText field = JsonText.of(json.getBytes(UTF_8)).fields().get(name);
        return field == null ? null : MAPPER.read(field, Object.class, null);
    }

    /** Returns the JSON of a tree, or of any object that needs no module of the user's. */
    public static String write(Object value) {
        return MAPPER.write(value, Map.of());
    }
}
