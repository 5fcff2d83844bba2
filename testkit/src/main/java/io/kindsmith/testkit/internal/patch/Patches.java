package io.kindsmith.testkit.internal.patch;

import io.kindsmith.testkit.internal.schema.Normalizer;
import io.kindsmith.testkit.internal.schema.Resource;
import io.kindsmith.testkit.internal.schema.Schema;
import io.kindsmith.testkit.internal.wire.ApiError;
import io.kindsmith.testkit.internal.wire.Json;
import io.kindsmith.testkit.internal.wire.Request;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;
import tools.jackson.databind.node.ObjectNode;

/** The patch formats other than server-side apply. */
public final class Patches {
    public static final String APPLY = "application/apply-patch+yaml";
    private static final String JSON = "application/json-patch+json";
    private static final String MERGE = "application/merge-patch+json";
    private static final String STRATEGIC = "application/strategic-merge-patch+json";

    private Patches() {}

    public static void checkType(Resource resource, String type) {
        List<String> accepted =
                resource.custom() ? List.of(JSON, MERGE, APPLY) : List.of(JSON, MERGE, STRATEGIC, APPLY);
        if (!accepted.contains(type)) {
            throw new ApiError(
                    415,
                    "UnsupportedMediaType",
                    "the body of the request was in an unknown format - accepted media types include: "
                            + String.join(", ", accepted));
        }
    }

    /** Returns a patched copy. */
    public static ObjectNode apply(ObjectNode object, Schema schema, Request request) {
        JsonNode patch = Json.parse(request.body());
        if (request.contentType().equals(JSON)) {
            return jsonPatchOfClient(object, patch);
        }
        if (request.contentType().equals(STRATEGIC)) {
            refuseUnlessPlainMerge(patch, object, schema, "");
        }
        return (ObjectNode) merge(object.deepCopy(), Json.asObject(patch));
    }

    private static ObjectNode jsonPatchOfClient(ObjectNode object, JsonNode patch) {
        if (!patch.isArray()) {
            throw ApiError.badRequest(
                    "error decoding patch: json: cannot unmarshal object into Go value of type []handlers.jsonPatchOp");
        }
        try {
            return jsonPatch(object, patch);
        } catch (RuntimeException e) {
            // The real server does not say which operation failed either.
            throw new ApiError(422, "Invalid", "the server rejected our request due to an error in our request")
                    .about("", "", "");
        }
    }

    /** Returns a patched copy, or throws an exception that says which operation does not apply. */
    public static ObjectNode jsonPatch(ObjectNode object, JsonNode patch) {
        return (ObjectNode) JsonPatch.apply(patch, object);
    }

    /** RFC 7386. Jackson's own merging keeps nulls, where this must remove the field. */
    private static JsonNode merge(JsonNode target, JsonNode patch) {
        if (!patch.isObject()) {
            return patch;
        }
        ObjectNode merged = target instanceof ObjectNode object ? object : Json.object();
        for (Map.Entry<String, JsonNode> field : patch.properties()) {
            if (field.getValue().isNull()) {
                merged.remove(field.getKey());
            } else {
                merged.set(field.getKey(), merge(merged.path(field.getKey()), field.getValue()));
            }
        }
        return merged;
    }

    /** With no directive, and no list to merge into, a strategic merge patch means what a JSON merge patch means. */
    private static void refuseUnlessPlainMerge(JsonNode patch, JsonNode live, Schema schema, String path) {
        if (schema.strategic && (patch.isArray() ? !live.isEmpty() : patch.isObject() && schema.atomic)) {
            throw strategicRefused("the merging of " + path);
        }
        if (patch.isArray()) {
            patch.forEach(item -> refuseUnlessPlainMerge(item, MissingNode.getInstance(), schema.items(), path));
        }
        for (Map.Entry<String, JsonNode> field : patch.properties()) {
            if (field.getKey().startsWith("$")) {
                throw strategicRefused("the directive " + field.getKey());
            }
            refuseUnlessPlainMerge(
                    field.getValue(),
                    live.path(field.getKey()),
                    schema.fieldOrAny(field.getKey()),
                    Normalizer.join(path, field.getKey()));
        }
    }

    private static ApiError strategicRefused(String what) {
        return ApiError.notModelled(
                "strategic merge patches that need " + what + " (JSON patch, merge patch and apply work)");
    }
}
