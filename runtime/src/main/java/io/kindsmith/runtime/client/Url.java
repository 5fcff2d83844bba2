package io.kindsmith.runtime.client;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLEncoder;
import org.jspecify.annotations.Nullable;

/** A path and query below the server's address. Whatever is added stays text. */
record Url(String path, String query) {

    /** Returns the URL of a kind's objects in one namespace, or in all if {@code namespace} is empty. */
    static Url of(ResourceType<?> type, String namespace) {
        Url url = type.group().isEmpty() ? new Url("api", "") : new Url("apis", "").segment("group", type.group());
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
        return new Url(path + "/" + encode(checkSegment(role, text)), query);
    }

    Url subresource(String name) {
        return name.isEmpty() ? this : new Url(path + "/" + name, query);
    }

    /** Adds a query parameter, unless its value is null or empty. */
    Url with(String name, @Nullable Object value) {
        String text = value == null ? "" : value.toString();
        return text.isEmpty() ? this : new Url(path, query + (query.isEmpty() ? "?" : "&") + name + "=" + encode(text));
    }

    private static String encode(String text) {
        return URLEncoder.encode(text, UTF_8).replace("+", "%20");
    }

    @Override
    public String toString() {
        return path + query;
    }
}
