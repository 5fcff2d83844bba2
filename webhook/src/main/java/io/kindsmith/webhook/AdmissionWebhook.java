package io.kindsmith.webhook;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.kindsmith.runtime.client.ResourceType;
import java.util.Locale;

/**
 * A defaulter or validator, and the names that it goes by.
 *
 * @param mutating whether the handler's changes count
 */
record AdmissionWebhook<T extends HasMetadata>(
        ResourceType<T> type, boolean mutating, Validator<T> handler, AdmissionOptions options) {

    /** As kubebuilder's, such as {@code /mutate-shop-example-com-v1-cheese}. */
    String path() {
        String verb = mutating ? "/mutate" : "/validate";
        return String.join(
                "-",
                verb,
                type.group().replace('.', '-'),
                type.version(),
                type.kind().toLowerCase(Locale.ROOT));
    }

    /** Users see it in refusals, such as {@code validate.cheeses.v1.shop.example.com}. */
    String name() {
        return (mutating ? "default." : "validate.") + type;
    }
}
