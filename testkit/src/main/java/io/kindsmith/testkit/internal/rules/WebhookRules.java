package io.kindsmith.testkit.internal.rules;

import io.kindsmith.testkit.internal.wire.ApiError;
import io.kindsmith.testkit.internal.wire.FieldError;
import io.kindsmith.testkit.internal.wire.Json;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.StringNode;

/** Checks webhook configurations, and the conversion of a CRD. */
final class WebhookRules {
    private static final String FORM = "; desired format: https://host[/path]";

    private final List<FieldError> errors;

    WebhookRules(List<FieldError> errors) {
        this.errors = errors;
    }

    void configuration(JsonNode configuration) {
        Set<String> names = new HashSet<>();
        for (int i = 0; i < configuration.path("webhooks").size(); i++) {
            JsonNode webhook = configuration.path("webhooks").get(i);
            String path = "webhooks[" + i + "]";
            webhook(webhook, path);
            if (!names.add(Json.text(webhook, "/name"))) {
                errors.add(FieldError.duplicate(path + ".name", webhook.path("name")));
            }
        }
    }

    private void webhook(JsonNode webhook, String path) {
        if (webhook.has("matchConditions")) {
            throw ApiError.notModelled("the matchConditions of a webhook");
        }
        String name = Json.text(webhook, "/name");
        if (name.isEmpty()) {
            errors.add(FieldError.required(path + ".name", ""));
        } else if (name.split("\\.", -1).length < 3) {
            errors.add(FieldError.invalid(
                    path + ".name", name, "should be a domain with at least three segments separated by dots"));
        }
        for (int i = 0; i < webhook.path("rules").size(); i++) {
            rule(webhook.path("rules").get(i), path + ".rules[" + i + "]");
        }
        oneOf(webhook.path("failurePolicy"), path + ".failurePolicy", "Fail", "Ignore");
        oneOf(webhook.path("matchPolicy"), path + ".matchPolicy", "Equivalent", "Exact");
        if (!webhook.has("sideEffects")) {
            errors.add(FieldError.required(path + ".sideEffects", "must specify one of None, NoneOnDryRun"));
        }
        oneOf(webhook.path("sideEffects"), path + ".sideEffects", "None", "NoneOnDryRun");
        long timeout = Json.number(webhook, "/timeoutSeconds", 0);
        if (timeout < 1 || timeout > 30) {
            errors.add(FieldError.invalid(
                    path + ".timeoutSeconds",
                    webhook.path("timeoutSeconds"),
                    "the timeout value must be between 1 and 30 seconds"));
        }
        oneOf(webhook.path("reinvocationPolicy"), path + ".reinvocationPolicy", "IfNeeded", "Never");
        clientConfig(webhook.path("clientConfig"), path + ".clientConfig");
        reviewVersions(
                webhook.path("admissionReviewVersions"),
                path + ".admissionReviewVersions",
                "must specify one of v1, v1beta1");
    }

    private void rule(JsonNode rule, String path) {
        for (String field : List.of("operations", "apiGroups", "apiVersions", "resources")) {
            if (!rule.has(field)) {
                errors.add(FieldError.required(path + "." + field, ""));
            }
        }
        for (int i = 0; i < rule.path("operations").size(); i++) {
            oneOf(
                    rule.path("operations").get(i),
                    path + ".operations[" + i + "]",
                    "*",
                    "CONNECT",
                    "CREATE",
                    "DELETE",
                    "UPDATE");
        }
        oneOf(rule.path("scope"), path + ".scope", "*", "Cluster", "Namespaced");
    }

    void conversion(JsonNode conversion) {
        oneOf(conversion.path("strategy"), "spec.conversion.strategy", "None", "Webhook");
        // The server names these by the fields of its internal type.
        String clientConfig = "spec.conversion.webhookClientConfig";
        String versions = "spec.conversion.conversionReviewVersions";
        JsonNode webhook = conversion.path("webhook");
        if (!Json.text(conversion, "/strategy").equals("Webhook")) {
            String why = "should not be set when strategy is not set to Webhook";
            if (webhook.has("clientConfig")) {
                errors.add(FieldError.forbidden(clientConfig, why));
            }
            if (webhook.has("conversionReviewVersions")) {
                errors.add(FieldError.forbidden(versions, why));
            }
            return;
        }
        if (webhook.has("clientConfig")) {
            clientConfig(webhook.get("clientConfig"), clientConfig);
        } else {
            errors.add(FieldError.required(clientConfig, "required when strategy is set to Webhook"));
        }
        reviewVersions(webhook.path("conversionReviewVersions"), versions, "");
    }

    private void reviewVersions(JsonNode versions, String path, String ifAbsent) {
        if (versions.isEmpty()) {
            errors.add(FieldError.required(path, ifAbsent));
        } else if (Json.strings(versions).stream().noneMatch(version -> version.matches("v1|v1beta1"))) {
            errors.add(FieldError.invalid(path, versions, "must include at least one of v1, v1beta1"));
        }
    }

    private void clientConfig(JsonNode config, String path) {
        if (config.has("url") == config.has("service")) {
            errors.add(FieldError.required(path, "exactly one of url or service is required"));
        } else if (config.has("url")) {
            url(Json.text(config, "/url"), path + ".url");
        }
    }

    private void url(String text, String path) {
        URI url;
        try {
            url = new URI(text);
        } catch (URISyntaxException e) {
            errors.add(FieldError.required(path, "url must be a valid URL: " + e.getMessage() + FORM));
            return;
        }
        if (!"https".equals(url.getScheme())) {
            String scheme = url.getScheme() == null ? "" : url.getScheme();
            errors.add(FieldError.invalid(path, scheme, "'https' is the only allowed URL scheme" + FORM));
        }
        if (url.getAuthority() == null) {
            errors.add(FieldError.invalid(path, "", "host must be specified" + FORM));
        }
        if (url.getUserInfo() != null) {
            errors.add(FieldError.invalid(path, url.getUserInfo(), "user information is not permitted in the URL"));
        }
        if (url.getFragment() != null) {
            errors.add(FieldError.invalid(path, url.getFragment(), "fragments are not permitted in the URL"));
        }
        if (url.getRawQuery() != null) {
            errors.add(FieldError.invalid(path, url.getRawQuery(), "query parameters are not permitted in the URL"));
        }
    }

    private void oneOf(JsonNode value, String path, String... supported) {
        if (value instanceof StringNode && !List.of(supported).contains(value.stringValue())) {
            errors.add(FieldError.unsupported(path, value, List.of(supported)));
        }
    }
}
