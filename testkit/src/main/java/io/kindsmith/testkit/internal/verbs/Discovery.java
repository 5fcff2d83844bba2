package io.kindsmith.testkit.internal.verbs;

import io.kindsmith.testkit.internal.schema.BuiltIns;
import io.kindsmith.testkit.internal.schema.Resource;
import io.kindsmith.testkit.internal.storage.Catalog;
import io.kindsmith.testkit.internal.wire.ApiError;
import io.kindsmith.testkit.internal.wire.Json;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.node.StringNode;

/** The paths that name no resource: version, health and the lists of groups and kinds. */
final class Discovery {
    private static final List<String> VERBS =
            List.of("create", "delete", "deletecollection", "get", "list", "patch", "update", "watch");
    private static final Pattern VERSION = Pattern.compile("v(\\d{1,9})(?:(alpha|beta)(\\d{1,9}))?");

    private final Catalog catalog;

    Discovery(Catalog catalog) {
        this.catalog = catalog;
    }

    JsonNode get(List<String> path) {
        String joined = String.join("/", path);
        if (joined.startsWith("openapi")) {
            throw ApiError.notModelled("the OpenAPI documents (kubectl needs --validate=false)");
        }
        return switch (joined) {
            case "healthz", "livez", "readyz" -> StringNode.valueOf("ok");
            case "version" ->
                Json.object()
                        .put("major", "1")
                        .put("minor", "34")
                        .put("gitVersion", "v1.34.0+kindsmith")
                        .put("buildDate", "1970-01-01T00:00:00Z");
            case "api" -> Json.object().put("kind", "APIVersions").set("versions", Json.array(List.of("v1")));
            case "api/v1" -> resources("v1");
            case "apis" -> groups();
            default -> {
                if (!joined.startsWith("apis/")) {
                    throw ApiError.noSuchPath();
                }
                yield path.size() == 2
                        ? group(path.get(1)).put("kind", "APIGroup").put("apiVersion", "v1")
                        : resources(joined.substring("apis/".length()));
            }
        };
    }

    private ObjectNode groups() {
        ObjectNode list = Json.object().put("kind", "APIGroupList").put("apiVersion", "v1");
        catalog.served()
                .map(Resource::group)
                .filter(name -> !name.isEmpty())
                .distinct()
                .forEach(name -> list.withArrayProperty("groups").add(group(name)));
        return list;
    }

    private ObjectNode group(String name) {
        ObjectNode group = Json.object().put("name", name);
        ArrayNode versions = group.putArray("versions");
        catalog.served()
                .filter(resource -> resource.group().equals(name))
                .map(Resource::version)
                .distinct()
                .sorted(Comparator.comparing(Discovery::rank).reversed().thenComparing(Comparator.naturalOrder()))
                .forEach(version -> versions.addObject()
                        .put("groupVersion", name + "/" + version)
                        .put("version", version));
        if (versions.isEmpty()) {
            throw noSuchPath(name);
        }
        return group.set("preferredVersion", versions.get(0));
    }

    /** Sorts alpha before beta before stable, and each of them by number. */
    private static String rank(String version) {
        Matcher parts = VERSION.matcher(version);
        return parts.matches()
                ? "%-6s%9s%9s"
                        .formatted(Objects.requireNonNullElse(parts.group(2), "stable"), parts.group(1), parts.group(3))
                : "";
    }

    private ObjectNode resources(String apiVersion) {
        ObjectNode list = Json.object()
                .put("kind", "APIResourceList")
                .put("apiVersion", "v1")
                .put("groupVersion", apiVersion);
        ArrayNode entries = list.putArray("resources");
        catalog.served()
                .filter(resource -> resource.apiVersion().equals(apiVersion))
                .forEach(resource -> describe(resource, entries));
        if (entries.isEmpty()) {
            throw noSuchPath(apiVersion.split("/", 2)[0]);
        }
        return list;
    }

    private static void describe(Resource resource, ArrayNode entries) {
        List<String> verbs = VERBS.stream()
                .filter(verb -> !(resource.is("Namespace") && verb.equals("deletecollection")))
                .toList();
        ObjectNode entry = entry(entries, resource, resource.plural(), verbs);
        entry.put(
                "singularName",
                resource.custom()
                        ? Json.text(resource.definition(), "/names/singular")
                        : resource.kind().toLowerCase(Locale.ROOT));
        Json.setOrRemove(entry, "shortNames", Json.array(resource.shortNames()));
        Json.setOrRemove(entry, "categories", resource.definition().at("/names/categories"));
        for (String subresource : resource.subresources()) {
            if (subresource.equals("status") || subresource.equals("scale")) {
                entry = entry(
                        entries, resource, resource.plural() + "/" + subresource, List.of("get", "patch", "update"));
                if (subresource.equals("scale")) {
                    entry.put("group", "autoscaling").put("version", "v1").put("kind", "Scale");
                }
            }
        }
    }

    private static ObjectNode entry(ArrayNode entries, Resource resource, String name, List<String> verbs) {
        return entries.addObject()
                .put("name", name)
                .put("singularName", "")
                .put("namespaced", resource.namespaced())
                .put("kind", resource.kind())
                .set("verbs", Json.array(verbs));
    }

    /** Outside the built-in groups, the real server answers an unknown path with text and not with a Status. */
    static ApiError noSuchPath(String group) {
        return BuiltIns.resources().stream()
                        .anyMatch(resource -> resource.group().equals(group))
                ? ApiError.noSuchPath()
                : ApiError.pageNotFound();
    }
}
