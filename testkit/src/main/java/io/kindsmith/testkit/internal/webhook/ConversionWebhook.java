package io.kindsmith.testkit.internal.webhook;

import io.kindsmith.testkit.internal.wire.ApiError;
import io.kindsmith.testkit.internal.wire.FieldError;
import io.kindsmith.testkit.internal.wire.Json;
import io.kindsmith.testkit.internal.wire.Meta;
import io.kindsmith.validation.internal.schema.ObjectMetas;
import io.kindsmith.validation.internal.text.Names;
import java.util.List;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Has a webhook convert an object, and holds the result to the real server's rules. */
public final class ConversionWebhook {
    private static final long TIMEOUT_SECONDS = 30;

    private ConversionWebhook() {}

    /** Takes a CRD's {@code spec.conversion.webhook}, and returns a new tree. */
    public static ObjectNode convert(WebhookClient client, JsonNode webhook, JsonNode object, String apiVersion) {
        ObjectNode review =
                Reviews.create("apiextensions.k8s.io", "ConversionReview", webhook.path("conversionReviewVersions"));
        review.withObjectProperty("request")
                .put("desiredAPIVersion", apiVersion)
                .putArray("objects")
                .add(object);
        JsonNode response;
        try {
            response = Reviews.response(review, client.post(webhook.path("clientConfig"), review, TIMEOUT_SECONDS));
        } catch (CallFailure e) {
            throw failure(object, "failed: " + e.getMessage());
        }
        String status = Json.text(response, "/result/status");
        if (!status.equals("Success")) {
            String message = Json.text(response, "/result/message");
            throw failure(
                    object,
                    "failed: "
                            + (message.isEmpty()
                                    ? "response.result.status was '" + status + "', not 'Success'"
                                    : message));
        }
        JsonNode converted = response.path("convertedObjects");
        if (converted.size() != 1) {
            throw failure(object, "returned " + converted.size() + " objects, expected 1");
        }
        return accept(object, converted.path(0), apiVersion);
    }

    /** Checks what a conversion returned. Of its changes to metadata, only those to labels and annotations stay. */
    public static ObjectNode accept(JsonNode original, JsonNode converted, String apiVersion) {
        expect(original, "groupVersion", apiVersion, Json.text(converted, "/apiVersion"));
        expect(original, "kind", Json.text(original, "/kind"), Json.text(converted, "/kind"));
        for (String field : List.of("name", "namespace", "uid")) {
            if (!Meta.text(original, field).equals(Meta.text(converted, field))) {
                throw failure(
                        original,
                        "returned invalid object: must have the same " + (field.equals("uid") ? "UID" : field) + ": "
                                + Meta.text(original, field) + " != " + Meta.text(converted, field));
            }
        }
        if (!converted.path("metadata").isObject()) {
            throw failure(original, "returned invalid metadata: missing metadata in converted object");
        }
        ObjectNode result = Json.asObject(converted).deepCopy();
        result.set(
                "metadata", original.has("metadata") ? original.get("metadata").deepCopy() : Json.object());
        for (String field : List.of("labels", "annotations")) {
            JsonNode map = converted.path("metadata").path(field);
            if (map.isEmpty()) {
                Meta.of(result).remove(field);
            } else if (!map.equals(original.path("metadata").path(field))) {
                checkMap(original, field, map);
                Meta.of(result).set(field, map);
            }
        }
        return result;
    }

    private static void expect(JsonNode original, String what, String expected, String received) {
        if (!expected.equals(received)) {
            throw failure(
                    original,
                    "returned invalid object at index 0: invalid " + what + " (expected " + expected + ", received "
                            + received + ")");
        }
    }

    private static void checkMap(JsonNode original, String field, JsonNode map) {
        map.forEachEntry((key, value) -> {
            if (!value.isString()) {
                throw failure(
                        original, "returned invalid metadata: metadata." + field + "[" + key + "] must be a string");
            }
        });
        JsonNode metadata = Json.object().put("name", "any").set(field, map);
        ObjectMetas.check(Json.toJava(metadata), Names.SUBDOMAIN).stream()
                .map(FieldError::of)
                .findFirst()
                .ifPresent(error -> {
                    throw failure(original, "returned invalid metadata: " + error.field() + ": " + error.message());
                });
    }

    private static ApiError failure(JsonNode object, String what) {
        return new ApiError(500, "", "conversion webhook for " + Reviews.typeOf(object) + " " + what);
    }
}
