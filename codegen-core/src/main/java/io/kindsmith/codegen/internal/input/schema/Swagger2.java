package io.kindsmith.codegen.internal.input.schema;

import io.kindsmith.yaml.internal.Location;
import io.kindsmith.yaml.internal.Node;
import io.swagger.parser.util.SwaggerDeserializationResult;
import io.swagger.parser.util.SwaggerDeserializer;
import io.swagger.v3.core.util.Json;
import io.swagger.v3.parser.converter.SwaggerConverter;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Converts a path of a Swagger 2 document to OpenAPI v3, with swagger-parser. Only this class loads that library.
 *
 * <p>Schemas mean the same in both versions, so the library sees only a placeholder for each. It would lose their
 * locations, drop descriptions beside a {@code $ref}, respell defaults and sort {@code required}. It sees no other
 * reference either, so it has nothing to fetch.
 */
final class Swagger2 {
    private final Cursor document;
    private final Cursor item;

    /** The schemas that were set aside, by the last step of their placeholder's reference. */
    private final Map<String, Node> schemas = new HashMap<>();

    private Swagger2(Cursor document, Cursor item) {
        this.document = document;
        this.item = item;
    }

    /** Returns the operations of one path as v3 has them. If they cannot be read, it reports why and returns none. */
    static Node convert(Cursor document, String path, Node item) {
        Swagger2 swagger = new Swagger2(document, document.enter(item, path));
        Map<String, @Nullable Object> input = new HashMap<>(Map.of("swagger", "2.0"));
        for (String key : List.of("consumes", "produces")) {
            Node mediaTypes = document.node().get(key);
            if (mediaTypes != null) {
                input.put(key, mediaTypes.toUntyped());
            }
        }
        input.put("paths", Map.of(path, Objects.requireNonNullElse(swagger.prepare(item, true), Map.of())));
        String fault;
        try {
            SwaggerDeserializationResult parsed =
                    new SwaggerDeserializer().deserialize(Json.mapper().valueToTree(input));
            fault = parsed.getMessages().stream()
                    .filter(message -> message.contains(" is not of type "))
                    .findFirst()
                    .orElse(null);
            if (fault == null) {
                Object converted = new SwaggerConverter()
                        .convert(parsed)
                        .getOpenAPI()
                        .getPaths()
                        .get(path);
                return swagger.restore(Json.mapper().convertValue(converted, Object.class), item.location());
            }
        } catch (RuntimeException e) {
            fault = e.toString(); // The library checks only some of what it is given.
        }
        swagger.item.report(
                "InvalidSwagger",
                "swagger-parser says " + Cursor.quote(fault) + ": correct the path, or fetch the document again");
        return new Node.Mapping(Map.of(), item.location());
    }

    /**
     * Returns a node for the library, or null after reporting a reference that leads nowhere. Shared parameters and responses
     * are written out: the library gives a shared body the document's media types and not the operation's, which would
     * lose the one that tells apply from patch.
     *
     * @param follows whether references are followed; a shared parameter or response cannot be one itself
     */
    private @Nullable Object prepare(Node node, boolean follows) {
        String reference = node.text("$ref");
        if (reference != null) {
            Node target = follows ? Components.find(document.node(), reference) : null;
            if (target == null) {
                Components.reportBroken(item.enter(node, ""), reference);
            }
            return target == null ? null : prepare(target, false);
        }
        if (node instanceof Node.Sequence list) {
            return list.items().stream()
                    .map(item -> prepare(item, follows))
                    .filter(Objects::nonNull)
                    .toList();
        }
        if (!(node instanceof Node.Mapping mapping)) {
            return node.toUntyped();
        }
        Map<String, Object> prepared = new LinkedHashMap<>();
        mapping.entries().forEach((key, value) -> {
            // Examples and extensions are data, in which "$ref" means nothing.
            Object content = key.equals("schema")
                    ? placeholder(value)
                    : key.startsWith("x-") || key.equals("examples") ? value.toUntyped() : prepare(value, follows);
            if (content != null) {
                prepared.put(key, content);
            }
        });
        return prepared;
    }

    private Object placeholder(Node schema) {
        String name = "S" + schemas.size();
        schemas.put(name, schema);
        return Map.of("$ref", "#/definitions/" + name);
    }

    /** Turns the library's result into a node, with the schemas back in their places. */
    private Node restore(@Nullable Object value, Location location) {
        if (value instanceof Map<?, ?> map) {
            Node schema = schemas.get(String.valueOf(map.get("$ref")).replace("#/components/schemas/", ""));
            if (schema != null) {
                return schema;
            }
            Map<String, Node> entries = new LinkedHashMap<>();
            map.forEach((key, entry) -> entries.put(String.valueOf(key), restore(entry, location)));
            return new Node.Mapping(entries, location);
        }
        return value instanceof List<?> list
                ? new Node.Sequence(
                        list.stream().map(item -> restore(item, location)).toList(), location)
                : new Node.Scalar(value, location);
    }
}
