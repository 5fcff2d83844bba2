package io.kindsmith.testkit.internal.patch;

import io.kindsmith.testkit.internal.schema.Resource;
import io.kindsmith.testkit.internal.schema.Schema;
import io.kindsmith.testkit.internal.wire.ApiError;
import io.kindsmith.testkit.internal.wire.Meta;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Keeps {@code metadata.managedFields} for one write, and finds the conflicts of an apply. */
public final class FieldManager {
    private static final Set<String> UNOWNED_METADATA = Set.of(
            "f:name", "f:namespace", "f:uid", "f:resourceVersion", "f:generation", "f:creationTimestamp", "f:selfLink");

    private final Resource resource;
    private final Converter converter;
    private final String manager;
    private final String subresource;

    public FieldManager(Resource resource, Converter converter, String manager, String subresource) {
        this.converter = converter;
        this.resource = resource;
        this.manager = manager;
        this.subresource = subresource;
    }

    /** Gives this manager the fields in which {@code object} differs from {@code live}. */
    public void update(ObjectNode live, ObjectNode object) {
        JsonNode sent = object.at("/metadata/managedFields");
        List<ManagedFieldsEntry> entries =
                ManagedFieldsEntry.read(sent.isEmpty() || !subresource.isEmpty() ? live : object);
        if (entries.isEmpty() && !Meta.uid(live).isEmpty()) {
            // A client cleared managedFields, which turns tracking off until the next apply.
            Meta.of(object).remove("managedFields");
            return;
        }
        try {
            take(entries, entry("Update", new HashSet<>()), live, object);
            ManagedFieldsEntry.write(entries, object);
        } catch (ApiError conversionFailed) {
            // The real server lets the write through, and forgets who owns what.
            Meta.of(object).remove("managedFields");
        }
    }

    private void take(List<ManagedFieldsEntry> entries, ManagedFieldsEntry mine, ObjectNode live, ObjectNode object) {
        Function<String, Difference> differences = differences(live, object);
        Set<List<String>> changed = differences.apply(resource.apiVersion()).changed();
        disown(entries, differences);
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
        List<ManagedFieldsEntry> entries = ManagedFieldsEntry.read(live);
        if (entries.isEmpty() && !Meta.uid(live).isEmpty()) {
            take(
                    entries,
                    new ManagedFieldsEntry(
                            "before-first-apply", "Update", resource.apiVersion(), "", Meta.now(), new HashSet<>()),
                    resource.blank(),
                    live);
        }
        ManagedFieldsEntry mine = entry("Apply", new HashSet<>());
        FieldSets.flatten(configuration, schema).forEach((field, node) -> {
            if (node.claimedByApply() && tracked(field)) {
                mine.fields().add(field);
            }
        });
        Optional<ManagedFieldsEntry> previous =
                entries.stream().filter(mine::sameOwner).findFirst();
        entries.removeIf(mine::sameOwner);

        ObjectNode merged = (ObjectNode) ApplyMerge.merge(live, configuration, schema);
        entries.add(mine);
        if (previous.isPresent()) {
            merged = withoutGivenUp(merged, previous.get(), entries);
        }
        entries.remove(mine);

        Function<String, Difference> differences = differences(live, merged);
        if (!force) {
            refuseConflicts(entries, differences);
        }
        disown(entries, differences);
        entries.add(mine);
        ManagedFieldsEntry.write(entries, merged);
        return merged;
    }

    /** Removes the fields that this manager applied last time, and that nobody owns now in any version. */
    private ObjectNode withoutGivenUp(ObjectNode merged, ManagedFieldsEntry last, List<ManagedFieldsEntry> owners) {
        Map<String, Set<List<String>>> ownedByVersion = new TreeMap<>();
        owners.forEach(owner -> ownedByVersion
                .computeIfAbsent(owner.apiVersion(), version -> new HashSet<>())
                .addAll(withParents(owner)));
        String then = last.apiVersion();
        Set<List<String>> givenUp = withParents(last);
        givenUp.removeAll(ownedByVersion.getOrDefault(then, Set.of()));
        ownedByVersion.forEach((version, owned) -> {
            if (!version.equals(then) && !givenUp.isEmpty()) {
                // Find what the removal would take from that version, and put back what is owned there.
                Set<List<String>> lost = new HashSet<>(nodes(merged, version).keySet());
                lost.removeAll(nodes(without(merged, then, givenUp), version).keySet());
                lost.removeAll(owned);
                givenUp.removeAll(nodes(without(merged, version, lost), then).keySet());
            }
        });
        return converter.convert(without(merged, then, givenUp), resource.apiVersion());
    }

    private ObjectNode without(ObjectNode object, String version, Set<List<String>> fields) {
        ObjectNode copy = converter.convert(object, version).deepCopy();
        ApplyMerge.remove(copy, converter.schema(version), List.of(), fields);
        return copy;
    }

    private Map<List<String>, FieldSets.Node> nodes(ObjectNode object, String version) {
        return FieldSets.flatten(converter.convert(object, version), converter.schema(version));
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

    private static void refuseConflicts(List<ManagedFieldsEntry> entries, Function<String, Difference> differences) {
        Map<String, List<String>> conflicts = new TreeMap<>();
        for (ManagedFieldsEntry entry : entries) {
            entry.fields().stream()
                    .filter(differences.apply(entry.apiVersion()).changed()::contains)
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

    /** What a write does to the fields of one version. Those that it adds count as changed. */
    private record Difference(Set<List<String>> changed, Set<List<String>> removed) {}

    /** By apiVersion. Each is worked out once, and only if it is asked for, since it may need a webhook. */
    private Function<String, Difference> differences(ObjectNode live, ObjectNode object) {
        Map<String, Difference> known = new HashMap<>();
        return apiVersion ->
                known.computeIfAbsent(apiVersion, version -> compare(nodes(live, version), nodes(object, version)));
    }

    private Difference compare(Map<List<String>, FieldSets.Node> before, Map<List<String>, FieldSets.Node> after) {
        Set<List<String>> changed = new HashSet<>();
        after.forEach((field, node) -> {
            FieldSets.Node old = before.get(field);
            if (tracked(field)
                    && (old == null
                            || ((node.leaf() || old.leaf()) && !node.value().equals(old.value())))) {
                changed.add(field);
            }
        });
        return new Difference(
                changed,
                before.keySet().stream()
                        .filter(field -> tracked(field) && !after.containsKey(field))
                        .collect(Collectors.toSet()));
    }

    /** Takes the fields that were changed or removed away from their managers. */
    private static void disown(List<ManagedFieldsEntry> entries, Function<String, Difference> differences) {
        for (ManagedFieldsEntry entry : entries) {
            Difference difference = differences.apply(entry.apiVersion());
            entry.fields().removeAll(difference.changed());
            entry.fields().removeAll(difference.removed());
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
    private Set<List<String>> withParents(ManagedFieldsEntry entry) {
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

    private ManagedFieldsEntry entry(String operation, Set<List<String>> fields) {
        // The real server keeps no time for a write to the scale subresource.
        return new ManagedFieldsEntry(
                manager,
                operation,
                resource.apiVersion(),
                subresource,
                subresource.equals("scale") ? "" : Meta.now(),
                fields);
    }
}
