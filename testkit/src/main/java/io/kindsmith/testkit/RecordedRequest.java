package io.kindsmith.testkit;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/**
 * A request that an {@link EmbeddedServer} received. A part that the request does not have is "".
 *
 * @param verb as in RBAC: get, list, watch, create, update, patch, delete or deletecollection
 * @param path the URL's path, decoded
 * @param group the API group
 * @param resource the plural name; "" for a path such as {@code /version}
 * @param namespace the namespace in the path
 * @param name the name in the path, so "" for a create
 * @param subresource such as {@code status}
 * @param query the URL's parameters, decoded
 * @param headers by lower-case name
 * @param body the text that was sent
 */
public record RecordedRequest(
        String verb,
        String path,
        String group,
        String resource,
        String namespace,
        String name,
        String subresource,
        Map<String, String> query,
        Map<String, String> headers,
        String body) {
    /** Copies the maps. */
    public RecordedRequest {
        query = Collections.unmodifiableMap(new LinkedHashMap<>(query));
        headers = Map.copyOf(headers);
    }

    /** A parameter of the URL, if it was sent. */
    public Optional<String> parameter(String name) {
        return Optional.ofNullable(query.get(name));
    }

    /** Such as {@code list /api/v1/pods {limit=500}}. */
    @Override
    public String toString() {
        return verb + " " + path + (query.isEmpty() ? "" : " " + query);
    }
}
