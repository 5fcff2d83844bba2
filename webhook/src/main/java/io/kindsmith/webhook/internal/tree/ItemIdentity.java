package io.kindsmith.webhook.internal.tree;

import static java.util.function.Function.identity;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * What a list's item is recognised by, as hashes.
 *
 * @param whole the hash of the item
 * @param key the hash of its key fields, or empty if the list has none
 * @param traits in a list with no keys, the hashes of the values that no other item has in the same place
 */
public record ItemIdentity(String whole, String key, List<String> traits) {
    private static final List<String> USUAL_KEYS = List.of("name", "id", "key");

    /** Identifies each item of a list. */
    public static List<ItemIdentity> of(List<Object> items, List<String> keys) {
        if (!keys.isEmpty()) {
            return items.stream()
                    .map(item -> new ItemIdentity(Trees.hash(item), key(item, keys), List.of()))
                    .toList();
        }
        List<Set<String>> values = items.stream()
                .map(item -> item instanceof Map ? values("", item, new LinkedHashSet<>()) : Set.<String>of())
                .toList();
        Map<String, Long> counts = values.stream().flatMap(Set::stream).collect(groupingBy(identity(), counting()));
        return IntStream.range(0, items.size())
                .mapToObj(i -> new ItemIdentity(
                        Trees.hash(items.get(i)),
                        "",
                        values.get(i).stream()
                                .filter(value -> counts.getOrDefault(value, 0L) == 1)
                                .toList()))
                .toList();
    }

    /** Returns the hash of an item's key fields. */
    public static String key(Object item, List<String> keys) {
        return Trees.hash(keys.stream()
                .map(key -> Objects.requireNonNullElse(Trees.at(item, key), Trees.NULL))
                .toList());
    }

    /** Returns the field that names these items by Kubernetes' conventions, if there is one. */
    public static List<String> usualKeys(List<Object> items) {
        boolean conditions = items.stream().allMatch(item -> Trees.at(item, "status") != null);
        return Stream.concat(USUAL_KEYS.stream(), conditions ? Stream.of("type") : Stream.empty())
                .filter(key -> tellsApart(key, items))
                .limit(1)
                .toList();
    }

    private static boolean tellsApart(String key, List<Object> items) {
        return !items.isEmpty()
                && items.size()
                        == items.stream()
                                .map(item -> Trees.at(item, key))
                                .filter(Objects::nonNull)
                                .distinct()
                                .count();
    }

    private static Set<String> values(String path, Object tree, Set<String> hashes) {
        if (tree instanceof Map) {
            Trees.fields(tree).forEach((name, value) -> values(path + "." + name, value, hashes));
        } else if (tree instanceof List) {
            Trees.items(tree).forEach(item -> values(path + "[]", item, hashes));
        } else {
            hashes.add(Trees.hash(List.of(path, tree)));
        }
        return hashes;
    }
}
