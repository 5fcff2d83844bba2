package io.kindsmith.codegen.internal.lock;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;

/**
 * Random CRDs that change only in ways that need break no caller. Few names and many copies make classes shared and
 * names contested. A field's name decides its type, so a place that gains a field never contradicts another that shares
 * its class and has that field already.
 */
final class EvolvingApi {
    private static final List<String> OBJECTS = List.of("tls", "ref", "door", "shop", "widget", "config");
    private static final List<String> LEAVES = List.of(
            "name", "mode", "dry-run", "dryRun", "dry_run", "modeAsString", "size", "port", "since", "selector");
    private static final List<String> VALUES = List.of("Drop", "drop", "DROP", "a-b", "a_b", "*", "");
    private static final List<String> KINDS =
            List.of("Widget", "Shop", "Tls", "Door", "ShopSpec", "WidgetClient", "ShopV1", "Rule");
    private static final List<String> GROUPS = List.of("shop.example.com", "shop.example.com", "shop.acme.io");

    private record Id(String group, String kind) {}

    private static final class Node {
        String type;
        String format;
        String description;
        boolean nullable;
        boolean published;
        boolean narrowed;
        boolean hadEnum;
        boolean withinSelector;
        List<String> values = new ArrayList<>();
        Map<String, Node> fields = new LinkedHashMap<>();
        Node element;

        Node(String type) {
            this.type = type;
        }

        Node copy() {
            Node copy = new Node(type);
            copy.format = narrowed ? null : format;
            copy.description = description;
            copy.nullable = nullable;
            copy.hadEnum = hadEnum;
            copy.withinSelector = withinSelector;
            copy.values.addAll(values);
            fields.forEach((name, field) -> copy.fields.put(name, field.copy()));
            copy.element = element == null ? null : element.copy();
            return copy;
        }

        Stream<Node> all() {
            return Stream.concat(
                    Stream.of(this),
                    Stream.concat(fields.values().stream(), Stream.ofNullable(element))
                            .flatMap(Node::all));
        }

        Map<String, Object> schema() {
            Map<String, Object> properties = new LinkedHashMap<>();
            fields.forEach((name, field) -> properties.put(name, field.schema()));
            Map<String, Object> schema = new HashMap<>(Map.of("type", type, "nullable", nullable));
            schema.put("format", format);
            schema.put("description", description);
            schema.put("enum", values.isEmpty() ? null : values);
            schema.put("properties", fields.isEmpty() ? null : properties);
            schema.put(
                    type.equals("array") ? "items" : "additionalProperties", element == null ? null : element.schema());
            schema.values().removeIf(value -> value == null);
            return schema;
        }
    }

    private final Random random;
    private final Map<Id, Node> kinds = new LinkedHashMap<>();
    private int counter;

    EvolvingApi(long seed) {
        random = new Random(seed);
        addKind();
        addKind();
        for (int i = 0; i < 4; i++) {
            addCopy(pick(objects()));
        }
    }

    /** Makes the next release. */
    void evolve() {
        nodes().forEach(node -> node.published = true);
        addKind();
        // One new field in many places, with types that differ.
        String fresh = "fresh" + counter++;
        objects().stream()
                .filter(object -> random.nextInt(4) == 0)
                .forEach(object -> object.fields.put(fresh, field(anyName(), 0)));
        for (int i = 0; i < 25; i++) {
            change(pick(nodes()));
        }
        addCopy(pick(objects()));
        pick(List.copyOf(kinds.values())).fields.putIfAbsent("name", new Node("string"));
    }

    List<Map<String, Object>> crds() {
        List<Map<String, Object>> crds = new ArrayList<>();
        kinds.forEach((id, root) -> {
            String plural = id.kind().toLowerCase(Locale.ROOT) + "s";
            Object schema = Map.of("openAPIV3Schema", root.schema());
            Object version = Map.of("name", "v1", "served", true, "storage", true, "schema", schema);
            Object names = Map.of("kind", id.kind(), "plural", plural);
            crds.add(Map.of(
                    "apiVersion",
                    "apiextensions.k8s.io/v1",
                    "kind",
                    "CustomResourceDefinition",
                    "metadata",
                    Map.of("name", plural + "." + id.group()),
                    "spec",
                    Map.of("group", id.group(), "scope", "Namespaced", "names", names, "versions", List.of(version))));
        });
        return crds;
    }

    /** Returns one object of each kind. */
    List<Map<Object, Object>> samples() {
        List<Map<Object, Object>> samples = new ArrayList<>();
        kinds.forEach((id, root) -> {
            Map<Object, Object> sample = new LinkedHashMap<>((Map<?, ?>) value(root));
            sample.putAll(Map.of("apiVersion", id.group() + "/v1", "kind", id.kind(), "metadata", Map.of("name", "a")));
            samples.add(sample);
        });
        return samples;
    }

