package io.kindsmith.webhook;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.admissionregistration.v1.MutatingWebhookConfiguration;
import io.fabric8.kubernetes.api.model.admissionregistration.v1.ValidatingWebhookConfiguration;
import io.fabric8.kubernetes.api.model.apiextensions.v1.CustomResourceDefinition;
import io.kindsmith.runtime.client.ResourceType;
import io.kindsmith.runtime.internal.json.JsonCodec;
import io.kindsmith.webhook.internal.conversion.Crd;
import io.kindsmith.webhook.internal.tree.Binding;
import io.kindsmith.webhook.internal.tree.Trees;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;

/**
 * Describes webhooks to an API server. It goes through trees because fabric8 has separate classes for the mutating and
 * the validating kind of each part.
 *
 * @param name the name of both webhook configurations
 * @param clientConfig says how a path is reached
 */
record Manifests(String name, Function<String, Object> clientConfig) {

    List<HasMetadata> of(List<AdmissionWebhook<?>> admissions, List<Conversion<?>> conversions) {
        List<HasMetadata> manifests = new ArrayList<>();
        configuration(admissions, true, MutatingWebhookConfiguration.class).ifPresent(manifests::add);
        configuration(admissions, false, ValidatingWebhookConfiguration.class).ifPresent(manifests::add);
        conversions.forEach(conversion -> manifests.add(crd(conversion.hubType())));
        return List.copyOf(manifests);
    }

    private Optional<HasMetadata> configuration(
            List<AdmissionWebhook<?>> admissions, boolean mutating, Class<? extends HasMetadata> type) {
        List<Object> webhooks = admissions.stream()
                .filter(webhook -> webhook.mutating() == mutating)
                .map(this::describe)
                .toList();
        return webhooks.isEmpty()
                ? Optional.empty()
                : Optional.of(read(type, Map.of("metadata", Map.of("name", name), "webhooks", webhooks)));
    }

    private Object describe(AdmissionWebhook<?> webhook) {
        ResourceType<?> type = webhook.type();
        AdmissionOptions.Values options = webhook.options().values;
        Object rule = Map.of(
                "apiGroups", List.of(type.group()),
                "apiVersions", List.of(type.version()),
                "operations",
                        options.operations.stream()
                                .sorted()
                                .map(Operation::name)
                                .toList(),
                "resources",
                        options.includeStatus
                                ? List.of(type.plural(), type.plural() + "/status")
                                : List.of(type.plural()));
        Map<String, Object> fields = new TreeMap<>();
        fields.put("name", webhook.name());
        fields.put("clientConfig", clientConfig.apply(webhook.path()));
        fields.put("rules", List.of(rule));
        fields.put("matchPolicy", "Equivalent");
        fields.put("failurePolicy", options.ignoreFailures ? "Ignore" : "Fail");
        fields.put("timeoutSeconds", options.timeoutSeconds);
        fields.put("sideEffects", "None");
        fields.put("admissionReviewVersions", List.of("v1"));
        Trees.set(fields, "namespaceSelector", options.namespaceSelector);
        Trees.set(fields, "objectSelector", options.objectSelector);
        return fields;
    }

    private HasMetadata crd(ResourceType<?> type) {
        Object webhook = Map.of(
                "clientConfig", clientConfig.apply(ConversionEndpoint.PATH), "conversionReviewVersions", List.of("v1"));
        Object spec = Map.of("conversion", Map.of("strategy", "Webhook", "webhook", webhook));
        return read(CustomResourceDefinition.class, Map.of("metadata", Map.of("name", Crd.nameOf(type)), "spec", spec));
    }

    private static HasMetadata read(Class<? extends HasMetadata> type, Object tree) {
        return new Binding<>(JsonCodec.standard(), type).read(tree);
    }
}
