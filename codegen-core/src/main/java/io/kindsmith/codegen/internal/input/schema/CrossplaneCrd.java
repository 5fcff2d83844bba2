package io.kindsmith.codegen.internal.input.schema;

import static java.util.Objects.requireNonNull;

import io.kindsmith.yaml.internal.Documents;
import io.kindsmith.yaml.internal.Location;
import io.kindsmith.yaml.internal.Node;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Builds one CRD of an XRD as Crossplane 2 does: from the parts of the XRD that it keeps, and the fields that it adds. */
final class CrossplaneCrd {
    private static final Node ADDITIONS = additions();

    /** Crossplane uses an object's name as the value of a label. */
    private static final BigInteger MAX_NAME_LENGTH = BigInteger.valueOf(63);

    private final Cursor xrd;
    private final Cursor spec;
    private final Node added;
    private final Map<String, String> defaults;

    /**
     * Starts a CRD.
     *
     * @param sort a key of {@code crossplane.yaml}
     * @param defaults the default values of Crossplane's fields, by their names
     */
    CrossplaneCrd(Cursor xrd, Cursor spec, String sort, Map<String, String> defaults) {
        this.xrd = xrd;
        this.spec = spec;
        this.added = requireNonNull(ADDITIONS.get(sort));
        this.defaults = defaults;
    }

    /** Returns the CRD of the kind under {@code namesKey}. Unless it is given a name, it has the XRD's. */
    Node.Mapping build(String namesKey, @Nullable String name) {
        Map<String, Object> crdSpec = keep(spec, "group", namesKey, "conversion");
        Cursor names = spec.child(namesKey);
        if (names != null) {
            Map<String, Object> entries = new LinkedHashMap<>(spec.entries(namesKey));
            entries.put("categories", concat(names.list("categories"), List.of(addition("category"))));
            crdSpec.remove(namesKey);
            crdSpec.put("names", mapping(entries, names));
        }
        crdSpec.put("scope", addition("scope"));
        List<Node> versions = new ArrayList<>();
        for (Node version : spec.list("versions")) {
            versions.add(version(spec.enter(version, ".versions[" + versions.size() + "]")));
        }
        crdSpec.put("versions", versions);
        return mapping(Map.of("metadata", metadata(name), "spec", mapping(crdSpec, spec)), xrd);
    }

    private Node metadata(@Nullable String name) {
        Cursor own = xrd.child("metadata");
        Cursor wanted = spec.child("metadata");
        Map<String, Object> metadata = keep(own, "name");
        metadata.putAll(keep(wanted, "annotations"));
        Map<String, Node> labels = new LinkedHashMap<>(entries(own, "labels"));
        labels.putAll(entries(wanted, "labels"));
        if (!labels.isEmpty()) {
            metadata.put("labels", labels);
        }
        if (name != null) {
            metadata.put("name", name);
        }
        return mapping(metadata, own == null ? xrd : own);
    }

    private Node version(Cursor version) {
        Map<String, Object> entries = keep(version, "name", "served", "deprecated", "deprecationWarning");
        entries.put("storage", version.flag("referenceable"));
        entries.put("additionalPrinterColumns", concat(version.list("additionalPrinterColumns"), (List<?>)
                addition("columns")));
        Map<String, Object> subresources = keep(version.child("subresources"), "scale");
        subresources.put("status", Map.of());
        entries.put("subresources", subresources);
        Cursor root = child(version.child("schema"), "openAPIV3Schema");
        if (root != null) {
            entries.put("schema", Map.of("openAPIV3Schema", schema(root)));
        }
        return mapping(entries, version);
    }

    private Node schema(Cursor root) {
        Cursor own = root.child("properties");
        Map<String, Object> properties = new LinkedHashMap<>();
        properties.put("apiVersion", Map.of("type", "string"));
        properties.put("kind", Map.of("type", "string"));
        properties.put("metadata", metadataSchema(child(own, "metadata")));
        properties.put("spec", part(root, own, "spec"));
        properties.put("status", part(root, own, "status"));
        Map<String, Object> schema = keep(root, "description", "x-kubernetes-validations");
        schema.put("type", "object");
        schema.put("required", List.of("spec"));
        schema.put("properties", properties);
        return mapping(schema, root);
    }

