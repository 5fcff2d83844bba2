package io.kindsmith.testkit.internal.patch;

import io.kindsmith.testkit.internal.schema.Resource;
import io.kindsmith.testkit.internal.schema.Schema;
import io.kindsmith.testkit.internal.wire.ApiError;
import io.kindsmith.testkit.internal.wire.Json;
import io.kindsmith.testkit.internal.wire.Meta;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Keeps {@code metadata.managedFields} for one write, and finds the conflicts of an apply. */
public final class FieldManager {
    private static final Set<String> UNOWNED_METADATA = Set.of(
            "f:name", "f:namespace", "f:uid", "f:resourceVersion", "f:generation", "f:creationTimestamp", "f:selfLink");

    private record Entry(
            String manager,
            String operation,
            String apiVersion,
            String subresource,
            String time,
            Set<List<String>> fields) {
        boolean sameOwner(Entry other) {
            return manager.equals(other.manager)
                    && operation.equals(other.operation)
                    && subresource.equals(other.subresource)
                    && (operation.equals("Apply") || apiVersion.equals(other.apiVersion));
        }

        String print() {
            return Json.quote(manager)
                    + (subresource.isEmpty() ? "" : " with subresource " + Json.quote(subresource))
                    + (operation.equals("Update") ? " using " + apiVersion : "");
        }
    }

    private final Resource resource;
    private final String manager;
    private final String subresource;

    public FieldManager(Resource resource, String manager, String subresource) {
        this.resource = resource;
        this.manager = manager;
        this.subresource = subresource;
    }

    /** Gives this manager the fields in which {@code object} differs from {@code live}. */
    public void update(JsonNode live, ObjectNode object) {
        JsonNode sent = object.at("/metadata/managedFields");
        List<Entry> entries = read(sent.isEmpty() || !subresource.isEmpty() ? live : object);
        if (entries.isEmpty() && !Meta.uid(live).isEmpty()) {
            // A client cleared managedFields, which turns tracking off until the next apply.
            Meta.of(object).remove("managedFields");
            return;
        }
        take(entries, entry("Update", new HashSet<>()), live, object);
        write(entries, object);
    }

    private void take(List<Entry> entries, Entry mine, JsonNode live, JsonNode object) {
        Map<List<String>, FieldSets.Node> after = FieldSets.flatten(object, resource.schema());
        Map<List<String>, FieldSets.Node> before = FieldSets.flatten(live, resource.schema());
        Set<List<String>> changed = changed(before, after);
        disown(entries, changed, before.keySet(), after.keySet());
        if (!changed.isEmpty()) {
            entries.stream()
                    .filter(mine::sameOwner)
                    .forEach(entry -> mine.fields().addAll(entry.fields()));
            entries.removeIf(mine::sameOwner);
            mine.fields().addAll(changed);
            entries.add(mine);
        }
    }

    /** Returns a new object: {@code live} with the configuration applied. */
    public ObjectNode apply(ObjectNode live, ObjectNode configuration, boolean force) {
        Schema schema = resource.schema();
        List<Entry> entries = read(live);
        if (entries.isEmpty() && !Meta.uid(live).isEmpty()) {
            take(
                    entries,
                    new Entry("before-first-apply", "Update", resource.apiVersion(), "", Meta.now(), new HashSet<>()),
                    resource.blank(),
                    live);
        }
        Entry mine = entry("Apply", new HashSet<>());
        FieldSets.flatten(configuration, schema).forEach((field, node) -> {
            if (node.claimedByApply() && tracked(field)) {
                mine.fields().add(field);
            }
        });
        Optional<Entry> previous = entries.stream().filter(mine::sameOwner).findFirst();
        entries.removeIf(mine::sameOwner);

        ObjectNode merged = (ObjectNode) ApplyMerge.merge(live, configuration, schema);
        previous.ifPresent(last -> {
            Set<List<String>> givenUp = withParents(last);
            givenUp.removeAll(withParents(mine));
            entries.forEach(entry -> givenUp.removeAll(withParents(entry)));
            ApplyMerge.remove(merged, schema, List.of(), givenUp);
        });

        Map<List<String>, FieldSets.Node> after = FieldSets.flatten(merged, schema);
        Map<List<String>, FieldSets.Node> before = FieldSets.flatten(live, schema);
        Set<List<String>> changed = changed(before, after);
        if (!force) {
            refuseConflicts(entries, changed);
        }
        disown(entries, changed, before.keySet(), after.keySet());
        entries.add(mine);
        write(entries, merged);
        return merged;
    }

    /** Whether two objects are equal apart from the timestamps and the order of their managedFields entries. */
    public static boolean sameButForTimes(ObjectNode a, ObjectNode b) {
        ObjectNode left = a.deepCopy();
        ObjectNode right = b.deepCopy();
        return takeEntries(left).equals(takeEntries(right)) && left.equals(right);
    }

