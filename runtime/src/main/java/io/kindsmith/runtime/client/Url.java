package io.kindsmith.runtime.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLEncoder;
import org.jspecify.annotations.Nullable;

/**
 * A path and query below the server's address. Whatever is added stays text.
 *
 * @param metadataOnly whether only the metadata of the objects there is wanted
 */
record Url(String path, String query, boolean metadataOnly) {

    Url(String path, String query) {
        this(path, query, false);
    }

    /** Returns the URL of a kind's objects in one namespace, or in all if {@code namespace} is empty. */
    static Url of(ResourceType<?> type, String namespace) {
        Url url = new Url(type.group().isEmpty() ? "api" : "apis", "", type.isMetadataOnly());
        if (!type.group().isEmpty()) {
            url = url.segment("group", type.group());
        }
        url = url.segment("version", type.version());
        if (!namespace.isEmpty()) {
            url = url.subresource("namespaces").segment("namespace", namespace);
        }
        return url.segment("plural", type.plural());
    }

    /** Refuses what the API server could never use as a name, because it would change the shape of the path. */
    static String checkSegment(String role, String text) {
        if (text.isEmpty() || text.equals(".") || text.equals("..") || text.contains("/") || text.contains("%")) {
            throw new IllegalArgumentException(
                    "Invalid " + role + " \"" + text + "\": it may not be empty, be . or .., or contain / or %");
        }
        return text;
    }

    Url segment(String role, String text) {
        return new Url(path + "/" + encode(checkSegment(role, text)), query, metadataOnly);
    }

    Url subresource(String name) {
        return name.isEmpty() ? this : new Url(path + "/" + name, query, metadataOnly);
    }

    /** A Scale is another kind than its object, and is always read whole. */
    Url scale() {
        return new Url(path + "/scale", query);
    }

    /** Adds a query parameter, unless its value is null or empty. */
    Url with(String name, @Nullable Object value) {
        String text = value == null ? "" : value.toString();
        return text.isEmpty()
                ? this
                : new Url(path, query + (query.isEmpty() ? "?" : "&") + name + "=" + encode(text), metadataOnly);
    }

    /** Returns the {@code Accept} header. */
    String accept(boolean list) {
        return metadataOnly ? MetadataOnly.accept(list) : "application/json";
    }

    private static String encode(String text) {
        return URLEncoder.encode(text, UTF_8).replace("+", "%20");
    }

    @Override
    public String toString() {
        return path + query;
    }
}
