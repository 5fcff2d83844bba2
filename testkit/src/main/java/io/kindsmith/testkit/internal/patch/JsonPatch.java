package io.kindsmith.testkit.internal.patch;

import io.kindsmith.testkit.internal.wire.Json;
import java.util.Objects;
import tools.jackson.core.JsonPointer;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * RFC 6902, as Kubernetes applies it. fabric8's zjsonpatch cannot serve, because its version follows the user's fabric8,
 * and works on the nodes of that one's Jackson.
 */
final class JsonPatch {
    private JsonNode document;

    private JsonPatch(JsonNode document) {
        this.document = document;
    }

    /** Returns a patched copy, or throws an exception that says which step does not apply. */
    static JsonNode apply(JsonNode patch, JsonNode document) {
        JsonPatch patched = new JsonPatch(document.deepCopy());
        patch.forEach(patched::apply);
        return patched.document;
    }

    private void apply(JsonNode step) {
        String operation = Json.text(step, "/op");
        String path = Json.text(step, "/path");
        if (operation.equals("test")) {
            if (!holds(step.path("value"), document.at(path))) {
                throw new IllegalArgumentException("testing value " + path + " failed: test failed");
            }
            return;
        }
        try {
            change(operation, pointer(step, "path"), step);
        } catch (RuntimeException e) {
            throw new IllegalArgumentException(
                    operation + " operation does not apply: doc is missing path: " + Json.quote(path)
                            + ": missing value",
                    e);
        }
    }

    private void change(String operation, JsonPointer path, JsonNode step) {
        switch (operation) {
            case "add" -> add(path, step.required("value"));
            case "remove" -> remove(path);
            case "replace" -> replace(path, step.required("value"));
            case "move" -> add(path, remove(pointer(step, "from")));
            case "copy" -> add(path, document.requiredAt(pointer(step, "from")).deepCopy());
            default -> throw new IllegalArgumentException("Unknown operation");
        }
    }

    private void add(JsonPointer path, JsonNode value) {
        if (path.matches()) {
            document = value;
        } else if (document.at(path.head()) instanceof ArrayNode array) {
            int index = name(path).equals("-") ? array.size() : path.last().getMatchingIndex();
            array.insert(Objects.checkIndex(index, array.size() + 1), value);
        } else {
            ((ObjectNode) document.at(path.head())).set(name(path), value);
        }
    }

    private JsonNode remove(JsonPointer path) {
        JsonNode value = document.requiredAt(path);
        if (document.at(path.head()) instanceof ArrayNode array) {
            array.remove(path.last().getMatchingIndex());
        } else {
            ((ObjectNode) document.at(path.head())).remove(name(path));
        }
        return value;
    }

    /** Kubernetes lets a missing field be replaced, but not a missing item. */
    private void replace(JsonPointer path, JsonNode value) {
        if (!path.matches() && document.at(path.head()).isArray()) {
            remove(path);
        }
        add(path, value);
    }

    /** Kubernetes lets a test for null pass on a missing field. */
    private static boolean holds(JsonNode expected, JsonNode actual) {
        return expected.equals(actual) || (expected.isNull() && actual.isMissingNode());
    }

    private static JsonPointer pointer(JsonNode step, String field) {
        return JsonPointer.compile(step.required(field).stringValue());
    }

    private static String name(JsonPointer path) {
        return path.last().getMatchingProperty();
    }
}
