package io.kindsmith.webhook.internal.conversion;

import io.kindsmith.webhook.internal.tree.ItemIdentity;
import io.kindsmith.webhook.internal.tree.ItemMatcher;
import io.kindsmith.webhook.internal.tree.Trees;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Records how an object differs from what a round trip makes of it, for {@link Restoration} to undo. Stored objects
 * hold these records, so the format only ever grows. A record is one of three:
 *
 * <ul>
 *   <li>{@code {"value": V, "over": H}}: V belongs where the round trip gives the value with hash H. Either is left
 *       out for an absent field.
 *   <li>{@code {"fields": {NAME: record}}}, for an object.
 *   <li>{@code {"items": [...], "keys": [...], "missing": [...]}}, for a list. Each item of the round trip's list has
 *       its {@link ItemIdentity} ({@code is}, {@code key}, {@code traits}), its index in the original ({@code at}) if it
 *       was there, and its {@code loss} if it has one. An item that did not come back is {@code {"at": I, "value": V}}.
 * </ul>
 */
final class Loss {
    /** Enough to outlast an edit of several fields, without a hash for each field of a large item. */
    private static final int MOST_TRAITS = 12;

    private Loss() {}

    /** Returns null if nothing differs. */
    static @Nullable Map<String, Object> between(@Nullable Object original, @Nullable Object returned, Schema schema) {
        if (Objects.equals(original, returned)) {
            return null;
        }
        Map<String, Object> loss = new TreeMap<>();
        if (original instanceof Map && returned instanceof Map) {
            Map<String, Object> fields = new TreeMap<>();
            for (String name : Trees.names(original, returned)) {
                Trees.set(
                        fields, name, between(Trees.at(original, name), Trees.at(returned, name), schema.field(name)));
            }
            loss.put("fields", fields);
        } else if (original instanceof List && returned instanceof List) {
            recordItems(Trees.items(original), Trees.items(returned), schema, loss);
        } else {
            Trees.set(loss, "value", original);
            Trees.set(loss, "over", returned == null ? null : Trees.hash(returned));
        }
        return loss;
    }

    private static void recordItems(
            List<Object> original, List<Object> returned, Schema schema, Map<String, Object> loss) {
        List<String> keys = keys(returned, schema);
        List<ItemIdentity> identities = ItemIdentity.of(returned, keys);
        int[] origins = ItemMatcher.align(original, returned);
        BitSet cameBack = new BitSet();
        List<Object> items = new ArrayList<>();
        for (int i = 0; i < origins.length; i++) {
            Map<String, Object> item = describe(identities.get(i));
            if (origins[i] != ItemMatcher.NEW) {
                cameBack.set(origins[i]);
                item.put("at", (long) origins[i]);
                Trees.set(item, "loss", between(original.get(origins[i]), returned.get(i), schema.items()));
            }
            items.add(item);
        }
        List<Object> missing = new ArrayList<>();
        for (int i = cameBack.nextClearBit(0); i < original.size(); i = cameBack.nextClearBit(i + 1)) {
            missing.add(Trees.with(Map.of("at", (long) i), "value", original.get(i)));
        }
        loss.put("items", items);
        Trees.set(loss, "keys", keys.isEmpty() ? null : keys);
        Trees.set(loss, "missing", missing.isEmpty() ? null : missing);
    }

    /** The schema's keys are of no use if the other version cannot hold them. */
    private static List<String> keys(List<Object> items, Schema schema) {
        List<String> declared = schema.listKeys();
        boolean usable = !declared.isEmpty()
                && items.stream().allMatch(item -> Trees.fields(item).keySet().containsAll(declared));
        return usable ? declared : ItemIdentity.usualKeys(items);
    }

    private static Map<String, Object> describe(ItemIdentity identity) {
        Map<String, Object> item = new TreeMap<>();
        List<String> traits = identity.traits().stream().limit(MOST_TRAITS).toList();
        item.put("is", identity.whole());
        Trees.set(item, "key", identity.key().isEmpty() ? null : identity.key());
        Trees.set(item, "traits", traits.isEmpty() ? null : traits);
        return item;
    }

    static ItemIdentity identity(Object item) {
        return new ItemIdentity(Trees.text(item, "is"), Trees.text(item, "key"), Trees.texts(Trees.at(item, "traits")));
    }
}
