package io.kindsmith.webhook.internal.conversion;

import io.kindsmith.webhook.internal.tree.Trees;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Frees {@code managedFields} of retired versions. An apply converts the object to the version of each entry, and so
 * fails for good once one of them has left the CRD.
 */
public final class ManagedFields {
    private ManagedFields() {}

    public static boolean usesOtherThan(Set<String> apiVersions, List<Object> entries) {
        return entries.stream().anyMatch(entry -> !apiVersions.contains(Trees.text(entry, "apiVersion")));
    }

    /** Moves the entries of other versions to {@code target}. Their managers keep the fields whose path is the same. */
    public static List<Object> moved(List<Object> entries, Set<String> apiVersions, String target) {
        Map<List<String>, Object> byOwner = new LinkedHashMap<>();
        for (Object entry : entries) {
            Object moved = apiVersions.contains(Trees.text(entry, "apiVersion"))
                    ? entry
                    : Trees.with(entry, "apiVersion", target);
            List<String> owner = Stream.of("manager", "operation", "subresource", "apiVersion")
                    .map(field -> Trees.text(moved, field))
                    .toList();
            // The server would keep only the last entry of an owner.
            byOwner.merge(
                    owner,
                    moved,
                    (one, other) -> Trees.with(
                            other, "fieldsV1", union(Trees.at(one, "fieldsV1"), Trees.at(other, "fieldsV1"))));
        }
        return List.copyOf(byOwner.values());
    }

    private static Object union(@Nullable Object one, @Nullable Object other) {
        Map<String, Object> union = new TreeMap<>();
        Trees.names(one, other).forEach(name -> union.put(name, union(Trees.at(one, name), Trees.at(other, name))));
        return union;
    }
}
