package io.kindsmith.webhook.internal.tree;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Repeats on an object's own JSON what a handler did to its Java copy. Writing the copy instead would drop the fields
 * that its class lacks, fill in those that it presets, and respell numbers and times.
 */
public final class Edits {
    private Edits() {}

    /**
     * Returns {@code original} with the changes from {@code before} to {@code after}. Null stands for absent.
     *
     * @param before what the copy wrote before the handler ran
     */
    public static @Nullable Object apply(@Nullable Object original, @Nullable Object before, @Nullable Object after) {
        if (Objects.equals(before, after)) {
            return original;
        } else if (before instanceof Map && after instanceof Map) {
            Map<String, Object> edited = new TreeMap<>(Trees.fields(original));
            for (String name : Trees.names(before, after)) {
                Trees.set(edited, name, apply(edited.get(name), Trees.at(before, name), Trees.at(after, name)));
            }
            return edited;
        } else if (original instanceof List && before instanceof List && after instanceof List) {
            return applyToItems(Trees.items(original), Trees.items(before), Trees.items(after));
        }
        return after;
    }

    private static List<Object> applyToItems(List<Object> original, List<Object> before, List<Object> after) {
        // The class may hold the items in a set, and so write them in another order.
        int[] read = ItemMatcher.align(original, before);
        int[] origins = ItemMatcher.align(before, after);
        List<Object> edited = new ArrayList<>(after);
        for (int i = 0; i < origins.length; i++) {
            int origin = origins[i];
            if (origin != ItemMatcher.NEW && read[origin] != ItemMatcher.NEW) {
                edited.set(
                        i, Objects.requireNonNull(apply(original.get(read[origin]), before.get(origin), after.get(i))));
            }
        }
        return edited;
    }
}
