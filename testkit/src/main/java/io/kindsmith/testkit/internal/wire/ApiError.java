package io.kindsmith.testkit.internal.wire;

import java.util.ArrayList;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** A failed request, with the Status that kube-apiserver would send. */
public final class ApiError extends RuntimeException {
    private static final long serialVersionUID = 1;
    private static final Logger LOG = LoggerFactory.getLogger(ApiError.class);

    private static final String PLAIN_TEXT = "(plain text)";

    public final int code;
    public final ObjectNode status;
    /** A refusal carries warnings as a success does. */
    public final transient List<String> warnings = new ArrayList<>();

    public ApiError(int code, String reason, String message) {
        super(message, null, false, false);
        this.code = code;
        status = Json.object().put("kind", "Status").put("apiVersion", "v1");
        status.putObject("metadata");
        status.put("status", "Failure").put("message", message);
        if (!reason.isEmpty()) {
            status.put("reason", reason);
        }
        status.put("code", code);
    }

    public static ApiError badRequest(String message) {
        return new ApiError(400, "BadRequest", message);
    }

    /** A 400, since clients retry a 501. It is logged too, since a controller under test may swallow it. */
    public static ApiError notModelled(String what) {
        String message = "The embedded API server does not model " + what + ". Run this test on a real control plane.";
        LOG.warn("{}", message);
        return badRequest(message);
    }

    public static ApiError internal(String why) {
        return new ApiError(500, "InternalError", "Internal error occurred: " + why).cause("", why, "");
    }

    public static ApiError noSuchPath() {
        return new ApiError(404, "NotFound", "the server could not find the requested resource").about("", "", "");
    }

    public static ApiError pageNotFound() {
        return new ApiError(404, PLAIN_TEXT, "404 page not found\n");
    }

    public static ApiError methodNotAllowed() {
        return new ApiError(405, "MethodNotAllowed", "the server does not allow this method on the requested resource")
                .about("", "", "");
    }

    public static ApiError forbidden(String group, String plural, String name, String why) {
        String subject = qualified(plural, group) + (name.isEmpty() ? "" : " " + Json.quote(name));
        return new ApiError(403, "Forbidden", subject + " is forbidden: " + why).about(group, plural, name);
    }

    public static ApiError invalid(String group, String kind, String name, List<FieldError> errors) {
        List<String> texts = errors.stream()
                .map(error -> error.field() + ": " + error.message())
                .distinct()
                .toList();
        String all = texts.size() == 1 ? texts.get(0) : texts.toString();
        ApiError invalid = new ApiError(
                        422, "Invalid", qualified(kind, group) + " " + Json.quote(name) + " is invalid: " + all)
                .about(group, kind, name);
        errors.forEach(error -> invalid.cause(error.reason(), error.message(), error.field()));
        return invalid;
    }

    public static ApiError invalidOptions(String kind, FieldError error) {
        return invalid("meta.k8s.io", kind, "", List.of(error));
    }

    public static String qualified(String name, String group) {
        return group.isEmpty() ? name : name + "." + group;
    }

    public static ObjectNode details(String group, String kind, String name) {
        return withoutBlanks(Json.object().put("name", name).put("group", group).put("kind", kind));
    }

    public JsonNode body() {
        return Json.text(status, "/reason").equals(PLAIN_TEXT) ? status.get("message") : status;
    }

    public ApiError about(String group, String kind, String name) {
        status.set("details", details(group, kind, name));
        return this;
    }

    public ApiError cause(String reason, String message, String field) {
        status.withObjectProperty("details")
                .withArrayProperty("causes")
                .add(withoutBlanks(Json.object()
                        .put("reason", reason)
                        .put("message", message)
                        .put("field", field)));
        return this;
    }

    private static ObjectNode withoutBlanks(ObjectNode object) {
        object.properties().removeIf(field -> Json.plain(field.getValue()).isEmpty());
        return object;
    }
}
