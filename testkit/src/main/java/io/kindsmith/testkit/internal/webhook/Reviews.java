package io.kindsmith.testkit.internal.webhook;

import io.kindsmith.testkit.internal.wire.ApiError;
import io.kindsmith.testkit.internal.wire.Json;
import java.util.UUID;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The envelope that an AdmissionReview and a ConversionReview share. */
public final class Reviews {
    private Reviews() {}

    /** A review whose request has only a uid. {@code versions} are those that the webhook accepts, best first. */
    public static ObjectNode create(String group, String kind, JsonNode versions) {
        if (Json.strings(versions).stream()
                .takeWhile(version -> !version.equals("v1"))
                .anyMatch("v1beta1"::equals)) {
            throw ApiError.notModelled("version v1beta1 of " + kind);
        }
        ObjectNode review = Json.object().put("kind", kind).put("apiVersion", group + "/v1");
        review.putObject("request").put("uid", UUID.randomUUID().toString());
        return review;
    }

    /** The response in an answer, if that is an answer to this review. */
    public static JsonNode response(ObjectNode review, JsonNode answer) throws CallFailure {
        JsonNode response = answer.path("response");
        if (!response.isObject()) {
            throw new CallFailure(
                    Json.text(review, "/kind").equals("AdmissionReview")
                            ? "webhook response was absent"
                            : "no response provided");
        }
        if (!response.path("uid").equals(review.at("/request/uid"))) {
            throw new CallFailure("expected response.uid=" + review.at("/request/uid") + ", got "
                    + Json.quote(Json.text(response, "/uid")));
        }
        if (!typeOf(answer).equals(typeOf(review))) {
            throw new CallFailure("expected webhook response of " + typeOf(review) + ", got " + typeOf(answer));
        }
        return response;
    }

    /** An object's group, version and kind, as Go prints them. */
    static String typeOf(JsonNode object) {
        String apiVersion = Json.text(object, "/apiVersion");
        return (apiVersion.contains("/") ? "" : "/") + apiVersion + ", Kind=" + Json.text(object, "/kind");
    }
}
