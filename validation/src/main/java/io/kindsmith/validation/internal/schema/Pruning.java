package io.kindsmith.validation.internal.schema;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Drops the fields that a schema does not have. */
public final class Pruning {
    private static final Set<String> RESOURCE_FIELDS = Set.of("apiVersion", "kind", "metadata");

    private final List<String> dropped = new ArrayList<>();

    private Pruning() {}

    /** Changes the object in place, and returns the paths of what it dropped. */
    public static List<String> prune(Schema schema, Object object) {
        Pruning pruning = new Pruning();
        pruning.prune(schema, object, "", false);
        return pruning.dropped;
    }

    /** A list that keeps unknown fields keeps them in its items, which {@code inKeptList} passes down. */
    private void prune(@Nullable Schema schema, @Nullable Object value, String path, boolean inKeptList) {
        boolean keeps = inKeptList || (schema != null && schema.keepsUnknown);
        Map<String, @Nullable Object> object = Trees.map(value);
        for (String name : List.copyOf(object.keySet())) {
            if (schema != null && schema.resource && RESOURCE_FIELDS.contains(name)) {
                continue;
            }
            if (schema != null && (schema.field(name) != null || schema.keywords.containsKey("additionalProperties"))) {
                prune(schema.field(name), object.get(name), Trees.child(path, name), false);
            } else if (!keeps) {
                dropped.add(Trees.child(path, name));
                object.remove(name);
            }
        }
        List<@Nullable Object> list = Trees.list(value);
        for (int i = 0; i < list.size(); i++) {
            prune(schema == null ? null : schema.items, list.get(i), path + "[" + i + "]", keeps);
        }
    }
}
