package io.kindsmith.testkit.internal.rules;

import io.kindsmith.testkit.internal.schema.Resource;
import io.kindsmith.testkit.internal.wire.ApiError;
import io.kindsmith.testkit.internal.wire.FieldError;
import io.kindsmith.testkit.internal.wire.Json;
import io.kindsmith.testkit.internal.wire.Meta;
import io.kindsmith.validation.internal.schema.ObjectMetas;
import io.kindsmith.validation.internal.text.Names;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The checks of built-in kinds that controllers most often run into. The real server makes many more. */
public final class BuiltInRules {
    private final JsonNode old;
    private final JsonNode object;
    private final List<FieldError> errors;

    /** On create, {@code old} is a missing node. */
    public BuiltInRules(JsonNode old, JsonNode object, List<FieldError> errors) {
        this.old = old;
        this.object = object;
        this.errors = errors;
    }

    public void check(Resource resource) {
        switch (resource.kind()) {
            case "Deployment", "ReplicaSet" -> {
                workload();
                immutable("spec.selector");
                noMoreThan("readyReplicas", "replicas", "cannot be greater than status.replicas");
                noMoreThan("availableReplicas", "replicas", "cannot be greater than status.replicas");
                noMoreThan("availableReplicas", "readyReplicas", "cannot be greater than readyReplicas");
                if (resource.is("Deployment")) {
                    noMoreThan("updatedReplicas", "replicas", "cannot be greater than status.replicas");
                }
            }
            case "DaemonSet" -> {
                workload();
                immutable("spec.selector");
            }
            case "StatefulSet" -> {
                workload();
                if (changed(
                        "spec.selector", "spec.serviceName", "spec.volumeClaimTemplates", "spec.podManagementPolicy")) {
                    errors.add(
                            FieldError.forbidden(
                                    "spec",
                                    "updates to statefulset spec for fields other than 'replicas', 'ordinals', 'template', 'updateStrategy', 'revisionHistoryLimit', 'persistentVolumeClaimRetentionPolicy' and 'minReadySeconds' are forbidden"));
                }
            }
            case "Event" -> {
                String involved = Json.text(object, "/involvedObject/namespace");
                if (!object.has("eventTime")
                        && !Meta.namespace(object).equals(involved.isEmpty() ? "default" : involved)) {
                    errors.add(
                            FieldError.invalid("involvedObject.namespace", involved, "does not match event.namespace"));
                }
            }
            case "Job" -> job();
            case "Pod" -> pod();
            case "Service" -> service();
            case "ConfigMap", "Secret" -> data();
            case "RoleBinding", "ClusterRoleBinding" -> {
                if (changed("roleRef")) {
                    JsonNode role = Json.object()
                            .put("APIGroup", Json.text(object, "/roleRef/apiGroup"))
                            .put("Kind", Json.text(object, "/roleRef/kind"))
                            .put("Name", Json.text(object, "/roleRef/name"));
                    errors.add(FieldError.invalid("roleRef", role, "cannot change roleRef"));
                }
            }
            case "PersistentVolumeClaim" -> {
                if (changed("spec.accessModes", "spec.volumeMode", "spec.selector")
                        || (old.path("spec").has("storageClassName") && changed("spec.storageClassName"))) {
                    errors.add(
                            FieldError.forbidden(
                                    "spec",
                                    "spec is immutable after creation except resources.requests and volumeAttributesClassName for bound claims"));
                }
            }
            case "CustomResourceDefinition" -> {
                CrdRules.check(old, object, errors);
                immutable("spec.scope");
                immutable("spec.names.kind");
            }
            case "MutatingWebhookConfiguration", "ValidatingWebhookConfiguration" ->
                new WebhookRules(errors).configuration(object);
            case "ValidatingAdmissionPolicyBinding", "ResourceQuota", "LimitRange" ->
                throw ApiError.notModelled(
                        "admission other than by webhooks, so a " + resource.kind() + " would have no effect");
            case "APIService" -> throw ApiError.notModelled("API aggregation, so an APIService would have no effect");
            case "ClusterRole" -> {
                if (object.has("aggregationRule")) {
                    throw ApiError.notModelled("the aggregation of ClusterRoles");
                }
            }
            default -> {}
        }
    }

    private void workload() {
        if (Json.number(object, "/spec/replicas", 0) < 0) {
            errors.add(FieldError.invalid("spec.replicas", at("spec.replicas"), "must be greater than or equal to 0"));
        }
        JsonNode labels = at("spec.template.metadata.labels");
        if (at("spec.selector").isMissingNode()) {
            errors.add(FieldError.required("spec.selector", ""));
        }
        if (at("spec.selector").isMissingNode()
                || !Selectors.labels(Selectors.print(at("spec.selector"))).test(at("spec.template"))) {
            errors.add(FieldError.invalid(
                    "spec.template.metadata.labels", labels, "`selector` does not match template `labels`"));
        }
        ObjectMetas.checkLabels(Json.toJava(labels), "spec.template.labels")
                .forEach(violation -> errors.add(FieldError.of(violation)));
        podSpec("spec.template.spec");
        if (!Json.plain(at("spec.template.spec.restartPolicy")).equals("Always")) {
            errors.add(FieldError.unsupported(
                    "spec.template.spec.restartPolicy", at("spec.template.spec.restartPolicy"), List.of("Always")));
        }
    }

