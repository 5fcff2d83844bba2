package io.kindsmith.runtime.controller;

import io.kindsmith.runtime.internal.json.JsonTrees;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * An object's {@code managedFields}, as one field manager reads and edits them. An apply removes the fields that its
 * manager held and no longer sets, so an edit decides what the next apply removes.
 *
 * <p>A set of fields is a tree in the server's {@code fieldsV1} format. Its keys are {@code f:NAME} for a field, {@code
 * k:KEY} for an item of a keyed list and {@code v:VALUE} for one of a set. A node is itself in the set if it is empty or
 * has the key {@code "."}.
 */
final class ManagedFields {
    private final List<Map<String, Object>> entries = new ArrayList<>();
    private final String manager;
    private boolean edited;

    /** Edits are made in {@code object}. */
    ManagedFields(Map<String, Object> object, String manager) {
        Trees.list(Trees.map(object, "metadata").get("managedFields")).forEach(entry -> entries.add(Trees.map(entry)));
        this.manager = manager;
    }

    /** Returns the fields that this manager has applied, and nobody has changed since. */
    Map<String, Object> applied() {
        return fields(entries.stream().filter(this::isOurs).findFirst().orElse(null));
    }

    /** Returns the keys that other managers hold directly below this path, or null if none holds anything there. */
    @Nullable
    List<String> othersBelow(List<String> path) {
        List<Map<String, Object>> nodes = others().stream()
                .map(entry -> find(fields(entry), path))
                .filter(Objects::nonNull)
                .toList();
        return nodes.isEmpty()
                ? null
                : nodes.stream()
                        .flatMap(node -> node.keySet().stream())
                        .filter(key -> !key.equals("."))
                        .distinct()
                        .toList();
    }

    /**
     * Before the first apply, takes the fields that an earlier version of the program wrote with create and update. It
     * had this manager's name, or else is known by having set the owner reference.
     */
    void takeOver(String ownerUid, Predicate<String> isSomebodyElse) {
        if (!applied().isEmpty()) {
            return;
        }
        List<String> reference =
                List.of("f:metadata", "f:ownerReferences", "k:" + JsonTrees.write(Map.of("uid", ownerUid)));
        Map<String, Object> ours = null;
        for (Map<String, Object> entry : others()) {
            String name = String.valueOf(entry.get("manager"));
            boolean earlier = "Update".equals(entry.get("operation"))
                    && (name.equals(manager) || (find(fields(entry), reference) != null && !isSomebodyElse.test(name)));
            if (earlier && ours == null) {
                ours = entry;
                ours.putAll(Map.of("manager", manager, "operation", "Apply"));
                edited = true;
            } else if (earlier && ours != null && Objects.equals(ours.get("apiVersion"), entry.get("apiVersion"))) {
                addAll(fields(ours), fields(entry));
                entries.remove(entry);
            }
        }
    }

    /** Takes this path, and all that others hold below it, so that the next apply removes it. */
    void claim(List<String> path) {
        Map<String, Object> ours = applied();
        if (ours.isEmpty()) {
            return;
        }
        for (Map<String, Object> entry : others()) {
            edited |= remove(fields(entry), path) != null;
        }
        Map<String, Object> held = find(ours, path);
        if (held == null || !isHeldItself(held)) {
            Map<String, Object> claimed = new LinkedHashMap<>();
            for (int i = path.size() - 1; i >= 0; i--) {
                claimed = new LinkedHashMap<>(Map.of(path.get(i), claimed));
            }
            addAll(ours, claimed);
            edited = true;
        }
    }

    static boolean isHeldItself(Map<String, Object> node) {
        return node.isEmpty() || node.containsKey(".");
    }

    /** Gives up a field, so that the next apply leaves its value. */
    void release(List<String> path) {
        edited |= remove(applied(), path) != null;
    }

    boolean isEdited() {
        return edited;
    }

    List<Map<String, Object>> entries() {
        return entries.stream().filter(entry -> !fields(entry).isEmpty()).toList();
    }

    private boolean isOurs(Map<String, Object> entry) {
        return manager.equals(entry.get("manager"))
                && "Apply".equals(entry.get("operation"))
                && !entry.containsKey("subresource");
    }

    /** What was written through a subresource, such as an autoscaler's replicas, is never taken. */
    private List<Map<String, Object>> others() {
        return entries.stream()
                .filter(entry -> !isOurs(entry) && !entry.containsKey("subresource"))
                .toList();
    }

    private static Map<String, Object> fields(@Nullable Map<String, Object> entry) {
        return Trees.map(entry, "fieldsV1");
    }

    private static @Nullable Map<String, Object> find(Map<String, Object> set, List<String> path) {
        Map<String, Object> node = set;
        for (String key : path) {
            if (!node.containsKey(key)) {
                return null;
            }
            node = Trees.map(node, key);
        }
        return node;
    }

    private static @Nullable Map<String, Object> remove(Map<String, Object> set, List<String> path) {
        String key = path.get(0);
        if (!set.containsKey(key)) {
            return null;
        }
        Map<String, Object> child = Trees.map(set, key);
        Map<String, Object> removed = path.size() == 1 ? child : remove(child, path.subList(1, path.size()));
        if (path.size() == 1 || (removed != null && child.isEmpty())) {
            set.remove(key);
        }
        return removed;
    }

    private static void addAll(Map<String, Object> set, Map<String, Object> more) {
        more.forEach((key, added) -> {
            if (set.putIfAbsent(key, added) != null) {
                Map<String, Object> child = Trees.map(set, key);
                if (child.isEmpty() != Trees.map(added).isEmpty()) {
                    child.put(".", new LinkedHashMap<>());
                }
                addAll(child, Trees.map(added));
            }
        });
    }
}
