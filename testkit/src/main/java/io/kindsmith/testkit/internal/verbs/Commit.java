package io.kindsmith.testkit.internal.verbs;

import io.kindsmith.testkit.internal.admission.Admission;
import io.kindsmith.testkit.internal.patch.FieldManager;
import io.kindsmith.testkit.internal.rules.BuiltInRules;
import io.kindsmith.testkit.internal.rules.MetadataRules;
import io.kindsmith.testkit.internal.rules.Strategies;
import io.kindsmith.testkit.internal.schema.BuiltInDefaults;
import io.kindsmith.testkit.internal.schema.Normalizer;
import io.kindsmith.testkit.internal.schema.Resource;
import io.kindsmith.testkit.internal.storage.Registry;
import io.kindsmith.testkit.internal.storage.Store;
import io.kindsmith.testkit.internal.wire.ApiError;
import io.kindsmith.testkit.internal.wire.FieldError;
import io.kindsmith.testkit.internal.wire.Json;
import io.kindsmith.testkit.internal.wire.Meta;
import io.kindsmith.testkit.internal.wire.Request;
import io.kindsmith.validation.Violation;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.LongNode;
import tools.jackson.databind.node.MissingNode;
import tools.jackson.databind.node.ObjectNode;

/** Takes a decoded object through admission and validation into the store, in the real server's order. */
final class Commit {
    private static final JsonNode NONE = MissingNode.getInstance();

    private final Registry registry;
    private final Resource resource;
    private final Request request;
    private final Decoder decoder;
    private final Admission admission;

    Commit(Registry registry, Resource resource, Request request, Decoder decoder, Admission admission) {
        this.registry = registry;
        this.resource = resource;
        this.request = request;
        this.decoder = decoder;
        this.admission = admission;
    }

    ObjectNode insert(ObjectNode sent) {
        registry.admit(resource, sent);
        ObjectNode object = mutate(NONE, sent);
        ObjectNode metadata = Meta.of(object);
        if (Meta.name(object).isEmpty() && metadata.has("generateName")) {
            metadata.put("name", registry.generateName(resource, object));
        }
        BuiltInDefaults.fill(metadata, "uid", UUID.randomUUID().toString());
        BuiltInDefaults.fill(metadata, "creationTimestamp", Meta.now());
        if (Strategies.hasGeneration(resource) && !(seeding() && metadata.has("generation"))) {
            metadata.put("generation", 1L);
        }
        if (resource.hasStatus() && !resource.is("Node") && !seeding()) {
            object.remove("status");
        }
        registry.strategies.prepare(resource, NONE, object);
        validate(NONE, object);
        Normalizer.normalize(resource, object);
        admission.validate(NONE, object);
        if (metadata.has("resourceVersion")) {
            throw new ApiError(500, "", "resourceVersion should not be set on objects to be created");
        }
        String name = Meta.name(object);
        ObjectNode existing = registry.store.get(Store.Key.of(resource.id(), object));
        if (existing != null) {
            throw new ApiError(
                            409,
                            "AlreadyExists",
                            (Meta.terminating(existing) ? "object is being deleted: " : "") + resource.id() + " "
                                    + Json.quote(name) + " already exists")
                    .about(resource.group(), resource.plural(), name);
        }
        return request.dryRun() ? registry.preview(resource, object) : registry.save(resource, object);
    }

    ObjectNode replace(ObjectNode live, ObjectNode decoded) {
        ObjectNode sent = mutate(live, decoded);
        String version = Meta.resourceVersion(sent).equals("0") ? "" : Meta.resourceVersion(sent);
        if (version.isEmpty() && Strategies.updateNeedsResourceVersion(resource)) {
            throw ApiError.invalid(
                    resource.group(),
                    resource.plural(),
                    request.name(),
                    List.of(FieldError.invalid(
                            "metadata.resourceVersion", LongNode.valueOf(0), "must be specified for an update")));
        }
        if (!version.isEmpty() && !version.equals(Meta.resourceVersion(live))) {
            throw resource.conflict(
                    request.name(),
                    "the object has been modified; please apply your changes to the latest version and try again");
        }
        ObjectNode object = writablePart(live, sent);
        ObjectNode metadata = Meta.of(object);
        JsonNode before = live.path("metadata");
        for (String field : List.of("resourceVersion", "generation", "creationTimestamp")) {
            Json.setOrRemove(metadata, field, before.path(field));
        }
        if (Meta.terminating(live)) {
            metadata.set("deletionTimestamp", before.get("deletionTimestamp"));
        }
        BuiltInDefaults.fill(metadata, "uid", before.path("uid"));
        BuiltInDefaults.fill(metadata, "deletionGracePeriodSeconds", before.path("deletionGracePeriodSeconds"));
        registry.strategies.prepare(resource, live, object);
        Normalizer.normalize(resource, object);
        if (!request.subresource().equals("status") && Strategies.changesGeneration(resource, live, object)) {
            Meta.nextGeneration(object);
        }
        validate(live, object);
        // An update that changes nothing still rewrites an object that is stored in an older version.
        ObjectNode result = FieldManager.sameButForTimes(live, object) ? live.deepCopy() : object;
        admission.validate(live, result);
        return request.dryRun() ? registry.preview(resource, result) : registry.save(resource, result);
    }

    /** The status subresource changes only the status, and the object's own path everything else. */
    private ObjectNode writablePart(ObjectNode live, ObjectNode sent) {
        if (!request.subresource().equals("status")) {
            if (resource.hasStatus() && !seeding()) {
                Json.setOrRemove(sent, "status", live.path("status"));
            }
            return sent;
        }
        ObjectNode object = live.deepCopy();
        Json.setOrRemove(object, "status", sent.path("status"));
        if (resource.custom()) {
            Json.setOrRemove(Meta.of(object), "managedFields", sent.at("/metadata/managedFields"));
        } else {
            object.set("metadata", sent.get("metadata"));
            if (resource.is("Deployment")) {
                Json.setOrRemove(Meta.of(object), "labels", live.at("/metadata/labels"));
            }
        }
        return object;
    }

    private void validate(JsonNode live, ObjectNode object) {
        List<Violation> violations = MetadataRules.check(resource, live, object);
        if (resource.custom()) {
            boolean statusOnly = request.subresource().equals("status");
            boolean runRules = !registry.ignoreCel && !seeding();
            violations = resource.customSchema().validate(live, object, statusOnly, violations, runRules);
        }
        List<FieldError> errors =
                new ArrayList<>(violations.stream().map(FieldError::of).toList());
        if (!resource.custom()) {
            new BuiltInRules(live, object, errors).check(resource);
        }
        if (!errors.isEmpty()) {
            throw ApiError.invalid(resource.group(), resource.kind(), Meta.name(object), errors);
        }
    }

    private ObjectNode mutate(JsonNode live, ObjectNode sent) {
        ObjectNode object = admission.mutate(live, sent);
        decoder.setNamespace(object);
        return object;
    }

    private boolean seeding() {
        return request.verb().equals(Api.SEED);
    }
}