    private void job() {
        podSpec("spec.template.spec");
        if (Json.plain(at("spec.template.spec.restartPolicy")).equals("Always")) {
            errors.add(
                    FieldError.required("spec.template.spec.restartPolicy", "valid values: \"OnFailure\", \"Never\""));
        }
        immutable("spec.selector");
        if (!Json.flag(old, "/spec/suspend")) {
            immutable("spec.template");
        }
    }

    private void pod() {
        podSpec("spec");
        if (!old.isMissingNode() && !fixedPart(old.path("spec")).equals(fixedPart(object.path("spec")))) {
            errors.add(
                    FieldError.forbidden(
                            "spec",
                            "pod updates may not change fields other than `spec.containers[*].image`,`spec.initContainers[*].image`,`spec.activeDeadlineSeconds`,`spec.tolerations` (only additions to existing tolerations),`spec.terminationGracePeriodSeconds` (allow it to be set to 1 if it was previously negative)"));
        }
    }

    private static JsonNode fixedPart(JsonNode podSpec) {
        ObjectNode fixed = ((ObjectNode) podSpec)
                .deepCopy()
                .remove(List.of("activeDeadlineSeconds", "tolerations", "schedulingGates"));
        for (String list : List.of("containers", "initContainers")) {
            fixed.path(list).forEach(container -> ((ObjectNode) container).remove("image"));
        }
        return fixed;
    }

    private void podSpec(String path) {
        JsonNode containers = at(path + ".containers");
        if (containers.isEmpty()) {
            errors.add(FieldError.required(path + ".containers", ""));
        }
        Set<String> names = new HashSet<>();
        List<JsonNode> volumes = at(path + ".volumes").findValues("name");
        for (int i = 0; i < containers.size(); i++) {
            JsonNode container = containers.get(i);
            String field = path + ".containers[" + i + "]";
            String name = Json.text(container, "/name");
            if (name.isEmpty()) {
                errors.add(FieldError.required(field + ".name", ""));
            } else {
                Names.DNS_LABEL
                        .problems(name)
                        .forEach(problem -> errors.add(FieldError.invalid(field + ".name", name, problem)));
            }
            if (!container.has("image")) {
                errors.add(FieldError.required(field + ".image", ""));
            }
            if (!names.add(name)) {
                errors.add(FieldError.duplicate(field + ".name", container.path("name")));
            }
            for (int j = 0; j < container.path("volumeMounts").size(); j++) {
                JsonNode volume = container.path("volumeMounts").get(j).path("name");
                // A StatefulSet's claim templates are volumes too.
                if (!volumes.contains(volume) && at("spec.volumeClaimTemplates").isEmpty()) {
                    errors.add(new FieldError(
                            "FieldValueNotFound", field + ".volumeMounts[" + j + "].name", "Not found: " + volume));
                }
            }
        }
    }

    private void service() {
        JsonNode ports = at("spec.ports");
        if (ports.isEmpty()
                && object.path("spec").has("clusterIP")
                && !Json.text(object, "/spec/clusterIP").equals("None")) {
            errors.add(FieldError.required("spec.ports", ""));
        }
        for (int i = 0; ports.size() > 1 && i < ports.size(); i++) {
            if (!ports.get(i).has("name")) {
                errors.add(FieldError.required("spec.ports[" + i + "].name", ""));
            }
        }
        if (old.path("spec").has("clusterIP") && object.path("spec").has("clusterIP") && changed("spec.clusterIP")) {
            errors.add(FieldError.invalid("spec.clusterIPs[0]", at("spec.clusterIPs"), "may not change once set"));
        }
    }

    private void data() {
        immutable("type");
        for (String field : List.of("immutable", "data", "binaryData")) {
            if (Json.flag(old, "/immutable") && changed(field)) {
                errors.add(FieldError.forbidden(field, "field is immutable when `immutable` is set"));
            }
        }
        for (String key : object.path("data").propertyNames()) {
            if (!key.matches("[-._a-zA-Z0-9]+")) {
                errors.add(
                        FieldError.invalid(
                                "data[" + key + "]",
                                key,
                                "a valid config key must consist of alphanumeric characters, '-', '_' or '.' (e.g. 'key.name',  or 'KEY_NAME',  or 'key-name', regex used for validation is '[-._a-zA-Z0-9]+')"));
            }
        }
    }

    private void noMoreThan(String count, String limit, String message) {
        if (Json.number(object, "/status/" + count, 0) > Json.number(object, "/status/" + limit, 0)) {
            errors.add(FieldError.invalid("status." + count, at("status." + count), message));
        }
    }

    private void immutable(String path) {
        if (changed(path)) {
            errors.add(FieldError.invalid(path, at(path), "field is immutable"));
        }
    }

    private boolean changed(String... paths) {
        return !old.isMissingNode()
                && Stream.of(paths).anyMatch(path -> !old.at(Json.pointer(path)).equals(at(path)));
    }

    private JsonNode at(String path) {
        return object.at(Json.pointer(path));
    }
}
