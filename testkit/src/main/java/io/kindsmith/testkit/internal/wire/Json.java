package io.kindsmith.testkit.internal.wire;

import io.kindsmith.yaml.internal.DocumentException;
import io.kindsmith.yaml.internal.Documents;
import io.kindsmith.yaml.internal.Node;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.json.JsonWriteFeature;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ObjectWriter;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.node.StringNode;

/** Reads and builds JSON trees. Every integer in a tree is a long, so that equal numbers make equal nodes. */
public final class Json {
    private static final JsonMapper MAPPER = JsonMapper.builder()
            .enable(DeserializationFeature.USE_LONG_FOR_INTS)
            .build();
    private static final ObjectWriter ASCII = MAPPER.writer().with(JsonWriteFeature.ESCAPE_NON_ASCII);

    private Json() {}

    public static JsonNode parse(String text) {
        try {
            return MAPPER.readTree(text);
        } catch (JacksonException e) {
            throw ApiError.badRequest("error decoding JSON: " + e.getOriginalMessage());
        }
    }

    public static JsonNode parseYaml(String text) {
        try {
            return parse(Documents.read(text).stream()
                    .map(Node::toUntyped)
                    .filter(Objects::nonNull)
                    .findFirst()
                    .map(MAPPER::writeValueAsString)
                    .orElse(""));
        } catch (DocumentException | JacksonException e) {
            throw ApiError.badRequest("error decoding YAML: " + e.getMessage());
        }
    }

    /** Returns plain maps, lists and scalars, or null for a missing node. */
    public static @Nullable Object toJava(JsonNode node) {
        return node.isMissingNode() ? null : MAPPER.treeToValue(node, Object.class);
    }

    public static JsonNode fromJava(@Nullable Object value) {
        return MAPPER.valueToTree(value);
    }

    public static ObjectNode asObject(JsonNode node) {
        if (node instanceof ObjectNode object) {
            return object;
        }
        throw ApiError.badRequest("the body of the request must be a JSON object");
    }

    public static byte[] bytes(JsonNode node) {
        return MAPPER.writeValueAsBytes(node);
    }

    public static String ascii(JsonNode node) {
        return ASCII.writeValueAsString(node);
    }

    public static ObjectNode object() {
        return MAPPER.createObjectNode();
    }

    public static ArrayNode array(Collection<String> values) {
        ArrayNode array = MAPPER.createArrayNode();
        values.forEach(array::add);
        return array;
    }

    /** The string at a JSON pointer, or "" if there is none. */
    public static String text(JsonNode node, String pointer) {
        JsonNode value = node.at(pointer);
        return value.isString() ? value.stringValue() : "";
    }

    public static long number(JsonNode node, String pointer, long absent) {
        JsonNode value = node.at(pointer);
        return value.isIntegralNumber() && value.canConvertToLong() ? value.longValue() : absent;
    }

    public static boolean flag(JsonNode node, String pointer) {
        JsonNode value = node.at(pointer);
        return value.isBoolean() && value.booleanValue();
    }

    /** A scalar without quotes, or "" for anything else. */
    public static String plain(JsonNode value) {
        return value.isString() ? value.stringValue() : value.isNumber() || value.isBoolean() ? value.toString() : "";
    }

    public static List<String> strings(JsonNode array) {
        return array.valueStream().map(Json::plain).toList();
    }

    public static String quote(String text) {
        return StringNode.valueOf(text).toString();
    }

    /** Sets a field, or removes it if the value is a missing node or an empty array. */
    public static void setOrRemove(ObjectNode object, String field, JsonNode value) {
        if (value.isMissingNode() || (value.isArray() && value.isEmpty())) {
            object.remove(field);
        } else {
            object.set(field, value.deepCopy());
        }
    }

    /** The pointer for a path such as {@code .spec.replicas}. */
    public static String pointer(String dottedPath) {
        return (dottedPath.startsWith(".") ? dottedPath : "." + dottedPath).replace('.', '/');
    }
}
