package io.kindsmith.webhook.internal.conversion;

import io.kindsmith.webhook.internal.tree.Trees;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** What one place of a version can hold: a view of its structural schema. */
public final class Schema {
    private static final String PRESERVE = "x-kubernetes-preserve-unknown-fields";
    private static final String EMBEDDED = "x-kubernetes-embedded-resource";
    private static final Schema ANY = new Schema(Map.of(PRESERVE, true, "nullable", true));

    /** The fields that every object has, whatever its schema says. */
    static final Set<String> IMPLICIT = Set.of("apiVersion", "kind", "metadata");

    private final Map<String, Object> keywords;

    private Schema(@Nullable Object keywords) {
        this.keywords = Trees.fields(keywords);
    }

    /** Returns the schema of a whole object. */
    static Schema root(@Nullable Object openApiSchema) {
        return new Schema(Trees.with(openApiSchema, EMBEDDED, true));
    }

    /** Returns the schema of a field. It allows anything if the field is not declared. */
    Schema field(String name) {
        Object declared = Objects.requireNonNullElse(
                Trees.at(keywords, "properties", name), keywords.getOrDefault("additionalProperties", false));
        return declared instanceof Map && !isImplicit(name) ? new Schema(declared) : ANY;
    }

    Schema items() {
        Object items = keywords.get("items");
        return items == null ? ANY : new Schema(is(PRESERVE) ? Trees.with(items, PRESERVE, true) : items);
    }

    /** Returns the fields that identify an item of this list, if the schema names them. */
    List<String> listKeys() {
        return Trees.texts(keywords.get("x-kubernetes-list-map-keys"));
    }

    List<String> required() {
        return Trees.texts(keywords.get("required"));
    }

    boolean isObject() {
        return Trees.text(keywords, "type").equals("object");
    }

    /**
     * Returns the part of a value that has the same path and type in {@code target}, or null. A field that neither
     * version knows stays too: the cluster's CRD may be newer than this program.
     */
    @Nullable
    Object carry(Object value, Schema target) {
        if (!target.hasTypeOf(value) || (lists(value) && !target.lists(value))) {
            return null;
        } else if (value instanceof Map) {
            Map<String, Object> carried = new TreeMap<>();
            Trees.fields(value).forEach((name, field) -> {
                boolean elsewhere = declares(name) && !target.declares(name) && target.declaresAny();
                if (target.holds(name) ? !elsewhere : !holds(name)) {
                    Trees.set(carried, name, field(name).carry(field, target.field(name)));
                }
            });
            return carried;
        } else if (value instanceof List<?> all) {
            Schema from = items();
            Schema to = target.items();
            List<Object> carried = new ArrayList<>();
            for (Object item : Trees.items(value)) {
                Object fitting = from.carry(item, to);
                if (fitting != null) {
                    carried.add(fitting);
                }
            }
            return carried.isEmpty() && !all.isEmpty() ? null : carried;
        }
        return value;
    }

    /** Returns a value as the API server hands it back: pruned, and with defaults. */
    Object stored(Object value) {
        return withDefaults(filtered(value, true));
    }

    /** Server-side apply leaves a null where it has emptied an object, and means that the field is absent. */
    Object withoutNulls(Object value) {
        return filtered(value, false);
    }

    private Object filtered(Object value, boolean prune) {
        if (value instanceof Map) {
            Map<String, Object> kept = new TreeMap<>();
            Trees.fields(value).forEach((name, field) -> {
                if ((!prune || holds(name))
                        && (!field.equals(Trees.NULL) || field(name).is("nullable"))) {
                    kept.put(name, field(name).filtered(field, prune));
                }
            });
            return kept;
        }
        return value instanceof List
                ? Trees.items(value).stream()
                        .map(item -> items().filtered(item, prune))
                        .toList()
                : value;
    }

    Object withDefaults(Object value) {
        if (value instanceof Map) {
            Map<String, Object> filled = new TreeMap<>();
            for (String name : Trees.names(value, keywords.get("properties"))) {
                Schema schema = field(name);
                Object field = Trees.fields(value).getOrDefault(name, schema.keywords.get("default"));
                Trees.set(filled, name, field == null ? null : schema.withDefaults(field));
            }
            return filled;
        }
        return value instanceof List
                ? Trees.items(value).stream().map(items()::withDefaults).toList()
                : value;
    }

    /** Returns whether every part of a value has its declared type. */
    boolean fits(Object value) {
        return (hasTypeOf(value) || value.equals(Trees.NULL))
                && Trees.fields(value).entrySet().stream()
                        .allMatch(field -> field(field.getKey()).fits(field.getValue()))
                && Trees.items(value).stream().allMatch(item -> items().fits(item));
    }

    private boolean hasTypeOf(Object value) {
        if (value.equals(Trees.NULL)) {
            return is("nullable");
        }
        boolean whole = value instanceof Long || value instanceof BigInteger;
        return switch (Trees.text(keywords, "type")) {
            case "object" -> value instanceof Map;
            case "array" -> value instanceof List;
            case "string" -> value instanceof String;
            case "boolean" -> value instanceof Boolean;
            case "integer" -> whole;
            case "number" -> value instanceof Number;
            default -> !is("x-kubernetes-int-or-string") || whole || value instanceof String;
        };
    }

    private boolean lists(Object value) {
        List<Object> allowed = Trees.items(keywords.get("enum"));
        return allowed.isEmpty() || allowed.contains(value) || value.equals(Trees.NULL);
    }

    private boolean holds(String name) {
        return declares(name) || is(PRESERVE);
    }

    boolean hasProperty(String name) {
        return Trees.at(keywords, "properties", name) != null;
    }

    boolean declares(String name) {
        return hasProperty(name)
                || !keywords.getOrDefault("additionalProperties", false).equals(false)
                || isImplicit(name);
    }

    private boolean declaresAny() {
        return !Trees.fields(keywords.get("properties")).isEmpty();
    }

    private boolean isImplicit(String name) {
        return is(EMBEDDED) && IMPLICIT.contains(name);
    }

    private boolean is(String keyword) {
        return keywords.get(keyword) instanceof Boolean set && set;
    }
}
