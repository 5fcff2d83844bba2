package io.kindsmith.runtime.internal.json;

import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.json.JsonMapper;

/** JSON as new, modifiable trees of maps, lists, strings, numbers, booleans and nulls. */
public final class JsonTrees {
    private JsonTrees() {}

    /** Returns the tree that {@code json} spells. */
    public static @Nullable Object parse(String json) {
        return JsonMapper.shared().readValue(json, Object.class);
    }

    /** Returns the tree that {@code serialization} would write for {@code value}. */
    public static @Nullable Object of(Object value, KubernetesSerialization serialization) {
        return parse(serialization.asJson(value));
    }
}
