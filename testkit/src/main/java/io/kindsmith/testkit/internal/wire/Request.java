package io.kindsmith.testkit.internal.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URI;
import java.net.URLDecoder;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A request, in the terms that Kubernetes uses for authorization. An absent part is "".
 *
 * @param verb get, list, watch, create, update, patch, delete or deletecollection
 * @param resource the plural name, or "" for a path such as {@code /version}
 * @param headers by lower-case name
 */
public record Request(
        String verb,
        String path,
        String group,
        String version,
        String resource,
        String namespace,
        String name,
        String subresource,
        Map<String, String> query,
        Map<String, String> headers,
        String body) {

    public static Request parse(String method, URI uri, Map<String, String> headers, String body) {
        Map<String, String> query = new LinkedHashMap<>();
        for (String pair : Objects.requireNonNullElse(uri.getRawQuery(), "").split("&", -1)) {
            String[] parts = pair.split("=", 2);
            if (!pair.isEmpty()) {
                query.putIfAbsent(
                        URLDecoder.decode(parts[0], UTF_8),
                        parts.length == 1 ? "" : URLDecoder.decode(parts[1], UTF_8));
            }
        }
        List<String> steps = steps(uri.getPath());
        int prefix = step(steps, 0).equals("api") ? 2 : step(steps, 0).equals("apis") ? 3 : Integer.MAX_VALUE;
        if (steps.size() <= prefix) {
            return new Request(
                    method.toLowerCase(Locale.ROOT), uri.getPath(), "", "", "", "", "", "", query, headers, body);
        }
        List<String> rest = steps.subList(prefix, steps.size());
        String namespace = "";
        if (rest.size() > 2 && rest.get(0).equals("namespaces") && !rest.get(2).matches("status|finalize")) {
            namespace = rest.get(1);
            rest = rest.subList(2, rest.size());
        }
        boolean named = rest.size() > 1;
        String verb = switch (method) {
            case "GET" -> named ? "get" : query.getOrDefault("watch", "0").matches("(?i)0|false") ? "list" : "watch";
            case "POST" -> "create";
            case "PUT" -> "update";
            case "DELETE" -> named ? "delete" : "deletecollection";
            default -> method.toLowerCase(Locale.ROOT);
        };
        return new Request(
                verb,
                uri.getPath(),
                prefix == 3 ? steps.get(1) : "",
                steps.get(prefix - 1),
                rest.get(0),
                namespace,
                step(rest, 1),
                rest.stream().skip(2).collect(Collectors.joining("/")),
                query,
                headers,
                body);
    }

    public static List<String> steps(String path) {
        return Stream.of(path.split("/")).filter(step -> !step.isEmpty()).toList();
    }

    private static String step(List<String> steps, int index) {
        return index < steps.size() ? steps.get(index) : "";
    }

    public String parameter(String name) {
        return query.getOrDefault(name, "");
    }

    /** A whole number from the query, or 0 if it is absent. */
    public long number(String name) {
        try {
            return parameter(name).isEmpty() ? 0 : Long.parseLong(parameter(name));
        } catch (NumberFormatException e) {
            throw ApiError.badRequest("invalid " + name + ": " + Json.quote(parameter(name)) + " is not a number");
        }
    }

    public boolean flag(String name) {
        return !query.getOrDefault(name, "0").matches("(?i)0|false");
    }

    public String header(String name) {
        return headers.getOrDefault(name, "");
    }

    public String contentType() {
        return header("content-type").split(";", 2)[0].strip();
    }

    public String fieldManager() {
        return parameter("fieldManager").isEmpty() ? header("user-agent").split("/", 2)[0] : parameter("fieldManager");
    }

    public boolean dryRun() {
        if (query.containsKey("dryRun") && !parameter("dryRun").equals("All")) {
            throw ApiError.invalidOptions(
                    optionsKind(),
                    FieldError.unsupported("dryRun", Json.array(List.of(parameter("dryRun"))), List.of("All")));
        }
        return query.containsKey("dryRun");
    }

    public String optionsKind() {
        return verb.substring(0, 1).toUpperCase(Locale.ROOT) + verb.substring(1).replace("collection", "") + "Options";
    }
}
