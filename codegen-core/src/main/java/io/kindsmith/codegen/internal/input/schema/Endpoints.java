package io.kindsmith.codegen.internal.input.schema;

import io.kindsmith.codegen.internal.model.GroupVersion;
import io.kindsmith.codegen.internal.model.Position;
import io.kindsmith.codegen.internal.model.Verb;
import io.kindsmith.yaml.internal.Node;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The paths of one resource in an OpenAPI document, which tell its scope and its verbs. */
final class Endpoints {
    private static final Pattern PATH = Pattern.compile("/(?:api|apis/(?<group>[^/{]++))/(?<version>[^/{]++)"
            + "(?<watch>/watch)?(?<namespace>/namespaces/\\{(?!name})[^/}]++})?/(?<plural>[^/{]++)"
            + "(?:(?<item>/\\{[^/}]++})(?<subresource>/status|/scale)?)?/?");
    private static final String COLLECTION = "";
    private static final String ITEM = "/{name}";
    private static final String STATUS = ITEM + "/status";
    private static final String SCALE = ITEM + "/scale";

    /** An operation, by the path after the plural and the HTTP method. */
    private record Route(String path, String method) {}

    private static final Map<Route, Verb> VERBS = Map.of(
            new Route(COLLECTION, "get"), Verb.LIST,
            new Route(COLLECTION, "post"), Verb.CREATE,
            new Route(COLLECTION, "delete"), Verb.DELETE_COLLECTION,
            new Route(ITEM, "get"), Verb.GET,
            new Route(ITEM, "put"), Verb.UPDATE,
            new Route(ITEM, "patch"), Verb.PATCH,
            new Route(ITEM, "delete"), Verb.DELETE,
            new Route(STATUS, "put"), Verb.UPDATE_STATUS,
            new Route(SCALE, "get"), Verb.GET_SCALE,
            new Route(SCALE, "put"), Verb.UPDATE_SCALE);

    private final Node document;
    private final GroupVersion groupVersion;
    private final String plural;
    private final Position position;
    private final Map<Route, Node> operations = new HashMap<>();
    private boolean namespaced;
    private boolean hasWatchPath;
    private boolean hasWatchParameter;

    private Endpoints(Node document, GroupVersion groupVersion, String plural, Position position) {
        this.document = document;
        this.groupVersion = groupVersion;
        this.plural = plural;
        this.position = position;
    }

    /** Groups the document's paths by resource, passing over all others. */
    static List<Endpoints> of(Cursor document) {
        Map<String, Endpoints> resources = new LinkedHashMap<>();
        document.entries("paths").forEach((path, item) -> {
            Matcher parts = PATH.matcher(path);
            if (parts.matches()) {
                String group = parts.group("group");
                GroupVersion groupVersion = new GroupVersion(group == null ? "" : group, parts.group("version"));
                String plural = parts.group("plural");
                resources
                        .computeIfAbsent(
                                groupVersion + "/" + plural,
                                key -> new Endpoints(
                                        document.node(), groupVersion, plural, InputFiles.position(item.location())))
                        .add(
                                parts,
                                OpenApiReader.isSwagger2(document.node())
                                        ? Swagger2.convert(document, path, item)
                                        : item);
            }
        });
        return List.copyOf(resources.values());
    }

    private void add(Matcher parts, Node item) {
        namespaced |= parts.group("namespace") != null;
        if (parts.group("watch") != null) {
            hasWatchPath = true;
            return;
        }
        String subresource = parts.group("subresource");
        String path = parts.group("item") == null ? COLLECTION : subresource == null ? ITEM : ITEM + subresource;
        for (String method : List.of("get", "post", "put", "patch", "delete")) {
            Node operation = item.get(method);
            if (operation != null) {
                operations.put(new Route(path, method), operation);
                if (path.equals(COLLECTION) && method.equals("get")) {
                    hasWatchParameter |= takesWatch(item) || takesWatch(operation);
                }
            }
        }
    }

