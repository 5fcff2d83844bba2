package io.kindsmith.codegen.internal.input.schema;

import io.kindsmith.codegen.internal.model.Position;
import io.kindsmith.yaml.internal.Node;
import io.kindsmith.yaml.internal.YamlWriter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** A CRD as it can be applied to any cluster: without its status and what a server wrote into its metadata. */
final class Manifest {

    private static final Set<String> SERVER_METADATA = Set.of(
            "creationTimestamp",
            "deletionGracePeriodSeconds",
            "deletionTimestamp",
            "generation",
            "managedFields",
            "ownerReferences",
            "resourceVersion",
            "selfLink",
            "uid");
    private static final String LAST_APPLIED = "kubectl.kubernetes.io/last-applied-configuration";

    private final Node.Mapping document;

    private Manifest(Node.Mapping document) {
        this.document = document;
    }

    static Manifest of(Node.Mapping crd) {
        Map<String, Node> entries = new LinkedHashMap<>();
        entries.put("apiVersion", new Node.Scalar(CrdReader.API_VERSION, crd.location()));
        entries.put("kind", new Node.Scalar(CrdReader.KIND, crd.location()));
        if (crd.get("metadata") instanceof Node.Mapping metadata) {
            entries.put("metadata", portable(metadata));
        }
        entries.put("spec", Objects.requireNonNull(crd.get("spec")));
        return new Manifest(new Node.Mapping(entries, crd.location()));
    }

    private static Node portable(Node.Mapping metadata) {
        Map<String, Node> entries = new LinkedHashMap<>(metadata.entries());
        entries.keySet().removeAll(SERVER_METADATA);
        if (metadata.get("annotations") instanceof Node.Mapping annotations) {
            Map<String, Node> kept = new LinkedHashMap<>(annotations.entries());
            kept.remove(LAST_APPLIED);
            entries.put("annotations", new Node.Mapping(kept, annotations.location()));
            if (kept.isEmpty()) {
                entries.remove("annotations");
            }
        }
        return new Node.Mapping(entries, metadata.location());
    }

    Node document() {
        return document;
    }

    Position position() {
        return InputFiles.position(document.location());
    }

    String toYaml() {
        return YamlWriter.write(document.toJava());
    }

    /**
     * Returns the path of a value in which two CRDs differ, or null if they are equal. The order of keys does not count,
     * nor do the defaults that a server fills in.
     */
    @Nullable
    String difference(Manifest other) {
        String path = difference(document, other.document, "");
        return path == null ? null : path.substring(1);
    }

    private @Nullable String difference(@Nullable Node a, @Nullable Node b, String path) {
        if (a instanceof Node.Mapping left && b instanceof Node.Mapping right) {
            Set<String> keys = new TreeSet<>(left.entries().keySet());
            keys.addAll(right.entries().keySet());
            for (String key : keys) {
                String found = difference(left.get(key), right.get(key), path + "." + key);
                if (found != null) {
                    return found;
                }
            }
            return null;
        }
        if (a instanceof Node.Sequence left
                && b instanceof Node.Sequence right
                && left.items().size() == right.items().size()) {
            for (int i = 0; i < left.items().size(); i++) {
                String found = difference(left.items().get(i), right.items().get(i), path + "[" + i + "]");
                if (found != null) {
                    return found;
                }
            }
            return null;
        }
        if (a == null || b == null) {
            Node present = a == null ? b : a;
            return present == null || isImplied(path, present.toJava()) ? null : path;
        }
        return Objects.equals(a.toJava(), b.toJava()) ? null : path;
    }

    /** Whether a server would add this value if it were absent, or leave it out if it were there. */
    private boolean isImplied(String path, @Nullable Object value) {
        Node names = Objects.requireNonNull(document.get("spec")).get("names");
        String kind = String.valueOf(names == null ? null : names.text("kind"));
        return switch (path) {
            case ".spec.names.singular" -> kind.toLowerCase(Locale.ROOT).equals(value);
            case ".spec.names.listKind" -> (kind + "List").equals(value);
            case ".spec.conversion" -> Map.of("strategy", "None").equals(value);
            case ".spec.conversion.webhook.clientConfig.service.port" -> "443".equals(String.valueOf(value));
            default ->
                !path.contains(".default")
                        && (List.of(false, "", List.of()).contains(value)
                                || (Map.of().equals(value) && !path.endsWith(".subresources.status")));
        };
    }
}
