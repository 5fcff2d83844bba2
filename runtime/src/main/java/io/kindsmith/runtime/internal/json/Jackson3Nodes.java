package io.kindsmith.runtime.internal.json;

import java.util.Map;
import java.util.function.UnaryOperator;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.BinaryNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.node.POJONode;

/** Carries out {@link JsonCopies#node}. */
final class Jackson3Nodes {
    private Jackson3Nodes() {}

    static JsonNode copy(Object source, UnaryOperator<Object> pojoCopier) {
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
        return (JsonNode) source;
    }
}
