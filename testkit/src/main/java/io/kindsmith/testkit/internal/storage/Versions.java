package io.kindsmith.testkit.internal.storage;

import io.kindsmith.testkit.internal.patch.Converter;
import io.kindsmith.testkit.internal.schema.Normalizer;
import io.kindsmith.testkit.internal.schema.Resource;
import io.kindsmith.testkit.internal.schema.Schema;
import io.kindsmith.testkit.internal.webhook.ConversionWebhook;
import io.kindsmith.testkit.internal.webhook.WebhookClient;
import io.kindsmith.testkit.internal.wire.ApiError;
import io.kindsmith.testkit.internal.wire.Json;
import java.util.List;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * The versions of one kind as its CRD stood at one time, and the conversions between them. A conversion may call a
 * webhook: see {@link WebhookClient} for what that means for the lock.
 */
public final class Versions implements Converter {
    private final List<Resource> all;
    private final boolean redefined;
    private final WebhookClient client;

    /**
     * @param all the storage version first, which may be one that is not served
     * @param redefined whether the CRD has changed, so that stored objects may lack its defaults
     */
    Versions(List<Resource> all, boolean redefined, WebhookClient client) {
        this.all = List.copyOf(all);
        this.redefined = redefined;
        this.client = client;
    }

    public List<Resource> all() {
        return all;
    }

    public Resource storage() {
        return all.get(0);
    }

    boolean usesWebhook() {
        return Json.text(storage().definition(), "/conversion/strategy").equals("Webhook");
    }

    /** An object as it is stored: in the storage version, with only its fields, and its defaults. */
    ObjectNode toStored(ObjectNode object) {
        ObjectNode stored = convert(object, storage().apiVersion());
        if (!Json.text(object, "/apiVersion").equals(storage().apiVersion())) {
            Normalizer.normalize(storage(), stored);
        }
        return stored;
    }

    /**
     * A stored object as a client of this version sees it. Its defaults are those of the version that it is stored in.
     * The result may be the stored tree itself.
     */
    public ObjectNode view(Resource resource, ObjectNode stored) {
        String storedIn = Json.text(stored, "/apiVersion");
        boolean sameVersion = storedIn.equals(resource.apiVersion());
        if (sameVersion && !redefined) {
            return stored;
        }
        ObjectNode copy = stored.deepCopy();
        Normalizer.normalize(version(storedIn, "from"), copy);
        if (sameVersion) {
            return copy;
        }
        ObjectNode converted = convert(copy, resource.apiVersion());
        resource.customSchema().prune(converted);
        return converted;
    }

    @Override
    public ObjectNode convert(ObjectNode object, String apiVersion) {
        if (!storage().custom() || Json.text(object, "/apiVersion").equals(apiVersion)) {
            return object;
        }
        Resource target = version(apiVersion, "to");
        if (!usesWebhook() || !object.has("metadata")) {
            return object.deepCopy().put("apiVersion", apiVersion);
        }
        JsonNode webhook = target.definition().at("/conversion/webhook");
        return ConversionWebhook.convert(client, webhook, object, apiVersion);
    }

    @Override
    public Schema schema(String apiVersion) {
        return (storage().custom() ? version(apiVersion, "to") : storage()).schema();
    }

    private Resource version(String apiVersion, String direction) {
        return all.stream()
                .filter(version -> version.apiVersion().equals(apiVersion))
                .findFirst()
                .orElseThrow(() -> new ApiError(
                        500, "", "request to convert CR " + direction + " an invalid group/version: " + apiVersion));
    }
}
