package io.kindsmith.testkit.internal.schema;

import io.kindsmith.testkit.internal.wire.Json;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;
import tools.jackson.databind.node.ObjectNode;

/** The shape of a value, from a CRD or from the table of built-in kinds. It is not changed once it is built. */
public final class Schema {
    /** Free-form JSON: objects merge field by field, and lists are replaced whole. */
    public static final Schema ANY = new Schema("any");

    /** An OpenAPI type, or one of any, int-or-string, map, quantity, time, micro-time, bytes, int32 and int64. */
    public final String type;
    /** The name of a built-in struct, such as {@code Container}; "" for anything else. */
    String struct = "";

    public Map<String, Schema> properties = Map.of();
    /** The schema of a list's items or a map's values. */
    @Nullable
    Schema element;
    /** Whether one manager owns the whole value. A list that is not atomic is a set, or has keys. */
    public boolean atomic;

    public List<String> keys = List.of();
    /** Whether a strategic merge patch treats the value differently from a JSON merge patch. */
    public boolean strategic;

    boolean keepsUnknown;
    /** Whether the value is a whole object, with apiVersion, kind and metadata. */
    boolean resource;

    public JsonNode defaultValue = MissingNode.getInstance();

    Schema(String type) {
        this.type = type;
    }

    public static Schema ofCrd(JsonNode openApi, boolean root) {
        String type = Json.text(openApi, "/type");
        Schema schema = new Schema(type.isEmpty() ? "any" : type);
        schema.defaultValue = openApi.path("default");
        schema.resource = root || Json.flag(openApi, "/x-kubernetes-embedded-resource");
        schema.keepsUnknown = Json.flag(openApi, "/x-kubernetes-preserve-unknown-fields");
        schema.keys = Json.strings(openApi.path("x-kubernetes-list-map-keys"));
        schema.atomic = type.equals("array")
                ? !Json.text(openApi, "/x-kubernetes-list-type").matches("set|map")
                : Json.text(openApi, "/x-kubernetes-map-type").equals("atomic");
        JsonNode element = openApi.path(type.equals("array") ? "items" : "additionalProperties");
        if (element.isObject()) {
            schema.element = ofCrd(element, false);
        } else if (Json.flag(element, "")) {
            schema.keepsUnknown = true;
        }
        schema.properties = new LinkedHashMap<>();
        openApi.path("properties")
                .properties()
                .forEach(property -> schema.properties.put(property.getKey(), ofCrd(property.getValue(), false)));
        if (schema.resource) {
            schema.properties.putIfAbsent("apiVersion", new Schema("string"));
            schema.properties.putIfAbsent("kind", new Schema("string"));
            schema.properties.put("metadata", BuiltIns.objectMeta());
        }
        return schema;
    }

    /** The schema of a field or map entry, or null if the value has no place for it. */
    @Nullable
    public Schema field(String name) {
        Schema property = properties.get(name);
        if (property != null) {
            return property;
        }
        return element != null ? element : keepsUnknown || this == ANY ? ANY : null;
    }

    public Schema fieldOrAny(String name) {
        return Objects.requireNonNullElse(field(name), ANY);
    }

    public Schema items() {
        return element == null ? ANY : element;
    }

    /** Whether the items of this list have an identity, so that each can have an owner. */
    public boolean associative() {
        return type.equals("array") && !atomic;
    }

    /** What identifies an item of an associative list: its keys in alphabetical order, or in a set its value. */
    public JsonNode identity(JsonNode item) {
        if (keys.isEmpty()) {
            return item;
        }
        ObjectNode identity = Json.object();
        for (String key : new TreeSet<>(keys)) {
            Json.setOrRemove(identity, key, item.has(key) ? item.get(key) : items().fieldOrAny(key).defaultValue);
        }
        return identity;
    }
}
