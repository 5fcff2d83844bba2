package io.kindsmith.testkit.internal.patch;

import io.kindsmith.testkit.internal.schema.Schema;
import io.kindsmith.testkit.internal.wire.Json;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.MissingNode;
import tools.jackson.databind.node.ObjectNode;

/** The three steps that server-side apply takes on values: check, merge, and remove the fields no longer applied. */
public final class ApplyMerge {
    private ApplyMerge() {}

    /** Adds a line for each way in which a configuration does not fit its schema. */
    public static void check(JsonNode value, Schema schema, String path, List<String> problems) {
        String expected = switch (schema.type) {
            case "string" -> value.isString() ? "" : "string";
            case "boolean" -> value.isBoolean() ? "" : "boolean";
            case "integer", "number", "int32", "int64" -> value.isNumber() ? "" : "numeric (int or float)";
            case "array" -> value.isArray() ? "" : "list";
            case "object", "map" -> value.isObject() ? "" : "map";
            default -> "";
        };
        if (!expected.isEmpty() && !value.isNull()) {
            problems.add(path + ": expected " + expected + ", got "
                    + value.getNodeType().name().toLowerCase(Locale.ROOT));
        } else if (value.isObject()) {
            for (Map.Entry<String, JsonNode> entry : value.properties()) {
                Schema field = schema.field(entry.getKey());
                if (field == null) {
                    problems.add(path + "." + entry.getKey() + ": field not declared in schema");
                } else {
                    check(entry.getValue(), field, path + "." + entry.getKey(), problems);
                }
            }
        } else if (value.isArray()) {
            Set<String> seen = new HashSet<>();
            for (int i = 0; i < value.size(); i++) {
                String step = "[" + i + "]";
                if (schema.associative()) {
                    step = FieldSets.print(List.of(FieldSets.step(schema, value.get(i))));
                    if (step.equals("[]")) {
                        problems.add(path + ": element " + i
                                + ": associative list with keys has an element that omits all key fields "
                                + Json.array(schema.keys).toString().replace(',', ' ')
                                + " (and doesn't have default values for any key fields)");
                    } else if (!seen.add(step)) {
                        problems.add(path + ": duplicate entries for key " + step);
                    }
                }
                check(value.get(i), schema.items(), path + step, problems);
            }
        }
    }

    /** A new tree, which shares nothing with either argument. */
    static JsonNode merge(JsonNode live, JsonNode applied, Schema schema) {
        if (live.isObject() && applied.isObject() && !schema.atomic) {
            ObjectNode merged = ((ObjectNode) live).deepCopy();
            applied.properties()
                    .forEach(field -> merged.set(
                            field.getKey(),
                            merge(live.path(field.getKey()), field.getValue(), schema.fieldOrAny(field.getKey()))));
            return merged;
        }
        if (live.isArray() && applied.isArray() && schema.associative()) {
            return mergeItems(live, applied, schema);
        }
        boolean granular = live.isObject() ? !schema.atomic : live.isArray() && schema.associative();
        return (applied.isNull() && granular ? live : applied).deepCopy();
    }

    /** Applied items take the applied order. Other items stay ahead of the shared item that they preceded. */
    private static JsonNode mergeItems(JsonNode live, JsonNode applied, Schema schema) {
        List<JsonNode> liveIds = live.valueStream().map(schema::identity).toList();
        List<JsonNode> appliedIds = applied.valueStream().map(schema::identity).toList();
        ArrayNode merged = Json.array(List.of());
        int next = 0;
        for (int i = 0; i <= applied.size(); i++) {
            JsonNode nextShared = appliedIds.stream()
                    .skip(i)
                    .filter(liveIds::contains)
                    .findFirst()
                    .orElse(MissingNode.getInstance());
            for (; next < live.size() && !liveIds.get(next).equals(nextShared); next++) {
                if (!appliedIds.contains(liveIds.get(next))) {
                    merged.add(live.get(next).deepCopy());
                }
            }
            if (i < applied.size()) {
                merged.add(merge(live.path(liveIds.indexOf(appliedIds.get(i))), applied.get(i), schema.items()));
            }
        }
        return merged;
    }

    static void remove(JsonNode value, Schema schema, List<String> path, Set<List<String>> fields) {
        if (value.isObject() && !schema.atomic) {
            value.properties().removeIf(field -> fields.contains(FieldSets.append(path, "f:" + field.getKey())));
            value.properties()
                    .forEach(field -> remove(
                            field.getValue(),
                            schema.fieldOrAny(field.getKey()),
                            FieldSets.append(path, "f:" + field.getKey()),
                            fields));
        } else if (value instanceof ArrayNode array && schema.associative()) {
            array.removeIf(item -> fields.contains(FieldSets.append(path, FieldSets.step(schema, item))));
            array.forEach(
                    item -> remove(item, schema.items(), FieldSets.append(path, FieldSets.step(schema, item)), fields));
        }
    }
}
