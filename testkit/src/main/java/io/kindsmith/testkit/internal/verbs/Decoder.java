package io.kindsmith.testkit.internal.verbs;

import io.kindsmith.testkit.internal.schema.BuiltInDefaults;
import io.kindsmith.testkit.internal.schema.Normalizer;
import io.kindsmith.testkit.internal.schema.Resource;
import io.kindsmith.testkit.internal.schema.Schema;
import io.kindsmith.testkit.internal.wire.ApiError;
import io.kindsmith.testkit.internal.wire.FieldError;
import io.kindsmith.testkit.internal.wire.Json;
import io.kindsmith.testkit.internal.wire.Meta;
import io.kindsmith.testkit.internal.wire.Request;
import java.util.List;
import tools.jackson.databind.node.ObjectNode;

/** Turns the body of one write into an object of its kind, or refuses it. */
final class Decoder {
    private final Resource resource;
    private final Request request;
    private final List<String> warnings;

    Decoder(Resource resource, Request request, List<String> warnings) {
        this.resource = resource;
        this.request = request;
        this.warnings = warnings;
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
    ObjectNode zeroValue() {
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

    /** Changes the object in place, and returns it. */
    ObjectNode decode(ObjectNode object) {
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
        setNamespace(object);
        return object;
    }

    void setNamespace(ObjectNode object) {
        if (!resource.namespaced()) {
            Meta.of(object).remove("namespace");
        } else if (Meta.namespace(object).isEmpty()) {
            Meta.of(object).put("namespace", request.namespace());
        } else if (!Meta.namespace(object).equals(request.namespace())) {
            throw ApiError.badRequest(
                    "the namespace of the provided object does not match the namespace sent on the request");
        }
    }
}