    private static Set<JsonNode> takeEntries(ObjectNode object) {
        JsonNode entries = object.at("/metadata/managedFields");
        Meta.of(object).remove("managedFields");
        return entries.valueStream()
                .map(entry -> ((ObjectNode) entry).without("time"))
                .collect(Collectors.toSet());
    }

    private static void refuseConflicts(List<Entry> entries, Set<List<String>> changed) {
        Map<String, List<String>> conflicts = new TreeMap<>();
        for (Entry entry : entries) {
            entry.fields().stream()
                    .filter(changed::contains)
                    .sorted(FieldSets::compare)
                    .forEach(field -> conflicts
                            .computeIfAbsent(entry.print(), owner -> new ArrayList<>())
                            .add(FieldSets.print(field)));
        }
        int count = conflicts.values().stream().mapToInt(List::size).sum();
        if (count == 0) {
            return;
        }
        List<String> lines = new ArrayList<>();
        conflicts.forEach((owner, fields) -> lines.add(
                count == 1
                        ? "conflict with " + owner + ": " + fields.get(0)
                        : "conflicts with " + owner + ":\n- " + String.join("\n- ", fields)));
        ApiError error = new ApiError(
                409,
                "Conflict",
                "Apply failed with " + count + (count == 1 ? " conflict: " : " conflicts: ")
                        + String.join("\n", lines));
        conflicts.forEach((owner, fields) ->
                fields.forEach(field -> error.cause("FieldManagerConflict", "conflict with " + owner, field)));
        throw error;
    }

    private Set<List<String>> changed(
            Map<List<String>, FieldSets.Node> before, Map<List<String>, FieldSets.Node> after) {
        Set<List<String>> changed = new HashSet<>();
        after.forEach((field, node) -> {
            FieldSets.Node old = before.get(field);
            if (tracked(field)
                    && (old == null
                            || ((node.leaf() || old.leaf()) && !node.value().equals(old.value())))) {
                changed.add(field);
            }
        });
        return changed;
    }

    /** Takes the fields that were changed or removed away from their managers. */
    private void disown(
            List<Entry> entries, Set<List<String>> changed, Set<List<String>> before, Set<List<String>> after) {
        for (Entry entry : entries) {
            entry.fields()
                    .removeIf(field -> changed.contains(field)
                            || (tracked(field) && before.contains(field) && !after.contains(field)));
        }
    }

    private boolean tracked(List<String> field) {
        String top = field.isEmpty() ? "f:kind" : field.get(0);
        if (top.equals("f:apiVersion")
                || top.equals("f:kind")
                || (top.equals("f:metadata") && (field.size() == 1 || UNOWNED_METADATA.contains(field.get(1))))) {
            return false;
        }
        if (subresource.equals("status")) {
            return top.equals("f:status") || top.equals("f:metadata");
        }
        return !(resource.hasStatus() && top.equals("f:status"));
    }

    /** The entry's fields and the structs around them, which must not be removed. Enclosing list items may be. */
    private Set<List<String>> withParents(Entry entry) {
        Set<List<String>> fields = new HashSet<>(entry.fields());
        for (List<String> field : entry.fields()) {
            for (int length = 1; length < field.size(); length++) {
                if (field.get(length - 1).startsWith("f:") && tracked(field.subList(0, length))) {
                    fields.add(field.subList(0, length));
                }
            }
        }
        return fields;
    }

    private Entry entry(String operation, Set<List<String>> fields) {
        // The real server keeps no time for a write to the scale subresource.
        return new Entry(
                manager,
                operation,
                resource.apiVersion(),
                subresource,
                subresource.equals("scale") ? "" : Meta.now(),
                fields);
    }

    private static List<Entry> read(JsonNode object) {
        List<Entry> entries = new ArrayList<>();
        for (JsonNode entry : object.at("/metadata/managedFields")) {
            if (entry.has("operation")) {
                entries.add(new Entry(
                        Json.text(entry, "/manager"),
                        Json.text(entry, "/operation"),
                        Json.text(entry, "/apiVersion"),
                        Json.text(entry, "/subresource"),
                        Json.text(entry, "/time"),
                        FieldSets.parse(entry.path("fieldsV1"))));
            }
        }
        return entries;
    }

    private static void write(List<Entry> entries, ObjectNode object) {
        ArrayNode array = Json.array(List.of());
        entries.removeIf(entry -> entry.fields().isEmpty());
        entries.sort(Comparator.comparing(Entry::operation)
                .thenComparing(Entry::time)
                .thenComparing(Entry::manager)
                .thenComparing(Entry::subresource));
        for (Entry entry : entries) {
            ObjectNode node = array.addObject()
                    .put("manager", entry.manager())
                    .put("operation", entry.operation())
                    .put("apiVersion", entry.apiVersion())
                    .put("time", entry.time())
                    .put("fieldsType", "FieldsV1")
                    .put("subresource", entry.subresource());
            node.removeIf(value -> Json.plain(value).isEmpty());
            node.set("fieldsV1", FieldSets.fieldsV1(entry.fields()));
        }
        Json.setOrRemove(Meta.of(object), "managedFields", array);
    }
}
