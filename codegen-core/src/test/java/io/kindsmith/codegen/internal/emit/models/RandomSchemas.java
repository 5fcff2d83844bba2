package io.kindsmith.codegen.internal.emit.models;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Makes structural schemas with awkward names and text, each with a way to make objects that fit it. */
final class RandomSchemas {
    record Node(Map<String, Object> schema, Supplier<Object> values) {}

    private static final List<String> NAMES =
            List.of(("a A a-b a_b aB AB a.b ab url URL Url name Name value values item items key"
                            + " copy model builder Builder build class Class class_ getClass hashCode toString deepCopy fieldNames"
                            + " additionalProperties additionalProperty extras model$extras readA aNull aAsString isA java io com"
                            + " tools string list map object Copies TextCodec Model Override serialVersionUID KIND TEXT_CODEC"
                            + " UNRECOGNIZED null true _ __ $ $L 1 1.5 15 * */ \\ \\u002a \" con nul spec status plural singular"
                            + " finalizers fullResourceName markedForDeletion labels namespace item1 é e\u0301 ß SS İ 名前 🌶 𝒜 \u0301")
                    .split(" ", -1));

    private static final List<String> TEXTS = List.of(
            "",
            " ",
            "7",
            "true",
            "null",
            "plain",
            "*/",
            "/*",
            "*",
            "/",
            "\\u002a\\u002f",
            "\\",
            "\"",
            "\"\"\"",
            "\n",
            "\n\n",
            "\r",
            "\t",
            "@param",
            "{@link",
            "}",
            "<p>",
            "</",
            "&",
            "&#",
            "`",
            "``",
            "` `",
            "$L",
            "$",
            "%s",
            "- item",
            "é",
            "🌶",
            "\u2028",
            "\u0000",
            "\u001a");

    private final Random random;

    RandomSchemas(long seed) {
        this.random = new Random(seed);
    }

    Node object(int depth) {
        Map<String, Node> fields = new LinkedHashMap<>();
        for (int i = random.nextInt(depth > 1 ? 14 : 6); i >= 0; i--) {
            fields.put(random.nextInt(12) == 0 ? text() : pick(NAMES), any(depth - 1));
        }
        Map<String, Object> properties = new LinkedHashMap<>();
        fields.forEach((name, field) -> properties.put(name, field.schema()));
        return new Node(map("type", "object", "properties", properties), () -> {
            Map<String, Object> value = new LinkedHashMap<>();
            fields.forEach((name, field) -> {
                if (random.nextInt(4) > 0) {
                    value.put(name, field.values().get());
                }
            });
            // As from a newer server.
            for (int i = random.nextInt(4); i > 0; i--) {
                String unknown = pick(NAMES);
                if (!fields.containsKey(unknown)) {
                    value.put(unknown, json(2));
                }
            }
            return value;
        });
    }

    private Node any(int depth) {
        Node node = depth > 0 && random.nextBoolean() ? container(depth) : leaf();
        if (random.nextBoolean()) {
            node.schema().put("description", text());
        }
        if (random.nextInt(5) > 0) {
            return node;
        }
        node.schema().put("nullable", true);
        return new Node(
                node.schema(), () -> random.nextBoolean() ? null : node.values().get());
    }

    private Node container(int depth) {
        int choice = random.nextInt(3);
        if (choice == 0) {
            return object(depth);
        }
        Node element = any(depth - 1);
        return choice == 1
                ? new Node(map("type", "array", "items", element.schema()), () -> several(element.values()))
                : new Node(
                        map("type", "object", "additionalProperties", element.schema()), () -> keyed(element.values()));
    }

    private Node leaf() {
        return switch (random.nextInt(11)) {
            case 0 -> new Node(map("type", "string", "default", text(), "pattern", text()), this::text);
            case 1 -> new Node(map("type", "integer"), random::nextLong);
            case 2 -> new Node(map("type", "integer", "format", "int32"), random::nextInt);
            case 3 ->
                new Node(
                        map("type", "number"),
                        () -> random.nextBoolean() ? (Object) random.nextLong() : (Object) random.nextDouble());
            case 4 -> new Node(map("type", "boolean"), random::nextBoolean);
            case 5 ->
                new Node(
                        map("x-kubernetes-int-or-string", true),
                        () -> random.nextBoolean() ? (Object) random.nextLong() : text());
            case 6 -> new Node(map("x-kubernetes-preserve-unknown-fields", true), () -> several(() -> json(2)));
            case 7 ->
                new Node(
                        map("type", "string", "format", "date-time"),
                        () -> pick(List.of("2031-05-21T07:00:00Z", "2031-05-21T07:00:00.10+05:30")));
            case 8 -> new Node(map("type", "string", "format", "byte"), () -> pick(List.of("", "dGV4dA==")));
            default -> {
                List<String> values = Stream.generate(() -> random.nextBoolean() ? pick(NAMES) : text())
                        .limit(1 + random.nextInt(12))
                        .toList();
                yield new Node(
                        map("type", "string", "enum", values), () -> random.nextInt(4) == 0 ? "newer" : pick(values));
            }
        };
    }

    private Object json(int depth) {
        return switch (random.nextInt(depth > 0 ? 7 : 5)) {
            case 0 -> null;
            case 1 -> text();
            case 2 -> random.nextLong();
            case 3 -> random.nextDouble();
            case 4 -> random.nextBoolean();
            case 5 -> several(() -> json(depth - 1));
            default -> keyed(() -> json(depth - 1));
        };
    }

    private List<Object> several(Supplier<Object> values) {
        return new ArrayList<>(Stream.generate(values).limit(random.nextInt(3)).toList());
    }

    private Map<String, Object> keyed(Supplier<Object> values) {
        Map<String, Object> map = new LinkedHashMap<>();
        several(values).forEach(value -> map.put(text(), value));
        return map;
    }

    private String text() {
        return String.join(
                "",
                Stream.generate(() -> pick(TEXTS)).limit(1 + random.nextInt(4)).toList());
    }

    private <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    static Map<String, Object> map(Object... keysAndValues) {
        Map<String, Object> map = new LinkedHashMap<>();
        for (int i = 0; i < keysAndValues.length; i += 2) {
            map.put((String) keysAndValues[i], keysAndValues[i + 1]);
        }
        return map;
    }
}
