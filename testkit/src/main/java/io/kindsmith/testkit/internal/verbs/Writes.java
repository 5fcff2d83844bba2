package io.kindsmith.testkit.internal.verbs;

import io.kindsmith.testkit.internal.admission.Admission;
import io.kindsmith.testkit.internal.patch.ApplyMerge;
import io.kindsmith.testkit.internal.patch.FieldManager;
import io.kindsmith.testkit.internal.patch.Patches;
import io.kindsmith.testkit.internal.rules.Strategies;
import io.kindsmith.testkit.internal.schema.Resource;
import io.kindsmith.testkit.internal.storage.Registry;
import io.kindsmith.testkit.internal.wire.ApiError;
import io.kindsmith.testkit.internal.wire.FieldError;
import io.kindsmith.testkit.internal.wire.Json;
import io.kindsmith.testkit.internal.wire.Meta;
import io.kindsmith.testkit.internal.wire.Request;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Create, update, patch and apply, for one request. The steps are in the real server's order, so its errors are too.
 * Fields get their managers before admission, so those that a webhook adds have none.
 */
final class Writes {
    private static final JsonNode NONE = MissingNode.getInstance();

    private final Resource resource;
    private final Request request;
    private final Decoder decoder;
    private final FieldManager fieldManager;
    private final Commit commit;

    Writes(Registry registry, Resource resource, Request request, Admission admission, List<String> warnings) {
        this.resource = resource;
        this.request = request;
        decoder = new Decoder(resource, request, warnings);
        fieldManager = new FieldManager(
                resource, registry.catalog.versions(resource.id()), request.fieldManager(), request.subresource());
        commit = new Commit(registry, resource, request, decoder, admission);
    }

    ObjectNode body() {
        return decoder.body();
    }

    ObjectNode create() {
        ObjectNode object = decoder.decode(body());
        Meta.of(object).remove(List.of("uid", "creationTimestamp", "deletionTimestamp", "deletionGracePeriodSeconds"));
        fieldManager.update(decoder.zeroValue(), object);
        return commit.insert(object);
    }

    /** Replaces {@code live}, or creates the object if it is null and the kind allows that. */
    ObjectNode update(@Nullable ObjectNode live) {
        ObjectNode object = decoder.decode(body());
        if (live == null) {
            if (!Strategies.updateCreates(resource) || !request.subresource().isEmpty()) {
                throw resource.notFound(request.name());
            }
            if (!Meta.uid(object).isEmpty()) {
                throw wrongUid(object, NONE);
            }
            Meta.of(object).remove("resourceVersion");
            fieldManager.update(decoder.zeroValue(), object);
            return commit.insert(object);
        }
        if (!Meta.uid(object).isEmpty() && !Meta.uid(object).equals(Meta.uid(live))) {
            throw wrongUid(object, live);
        }
        return update(live, object);
    }

    ObjectNode update(ObjectNode live, ObjectNode object) {
        if (resource.is("Pod") && request.subresource().equals("status")) {
            Json.setOrRemove(Meta.of(object), "ownerReferences", live.at("/metadata/ownerReferences"));
        }
        fieldManager.update(live, object);
        return commit.replace(live, object);
    }

    ObjectNode patch(ObjectNode live) {
        ObjectNode patched = Patches.apply(live, resource.schema(), request);
        try {
            decoder.decode(patched);
        } catch (ApiError e) {
            String marker = " cannot be handled as a " + resource.kind() + ": ";
            String[] parts = String.valueOf(e.getMessage()).split(Pattern.quote(marker), 2);
            if (parts.length == 1) {
                throw e;
            }
            throw ApiError.invalid("", "", "", List.of(FieldError.invalid("patch", patched.toString(), parts[1])));
        }
        return update(live, patched);
    }

    ObjectNode apply(@Nullable ObjectNode live) {
        ObjectNode configuration = Json.asObject(Json.parseYaml(request.body()));
        if (live == null && !request.subresource().isEmpty()) {
            throw resource.notFound(request.name());
        }
        String apiVersion = Json.text(configuration, "/apiVersion");
        String kind = Json.text(configuration, "/kind");
        if (!apiVersion.equals(resource.apiVersion()) || !kind.equals(resource.kind())) {
            throw ApiError.badRequest(
                    "invalid object type: " + (apiVersion.contains("/") ? "" : "/") + apiVersion + ", Kind=" + kind);
        }
        if (configuration.path("metadata").hasNonNull("managedFields")) {
            throw ApiError.badRequest("metadata.managedFields must be nil");
        }
        List<String> problems = new ArrayList<>();
        ApplyMerge.check(configuration, resource.schema(), "", problems);
        if (!problems.isEmpty()) {
            throw new ApiError(
                    500,
                    "",
                    "failed to create typed patch object (%s/%s; %s/%s, Kind=%s): %s"
                            .formatted(
                                    Meta.namespace(configuration),
                                    Meta.name(configuration),
                                    resource.group(),
                                    resource.version(),
                                    kind,
                                    problems.size() == 1
                                            ? problems.get(0)
                                            : "errors:\n  " + String.join("\n  ", problems)));
        }
        return apply(live, configuration);
    }

    ObjectNode apply(@Nullable ObjectNode live, ObjectNode configuration) {
        ObjectNode object = decoder.decode(
                fieldManager.apply(live == null ? decoder.zeroValue() : live, configuration, request.flag("force")));
        if (live != null) {
            return commit.replace(live, object);
        }
        if (!Meta.uid(object).isEmpty()) {
            throw resource.conflict(
                    request.name(),
                    "uid mismatch: the provided object specified uid " + Meta.uid(object)
                            + ", and no existing object was found");
        }
        Meta.of(object)
                .remove(List.of(
                        "resourceVersion", "creationTimestamp", "deletionTimestamp", "deletionGracePeriodSeconds"));
        return commit.insert(object);
    }

    /** Stores the object with its status and uid, in place of any that has its name. */
    ObjectNode seed(@Nullable ObjectNode live) {
        ObjectNode object = decoder.decode(body());
        ObjectNode metadata = Meta.of(object).remove(List.of("resourceVersion"));
        if (live == null) {
            fieldManager.update(decoder.zeroValue(), object);
            return commit.insert(object);
        }
        metadata.put("resourceVersion", Meta.resourceVersion(live));
        return update(live, object);
    }

    private ApiError wrongUid(JsonNode sent, JsonNode live) {
        String key = "/registry/" + (resource.custom() ? resource.group() + "/" : "") + resource.plural() + "/"
                + (resource.namespaced() ? request.namespace() + "/" : "") + request.name();
        return resource.conflict(
                request.name(),
                "StorageError: invalid object, Code: 4, Key: " + key
                        + ", ResourceVersion: 0, AdditionalErrorMsg: Precondition failed: UID in precondition: "
                        + Meta.uid(sent) + ", UID in object meta: " + Meta.uid(live));
    }
}