    private void change(Node node) {
        if (kinds.containsValue(node)) {
            return;
        }
        int choice = random.nextInt(6);
        if (choice == 0) {
            node.description = pick(List.of("One.", "Two."));
        } else if (choice == 1 && !node.withinSelector) {
            node.nullable = !node.nullable;
        } else if (node.fields.containsKey("matchLabels") && !node.fields.containsKey("matchExpressions")) {
            node.fields.put("matchExpressions", expressions());
        } else if (!node.fields.isEmpty()) {
            String name = anyName();
            node.fields.putIfAbsent(name, field(name, 1));
            List<String> order = new ArrayList<>(node.fields.keySet());
            Collections.shuffle(order, random);
            order.forEach(key -> node.fields.put(key, node.fields.remove(key)));
        } else if (node.type.equals("integer") && node.published && node.format == null) {
            node.format = "int32";
            node.narrowed = true;
        } else if (node.type.equals("string") && node.format == null && !node.withinSelector) {
            if (!node.values.isEmpty() && random.nextBoolean()) {
                node.values.clear();
            } else if (!node.values.isEmpty() || !node.hadEnum) {
                addValue(node);
            }
        }
    }

    private void addKind() {
        Node root = new Node("object");
        root.fields.put("spec", object(2));
        kinds.putIfAbsent(new Id(pick(GROUPS), pick(KINDS)), root);
    }

    /** The copy's fields have the same names as the original's, so the objects in them share its classes. */
    private void addCopy(Node owner) {
        owner.fields.put("copy" + counter++, pick(objects()).copy());
    }

    private Node object(int depth) {
        Node object = new Node("object");
        for (int i = random.nextInt(4); i >= 0; i--) {
            String name = depth > 0 ? anyName() : pick(LEAVES);
            object.fields.put(name, field(name, depth - 1));
        }
        return object;
    }

    private String anyName() {
        return random.nextBoolean() ? pick(LEAVES) : pick(OBJECTS) + pick(List.of("", "", "s", "Map"));
    }

    private Node field(String name, int depth) {
        Node node = new Node("string");
        switch (name) {
            case "size" -> node.type = "integer";
            case "port" -> {
                node.type = "integer";
                node.format = "int32";
            }
            case "since" -> node.format = "date-time";
            case "mode" -> addValue(node);
            case "selector" -> {
                node.type = "object";
                node.fields.put("matchLabels", within("object", new Node("string")));
                node.all().forEach(part -> part.withinSelector = true);
                if (random.nextBoolean()) {
                    node.fields.put("matchExpressions", expressions());
                }
            }
            default -> {
                if (OBJECTS.contains(name)) {
                    node = object(depth);
                } else if (!LEAVES.contains(name)) {
                    node = within(name.endsWith("Map") ? "object" : "array", object(depth));
                }
            }
        }
        return node;
    }

    private static Node expressions() {
        Node item = new Node("object");
        item.fields.put("key", new Node("string"));
        item.fields.put("operator", new Node("string"));
        item.fields.put("values", within("array", new Node("string")));
        Node list = within("array", item);
        list.all().forEach(part -> part.withinSelector = true);
        return list;
    }

    private static Node within(String type, Node element) {
        Node collection = new Node(type);
        collection.element = element;
        return collection;
    }

    private void addValue(Node node) {
        String value = pick(VALUES);
        node.hadEnum = true;
        if (!node.values.contains(value)) {
            node.values.add(value);
        }
    }

    /** Lists and maps are never empty, since fabric8's classes leave those out. */
    private Object value(Node node) {
        if (node.nullable && random.nextInt(4) == 0) {
            return null;
        } else if (node.element != null) {
            Object element = value(node.element);
            return node.type.equals("array")
                    ? Collections.singletonList(element)
                    : Collections.singletonMap("key", element);
        } else if (node.type.equals("object")) {
            Map<String, Object> object = new LinkedHashMap<>();
            node.fields.forEach((name, field) -> {
                if (random.nextInt(5) > 0) {
                    object.put(name, value(field));
                }
            });
            return object;
        } else if (node.type.equals("integer")) {
            return node.format == null ? random.nextLong() : random.nextInt();
        }
        return node.format != null ? "2031-05-21T07:00:00.10+05:30" : node.values.isEmpty() ? "7" : pick(node.values);
    }

    private List<Node> nodes() {
        return kinds.values().stream().flatMap(Node::all).toList();
    }

    private List<Node> objects() {
        return nodes().stream()
                .filter(node -> !node.fields.isEmpty() && !kinds.containsValue(node))
                .toList();
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
