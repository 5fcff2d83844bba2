package io.kindsmith.testkit.internal;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** An object's metadata. An absent string is "". */
final class Meta {
    // The finalizers that record a delete's propagation policy.
    static final String ORPHAN = "orphan";
    static final String FOREGROUND = "foregroundDeletion";

    private Meta() {}

    static ObjectNode of(ObjectNode object) {
        return object.withObjectProperty("metadata");
    }

    static String text(JsonNode object, String field) {
        return Json.plain(object.path("metadata").path(field));
    }

    static String name(JsonNode object) {
        return text(object, "name");
    }

    static String namespace(JsonNode object) {
        return text(object, "namespace");
    }

    static String uid(JsonNode object) {
        return text(object, "uid");
    }

    static String resourceVersion(JsonNode object) {
        return text(object, "resourceVersion");
    }

    static boolean terminating(JsonNode object) {
        return object.path("metadata").has("deletionTimestamp");
    }

    static List<String> finalizers(JsonNode object) {
        return Json.strings(object.path("metadata").path("finalizers"));
    }

    static JsonNode owners(JsonNode object) {
        return object.path("metadata").path("ownerReferences");
    }

    static void nextGeneration(ObjectNode object) {
        of(object).put("generation", Json.number(object, "/metadata/generation", 0) + 1);
    }

    static String now() {
        return timestamp(Instant.now());
    }

    static String timestamp(Instant instant) {
        return instant.truncatedTo(ChronoUnit.SECONDS).toString();
    }
}