    private static Map<String, Object> metadataSchema(@Nullable Cursor metadata) {
        Cursor ownName = child(child(metadata, "properties"), "name");
        Map<String, Object> name = new LinkedHashMap<>(Map.of("type", "string"));
        name.put(
                "maxLength",
                ownName != null
                                && ownName.node().get("maxLength") instanceof Node.Scalar limit
                                && limit.value() instanceof BigInteger length
                        ? length.min(MAX_NAME_LENGTH)
                        : MAX_NAME_LENGTH);
        Map<String, Object> schema = new LinkedHashMap<>(Map.of("type", "object"));
        schema.put("properties", Map.of("name", name));
        return schema;
    }

    /** Returns the schema of the spec or the status. Crossplane's fields replace the user's of the same name. */
    private Node part(Cursor root, @Nullable Cursor properties, String name) {
        Cursor own = child(properties, name);
        Map<String, Object> schema = keep(own, "description", "required", "oneOf", "x-kubernetes-validations");
        if (name.equals("spec")) {
            schema.putAll(keep(own, "x-kubernetes-preserve-unknown-fields"));
        }
        Map<Object, Object> fields = new LinkedHashMap<>(entries(own, "properties"));
        fields.putAll(withDefaults((Map<?, ?>) addition(name)));
        schema.put("type", "object");
        schema.put("properties", fields);
        return mapping(schema, own == null ? root : own);
    }

    private Map<Object, Object> withDefaults(Map<?, ?> schema) {
        Map<Object, Object> copy = new LinkedHashMap<>(schema);
        schema.forEach((key, value) -> {
            if (value instanceof Map<?, ?> inner) {
                Map<Object, Object> field = withDefaults(inner);
                String fallback = defaults.get(String.valueOf(key));
                if (fallback != null) {
                    field.put("default", fallback);
                }
                copy.put(key, field);
            }
        });
        return copy;
    }

    private Object addition(String key) {
        return requireNonNull(requireNonNull(added.get(key)).toJava());
    }

    private static Map<String, Object> keep(@Nullable Cursor from, String... keys) {
        Map<String, Object> kept = new LinkedHashMap<>();
        for (String key : keys) {
            Node value = from == null ? null : from.node().get(key);
            if (value != null) {
                kept.put(key, value);
            }
        }
        return kept;
    }

    private static @Nullable Cursor child(@Nullable Cursor parent, String key) {
        return parent == null ? null : parent.child(key);
    }

    private static Map<String, Node> entries(@Nullable Cursor parent, String key) {
        return parent == null ? Map.of() : parent.entries(key);
    }

    private static List<Object> concat(List<?> first, List<?> second) {
        List<Object> all = new ArrayList<>(first);
        all.addAll(second);
        return all;
    }

    private static Node.Mapping mapping(Map<String, ?> entries, Cursor at) {
        return (Node.Mapping) node(entries, at.node().location());
    }

    /** The user's nodes keep their places, and what Crossplane adds gets the place of what it is added to. */
    private static Node node(Object value, Location at) {
        if (value instanceof Map<?, ?> map) {
            Map<String, Node> entries = new LinkedHashMap<>();
            map.forEach((key, item) -> entries.put(String.valueOf(key), node(item, at)));
            return new Node.Mapping(entries, at);
        }
        if (value instanceof List<?> list) {
            return new Node.Sequence(list.stream().map(item -> node(item, at)).toList(), at);
        }
        return value instanceof Node own ? own : new Node.Scalar(value, at);
    }

    private static Node additions() {
        try (InputStream in = requireNonNull(CrossplaneCrd.class.getResourceAsStream("crossplane.yaml"))) {
            return Documents.read(in.readAllBytes()).get(0);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
