package io.kindsmith.testkit.internal.patch;

import io.kindsmith.testkit.internal.wire.Json;
import io.kindsmith.testkit.internal.wire.Meta;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** One item of {@code metadata.managedFields}. Its fields are those of its own apiVersion, and may be changed. */
record ManagedFieldsEntry(
        String manager,
        String operation,
        String apiVersion,
        String subresource,
        String time,
        Set<List<String>> fields) {
    boolean sameOwner(ManagedFieldsEntry other) {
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

    static List<ManagedFieldsEntry> read(JsonNode object) {
        List<ManagedFieldsEntry> entries = new ArrayList<>();
        for (JsonNode entry : object.at("/metadata/managedFields")) {
            if (entry.has("operation")) {
                entries.add(new ManagedFieldsEntry(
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

    static void write(List<ManagedFieldsEntry> entries, ObjectNode object) {
        ArrayNode array = Json.array(List.of());
        entries.removeIf(entry -> entry.fields().isEmpty());
        entries.sort(Comparator.comparing(ManagedFieldsEntry::operation)
                .thenComparing(ManagedFieldsEntry::time)
                .thenComparing(ManagedFieldsEntry::manager)
                .thenComparing(ManagedFieldsEntry::subresource));
        for (ManagedFieldsEntry entry : entries) {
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
