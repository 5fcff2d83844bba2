package io.kindsmith.testkit.internal.schema;

import io.kindsmith.testkit.internal.wire.ApiError;
import io.kindsmith.testkit.internal.wire.Json;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * One version of one kind, as it is served.
 *
 * @param definition for a custom resource, the spec of its CRD; for a built-in kind, a missing node
 * @param crdVersion for a custom resource, how this version is pruned, defaulted and validated
 */
public record Resource(
        String group,
        String version,
        String kind,
        String plural,
        boolean namespaced,
        List<String> shortNames,
        List<String> subresources,
        Schema schema,
        JsonNode definition,
        @Nullable CustomSchema crdVersion) {
    public static final String NAMESPACES = "namespaces";
    public static final String CRDS = "customresourcedefinitions.apiextensions.k8s.io";

    /** The name that all versions share, such as {@code deployments.apps}. */
    public String id() {
        return ApiError.qualified(plural, group);
    }

    public String apiVersion() {
        return group.isEmpty() ? version : group + "/" + version;
    }

    public boolean custom() {
        return !definition.isMissingNode();
    }

    public CustomSchema customSchema() {
        return Objects.requireNonNull(crdVersion, "a built-in kind has no CRD");
    }

    /** Whether this is one of these built-in kinds. */
    public boolean is(String... kinds) {
        return !custom() && Arrays.asList(kinds).contains(kind);
    }

    public boolean hasStatus() {
        return subresources.contains("status");
    }

    /** This version's entry in the CRD. */
    public JsonNode versionDefinition() {
        return definition
                .path("versions")
                .valueStream()
                .filter(each -> Json.text(each, "/name").equals(version))
                .findFirst()
                .orElse(MissingNode.getInstance());
    }

    /** An object that has only its apiVersion and kind. */
    public ObjectNode blank() {
        return Json.object().put("apiVersion", apiVersion()).put("kind", kind);
    }

    public ApiError notFound(String name) {
        return new ApiError(404, "NotFound", id() + " " + Json.quote(name) + " not found").about(group, plural, name);
    }

    public ApiError conflict(String name, String why) {
        return new ApiError(
                        409,
                        "Conflict",
                        "Operation cannot be fulfilled on " + id() + " " + Json.quote(name) + ": " + why)
                .about(group, plural, name);
    }
}
