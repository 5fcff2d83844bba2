package io.kindsmith.testkit;

import io.kindsmith.testkit.internal.wire.Request;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/** A request that an {@link EmbeddedServer} received. A part that the request does not have is "". Immutable. */
public final class RecordedRequest {
    private final Request request;
    private final Map<String, String> query;
    private final Map<String, String> headers;

    RecordedRequest(Request request) {
        this.request = request;
        this.query = Collections.unmodifiableMap(new LinkedHashMap<>(request.query()));
        this.headers = Map.copyOf(request.headers());
    }

    /** The verb, as in RBAC: get, list, watch, create, update, patch, delete or deletecollection. */
    public String verb() {
        return request.verb();
    }

    /** The URL's path, decoded. */
    public String path() {
        return request.path();
    }

    /** The API group. */
    public String group() {
        return request.group();
    }

    /** The plural name; "" for a path such as {@code /version}. */
    public String resource() {
        return request.resource();
    }

    /** The namespace in the path. */
    public String namespace() {
        return request.namespace();
    }

    /** The name in the path, so "" for a create. */
    public String name() {
        return request.name();
    }

    /** Such as {@code status}. */
    public String subresource() {
        return request.subresource();
    }

    /** The text that was sent. */
    public String body() {
        return request.body();
    }

    /** The URL's parameters, decoded. */
    public Map<String, String> query() {
        return query;
    }

    /** A parameter of the URL, if it was sent. */
    public Optional<String> parameter(String name) {
        return Optional.ofNullable(query.get(name));
    }

    /** The headers, by lower-case name. */
    public Map<String, String> headers() {
        return headers;
    }

    /** Such as {@code list /api/v1/pods {limit=500}}. */
    @Override
    public String toString() {
        return verb() + " " + path() + (query.isEmpty() ? "" : " " + query);
    }
}
