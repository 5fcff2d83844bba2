package io.kindsmith.webhook;

import io.kindsmith.runtime.internal.json.JsonCodec;
import io.kindsmith.runtime.metrics.Metrics;
import io.kindsmith.webhook.internal.http.Endpoint;
import io.kindsmith.webhook.internal.tree.Trees;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Answers ConversionReviews for all of a manager's kinds. One object that fails, fails the review. */
final class ConversionEndpoint implements Endpoint {
    static final String PATH = "/convert";

    private static final Logger log = LoggerFactory.getLogger(Webhooks.class);

    private final List<Conversion<?>> conversions;
    private final JsonCodec codec;
    private final Metrics.Counter panics;

    ConversionEndpoint(List<Conversion<?>> conversions, JsonCodec codec, Metrics metrics) {
        this.conversions = List.copyOf(conversions);
        this.codec = codec;
        this.panics = metrics.counter("controller_runtime_conversion_webhook_panics_total", Map.of());
    }

    @Override
    public String apiVersion() {
        return "apiextensions.k8s.io/v1";
    }

    @Override
    public String kind() {
        return "ConversionReview";
    }

    @Override
    public Map<String, Object> respond(Map<String, Object> request) {
        List<Object> converted = new ArrayList<>();
        for (Object object : Trees.items(request.get("objects"))) {
            String apiVersion = Trees.text(object, "apiVersion");
            String kind = Trees.text(object, "kind");
            Conversion<?> conversion = conversions.stream()
                    .filter(it -> it.hubType().kind().equals(kind)
                            && apiVersion.startsWith(it.hubType().group() + "/"))
                    .findFirst()
                    .orElse(null);
            if (conversion == null) {
                return failure("there is no conversion for the kind \"" + kind + "\" of \"" + apiVersion + "\"");
            }
            try {
                converted.add(
                        conversion.convert(Trees.fields(object), Trees.text(request, "desiredAPIVersion"), codec));
            } catch (ConversionException | AssertionError | LinkageError e) {
                panics.increment();
                log.error("A conversion failed", e);
                return failure(Failures.describe(e));
            }
        }
        return Map.of("result", Map.of("status", "Success"), "convertedObjects", converted);
    }

    private static Map<String, Object> failure(String message) {
        return Map.of("result", Map.of("status", "Failure", "message", message));
    }
}
