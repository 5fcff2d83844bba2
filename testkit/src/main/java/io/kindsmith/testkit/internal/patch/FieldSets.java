package io.kindsmith.testkit.internal.patch;

import io.kindsmith.testkit.internal.schema.Schema;
import io.kindsmith.testkit.internal.wire.Json;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Sets of fields, as server-side apply counts them. A field is a path in the notation of {@code fieldsV1}:
 * {@code [f:spec, f:containers, k:{"name":"web"}, f:image]}.
 */
final class FieldSets {
    private FieldSets() {}

    /** Every value in an object that can have an owner, parents before children. */
    static Map<List<String>, Node> flatten(JsonNode object, Schema schema) {
        Map<List<String>, Node> nodes = new LinkedHashMap<>();
        flatten(object, schema, List.of(), false, nodes);
        return nodes;
    }

    /**
     * A value in an object.
     *
     * @param leaf whether it is owned whole
     * @param declared whether it is a named field of a struct, not a map entry or a list item
     */
    record Node(JsonNode value, boolean leaf, boolean declared) {
        /** Whether applying the value claims it, and not only what is inside it. */
        boolean claimedByApply() {
            return leaf || !declared || (value.isObject() && value.isEmpty());
        }
    }

    private static void flatten(
            JsonNode value, Schema schema, List<String> path, boolean declared, Map<List<String>, Node> nodes) {
        boolean struct = value.isObject() && !schema.atomic;
        boolean list = value.isArray() && schema.associative();
        nodes.put(path, new Node(value, !struct && !list, declared));
        if (struct) {
            for (Map.Entry<String, JsonNode> field : value.properties()) {
                String name = field.getKey();
                if (!(path.size() == 1
                        && name.equals("managedFields")
                        && path.get(0).equals("f:metadata"))) {
                    flatten(
                            field.getValue(),
                            schema.fieldOrAny(name),
                            append(path, "f:" + name),
                            schema.properties.containsKey(name),
                            nodes);
                }
            }
        } else if (list) {
            value.forEach(item -> flatten(item, schema.items(), append(path, step(schema, item)), false, nodes));
        }
    }

    static String step(Schema list, JsonNode item) {
        return (list.keys.isEmpty() ? "v:" : "k:") + list.identity(item);
    }

    static List<String> append(List<String> path, String step) {
        List<String> longer = new ArrayList<>(path.size() + 1);
        longer.addAll(path);
        longer.add(step);
        return longer;
    }

    static Set<List<String>> parse(JsonNode fieldsV1) {
        Set<List<String>> fields = new HashSet<>();
        parse(fieldsV1, List.of(), fields);
        return fields;
    }

    private static void parse(JsonNode node, List<String> path, Set<List<String>> fields) {
        if (!path.isEmpty() && (node.isEmpty() || node.has("."))) {
            fields.add(path);
        }
        for (Map.Entry<String, JsonNode> child : node.properties()) {
            if (!child.getKey().equals(".")) {
                parse(child.getValue(), append(path, child.getKey()), fields);
            }
        }
    }

    static ObjectNode fieldsV1(Set<List<String>> fields) {
        ObjectNode root = Json.object();
        for (List<String> path : fields.stream().sorted(FieldSets::compare).toList()) {
            ObjectNode node = root;
            for (int i = 0; i < path.size(); i++) {
                if (node.isEmpty() && fields.contains(path.subList(0, i))) {
                    node.putObject(".");
                }
                node = node.withObjectProperty(path.get(i));
            }
        }
        return root;
    }

    static int compare(List<String> a, List<String> b) {
        for (int i = 0; i < Math.min(a.size(), b.size()); i++) {
            int order = a.get(i).compareTo(b.get(i));
            if (order != 0) {
                return order;
            }
        }
        return a.size() - b.size();
    }

    /** As in a conflict message: {@code .spec.containers[name="web"].image}. */
    static String print(List<String> path) {
        return path.stream()
                .map(step -> switch (step.charAt(0)) {
                    case 'f' -> "." + step.substring(2);
                    case 'v' -> "[=" + step.substring(2) + "]";
                    default ->
                        Json.parse(step.substring(2))
                                .propertyStream()
                                .map(key -> key.getKey() + "=" + key.getValue())
                                .collect(Collectors.joining(",", "[", "]"));
                })
                .collect(Collectors.joining());
    }
}
