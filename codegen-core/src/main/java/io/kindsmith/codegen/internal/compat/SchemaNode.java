package io.kindsmith.codegen.internal.compat;

import io.kindsmith.yaml.internal.Node;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * One node of a structural schema, with what the API server implies where the schema is silent.
 *
 * @param isDeclared false for a node that is only implied, such as a field that is kept because unknown fields are
 * @param preserves whether fields that the node does not declare are kept
 * @param isResource whether it has an {@code apiVersion}, a {@code kind} and {@code metadata}, declared or not
 * @param isBuiltIn whether it is, or lies within, one of those three, whose types and pruning no schema can change
 */
record SchemaNode(Node node, boolean isDeclared, boolean preserves, boolean isResource, boolean isBuiltIn) {
    static final String PRESERVE = "x-kubernetes-preserve-unknown-fields";
    static final String EMBEDDED = "x-kubernetes-embedded-resource";
    static final String INT_OR_STRING = "x-kubernetes-int-or-string";

    /** What {@link #type} returns for a node that takes any JSON value. */
    static final String ANY = "any";

    static final Set<String> RESOURCE_FIELDS = Set.of("apiVersion", "kind", "metadata");

    static SchemaNode root(Node node) {
        return new SchemaNode(node, true, Json.flag(node, PRESERVE), true, false);
    }

    @Nullable
    Node get(String keyword) {
        return node.get(keyword);
    }

    /** Returns where a finding about a keyword points. */
    Node at(String keyword) {
        return Json.at(node, keyword);
    }

    boolean flag(String keyword) {
        return Json.flag(node, keyword);
    }

    /** Returns an OpenAPI type, {@code int-or-string} or {@link #ANY}. */
    String type() {
        return flag(INT_OR_STRING) ? "int-or-string" : Json.text(get("type"), ANY);
    }

    /** Whether a value may have this OpenAPI type. Every integer is a number. */
    boolean mayBe(String type) {
        return switch (type()) {
            case ANY -> true;
            case "int-or-string" -> Set.of("integer", "number", "string").contains(type);
            case "integer", "number" -> type.equals("integer") || type.equals("number");
            default -> type().equals(type);
        };
    }

    /** Returns the allowed values, or nothing if they are not listed. */
    List<Node> enumValues() {
        return Json.list(get("enum"));
    }

    Set<String> required() {
        return Json.texts(get("required"));
    }

    Set<String> declaredFields() {
        return Json.entries(get("properties")).keySet();
    }

    /** Returns the fields that either node declares, sorted. */
    Set<String> declaredFields(SchemaNode other) {
        Set<String> names = new TreeSet<>(declaredFields());
        names.addAll(other.declaredFields());
        return names;
    }

    /** Returns the schema that governs a field, or null if the server prunes it. */
    @Nullable
    SchemaNode field(String name) {
        boolean builtIn = isBuiltIn || (isResource && RESOURCE_FIELDS.contains(name));
        Node declared = Json.entries(get("properties")).get(name);
        if (declared != null) {
            return declared(declared, false, builtIn);
        }
        return builtIn && !isBuiltIn ? implied(true, true) : otherFields();
    }

    /** Returns the schema that governs the fields that are not declared, or null if the server prunes them. */
    @Nullable
    SchemaNode otherFields() {
        if (get("additionalProperties") instanceof Node.Mapping values) {
            return declared(values, false, isBuiltIn);
        }
        if (preserves || isBuiltIn) {
            return implied(true, isBuiltIn);
        }
        // With "additionalProperties: true" the keys are kept, but an object under one of them is emptied.
        return flag("additionalProperties") ? implied(false, false) : null;
    }

    /** A list that preserves unknown fields does so for its items. */
    SchemaNode items() {
        return get("items") instanceof Node.Mapping items
                ? declared(items, preserves, isBuiltIn)
                : implied(preserves, isBuiltIn);
    }

    private static SchemaNode declared(Node node, boolean preserves, boolean isBuiltIn) {
        return new SchemaNode(node, true, preserves || Json.flag(node, PRESERVE), Json.flag(node, EMBEDDED), isBuiltIn);
    }

    private SchemaNode implied(boolean preserves, boolean isBuiltIn) {
        return new SchemaNode(new Node.Mapping(Map.of(), node.location()), false, preserves, false, isBuiltIn);
    }
}
