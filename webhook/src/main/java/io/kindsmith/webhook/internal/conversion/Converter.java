package io.kindsmith.webhook.internal.conversion;

import io.kindsmith.runtime.internal.json.JsonCodec;
import io.kindsmith.webhook.internal.tree.Trees;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Takes an object through steps, reading the kept data before the first and writing it after the last. */
public final class Converter {
    private static final Logger log = LoggerFactory.getLogger(Converter.class);

    private Converter() {}

    /** Returns a new tree, or throws {@link IllegalArgumentException} or whatever an author's function does. */
    public static Map<String, Object> convert(Map<String, Object> object, List<Step> steps, JsonCodec codec) {
        if (steps.isEmpty()) {
            return object;
        }
        Map<String, Object> losses = losses(object);
        // managedFields may be most of the object, and no step needs them.
        Object managedFields = Trees.at(object, "metadata", "managedFields");
        Map<String, Object> current = withManagedFields(KeptData.write(object, Map.of()), null);
        for (Step step : steps) {
            current = step.apply(current, losses, codec);
        }
        return KeptData.write(withManagedFields(current, managedFields), losses);
    }

    /** Refusing would make the object unreadable, and with it every list that it is in. */
    private static Map<String, Object> losses(Map<String, Object> object) {
        try {
            return KeptData.read(object);
        } catch (IllegalArgumentException e) {
            log.warn(
                    "Ignoring the damaged annotation {} of {}: {}",
                    KeptData.ANNOTATION,
                    describe(object),
                    e.getMessage());
            return new TreeMap<>();
        }
    }

    private static Map<String, Object> withManagedFields(Map<String, Object> object, @Nullable Object managedFields) {
        Object metadata = object.get("metadata");
        return metadata == null
                ? object
                : Trees.with(object, "metadata", Trees.with(metadata, "managedFields", managedFields));
    }

    /** Returns an object's kind and name, as {@code Cheese shop/brie}. */
    public static String describe(Map<String, Object> object) {
        String namespace = Trees.text(object, "metadata", "namespace");
        String name = Trees.text(object, "metadata", "name");
        return (Trees.text(object, "kind") + " " + (namespace.isEmpty() ? name : namespace + "/" + name)).strip();
    }
}
