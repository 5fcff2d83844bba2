package io.kindsmith.webhook;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.kindsmith.runtime.client.ResourceType;
import io.kindsmith.runtime.internal.json.JsonCodec;
import io.kindsmith.runtime.internal.json.JsonException;
import io.kindsmith.runtime.metrics.Metrics;
import io.kindsmith.webhook.Admission.Refusal;
import io.kindsmith.webhook.internal.http.Endpoint;
import io.kindsmith.webhook.internal.tree.Binding;
import io.kindsmith.webhook.internal.tree.Edits;
import io.kindsmith.webhook.internal.tree.JsonPatch;
import io.kindsmith.webhook.internal.tree.Trees;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Answers the AdmissionReviews of one defaulter or validator. */
final class AdmissionEndpoint<T extends HasMetadata> implements Endpoint {
    private static final Logger log = LoggerFactory.getLogger(Webhooks.class);
    private static final Map<String, Object> ALLOWED = Map.of("allowed", true);

    private final AdmissionWebhook<T> webhook;
    private final ResourceType<T> type;
    private final Binding<T> binding;
    private final Metrics.Counter panics;

    AdmissionEndpoint(AdmissionWebhook<T> webhook, JsonCodec codec, Metrics metrics) {
        this.webhook = webhook;
        this.type = webhook.type();
        this.binding = new Binding<>(codec, type.javaType());
        this.panics = metrics.counter("controller_runtime_webhook_panics_total", Map.of());
    }

    @Override
    public String apiVersion() {
        return "admission.k8s.io/v1";
    }

    @Override
    public String kind() {
        return "AdmissionReview";
    }

    @Override
    public Map<String, Object> respond(Map<String, Object> request) {
        String kind = name(
                Trees.text(request, "kind", "group"),
                Trees.text(request, "kind", "version"),
                Trees.text(request, "kind", "kind"));
        String expected = name(type.group(), type.version(), type.kind());
        if (!kind.equals(expected)) {
            return badRequest(webhook.path() + " takes " + expected + ", not " + kind);
        }
        String asked = Trees.text(request, "operation");
        Operation operation = webhook.options().values.operations.stream()
                .filter(it -> it.name().equals(asked))
                .findFirst()
                .orElse(null);
        if (operation == null) {
            // The handler was not written for it, and a refusal might leave objects that nobody can delete.
            String warning = webhook.name() + " was skipped: its AdmissionOptions lack the operation " + asked;
            return Trees.with(ALLOWED, "warnings", List.of(warning));
        }
        String field = operation == Operation.DELETE ? "oldObject" : "object";
        if (!(request.get(field) instanceof Map<?, ?> tree)) {
            return badRequest("the request has no " + field);
        }
        T object;
        try {
            object = binding.read(tree);
        } catch (JsonException e) {
            return badRequest(binding.describe(e));
        }
        Admission<T> admission = new Admission<>(request, operation, binding);
        Map<String, Object> response = decide(tree, object, admission);
        return Trees.with(response, "warnings", admission.warnings().isEmpty() ? null : admission.warnings());
    }

    private Map<String, Object> decide(Object tree, T object, Admission<T> admission) {
        try {
            Map<String, Object> before = webhook.mutating() ? binding.write(object) : null;
            webhook.handler().validate(object, admission);
            if (!admission.refusals().isEmpty()) {
                return refusal(admission.refusals(), Trees.text(tree, "metadata", "name"));
            }
            return before == null
                    ? ALLOWED
                    : patch(JsonPatch.between(tree, Edits.apply(tree, before, binding.write(object))));
        } catch (Exception | AssertionError | LinkageError | StackOverflowError e) {
            panics.increment();
            log.error("{} failed for {}/{}", webhook.name(), admission.namespace(), admission.name(), e);
            String reason = e instanceof JsonException misfit ? binding.describe(misfit) : Failures.describe(e);
            return refused(status(500, "InternalError", "the webhook failed: " + reason));
        }
    }

    private static Map<String, Object> patch(List<Object> operations) {
        if (operations.isEmpty()) {
            return ALLOWED;
        }
        String patch =
                Base64.getEncoder().encodeToString(Trees.write(operations).getBytes(UTF_8));
        return Map.of("allowed", true, "patchType", "JSONPatch", "patch", patch);
    }

    /** As the API server words its own, so that kubectl prints it in the same way. */
    private Map<String, Object> refusal(List<Refusal> refusals, String name) {
        String reasons = refusals.stream()
                .map(it -> it.field().isEmpty() ? it.reason() : it.field() + ": " + it.reason())
                .collect(joining(", "));
        if (refusals.stream().allMatch(it -> it.field().isEmpty())) {
            return refused(status(403, "Forbidden", reasons));
        }
        String kind = type.group().isEmpty() ? type.kind() : type.kind() + "." + type.group();
        String message =
                kind + " \"" + name + "\" is invalid: " + (refusals.size() > 1 ? "[" + reasons + "]" : reasons);
        List<Map<String, String>> causes = refusals.stream()
                .map(it -> Map.of("reason", "FieldValueInvalid", "field", it.field(), "message", it.reason()))
                .toList();
        Object details = Map.of("group", type.group(), "kind", type.kind(), "name", name, "causes", causes);
        return refused(Trees.with(status(422, "Invalid", message), "details", details));
    }

    private static Map<String, Object> badRequest(String message) {
        return refused(status(400, "BadRequest", message));
    }

    private static Map<String, Object> refused(Map<String, Object> status) {
        return Map.of("allowed", false, "status", status);
    }

    private static Map<String, Object> status(int code, String reason, String message) {
        return Map.of("status", "Failure", "code", code, "reason", reason, "message", message);
    }

    private static String name(String group, String version, String kind) {
        return (group.isEmpty() ? "" : group + "/") + version + " " + kind;
    }
}
