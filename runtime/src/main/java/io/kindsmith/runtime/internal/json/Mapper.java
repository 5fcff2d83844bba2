package io.kindsmith.runtime.internal.json;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A copy of a fabric8 client's mapper, whichever Jackson that is. It has room for what an API server stores, which is
 * more than Jackson's default limits allow. Each method fails as {@link JsonFailures} describes. Thread-safe.
 */
interface Mapper {
    /** The most levels at which a class may lie. Each takes several times the stack that a map's level does. */
    int DEEPEST_CLASS = 200;

    /** Returns the JSON of {@code value}, with these top-level fields set too. */
    String write(Object value, Map<String, String> fields);

    <T> @Nullable T read(String json, Class<T> type);

    /** Takes strings and {@code fieldsV1} from {@code sharing}, if there is one, and then also limits classes' depth. */
    <T> @Nullable T read(JsonText text, Class<T> type, @Nullable Sharing sharing);
}
