package io.kindsmith.codegen.internal.input.schema;

import io.kindsmith.codegen.internal.model.ApiNaming;
import io.kindsmith.codegen.internal.model.Definition;
import io.kindsmith.codegen.internal.model.GroupVersion;
import io.kindsmith.codegen.internal.model.Kind;
import io.kindsmith.codegen.internal.model.Problems;
import io.kindsmith.codegen.internal.model.Schema;
import io.kindsmith.yaml.internal.Node;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Reads the resources of an OpenAPI v3 or Swagger 2 document, as an API server publishes them. */
final class OpenApiReader {
    static final String KIND_EXTENSION = "x-kubernetes-group-version-kind";

    private static final String FETCH = "save the output of \"kubectl get --raw /openapi/v3/apis/GROUP/VERSION\"";

    private record Resource(Endpoints endpoints, String kind, Node schema) {}

    /** Where two resources serve one kind, it gets a client for the one that can do more. */
    private static final Comparator<Resource> PREFERRED = Comparator.comparingInt(
                    (Resource resource) -> -resource.endpoints().verbs().size())
            .thenComparing(resource -> resource.endpoints().plural());

    private final Node document;
    private final Problems problems;
    private final Components components;
    private final Map<String, Node> schemasByKind = new HashMap<>();

    private OpenApiReader(Node document, Problems problems) {
        this.document = document;
        this.problems = problems;
        this.components = new Components(document, problems);
        for (Node schema : components.nodes().values()) {
            for (Node id : ids(schema)) {
                schemasByKind.putIfAbsent(groupVersion(id) + "/" + id.text("kind"), schema);
            }
        }
    }

    /** A kustomization may have an {@code openapi} key too, but with a mapping under it. */
    static boolean isOpenApi(Node document) {
        return (document.get("openapi") instanceof Node.Scalar || document.get("swagger") instanceof Node.Scalar)
                && (document.get("paths") != null
                        || document.get("info") != null
                        || document.get("components") != null);
    }

    static boolean isSwagger2(Node document) {
        Node version = document.get("swagger");
        return version != null
                && document.get("openapi") == null
                && String.valueOf(version.toJava()).matches("2(\\.0)?");
    }

    static List<Kind> read(Node document, Problems problems) {
        Cursor cursor = Cursor.root(document, "OpenAPI document", problems);
        Node version = document.get("openapi");
        if (!isSwagger2(document)
                && (version == null || !String.valueOf(version.toJava()).startsWith("3"))) {
            cursor.reportAt(
                    version == null ? "swagger" : "openapi",
                    "NotOpenApiV3",
                    "only versions 2 and 3 are read: " + FETCH);
            return List.of();
        }
        List<Endpoints> resources = Endpoints.of(cursor).stream()
                .filter(endpoints -> !endpoints.verbs().isEmpty())
                .toList();
        if (resources.isEmpty()) {
            cursor.reportAt("paths", "NoResources", "no path is like /apis/GROUP/VERSION/PLURAL: " + FETCH);
        }
        return new OpenApiReader(document, problems).kinds(resources);
    }

    private List<Kind> kinds(List<Endpoints> all) {
        Map<String, Resource> resources = new TreeMap<>();
        for (Endpoints endpoints : all) {
            Resource resource = resource(endpoints);
            if (resource != null) {
                resources.merge(
                        endpoints.groupVersion() + "/" + resource.kind(),
                        resource,
                        (a, b) -> PREFERRED.compare(a, b) <= 0 ? a : b);
            }
        }
        IdentityHashMap<Node, Schema> roots = new IdentityHashMap<>(); // Several kinds may share one schema.
        for (Resource resource : resources.values()) {
            String subject =
                    resource.kind() + " " + resource.endpoints().groupVersion().version();
            roots.computeIfAbsent(resource.schema(), schema -> components.root(schema, subject));
        }
        Map<String, Schema> named = components.finish();
        return resources.values().stream()
                .map(resource -> kind(resource, Objects.requireNonNull(roots.get(resource.schema())), named))
                .toList();
    }

    private static Kind kind(Resource resource, Schema root, Map<String, Schema> named) {
        Endpoints endpoints = resource.endpoints();
        boolean deprecated =
                resource.schema().get("deprecated") instanceof Node.Scalar flag && Objects.equals(flag.value(), true);
        return new Kind(
                endpoints.groupVersion(),
                resource.kind(),
                endpoints.plural(),
                endpoints.namespaced(),
                endpoints.verbs(),
                deprecated ? endpoints.groupVersion() + " " + resource.kind() + " is deprecated" : null,
                new Definition.FromSchema(root, named),
                endpoints.position());
    }

    private @Nullable Resource resource(Endpoints endpoints) {
        GroupVersion groupVersion = endpoints.groupVersion();
        String subject = "resource " + Cursor.quote(groupVersion + "/" + endpoints.plural()) + ": ";
        Node body = endpoints.body();
        String kind = endpoints.kind();
        if (kind == null && body != null) {
            String reference = body.text("$ref");
            kind = kindOf(reference == null ? body : Components.find(document, reference), groupVersion);
        }
        if (kind == null) {
            problems.add(
                    endpoints.position(),
                    "MissingKind",
                    subject + "nothing names its kind: add \"" + KIND_EXTENSION + "\" to its operations or its schema");
            return null;
        }
        if (!(groupVersion.group().isEmpty() || ApiNaming.isGroup(groupVersion.group()))
                || !ApiNaming.isLabel(groupVersion.version())
                || !ApiNaming.isLabel(endpoints.plural())
                || !ApiNaming.isKind(kind)) {
            problems.add(
                    endpoints.position(),
                    "InvalidName",
                    subject + "Kubernetes does not allow this path with the kind " + Cursor.quote(kind)
                            + ": use letters, digits and hyphens, in lower case except in the kind");
            return null;
        }
        Node schema = schemasByKind.getOrDefault(groupVersion + "/" + kind, body);
        if (schema == null) {
            problems.add(
                    endpoints.position(),
                    "MissingSchema",
                    subject + "no schema describes " + kind + ": add one with \"" + KIND_EXTENSION + "\" under "
                            + Cursor.quote(components.section()));
            return null;
        }
        return new Resource(endpoints, kind, schema);
    }

    private static @Nullable String kindOf(@Nullable Node schema, GroupVersion groupVersion) {
        for (Node id : schema == null ? List.<Node>of() : ids(schema)) {
            if (groupVersion(id).equals(groupVersion)) {
                return id.text("kind");
            }
        }
        return null;
    }

    private static List<Node> ids(Node schema) {
        Node ids = schema.get(KIND_EXTENSION);
        return ids instanceof Node.Sequence list ? list.items() : ids == null ? List.of() : List.of(ids);
    }

    private static GroupVersion groupVersion(Node id) {
        return new GroupVersion(Objects.requireNonNullElse(id.text("group"), ""), String.valueOf(id.text("version")));
    }
}
