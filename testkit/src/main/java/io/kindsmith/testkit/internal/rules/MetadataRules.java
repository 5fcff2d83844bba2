package io.kindsmith.testkit.internal.rules;

import io.kindsmith.testkit.internal.schema.Resource;
import io.kindsmith.testkit.internal.wire.Json;
import io.kindsmith.testkit.internal.wire.Meta;
import io.kindsmith.validation.Violation;
import io.kindsmith.validation.internal.schema.ObjectMetas;
import io.kindsmith.validation.internal.schema.Violations;
import io.kindsmith.validation.internal.text.Names;
import java.util.ArrayList;
import java.util.List;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The validation that every object's metadata gets, with what depends on its kind and on the object it replaces. */
public final class MetadataRules {
    private MetadataRules() {}

    public static List<Violation> check(Resource resource, JsonNode old, ObjectNode object) {
        JsonNode metadata = object.path("metadata");
        List<Violation> violations = new ArrayList<>(ObjectMetas.check(Json.toJava(metadata), nameSyntax(resource)));
        finalizers(resource, old, object, violations);
        for (String field : List.of("name", "uid", "deletionTimestamp", "deletionGracePeriodSeconds")) {
            if (!old.isMissingNode() && !old.path("metadata").path(field).equals(metadata.path(field))) {
                violations.add(Violations.invalid(
                        "metadata." + field, Json.toJava(metadata.path(field)), "field is immutable"));
            }
        }
        return violations;
    }

    private static Names nameSyntax(Resource resource) {
        if (resource.is(
                "Role",
                "RoleBinding",
                "ClusterRole",
                "ClusterRoleBinding",
                "Event",
                "PodDisruptionBudget",
                "CertificateSigningRequest",
                "IPAddress")) {
            return Names.PATH_SEGMENT;
        } else if (resource.is("Namespace", "StatefulSet")) {
            return Names.DNS_LABEL;
        }
        return resource.is("Service") ? Names.DNS_1035_LABEL : Names.SUBDOMAIN;
    }

    private static void finalizers(Resource resource, JsonNode old, ObjectNode object, List<Violation> violations) {
        List<String> finalizers = Meta.finalizers(object);
        for (int i = 0; i < finalizers.size(); i++) {
            if (!resource.custom()
                    && resource.group().matches("|apps|batch")
                    && !finalizers.get(i).matches(".*/.*|kubernetes|orphan|foregroundDeletion")) {
                violations.add(Violations.invalid(
                        "metadata.finalizers[" + i + "]",
                        finalizers.get(i),
                        "name is neither a standard finalizer name nor is it fully qualified"));
            }
        }
        List<String> added = finalizers.stream()
                .filter(finalizer -> !Meta.finalizers(old).contains(finalizer))
                .sorted()
                .map(Json::quote)
                .toList();
        if (Meta.terminating(old) && !added.isEmpty()) {
            violations.add(Violations.forbidden(
                    "metadata.finalizers",
                    "no new finalizers can be added if the object is being deleted, found new finalizers []string{"
                            + String.join(", ", added) + "}"));
        }
    }
}
