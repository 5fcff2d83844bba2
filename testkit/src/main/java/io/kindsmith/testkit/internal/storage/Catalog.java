package io.kindsmith.testkit.internal.storage;

import io.kindsmith.testkit.internal.schema.BuiltIns;
import io.kindsmith.testkit.internal.schema.CustomSchema;
import io.kindsmith.testkit.internal.schema.Resource;
import io.kindsmith.testkit.internal.schema.Schema;
import io.kindsmith.testkit.internal.webhook.WebhookClient;
import io.kindsmith.testkit.internal.wire.ApiError;
import io.kindsmith.testkit.internal.wire.Json;
import io.kindsmith.testkit.internal.wire.Meta;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** The kinds that are served now: the built-in ones, and those of the stored CRDs. */
public final class Catalog {
    /** By {@link Resource#id()}. */
    private final Map<String, Versions> versions = new LinkedHashMap<>();

    private final WebhookClient webhooks;

    Catalog(WebhookClient webhooks) {
        this.webhooks = webhooks;
        BuiltIns.resources()
                .forEach(resource -> versions.put(resource.id(), new Versions(List.of(resource), false, webhooks)));
    }

    void define(JsonNode crd) {
        JsonNode spec = crd.path("spec");
        List<Resource> defined = new ArrayList<>();
        for (JsonNode version : spec.path("versions")) {
            Resource resource = new Resource(
                    Json.text(spec, "/group"),
                    Json.text(version, "/name"),
                    Json.text(spec, "/names/kind"),
                    Json.text(spec, "/names/plural"),
                    Json.text(spec, "/scope").equals("Namespaced"),
                    Json.strings(spec.at("/names/shortNames")),
                    List.copyOf(version.path("subresources").propertyNames()),
                    Schema.ofCrd(version.at("/schema/openAPIV3Schema"), true),
                    spec,
                    new CustomSchema(Meta.name(crd), version));
            defined.add(Json.flag(version, "/storage") ? 0 : defined.size(), resource);
        }
        versions.put(Meta.name(crd), new Versions(defined, versions.containsKey(Meta.name(crd)), webhooks));
    }

    void forget(String id) {
        versions.remove(id);
    }

    public Stream<Resource> served() {
        return served(versions.values().stream());
    }

    private static Stream<Resource> served(Stream<Versions> kinds) {
        return kinds.flatMap(kind -> kind.all().stream()).filter(Catalog::isServed);
    }

    public Optional<Resource> find(String group, String version, String plural) {
        return served(Stream.ofNullable(versions.get(ApiError.qualified(plural, group))))
                .filter(resource -> resource.version().equals(version))
                .findFirst();
    }

    public Optional<Resource> findKind(String apiVersion, String kind) {
        return served().filter(resource ->
                        resource.kind().equals(kind) && resource.apiVersion().equals(apiVersion))
                .findFirst();
    }

    /** The versions of a kind that was served when the request began. */
    public Versions versions(String id) {
        Versions found = versions.get(id);
        if (found == null) {
            throw new Stale();
        }
        return found;
    }

    private static boolean isServed(Resource resource) {
        return !resource.custom() || Json.flag(resource.versionDefinition(), "/served");
    }
}
