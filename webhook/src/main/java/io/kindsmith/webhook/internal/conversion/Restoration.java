package io.kindsmith.webhook.internal.conversion;

import io.kindsmith.webhook.internal.tree.ItemIdentity;
import io.kindsmith.webhook.internal.tree.ItemMatcher;
import io.kindsmith.webhook.internal.tree.Trees;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Undoes a {@link Loss} wherever the object has not been edited since. The repairs are numbered in an order that
 * depends only on the object and the record, so that a caller can pick some. A user can write the record, so any
 * tree is taken as one.
 */
final class Restoration {
    /** An item, and its index in the original list or {@link ItemMatcher#NEW}. */
    private record Item(Object value, int at) {}

    private final IntPredicate wanted;
    private int repairs;

    Restoration(IntPredicate wanted) {
        this.wanted = wanted;
    }

    /** Returns how many repairs were possible, wanted or not. */
    int repairs() {
        return repairs;
    }

    @Nullable
    Object apply(@Nullable Object current, @Nullable Object loss) {
        if (!(loss instanceof Map)) {
            return current;
        } else if (Trees.at(loss, "fields") != null) {
            return current instanceof Map ? applyToFields(current, Trees.at(loss, "fields")) : current;
        } else if (Trees.at(loss, "items") != null) {
            return current instanceof List ? applyToItems(Trees.items(current), loss) : current;
        }
        Object value = Trees.at(loss, "value");
        String over = Trees.text(loss, "over");
        if (Trees.hash(current).equals(over)) {
            return repair() ? value : current;
        } else if (over.isEmpty() && current instanceof Map) {
            // The edit made an object where the kept one had no visible field. It takes the kept fields that it lacks.
            Map<String, Object> losses = new TreeMap<>();
            Trees.fields(value).forEach((name, field) -> losses.put(name, Map.of("value", field)));
            return applyToFields(current, losses);
        }
        return current;
    }

    private Object applyToFields(Object current, @Nullable Object losses) {
        Map<String, Object> fields = new TreeMap<>(Trees.fields(current));
        Trees.fields(losses).forEach((name, loss) -> Trees.set(fields, name, apply(fields.get(name), loss)));
        return fields;
    }

    private List<Object> applyToItems(List<Object> current, Object loss) {
        List<Object> records = Trees.items(Trees.at(loss, "items"));
        List<String> keys = Loss.texts(Trees.at(loss, "keys"));
        List<ItemIdentity> recorded = records.stream().map(Loss::identity).toList();
        List<ItemIdentity> identities = ItemIdentity.of(current, keys);
        int[] origins = ItemMatcher.match(recorded, identities);

        List<Item> items = new ArrayList<>();
        boolean reordered = false;
        int latest = ItemMatcher.NEW;
        for (int i = 0; i < origins.length; i++) {
            if (origins[i] == ItemMatcher.NEW) {
                items.add(new Item(current.get(i), ItemMatcher.NEW));
                continue;
            }
            reordered |= origins[i] < latest;
            latest = origins[i];
            Object record = records.get(origins[i]);
            boolean invented = index(record) == ItemMatcher.NEW
                    && recorded.get(origins[i]).whole().equals(identities.get(i).whole());
            Object restored = apply(current.get(i), Trees.at(record, "loss"));
            if (!(invented && repair())) {
                items.add(new Item(restored == null ? current.get(i) : restored, index(record)));
            }
        }
        List<Object> restored = reordered ? values(items) : inOriginalOrder(items);
        addMissing(restored, items, keys, Trees.items(Trees.at(loss, "missing")));
        return restored;
    }

    /** The other version may hold the items in a map or a set. New items keep their places. */
    private List<Object> inOriginalOrder(List<Item> items) {
        Iterator<Item> sorted = items.stream()
                .filter(item -> item.at() != ItemMatcher.NEW)
                .sorted(Comparator.comparingInt(Item::at))
                .iterator();
        List<Item> ordered = new ArrayList<>();
        items.forEach(item -> ordered.add(item.at() == ItemMatcher.NEW ? item : sorted.next()));
        return values(repair() ? ordered : items);
    }

    /** An item that the edit has added again is not doubled. */
    private void addMissing(List<Object> restored, List<Item> items, List<String> keys, List<Object> missing) {
        Set<String> added = items.stream()
                .filter(item -> item.at() == ItemMatcher.NEW)
                .map(item -> name(item.value(), keys))
                .collect(Collectors.toSet());
        for (Object record : missing) {
            Object value = Trees.at(record, "value");
            if (value != null && repair() && !added.contains(name(value, keys))) {
                restored.add(Math.min(Math.max(index(record), 0), restored.size()), value);
            }
        }
    }

    private static String name(Object item, List<String> keys) {
        return keys.isEmpty() || !Trees.fields(item).keySet().containsAll(keys)
                ? Trees.hash(item)
                : ItemIdentity.key(item, keys);
    }

    private static int index(Object record) {
        return Trees.at(record, "at") instanceof Long at ? at.intValue() : ItemMatcher.NEW;
    }

    private static List<Object> values(List<Item> items) {
        return items.stream().map(Item::value).collect(Collectors.toCollection(ArrayList::new));
    }

    private boolean repair() {
        return wanted.test(repairs++);
    }
}
