package io.kindsmith.testkit.internal.admission;

import io.kindsmith.testkit.internal.schema.Resource;
import io.kindsmith.testkit.internal.webhook.CallFailure;
import io.kindsmith.testkit.internal.webhook.Reviews;
import io.kindsmith.testkit.internal.webhook.WebhookClient;
import io.kindsmith.testkit.internal.wire.ApiError;
import io.kindsmith.testkit.internal.wire.Json;
import io.kindsmith.testkit.internal.wire.Meta;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** One AdmissionReview: what is sent, and what counts as an answer. */
final class AdmissionCall {
    private static final Logger LOG = LoggerFactory.getLogger(AdmissionCall.class);

    private final JsonNode webhook;
    private final String name;
    private final ObjectNode review;

    /** {@code change} is in {@code version}, the one that the webhook asked for. */
    AdmissionCall(JsonNode webhook, Attributes attributes, Resource version, Change change) {
        this.webhook = webhook;
        name = Json.quote(Json.text(webhook, "/name"));
        review = Reviews.create("admission.k8s.io", "AdmissionReview", webhook.path("admissionReviewVersions"));
        String operation = change.operation();
        String objectName = operation.equals("CREATE") ? Meta.name(change.object()) : attributes.name();
        ObjectNode request = review.withObjectProperty("request")
                .put("subResource", attributes.subresource())
                .put("requestSubResource", attributes.subresource())
                .put("name", objectName)
                .put("namespace", version.is("Namespace") ? objectName : attributes.namespace())
                .put("operation", operation)
                .put("dryRun", !attributes.options().path("dryRun").isEmpty())
                .removeIf(value -> Json.plain(value).isEmpty());
        request.set("kind", kind(version, attributes.subresource()));
        request.set("resource", groupVersion(version).put("resource", version.plural()));
        request.set("requestKind", kind(attributes.resource(), attributes.subresource()));
        request.set("requestResource", groupVersion(attributes.resource()).put("resource", version.plural()));
        request.set("userInfo", attributes.user());
        request.set("object", change.object().isMissingNode() ? null : change.object());
        request.set("oldObject", change.old().isMissingNode() ? null : change.old());
        request.putObject("options")
                .setAll(attributes.options())
                .put("apiVersion", "meta.k8s.io/v1")
                .put(
                        "kind",
                        switch (operation) {
                            case "CREATE" -> "CreateOptions";
                            case "UPDATE" -> "UpdateOptions";
                            default -> "DeleteOptions";
                        });
    }

    private static ObjectNode groupVersion(Resource resource) {
        return Json.object().put("group", resource.group()).put("version", resource.version());
    }

    private static ObjectNode kind(Resource resource, String subresource) {
        return subresource.equals("scale")
                ? Json.object().put("group", "autoscaling").put("version", "v1").put("kind", "Scale")
                : groupVersion(resource).put("kind", resource.kind());
    }

    /** Returns the patch in Base64, or "" for none. It throws if the write may not go on. */
    String send(WebhookClient client, boolean mutating, List<String> warnings) {
        JsonNode response;
        String stage = "failed to call webhook: ";
        try {
            JsonNode answer =
                    client.post(webhook.path("clientConfig"), review, Json.number(webhook, "/timeoutSeconds", 10));
            stage = "received invalid webhook response: ";
            response = Reviews.response(review, answer);
            checkPatchFields(response, mutating);
        } catch (CallFailure e) {
            String message = "failed calling webhook " + name + ": " + stage + e.getMessage();
            if (Json.text(webhook, "/failurePolicy").equals("Ignore")) {
                LOG.warn("Going on, as the failurePolicy is Ignore: {}", message);
                return "";
            }
            throw ApiError.internal(message);
        }
        warnings.addAll(Json.strings(response.path("warnings")));
        if (!Json.flag(response, "/allowed")) {
            throw refusal(response.path("status"));
        }
        return Json.text(response, "/patch");
    }

    private static void checkPatchFields(JsonNode response, boolean mutating) throws CallFailure {
        boolean patch = !Json.text(response, "/patch").isEmpty();
        String type = Json.text(response, "/patchType");
        if (!mutating && (patch || !type.isEmpty())) {
            throw new CallFailure("validating webhook may not return response." + (patch ? "patch" : "patchType"));
        }
        if (patch == type.isEmpty()) {
            throw new CallFailure(
                    patch
                            ? "webhook returned response.patch but not response.patchType"
                            : "webhook returned response.patchType but not response.patch");
        }
        if (patch && !type.equals("JSONPatch")) {
            throw new CallFailure("unsupported patch type " + Json.quote(type));
        }
    }

    private ApiError refusal(JsonNode status) {
        String reason = Json.text(status, "/reason");
        String why = Json.text(status, "/message").isEmpty() ? reason : Json.text(status, "/message");
        ApiError error = new ApiError(
                (int) Math.max(400, Json.number(status, "/code", 0)),
                reason,
                "admission webhook " + name + " denied the request"
                        + (why.isEmpty() ? " without explanation" : ": " + why));
        if (status.path("details").isObject()) {
            error.status.set("details", status.get("details"));
        }
        return error;
    }
}
