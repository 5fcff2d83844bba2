package io.kindsmith.testkit.internal.storage;

import io.kindsmith.testkit.internal.schema.BuiltIns;
import io.kindsmith.testkit.internal.schema.CustomSchema;
import io.kindsmith.testkit.internal.schema.Normalizer;
import io.kindsmith.testkit.internal.schema.Resource;
import io.kindsmith.testkit.internal.schema.Schema;
import io.kindsmith.testkit.internal.wire.ApiError;
import io.kindsmith.testkit.internal.wire.Json;
import io.kindsmith.testkit.internal.wire.Meta;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The kinds that are served now: the built-in ones, and those of the stored CRDs. */
public final class Catalog {
    /** By {@link Resource#id()}. The storage version comes first, and may be one that is not served. */
    private final Map<String, List<Resource>> versions = new LinkedHashMap<>();
    /** CRDs that have changed, so that stored objects may lack their defaults. */
    private final Set<String> redefined = new HashSet<>();

    Catalog() {
        BuiltIns.resources().forEach(resource -> versions.put(resource.id(), List.of(resource)));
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
        if (versions.put(Meta.name(crd), defined) != null) {
            redefined.add(Meta.name(crd));
        }
    }

    void forget(String id) {
        versions.remove(id);
        redefined.remove(id);
    }

    public Stream<Resource> served() {
        return versions.values().stream().flatMap(List::stream).filter(Catalog::isServed);
    }

    public Optional<Resource> find(String group, String version, String plural) {
        return versions.getOrDefault(ApiError.qualified(plural, group), List.of()).stream()
                .filter(resource -> resource.version().equals(version) && isServed(resource))
                .findFirst();
    }

    public Optional<Resource> findKind(String apiVersion, String kind) {
        return served().filter(resource ->
                        resource.kind().equals(kind) && resource.apiVersion().equals(apiVersion))
                .findFirst();
    }

    public Resource storage(String id) {
        return Objects.requireNonNull(versions.get(id), id).get(0);
    }

    /** An object as it is stored: in the storage version, with only its fields, and its defaults. */
    ObjectNode toStored(Resource resource, ObjectNode object) {
        Resource storage = storage(resource.id());
        if (Json.text(object, "/apiVersion").equals(storage.apiVersion())) {
            return object;
        }
        ObjectNode stored = convert(storage, object.deepCopy());
        Normalizer.normalize(storage, stored);
        return stored;
    }

    /**
     * A stored object as a client of this version sees it. Its defaults are those of the version that it is stored in.
     * The result may be the stored tree itself.
     */
    public ObjectNode view(Resource resource, ObjectNode stored) {
        String storedIn = Json.text(stored, "/apiVersion");
        boolean sameVersion = storedIn.equals(resource.apiVersion());
        if (sameVersion && !redefined.contains(resource.id())) {
            return stored;
        }
        ObjectNode copy = stored.deepCopy();
        versions.getOrDefault(resource.id(), List.of()).stream()
                .filter(version -> version.apiVersion().equals(storedIn))
                .forEach(version -> Normalizer.normalize(version, copy));
        return sameVersion ? copy : convert(resource, copy);
    }

    /** Changes the object in place. */
    private static ObjectNode convert(Resource to, ObjectNode object) {
        if (Json.text(to.definition(), "/conversion/strategy").equals("Webhook")) {
            throw ApiError.notModelled("conversion webhooks, which " + to.id() + " needs to turn "
                    + Json.text(object, "/apiVersion") + " into " + to.apiVersion());
        }
        to.customSchema().prune(object.put("apiVersion", to.apiVersion()));
        return object;
    }

    private static boolean isServed(Resource resource) {
        return !resource.custom() || Json.flag(resource.versionDefinition(), "/served");
    }
}
