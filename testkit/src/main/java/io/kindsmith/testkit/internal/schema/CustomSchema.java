package io.kindsmith.testkit.internal.schema;

import io.kindsmith.testkit.internal.wire.ApiError;
import io.kindsmith.testkit.internal.wire.Json;
import io.kindsmith.validation.Violation;
import io.kindsmith.validation.internal.VersionSchema;
import io.kindsmith.validation.internal.schema.Trees;
import io.kindsmith.validation.internal.schema.UnusableSchemaException;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** One version of a CRD. It passes the server's JSON trees to the validation module, which does the work. */
public final class CustomSchema {
    private final String id;
    private final VersionSchema schema;

    /** Takes the name of a CRD and an item of its {@code spec.versions}. */
    public CustomSchema(String id, JsonNode version) {
        this.id = id;
        schema = new VersionSchema(Json.toJava(version));
    }

    /** Drops unknown fields in place, and returns their paths. */
    public List<String> prune(ObjectNode object) {
        Map<String, @Nullable Object> tree = tree(object);
        List<String> unknown = schema.prune(tree);
        copyBack(tree, object);
        return unknown;
    }

    /** As {@link #prune}, and then fills in defaults. */
    List<String> pruneAndDefault(ObjectNode object) {
        Map<String, @Nullable Object> tree = tree(object);
        List<String> unknown = schema.prune(tree);
        schema.fillDefaults(tree);
        copyBack(tree, object);
        return unknown;
    }

    /** Returns {@code inMetadata} and what else is wrong. {@code old} is a missing node on create. */
    public List<Violation> validate(
            JsonNode old, ObjectNode object, boolean statusOnly, List<Violation> inMetadata, boolean runRules) {
        try {
            return statusOnly
                    ? schema.validateStatus(tree(old), tree(object), inMetadata, runRules)
                    : schema.validate(old.isMissingNode() ? null : tree(old), tree(object), inMetadata, runRules);
        } catch (UnusableSchemaException e) {
            throw ApiError.notModelled("what it cannot compile in " + id + ": " + e.getMessage());
        }
    }

    private static Map<String, @Nullable Object> tree(JsonNode object) {
        return Trees.copyOf(Json.toJava(object));
    }

    /** Callers hold on to the metadata's node, so it stays. */
    private static void copyBack(Map<String, @Nullable Object> tree, ObjectNode object) {
        object.retain(tree.keySet());
        tree.forEach((name, value) -> {
            if (!name.equals("metadata")) {
                object.set(name, Json.fromJava(value));
            }
        });
    }
}
