package io.kindsmith.testkit.internal.rules;

import io.kindsmith.testkit.internal.schema.BuiltIns;
import io.kindsmith.testkit.internal.wire.ApiError;
import io.kindsmith.testkit.internal.wire.FieldError;
import io.kindsmith.testkit.internal.wire.Json;
import io.kindsmith.testkit.internal.wire.Meta;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.node.StringNode;

/** Checks a CRD, and gives it the status that the real server's controllers would. */
public final class CrdRules {
    private CrdRules() {}

    static void check(JsonNode old, JsonNode crd, List<FieldError> errors) {
        String group = Json.text(crd, "/spec/group");
        if (!Meta.name(crd).equals(Json.text(crd, "/spec/names/plural") + "." + group)) {
            errors.add(
                    FieldError.invalid("metadata.name", Meta.name(crd), "must be spec.names.plural+\".\"+spec.group"));
        }
        if (!group.contains(".")) {
            errors.add(FieldError.invalid("spec.group", group, "should be a domain with at least one dot"));
        }
        if (group.matches("(.*\\.)?(k8s|kubernetes)\\.io")
                && !crd.at("/metadata/annotations").has("api-approved.kubernetes.io")) {
            errors.add(
                    FieldError.required(
                            "metadata.annotations[api-approved.kubernetes.io]",
                            "protected groups must have approval annotation \"api-approved.kubernetes.io\", see https://github.com/kubernetes/enhancements/pull/1111"));
        }
        if (BuiltIns.resources().stream().anyMatch(resource -> resource.id().equals(Meta.name(crd)))) {
            throw ApiError.notModelled("a CRD with the name of a built-in resource");
        }
        if (Json.text(crd, "/spec/names/kind").isEmpty()) {
            errors.add(FieldError.required("spec.names.kind", ""));
        }
        if (!Json.text(crd, "/spec/scope").matches("Cluster|Namespaced")) {
            errors.add(FieldError.unsupported(
                    "spec.scope", StringNode.valueOf(Json.text(crd, "/spec/scope")), List.of("Cluster", "Namespaced")));
        }
        JsonNode versions = crd.at("/spec/versions");
        if (versions.valueStream()
                        .filter(version -> Json.flag(version, "/storage"))
                        .count()
                != 1) {
            errors.add(FieldError.invalid(
                    "spec.versions",
                    Json.array(versions.findValuesAsString("name")),
                    "must have exactly one version marked as storage version"));
        }
        for (int i = 0; i < versions.size(); i++) {
            String path = "spec.versions[" + i + "].schema.openAPIV3Schema";
            JsonNode schema = versions.get(i).at("/schema/openAPIV3Schema");
            if (schema.isObject()) {
                structural(schema, path, "at the root", errors);
            } else {
                errors.add(FieldError.required(path, ""));
            }
        }
        new WebhookRules(errors).conversion(crd.at("/spec/conversion"));
        if (!old.path("spec").equals(crd.path("spec"))) {
            storedVersionsRemain(crd, errors);
        }
    }

    private static void storedVersionsRemain(JsonNode crd, List<FieldError> errors) {
        List<String> stored = Json.strings(crd.at("/status/storedVersions"));
        List<String> defined = crd.at("/spec/versions")
                .valueStream()
                .map(version -> Json.text(version, "/name"))
                .toList();
        for (int i = 0; i < stored.size(); i++) {
            if (!defined.contains(stored.get(i))) {
                errors.add(FieldError.invalid(
                        "status.storedVersions[" + i + "]",
                        stored.get(i),
                        "missing from spec.versions; %1$s was previously a storage version, and must remain in spec.versions until a storage migration ensures no data remains persisted in %1$s and removes %1$s from status.storedVersions"
                                .formatted(stored.get(i))));
            }
        }
    }

    private static void structural(JsonNode schema, String path, String where, List<FieldError> errors) {
        String type = Json.text(schema, "/type");
        if (type.isEmpty()
                && !Json.flag(schema, "/x-kubernetes-int-or-string")
                && !Json.flag(schema, "/x-kubernetes-preserve-unknown-fields")) {
            errors.add(FieldError.required(path + ".type", "must not be empty " + where));
        }
        schema.path("properties")
                .properties()
                .forEach(property -> structural(
                        property.getValue(),
                        path + ".properties[" + property.getKey() + "]",
                        "for specified object fields",
                        errors));
        if (schema.path("additionalProperties").isObject()) {
            structural(
                    schema.get("additionalProperties"),
                    path + ".additionalProperties",
                    "for specified object fields",
                    errors);
        }
        if (schema.has("items")) {
            structural(schema.get("items"), path + ".items", "for specified array items", errors);
        } else if (type.equals("array")) {
            errors.add(FieldError.required(path + ".items", "must be specified"));
        }
    }

    static void establish(JsonNode old, ObjectNode crd) {
        ObjectNode status = crd.withObjectProperty("status");
        Json.setOrRemove(status, "acceptedNames", crd.at("/spec/names"));
        if (!status.has("conditions")) {
            condition(status, "NamesAccepted", "NoConflicts", "no conflicts found");
            condition(status, "Established", "InitialNamesAccepted", "the initial names have been accepted");
        }
        if (!old.isMissingNode() && !old.at("/status/storedVersions").equals(status.path("storedVersions"))) {
            return; // The real server takes a write to the status at its word.
        }
        Set<String> stored = new LinkedHashSet<>(Json.strings(status.path("storedVersions")));
        crd.at("/spec/versions")
                .valueStream()
                .filter(version -> Json.flag(version, "/storage"))
                .forEach(version -> stored.add(Json.text(version, "/name")));
        Json.setOrRemove(status, "storedVersions", Json.array(stored));
    }

    private static void condition(ObjectNode status, String type, String reason, String message) {
        status.withArrayProperty("conditions")
                .addObject()
                .put("type", type)
                .put("status", "True")
                .put("lastTransitionTime", Meta.now())
                .put("reason", reason)
                .put("message", message);
    }
}
