package io.kindsmith.runtime.internal.json;

import java.util.Map;
import java.util.function.UnaryOperator;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.BinaryNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.node.POJONode;

/** The deep copies that need Jackson. */
public final class JsonCopies {
    private JsonCopies() {}

    /** Copies an object by writing and reading it, as fabric8's {@code clone} does. */
    @SuppressWarnings("unchecked") // It is read as its own class.
    public static <T> T throughJson(T value) {
        return (T) JsonTrees.MAPPER.readValue(JsonTrees.write(value), value.getClass());
    }

    /** Returns whether {@code type} is one of Jackson's tree classes. */
    public static boolean isNode(Class<?> type) {
        return JsonNode.class.isAssignableFrom(type);
    }

    /** Copies a node. Jackson's own deepCopy() shares the bytes of a binary node and the object in a POJO node. */
    public static Object node(Object source, UnaryOperator<Object> pojoCopier) {
        return copy((JsonNode) source, pojoCopier);
    }

    private static JsonNode copy(JsonNode source, UnaryOperator<Object> pojoCopier) {
        if (source instanceof ObjectNode object) {
            ObjectNode copy = object.objectNode();
            for (Map.Entry<String, JsonNode> property : object.properties()) {
                copy.set(property.getKey(), copy(property.getValue(), pojoCopier));
            }
            return copy;
        } else if (source instanceof ArrayNode array) {
            ArrayNode copy = array.arrayNode(array.size());
            for (JsonNode element : array) {
                copy.add(copy(element, pojoCopier));
            }
            return copy;
        } else if (source instanceof BinaryNode binary) {
            return new BinaryNode(binary.binaryValue().clone());
        } else if (source instanceof POJONode pojo) {
            return new POJONode(pojoCopier.apply(pojo.getPojo()));
        }
        return source;
    }
}
