package io.kindsmith.validation.internal.schema;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Fills in a schema's defaults. A null that the schema does not allow counts as absent. */
public final class Defaulting {
    private Defaulting() {}

    /** Changes the value in place. Defaults are filled in within defaults too. */
    public static void fill(Schema schema, @Nullable Object value) {
        if (value instanceof Map) {
            Map<String, @Nullable Object> object = Trees.map(value);
            schema.properties.forEach((name, field) -> {
                if (field.defaultValue != null && !object.containsKey(name)) {
                    object.put(name, Trees.copy(field.defaultValue));
                }
            });
            for (String name : List.copyOf(object.keySet())) {
                Schema field = schema.field(name);
                if (field != null) {
                    object.put(name, filled(field, object.get(name)));
                    if (!field.nullable) {
                        object.remove(name, null);
                    }
                }
            }
        } else if (value instanceof List && schema.items != null) {
            Schema items = schema.items;
            Trees.list(value).replaceAll(item -> filled(items, item));
        }
    }

    private static @Nullable Object filled(Schema schema, @Nullable Object value) {
        Object result = value == null && !schema.nullable ? Trees.copy(schema.defaultValue) : value;
        fill(schema, result);
        return result;
    }
}
