package io.kindsmith.testkit.internal.verbs;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.kindsmith.testkit.internal.rules.Selectors;
import io.kindsmith.testkit.internal.schema.Resource;
import io.kindsmith.testkit.internal.storage.Catalog;
import io.kindsmith.testkit.internal.storage.Store;
import io.kindsmith.testkit.internal.storage.Versions;
import io.kindsmith.testkit.internal.storage.WatchStream;
import io.kindsmith.testkit.internal.wire.ApiError;
import io.kindsmith.testkit.internal.wire.FieldError;
import io.kindsmith.testkit.internal.wire.Json;
import io.kindsmith.testkit.internal.wire.Meta;
import io.kindsmith.testkit.internal.wire.Request;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.node.StringNode;

/** Get, list and watch. */
final class Reads {
    private final Store store;
    private final Catalog catalog;

    Reads(Store store, Catalog catalog) {
        this.store = store;
        this.catalog = catalog;
    }

    /** The object that a request names, or null. The tree must not be changed. */
    @Nullable
    ObjectNode find(Resource resource, Request request) {
        ObjectNode stored = store.get(new Store.Key(resource.id(), request.namespace(), request.name()));
        return stored == null ? null : catalog.versions(resource.id()).view(resource, stored);
    }

    /** Takes what {@link #find} gave, for a request that needs the object to exist. */
    ObjectNode require(Resource resource, Request request, @Nullable ObjectNode object) {
        refuseFuture(request.number("resourceVersion"));
        if (object == null) {
            throw resource.notFound(request.name());
        }
        return object;
    }

    ObjectNode list(Resource resource, Request request) {
        Predicate<JsonNode> filter = Selectors.of(resource, request);
        long asked = request.number("resourceVersion");
        String match = request.parameter("resourceVersionMatch");
        checkMatch(request, match);
        refuseFuture(asked);
        // The real server answers resourceVersion 0 from its cache, in one piece.
        long limit = request.parameter("resourceVersion").equals("0")
                        && request.parameter("continue").isEmpty()
                ? 0
                : request.number("limit");
        long revision =
                asked > 0 && (match.equals("Exact") || (match.isEmpty() && limit > 0)) ? asked : store.revision();
        String after = "";
        if (!request.parameter("continue").isEmpty()) {
            if (asked != 0) {
                throw ApiError.badRequest("specifying resource version is not allowed when using continue");
            }
            JsonNode token = decode(request.parameter("continue"));
            after = Json.text(token, "/start");
            revision = Json.number(token, "/rv", store.revision());
        }
        if (revision < store.oldest()) {
            throw expired(after);
        }

        // A copy, since the store may change while a webhook converts.
        NavigableMap<String, ObjectNode> rest =
                new TreeMap<>(store.at(resource.id(), revision).tailMap(after, false));
        if (!request.namespace().isEmpty()) {
            rest.values().removeIf(stored -> !Meta.namespace(stored).equals(request.namespace()));
        }
        Versions versions = catalog.versions(resource.id());
        List<ObjectNode> items = new ArrayList<>();
        String last = after;
        long remaining = 0;
        for (Map.Entry<String, ObjectNode> entry : rest.entrySet()) {
            ObjectNode object = versions.view(resource, entry.getValue());
            if (!filter.test(object)) {
                continue;
            }
            if (limit > 0 && items.size() == limit) {
                remaining = rest.tailMap(entry.getKey()).size();
                break;
            }
            items.add(object);
            last = entry.getKey();
        }
        ObjectNode list = listOf(resource, items, revision);
        if (remaining > 0) {
            Meta.of(list)
                    .put("continue", encode(Json.object().put("rv", revision).put("start", last)));
            if (request.parameter("labelSelector").isEmpty()
                    && request.parameter("fieldSelector").isEmpty()) {
                Meta.of(list).put("remainingItemCount", remaining);
            }
        }
        return list;
    }

    static ObjectNode listOf(Resource resource, List<ObjectNode> items, long revision) {
        ObjectNode list = resource.blank()
                .put(
                        "kind",
                        resource.custom()
                                ? Json.text(resource.definition(), "/names/listKind")
                                : resource.kind() + "List");
        Meta.of(list).put("resourceVersion", Long.toString(revision));
        ArrayNode array = list.putArray("items");
        if (resource.custom()) {
            Meta.of(list).put("continue", "");
            array.addAll(items);
        } else {
            // The items in a list of a built-in kind have no apiVersion or kind.
            items.forEach(item -> array.add(Json.object().setAll(item).remove(List.of("apiVersion", "kind"))));
        }
        return list;
    }

    WatchStream watch(Resource resource, Request request) {
        if (request.query().containsKey("sendInitialEvents")) {
            throw ApiError.notModelled("streaming lists (sendInitialEvents)");
        }
        if (!request.parameter("resourceVersionMatch").isEmpty()) {
            throw badMatch("resourceVersionMatch is forbidden for watch unless sendInitialEvents is provided");
        }
        return new WatchStream(store, resource, request, catalog.versions(resource.id()));
    }

    private static void checkMatch(Request request, String match) {
        if (match.isEmpty()) {
            return;
        }
        if (request.parameter("resourceVersion").isEmpty()) {
            throw badMatch("resourceVersionMatch is forbidden unless resourceVersion is provided");
        }
        if (!request.parameter("continue").isEmpty()) {
            throw badMatch("resourceVersionMatch is forbidden when continue is provided");
        }
        if (!match.matches("Exact|NotOlderThan")) {
            throw ApiError.invalidOptions(
                    "ListOptions",
                    FieldError.unsupported(
                            "resourceVersionMatch", StringNode.valueOf(match), List.of("Exact", "NotOlderThan", "")));
        }
        if (match.equals("Exact") && request.number("resourceVersion") == 0) {
            throw badMatch("resourceVersionMatch \"exact\" is forbidden for resourceVersion \"0\"");
        }
    }

    private static ApiError badMatch(String why) {
        return ApiError.invalidOptions("ListOptions", FieldError.forbidden("resourceVersionMatch", why));
    }

    private void refuseFuture(long revision) {
        if (revision > store.revision()) {
            ApiError error = new ApiError(
                            504,
                            "Timeout",
                            "Timeout: Too large resource version: " + revision + ", current: " + store.revision())
                    .cause("ResourceVersionTooLarge", "Too large resource version", "");
            error.status.withObjectProperty("details").put("retryAfterSeconds", 1);
            throw error;
        }
    }

    private static ApiError expired(String after) {
        if (after.isEmpty()) {
            return new ApiError(410, "Expired", "The resourceVersion for the provided list is too old.");
        }
        ApiError error = new ApiError(
                410,
                "Expired",
                "The provided continue parameter is too old to display a consistent list result. You can start a new list without the continue parameter, or use the continue token in this response to retrieve the remainder of the results.");
        Meta.of(error.status).put("continue", encode(Json.object().put("start", after)));
        return error;
    }

    private static String encode(JsonNode token) {
        return Base64.getUrlEncoder().withoutPadding().encodeToString(Json.bytes(token));
    }

    private static JsonNode decode(String token) {
        try {
            return Json.asObject(Json.parse(new String(Base64.getUrlDecoder().decode(token), UTF_8)));
        } catch (IllegalArgumentException | ApiError e) {
            throw ApiError.badRequest("invalid continue token: continue key is not valid");
        }
    }
}
