package io.kindsmith.validation.internal.schema;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Pairs the values of an update with those that they replace. */
public final class Updates {
    private Updates() {}

    /** Returns a lookup from a new item to its old one. Only the items of a map list have one: that with equal keys. */
    public static UnaryOperator<@Nullable Object> oldItems(Schema list, @Nullable Object old) {
        if (!list.listType.equals("map") || old == null) {
            return item -> null;
        }
        Map<@Nullable Object, @Nullable Object> byKeys = new HashMap<>();
        Trees.list(old).forEach(item -> byKeys.putIfAbsent(list.identity(item), item));
        return item -> byKeys.get(list.identity(item));
    }

    /**
     * Whether the server takes a value for unchanged, and so lets it stay invalid, which it calls ratcheting. The order
     * of a map list does not count. An object with a field that has no schema is never unchanged, so neither is the
     * root, whose metadata has none.
     */
    public static boolean unchanged(Schema schema, @Nullable Object old, @Nullable Object value) {
        if (old instanceof Map<?, ?> before && value instanceof Map<?, ?> after) {
            return before.keySet().equals(after.keySet())
                    && Trees.map(value).entrySet().stream().allMatch(entry -> {
                        Schema field = schema.field(entry.getKey());
                        return field != null && unchanged(field, before.get(entry.getKey()), entry.getValue());
                    });
        }
        Schema items = schema.items;
        if (old instanceof List<?> before
                && value instanceof List<?> after
                && items != null
                && schema.listType.equals("map")) {
            UnaryOperator<@Nullable Object> oldItems = oldItems(schema, old);
            return before.size() == after.size()
                    && after.stream().allMatch(item -> unchanged(items, oldItems.apply(item), item));
        }
        return Objects.equals(old, value);
    }
}
