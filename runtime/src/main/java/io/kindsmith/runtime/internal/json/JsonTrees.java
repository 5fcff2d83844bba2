package io.kindsmith.runtime.internal.json;

import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.ObjectMapper;

/**
 * JSON as new, modifiable trees of maps, lists, strings, numbers, booleans and nulls. It is for what is in memory
 * already, so it works as fabric8's default mapper does, but at any depth that a server accepts.
 */
public final class JsonTrees {
    /** The limit of Go's JSON reader. */
    private static final int SERVER_DEPTH = 10_000;

    static final ObjectMapper MAPPER =
            Mappers.rebuild(Mappers.defaultSerialization(), SERVER_DEPTH).build();

    private JsonTrees() {}

    /** Returns the tree that {@code json} spells. */
    public static @Nullable Object parse(String json) {
        return MAPPER.readValue(json, Object.class);
    }

    /** Returns the tree that {@code serialization} would write for {@code value}. */
    public static @Nullable Object of(Object value, KubernetesSerialization serialization) {
        // The user's mapper has a limit on depth when it writes text, but not when it makes nodes.
        return parse(write(Mappers.of(serialization).valueToTree(value)));
    }

    /** Returns the JSON of a tree, or of any object that needs no module of the user's. */
    public static String write(Object value) {
        return MAPPER.writeValueAsString(value);
    }
}
