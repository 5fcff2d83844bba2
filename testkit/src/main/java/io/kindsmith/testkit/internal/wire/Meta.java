package io.kindsmith.testkit.internal.wire;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** An object's metadata. An absent string is "". */
public final class Meta {
    // The finalizers that record a delete's propagation policy.
    public static final String ORPHAN = "orphan";
    public static final String FOREGROUND = "foregroundDeletion";

    private Meta() {}

    public static ObjectNode of(ObjectNode object) {
        return object.withObjectProperty("metadata");
    }

    public static String text(JsonNode object, String field) {
        return Json.plain(object.path("metadata").path(field));
    }

    public static String name(JsonNode object) {
        return text(object, "name");
    }

    public static String namespace(JsonNode object) {
        return text(object, "namespace");
    }

    public static String uid(JsonNode object) {
        return text(object, "uid");
    }

    public static String resourceVersion(JsonNode object) {
        return text(object, "resourceVersion");
    }

    public static boolean terminating(JsonNode object) {
        return object.path("metadata").has("deletionTimestamp");
    }

    public static List<String> finalizers(JsonNode object) {
        return Json.strings(object.path("metadata").path("finalizers"));
    }

    public static JsonNode owners(JsonNode object) {
        return object.path("metadata").path("ownerReferences");
    }

    public static void nextGeneration(ObjectNode object) {
        of(object).put("generation", Json.number(object, "/metadata/generation", 0) + 1);
    }

    public static String now() {
        return timestamp(Instant.now());
    }

    public static String timestamp(Instant instant) {
        return instant.truncatedTo(ChronoUnit.SECONDS).toString();
    }
}
