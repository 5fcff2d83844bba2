package io.kindsmith.testkit.internal.schema;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.kindsmith.testkit.internal.wire.Json;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import tools.jackson.databind.node.MissingNode;

/** The built-in kinds and their fields, read from {@code built-ins.txt}. */
public final class BuiltIns {
    private static final Map<String, Schema> STRUCTS = new HashMap<>();
    private static final List<Resource> RESOURCES = new ArrayList<>();

    static {
        List<List<String>> lines = read();
        for (List<String> line : lines) {
            if (line.get(0).equals("struct")) {
                Schema struct = new Schema("object");
                struct.struct = line.get(1).substring(line.get(1).lastIndexOf('.') + 1);
                struct.properties = new LinkedHashMap<>();
                struct.atomic = line.contains("atomic");
                STRUCTS.put(line.get(1), struct);
            }
        }
        Map<String, Schema> fields = new HashMap<>();
        for (List<String> line : lines) {
            switch (line.get(0)) {
                case "resource" -> RESOURCES.add(resource(line));
                case "struct" -> fields = type(line.get(1)).properties;
                default -> fields.put(line.get(1), field(line));
            }
        }
    }

    private BuiltIns() {}

    public static List<Resource> resources() {
        return RESOURCES;
    }

    static Schema objectMeta() {
        return type("meta.v1.ObjectMeta");
    }

    private static Resource resource(List<String> line) {
        String apiVersion = line.get(1);
        int slash = apiVersion.indexOf('/');
        return new Resource(
                apiVersion.substring(0, Math.max(slash, 0)),
                apiVersion.substring(slash + 1),
                line.get(2),
                line.get(3),
                line.contains("namespaced"),
                values(line, "short="),
                values(line, "subresources="),
                type(line.get(4)),
                MissingNode.getInstance(),
                null);
    }

    private static Schema field(List<String> line) {
        Schema schema = type(line.get(2));
        List<String> marks = line.subList(3, line.size());
        schema.keys = values(marks, "keys=");
        schema.strategic = marks.contains("strategic");
        schema.atomic = schema.type.equals("array")
                ? schema.keys.isEmpty() && !marks.contains("set")
                : schema.atomic || marks.contains("atomic");
        values(marks, "default=").forEach(value -> schema.defaultValue = Json.parse(value));
        return schema;
    }

    private static Schema type(String name) {
        Schema struct = STRUCTS.get(name);
        if (struct != null) {
            Schema use = new Schema("object");
            use.struct = struct.struct;
            use.properties = struct.properties;
            use.atomic = struct.atomic;
            return use;
        }
        boolean list = name.startsWith("[]");
        if (list || name.startsWith("{}")) {
            Schema collection = new Schema(list ? "array" : "map");
            collection.element = type(name.substring(2));
            return collection;
        }
        Schema scalar = new Schema(name);
        scalar.keepsUnknown = name.equals("any");
        scalar.atomic = scalar.keepsUnknown;
        return scalar;
    }

    private static List<String> values(List<String> words, String prefix) {
        return words.stream()
                .filter(word -> word.startsWith(prefix))
                .flatMap(word -> Stream.of(word.substring(prefix.length()).split(",")))
                .toList();
    }

    private static List<List<String>> read() {
        try (InputStream in = Objects.requireNonNull(BuiltIns.class.getResourceAsStream("built-ins.txt"))) {
            return new String(in.readAllBytes(), UTF_8)
                    .lines()
                    .filter(line -> !line.isBlank() && !line.startsWith("#"))
                    .map(line -> List.of(line.split(" ")))
                    .toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
