package io.kindsmith.testkit.internal.verbs;

import io.kindsmith.testkit.internal.patch.ApplyMerge;
import io.kindsmith.testkit.internal.patch.FieldManager;
import io.kindsmith.testkit.internal.patch.Patches;
import io.kindsmith.testkit.internal.rules.BuiltInRules;
import io.kindsmith.testkit.internal.rules.MetadataRules;
import io.kindsmith.testkit.internal.rules.Strategies;
import io.kindsmith.testkit.internal.schema.BuiltInDefaults;
import io.kindsmith.testkit.internal.schema.Normalizer;
import io.kindsmith.testkit.internal.schema.Resource;
import io.kindsmith.testkit.internal.schema.Schema;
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
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.LongNode;
import tools.jackson.databind.node.MissingNode;
import tools.jackson.databind.node.ObjectNode;

/** Create, update, patch and apply, for one request. The steps are in the real server's order, so its errors are too. */
final class Writes {
    private static final JsonNode NONE = MissingNode.getInstance();

    private final Registry registry;
    private final Resource resource;
    private final Request request;
    private final List<String> warnings;
    private final FieldManager fieldManager;

    Writes(Registry registry, Resource resource, Request request, List<String> warnings) {
        this.registry = registry;
        this.resource = resource;
        this.request = request;
        this.warnings = warnings;
        fieldManager = new FieldManager(resource, request.fieldManager(), request.subresource());
    }

    ObjectNode create() {
        ObjectNode object = decode(body());
        Meta.of(object).remove(List.of("uid", "creationTimestamp", "deletionTimestamp", "deletionGracePeriodSeconds"));
        fieldManager.update(zeroValue(), object);
        return insert(object);
    }

    /** Replaces {@code live}, or creates the object if it is null and the kind allows that. */
    ObjectNode update(@Nullable ObjectNode live) {
        ObjectNode object = decode(body());
        if (live == null) {
            if (!Strategies.updateCreates(resource) || !request.subresource().isEmpty()) {
                throw resource.notFound(request.name());
            }
            if (!Meta.uid(object).isEmpty()) {
                throw wrongUid(object, NONE);
            }
            Meta.of(object).remove("resourceVersion");
            fieldManager.update(zeroValue(), object);
            return insert(object);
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
        return replace(live, object);
    }

    ObjectNode patch(ObjectNode live) {
        ObjectNode patched = Patches.apply(live, resource.schema(), request);
        try {
            decode(patched);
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
        ObjectNode object =
                decode(fieldManager.apply(live == null ? zeroValue() : live, configuration, request.flag("force")));
        if (live != null) {
            return replace(live, object);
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
        return insert(object);
    }

    /** Stores the object with its status and uid, in place of any that has its name. */
    ObjectNode seed(@Nullable ObjectNode live) {
        ObjectNode object = decode(body());
        ObjectNode metadata = Meta.of(object).remove(List.of("resourceVersion"));
        if (live == null) {
            fieldManager.update(zeroValue(), object);
            return insert(object);
        }
        metadata.put("resourceVersion", Meta.resourceVersion(live));
        return update(live, object);
    }

    private boolean seeding() {
        return request.verb().equals(Api.SEED);
    }

    ObjectNode body() {
        String type = request.contentType();
        if (type.contains("protobuf") || type.contains("cbor")) {
            throw ApiError.notModelled("bodies in " + type);
        }
        if (!type.matches("|application/(json|yaml)")) {
            throw new ApiError(
                    415,
                    "UnsupportedMediaType",
                    "the body of the request was in an unknown format - accepted media types include: application/json, application/yaml");
        }
        return Json.asObject(type.endsWith("yaml") ? Json.parseYaml(request.body()) : Json.parse(request.body()));
    }

    /** Go's zero value of the kind, which a create is compared with. It already holds every non-pointer struct. */
    private ObjectNode zeroValue() {
        ObjectNode zero = resource.blank();
        if (!resource.custom()) {
            addStructs(zero, resource.schema());
            if (resource.is("Event")) {
                BuiltInDefaults.fill(resource.schema(), zero);
            }
        }
        return zero;
    }

    private static void addStructs(ObjectNode object, Schema schema) {
        schema.properties.forEach((name, field) -> {
            if (field.defaultValue.isObject()) {
                addStructs(object.putObject(name), field);
            } else if (name.equals("containers")) {
                object.putArray(name);
            }
        });
    }

    private ObjectNode decode(ObjectNode object) {
        if (!resource.custom()) {
            BuiltInDefaults.fill(object, "apiVersion", resource.apiVersion());
            BuiltInDefaults.fill(object, "kind", resource.kind());
        }
        String kind = Json.text(object, "/kind");
        if (kind.isEmpty()) {
            throw ApiError.badRequest("Object 'Kind' is missing in '" + object + "'");
        }
        if (!Json.text(object, "/apiVersion").equals(resource.apiVersion())) {
            throw ApiError.badRequest("the API version in the data (" + Json.text(object, "/apiVersion")
                    + ") does not match the expected API version (" + resource.apiVersion() + ")");
        }
        if (!kind.equals(resource.kind())) {
            throw resource.custom()
                    ? ApiError.invalid(
                            resource.group(),
                            kind,
                            Meta.name(object),
                            List.of(FieldError.invalid("kind", kind, "must be " + resource.kind())))
                    : ApiError.badRequest(kind + " in version \"" + resource.version() + "\" cannot be handled as a "
                            + resource.kind());
        }
        List<String> unknown = Normalizer.normalize(resource, object).stream()
                .sorted()
                .map(path -> "unknown field " + Json.quote(path))
                .toList();
        String validation = request.parameter("fieldValidation");
        if (validation.equals("Strict") && !unknown.isEmpty()) {
            throw Normalizer.undecodable(resource, "strict decoding error: " + String.join(", ", unknown));
        }
        if (!validation.equals("Ignore")) {
            warnings.addAll(unknown);
        }
        if (!request.name().isEmpty() && !Meta.name(object).equals(request.name())) {
            throw ApiError.badRequest("the name of the object (" + Meta.name(object)
                    + ") does not match the name on the URL (" + request.name() + ")");
        }
        if (!resource.namespaced()) {
            Meta.of(object).remove("namespace");
        } else if (Meta.namespace(object).isEmpty()) {
            Meta.of(object).put("namespace", request.namespace());
        } else if (!Meta.namespace(object).equals(request.namespace())) {
            throw ApiError.badRequest(
                    "the namespace of the provided object does not match the namespace sent on the request");
        }
        return object;
    }

    private ObjectNode insert(ObjectNode object) {
        registry.admit(resource, object);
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

    private ObjectNode replace(ObjectNode live, ObjectNode sent) {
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
        if (FieldManager.sameButForTimes(live, object)) {
            return live;
        }
        return request.dryRun() ? registry.preview(resource, object) : registry.save(resource, object);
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
