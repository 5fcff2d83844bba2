package io.kindsmith.testkit.internal.admission;

import io.kindsmith.testkit.internal.rules.Selectors;
import io.kindsmith.testkit.internal.schema.Resource;
import io.kindsmith.testkit.internal.storage.Registry;
import io.kindsmith.testkit.internal.storage.Store;
import io.kindsmith.testkit.internal.wire.ApiError;
import io.kindsmith.testkit.internal.wire.Json;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Decides whether a webhook is called for a write, and in which version. */
final class Matching {
    /** The groups and versions in which a real server also serves a built-in resource. */
    private static final Map<String, List<String>> SECOND_VIEWS = Map.of(
            "events", List.of("events.k8s.io", "v1"),
            "horizontalpodautoscalers.autoscaling", List.of("autoscaling", "v1"));

    private final Registry registry;
    private final Attributes request;
    private final Resource resource;

    Matching(Registry registry, Attributes request) {
        this.registry = registry;
        this.request = request;
        resource = request.resource();
    }

    /** The version that the webhook asks for, or empty if this write is none of its business. */
    Optional<Resource> match(JsonNode webhook, Change change) {
        if (!selectsNamespace(webhook.path("namespaceSelector"), change)
                || Stream.of(change.object(), change.old())
                        .noneMatch(
                                each -> each.isObject() && Selectors.matches(webhook.path("objectSelector"), each))) {
            return Optional.empty();
        }
        List<JsonNode> rules = webhook.path("rules")
                .valueStream()
                .filter(rule -> lists(rule, "operations", change.operation()) && inScope(rule) && namesResource(rule))
                .toList();
        if (rules.stream().anyMatch(rule -> names(rule, resource.group(), resource.version()))) {
            return Optional.of(resource);
        }
        return Json.text(webhook, "/matchPolicy").equals("Equivalent") ? equivalent(rules) : Optional.empty();
    }

    private Optional<Resource> equivalent(List<JsonNode> rules) {
        List<String> view = SECOND_VIEWS.get(resource.id());
        if (view != null && rules.stream().anyMatch(rule -> names(rule, view.get(0), view.get(1)))) {
            throw ApiError.notModelled("webhooks for " + resource.plural() + " in " + String.join("/", view));
        }
        return rules.stream()
                .flatMap(rule -> registry.catalog.versions(resource.id()).all().stream()
                        .filter(other -> request.subresource().isEmpty()
                                || other.subresources().contains(request.subresource()))
                        .filter(other -> names(rule, other.group(), other.version())))
                .findFirst();
    }

    private boolean selectsNamespace(JsonNode selector, Change change) {
        if (resource.is("Namespace")) {
            return Selectors.matches(selector, change.subject());
        }
        JsonNode namespace = registry.store.get(new Store.Key(Resource.NAMESPACES, "", request.namespace()));
        return namespace == null || Selectors.matches(selector, namespace);
    }

    private boolean inScope(JsonNode rule) {
        return List.of("*", resource.namespaced() ? "Namespaced" : "Cluster").contains(Json.text(rule, "/scope"));
    }

    private boolean namesResource(JsonNode rule) {
        return Json.strings(rule.path("resources")).stream()
                .map(name -> name.split("/", 2))
                .anyMatch(parts -> List.of("*", resource.plural()).contains(parts[0])
                        && List.of("*", request.subresource()).contains(parts.length == 1 ? "" : parts[1]));
    }

    private static boolean names(JsonNode rule, String group, String version) {
        return lists(rule, "apiGroups", group) && lists(rule, "apiVersions", version);
    }

    private static boolean lists(JsonNode rule, String field, String value) {
        List<String> values = Json.strings(rule.path(field));
        return values.contains(value) || values.contains("*");
    }
}
