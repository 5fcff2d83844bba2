package io.kindsmith.runtime.controller;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.kindsmith.runtime.cache.Informer;
import io.kindsmith.runtime.client.internal.ClientInternals;
import io.kindsmith.runtime.internal.json.JsonTrees;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads objects as JSON trees, in which whatever is missing counts as empty. */
final class Trees {
    private Trees() {}

    static String json(Informer<?> informer, HasMetadata object) {
        return ClientInternals.encode(informer.apiClient(), object);
    }

    /** Returns a new, modifiable tree. */
    static Map<String, Object> of(Informer<?> informer, HasMetadata object) {
        return map(JsonTrees.parse(json(informer, object)));
    }

    /** Returns the map at this path, or a new one that is no part of the tree. */
    @SuppressWarnings("unchecked") // The keys of a JSON object are strings.
    static Map<String, Object> map(@Nullable Object tree, String... path) {
        Object node = tree;
        for (String name : path) {
            node = node instanceof Map<?, ?> fields ? fields.get(name) : null;
        }
        return node instanceof Map ? (Map<String, Object>) node : new LinkedHashMap<>();
    }

    static List<?> list(@Nullable Object tree) {
        return tree instanceof List<?> items ? items : new ArrayList<>();
    }
}