    private boolean takesWatch(Node holder) {
        return holder.get("parameters") instanceof Node.Sequence parameters
                && parameters.items().stream()
                        .map(this::follow)
                        .anyMatch(p -> p != null && "watch".equals(p.text("name")));
    }

    GroupVersion groupVersion() {
        return groupVersion;
    }

    String plural() {
        return plural;
    }

    Position position() {
        return position;
    }

    boolean namespaced() {
        return namespaced;
    }

    Set<Verb> verbs() {
        Set<Verb> verbs = EnumSet.noneOf(Verb.class);
        operations.keySet().stream().filter(VERBS::containsKey).forEach(route -> verbs.add(VERBS.get(route)));
        if (hasWatchPath || (hasWatchParameter && !onlyLists())) {
            verbs.add(Verb.WATCH);
        }
        if (takesApply(ITEM)) {
            verbs.add(Verb.APPLY);
        }
        if (takesApply(STATUS)) {
            verbs.add(Verb.APPLY_STATUS);
        }
        return verbs;
    }

    /**
     * Servers built on k8s.io/apiserver offer the {@code watch} parameter and its media type on every list, and say
     * "list or watch" where it works. A CRD's list, which can always be watched, does not have that media type.
     */
    private boolean onlyLists() {
        Node list = operations.get(new Route(COLLECTION, "get"));
        return list != null
                && String.valueOf(list.text("description")).startsWith("list objects of kind")
                && walk(list, "responses", "200", "content", "application/json;stream=watch") != null;
    }

    private boolean takesApply(String path) {
        return walk(operations.get(new Route(path, "patch")), "requestBody", "content") instanceof Node.Mapping content
                && content.entries().containsKey("application/apply-patch+yaml");
    }

    /** Returns the operations that are about one object of the resource, and last the list. */
    private List<Node> ownOperations() {
        List<Node> own = new ArrayList<>();
        for (Route route : List.of(
                new Route(ITEM, "get"),
                new Route(ITEM, "put"),
                new Route(COLLECTION, "post"),
                new Route(ITEM, "patch"),
                new Route(ITEM, "delete"),
                new Route(COLLECTION, "get"))) {
            if (operations.containsKey(route)) {
                own.add(operations.get(route));
            }
        }
        return own;
    }

    /** Returns the kind that the operations name. */
    @Nullable
    String kind() {
        for (Node operation : ownOperations()) {
            Node id = operation.get(OpenApiReader.KIND_EXTENSION);
            if (id != null && id.text("kind") != null) {
                return id.text("kind");
            }
        }
        return null;
    }

    /** Returns the schema of one object, as a response or a request has it. */
    @Nullable
    Node body() {
        Node get = operations.get(new Route(ITEM, "get"));
        Node create = operations.get(new Route(COLLECTION, "post"));
        Node list = schemaIn(walk(operations.get(new Route(COLLECTION, "get")), "responses", "200", "content"));
        Node body = schemaIn(walk(get, "responses", "200", "content"));
        body = body == null ? schemaIn(walk(create, "requestBody", "content")) : body;
        return body == null ? walk(list, "properties", "items", "items") : body;
    }

    private static @Nullable Node schemaIn(@Nullable Node content) {
        return content instanceof Node.Mapping types
                ? types.entries().values().stream()
                        .map(type -> type.get("schema"))
                        .filter(schema -> schema != null)
                        .findFirst()
                        .orElse(null)
                : null;
    }

    private @Nullable Node walk(@Nullable Node start, String... keys) {
        Node node = start;
        for (String key : keys) {
            node = node == null ? null : follow(node);
            node = node == null ? null : node.get(key);
        }
        return node;
    }

    private @Nullable Node follow(Node node) {
        String reference = node.text("$ref");
        return reference == null ? node : Components.find(document, reference);
    }
}
