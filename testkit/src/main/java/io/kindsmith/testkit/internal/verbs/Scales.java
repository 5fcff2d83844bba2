package io.kindsmith.testkit.internal.verbs;

import io.kindsmith.testkit.internal.admission.Admission;
import io.kindsmith.testkit.internal.patch.Patches;
import io.kindsmith.testkit.internal.rules.Selectors;
import io.kindsmith.testkit.internal.schema.Resource;
import io.kindsmith.testkit.internal.schema.Schema;
import io.kindsmith.testkit.internal.wire.ApiError;
import io.kindsmith.testkit.internal.wire.FieldError;
import io.kindsmith.testkit.internal.wire.Json;
import io.kindsmith.testkit.internal.wire.Meta;
import io.kindsmith.testkit.internal.wire.Request;
import java.util.List;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The scale subresource: a view of an object's replica counts. */
final class Scales {
    private final Resource resource;
    private final ObjectNode live;
    private final String wantedAt;
    private final JsonNode paths;

    Scales(Resource resource, ObjectNode live) {
        this.resource = resource;
        this.live = live;
        paths = resource.versionDefinition().at("/subresources/scale");
        wantedAt = pointer("/specReplicasPath", "/spec/replicas");
    }

    ObjectNode get() {
        if (live.at(wantedAt).isMissingNode()) {
            throw ApiError.internal("the spec replicas field \"" + wantedAt.replace('/', '.') + "\" does not exist");
        }
        return scale(live);
    }

    /** Webhooks see the Scale, so {@code writes} must call none. */
    ObjectNode write(Request request, Writes writes, Admission admission) {
        boolean apply = request.contentType().equals(Patches.APPLY);
        ObjectNode scale = request.verb().equals("update")
                ? writes.body()
                : apply
                        ? Json.asObject(Json.parseYaml(request.body()))
                        : Patches.apply(scale(live), Schema.ANY, request);
        if (!Meta.name(scale).equals(request.name())) {
            throw ApiError.badRequest("the name of the object (" + Meta.name(scale)
                    + ") does not match the name on the URL (" + request.name() + ")");
        }
        scale = admission.mutate(scale(live), scale);
        JsonNode sent = scale.at("/spec/replicas");
        if (!sent.isMissingNode() && !sent.isNull() && !sent.isIntegralNumber()) {
            throw ApiError.badRequest(
                    "Scale in version \"v1\" cannot be handled as a Scale: spec.replicas must be an integer");
        }
        long replicas = Json.number(scale, "/spec/replicas", 0);
        if (replicas < 0 && !resource.custom()) {
            throw ApiError.invalid(
                    "autoscaling",
                    "Scale",
                    request.name(),
                    List.of(FieldError.invalid("spec.replicas", sent, "must be greater than or equal to 0")));
        }
        ObjectNode object = apply ? resource.blank() : live.deepCopy();
        int slash = wantedAt.lastIndexOf('/');
        object.withObject(wantedAt.substring(0, slash)).put(wantedAt.substring(slash + 1), replicas);
        if (!Meta.resourceVersion(scale).isEmpty()) {
            Meta.of(object).put("resourceVersion", Meta.resourceVersion(scale));
        }
        admission.validate(scale(live), scale(live).set("spec", scale(object).get("spec")));
        return scale(apply ? writes.apply(live, object) : writes.update(live, object));
    }

    private ObjectNode scale(ObjectNode object) {
        ObjectNode scale = Json.object().put("kind", "Scale").put("apiVersion", "autoscaling/v1");
        for (String field : List.of("name", "namespace", "uid", "resourceVersion", "creationTimestamp")) {
            Json.setOrRemove(Meta.of(scale), field, object.path("metadata").path(field));
        }
        ObjectNode spec = scale.putObject("spec");
        if (Json.number(object, wantedAt, 0) != 0) {
            spec.set("replicas", object.at(wantedAt));
        }
        ObjectNode status = scale.putObject("status")
                .put("replicas", Json.number(object, pointer("/statusReplicasPath", "/status/replicas"), 0));
        JsonNode selector = object.at(pointer("/labelSelectorPath", "/spec/selector"));
        String text = resource.custom()
                ? (paths.has("labelSelectorPath") ? Json.plain(selector) : "")
                : Selectors.print(
                        resource.is("ReplicationController") ? Json.object().set("matchLabels", selector) : selector);
        if (!text.isEmpty()) {
            status.put("selector", text);
        }
        return scale;
    }

    private String pointer(String setting, String builtIn) {
        return resource.custom() ? Json.pointer(Json.text(paths, setting)) : builtIn;
    }
}
