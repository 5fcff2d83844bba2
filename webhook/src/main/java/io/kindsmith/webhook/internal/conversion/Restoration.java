package io.kindsmith.webhook.internal.conversion;

import io.kindsmith.webhook.internal.tree.ItemIdentity;
import io.kindsmith.webhook.internal.tree.ItemMatcher;
import io.kindsmith.webhook.internal.tree.Trees;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.LinkedHashMap;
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

    /**
     * Where a value lies, with no index or map key in the path.
     *
     * @param from the schema of the same path in the version that the object comes from
     */
    private record Place(String path, Schema from, Schema to) {
        Place field(String name) {
            return new Place(path + "." + (to.hasProperty(name) ? name : "*"), from.field(name), to.field(name));
        }

        Place item() {
            return new Place(path + "[*]", from.items(), to.items());
        }
    }

    private final Place root;
    private final IntPredicate wanted;
    private final Map<String, List<Integer>> repairsByPath = new LinkedHashMap<>();
    private int repairs;

    Restoration(Schema from, Schema to, IntPredicate wanted) {
        this.root = new Place("", from, to);
        this.wanted = wanted;
    }

    /** Returns the repairs that were possible, wanted or not, in a list for each field of the schema. */
    List<List<Integer>> repairs() {
        return List.copyOf(repairsByPath.values());
    }

    @Nullable
    Object apply(@Nullable Object current, @Nullable Object loss) {
        return apply(current, loss, root);
    }

    private @Nullable Object apply(@Nullable Object current, @Nullable Object loss, Place place) {
        if (!(loss instanceof Map)) {
            return current;
        } else if (Trees.at(loss, "fields") != null) {
            return current instanceof Map ? applyToFields(current, Trees.at(loss, "fields"), place) : current;
        } else if (Trees.at(loss, "items") != null) {
            return current instanceof List ? applyToItems(Trees.items(current), loss, place) : current;
        }
        Object value = Trees.at(loss, "value");
        String over = Trees.text(loss, "over");
        if (Trees.hash(current).equals(over)) {
            return repair(place) ? value : current;
        } else if (over.isEmpty() && current instanceof Map) {
            // The edit made an object where the kept one had no visible field. It takes the kept fields that it lacks.
            Map<String, Object> losses = new TreeMap<>();
            Trees.fields(value).forEach((name, field) -> losses.put(name, Map.of("value", field)));
            return applyToFields(current, losses, place);
        }
        return current;
    }

    private Map<String, Object> applyToFields(Object current, @Nullable Object losses, Place place) {
        Map<String, Object> fields = new TreeMap<>(Trees.fields(current));
        Trees.fields(losses).forEach((name, loss) -> {
            Object field = apply(fields.get(name), loss, place.field(name));
            boolean madeByFunction =
                    place.to().hasProperty(name) && !place.from().declares(name);
            Trees.set(fields, name, field == null && madeByFunction ? remade(loss, place.field(name)) : field);
        });
        return fields;
    }

    /**
     * An edit cannot remove an object that its version lacks, but only clear the fields that were moved out of it. The
     * object keeps its other fields, unless it is invalid without the cleared ones.
     */
    private @Nullable Object remade(Object loss, Place place) {
        Map<String, Object> fields = applyToFields(Map.of(), Trees.at(loss, "fields"), place);
        return !fields.isEmpty() && fields.keySet().containsAll(place.to().required()) ? fields : null;
    }

    private List<Object> applyToItems(List<Object> current, Object loss, Place place) {
        List<Object> records = Trees.items(Trees.at(loss, "items"));
        List<String> keys = Trees.texts(Trees.at(loss, "keys"));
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
            Object restored = apply(current.get(i), Trees.at(record, "loss"), place.item());
            if (!(invented && repair(place))) {
                items.add(new Item(restored == null ? current.get(i) : restored, index(record)));
            }
        }
        List<Object> restored = reordered ? values(items) : inOriginalOrder(items, place);
        addMissing(restored, items, keys, Trees.items(Trees.at(loss, "missing")), place);
        return restored;
    }

    /** The other version may hold the items in a map or a set. New items keep their places. */
    private List<Object> inOriginalOrder(List<Item> items, Place place) {
        Iterator<Item> sorted = items.stream()
                .filter(item -> item.at() != ItemMatcher.NEW)
                .sorted(Comparator.comparingInt(Item::at))
                .iterator();
        List<Item> ordered = new ArrayList<>();
        items.forEach(item -> ordered.add(item.at() == ItemMatcher.NEW ? item : sorted.next()));
        return values(repair(place) ? ordered : items);
    }

    /** An item that the edit has added again is not doubled. */
    private void addMissing(
            List<Object> restored, List<Item> items, List<String> keys, List<Object> missing, Place place) {
        Set<String> added = items.stream()
                .filter(item -> item.at() == ItemMatcher.NEW)
                .map(item -> name(item.value(), keys))
                .collect(Collectors.toSet());
        for (Object record : missing) {
            Object value = Trees.at(record, "value");
            if (value != null && repair(place) && !added.contains(name(value, keys))) {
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

    private boolean repair(Place place) {
        repairsByPath.computeIfAbsent(place.path(), path -> new ArrayList<>()).add(repairs);
        return wanted.test(repairs++);
    }
}
