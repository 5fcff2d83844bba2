package io.kindsmith.runtime.internal.json;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The places where a value is written with an empty list or map if it has none. */
public final class EmptyFields {
    private final List<String[]> lists;
    private final List<String[]> maps;

    /** Takes paths: names with dots between them, and {@code *} for a map's values. */
    public EmptyFields(String[] lists, String[] maps) {
        this.lists = split(lists);
        this.maps = split(maps);
    }

    /** Changes a tree of maps and lists, and returns it. */
    @Nullable
    Object fill(@Nullable Object tree) {
        lists.forEach(path -> fill(tree, path, 0, ArrayList::new));
        maps.forEach(path -> fill(tree, path, 0, LinkedHashMap::new));
        return tree;
    }

    @SuppressWarnings("unchecked") // The keys of a JSON object are strings.
    private static void fill(@Nullable Object node, String[] path, int step, Supplier<Object> empty) {
        if (node instanceof List<?> items) {
            items.forEach(item -> fill(item, path, step, empty));
        } else if (node instanceof Map<?, ?> object) {
            String name = path[step];
            if (name.equals("*")) {
                object.values().forEach(value -> fill(value, path, step + 1, empty));
            } else if (step < path.length - 1) {
                fill(object.get(name), path, step + 1, empty);
            } else if (!object.containsKey(name)) {
                ((Map<String, Object>) object).put(name, empty.get());
            }
        }
    }

    private static List<String[]> split(String[] paths) {
        return Arrays.stream(paths).map(path -> path.split("\\.", -1)).toList();
    }
}
