package io.kindsmith.webhook.internal.tree;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Makes the RFC 6902 patch from one tree to another. */
public final class JsonPatch {
    private final List<Object> operations = new ArrayList<>();

    private JsonPatch() {}

    public static List<Object> between(Object before, @Nullable Object after) {
        JsonPatch patch = new JsonPatch();
        patch.compare("", before, after);
        return patch.operations;
    }

    private void compare(String path, @Nullable Object before, @Nullable Object after) {
        if (Objects.equals(before, after)) {
            return;
        }
        if (after == null) {
            operations.add(Map.of("op", "remove", "path", path));
        } else if (before instanceof Map && after instanceof Map) {
            for (String name : Trees.names(before, after)) {
                String step = name.replace("~", "~0").replace("/", "~1");
                compare(path + "/" + step, Trees.at(before, name), Trees.at(after, name));
            }
        } else if (before instanceof List && after instanceof List) {
            compareItems(path, Trees.items(before), Trees.items(after));
        } else {
            operations.add(Map.of("op", before == null ? "add" : "replace", "path", path, "value", after));
        }
    }

    private void compareItems(String path, List<Object> before, List<Object> after) {
        int[] origins = ItemMatcher.align(before, after);
        // The list being patched is always the first i items of `after`, then those of `before` from `next` on.
        int next = 0;
        for (int i = 0; i < after.size(); i++) {
            if (origins[i] < next) {
                compare(path + "/" + i, null, after.get(i));
                continue;
            }
            for (; next < origins[i]; next++) {
                compare(path + "/" + i, before.get(next), null);
            }
            compare(path + "/" + i, before.get(next++), after.get(i));
        }
        for (; next < before.size(); next++) {
            compare(path + "/" + after.size(), before.get(next), null);
        }
    }
}
