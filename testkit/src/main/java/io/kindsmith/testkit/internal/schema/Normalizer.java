package io.kindsmith.testkit.internal.schema;

import io.kindsmith.testkit.internal.wire.ApiError;
import io.kindsmith.testkit.internal.wire.Json;
import io.kindsmith.testkit.internal.wire.Meta;
import io.kindsmith.validation.internal.text.Quantity;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.node.StringNode;

/** Does to an object what decoding does on the real server: drops unknown fields and fills in defaults. */
public final class Normalizer {
    /** Go omits these fields when zero or false. They are listed because OpenAPI does not mark omitempty. */
    private static final Set<String> OMITTED_IF_ZERO = Set.of(
            "paused",
            "hostNetwork",
            "hostPID",
            "hostIPC",
            "readOnly",
            "stdin",
            "stdinOnce",
            "tty",
            "publishNotReadyAddresses",
            "unschedulable",
            "minReadySeconds",
            "hostPort",
            "nodePort",
            "targetPort",
            "initialDelaySeconds",
            "timeoutSeconds",
            "periodSeconds",
            "successThreshold",
            "failureThreshold",
            "generation",
            "observedGeneration",
            "readyReplicas",
            "availableReplicas",
            "updatedReplicas",
            "unavailableReplicas",
            "fullyLabeledReplicas",
            "active",
            "succeeded",
            "failed",
            "count",
            "preserveUnknownFields",
            "deprecated");
    /** Most empty strings are left out. These are pointers, or are always written. */
    private static final Set<String> KEPT_IF_EMPTY = Set.of(
            "storageClassName", "volumeAttributesClassName", "ingressClassName", "runtimeClassName", "holderIdentity");

    private static final DateTimeFormatter MICROS = DateTimeFormatter.ofPattern(
                    "uuuu-MM-dd'T'HH:mm:ss.SSSSSSXXX", Locale.ROOT)
            .withZone(ZoneOffset.UTC);

    private final Resource resource;
    private final List<String> unknown = new ArrayList<>();

    private Normalizer(Resource resource) {
        this.resource = resource;
    }

    /** Changes the object in place, and returns the paths of the unknown fields that it dropped. */
    public static List<String> normalize(Resource resource, ObjectNode object) {
        Normalizer normalizer = new Normalizer(resource);
        if (resource.custom()) {
            normalizer.unknown.addAll(resource.customSchema().pruneAndDefault(object));
            normalizer.metadataWithin(object, resource.schema(), "");
        } else {
            normalizer.builtIn(object, resource.schema(), "", "");
        }
        return normalizer.unknown;
    }

    /** The metadata of a custom resource, and of each resource embedded in it, is a built-in struct. */
    private void metadataWithin(JsonNode value, Schema schema, String path) {
        if (value instanceof ObjectNode object) {
            if (schema.resource && object.path("metadata").isNull()) {
                object.remove("metadata");
            }
            for (Map.Entry<String, JsonNode> field : object.properties()) {
                String name = field.getKey();
                if (schema.resource && name.equals("metadata")) {
                    builtIn(field.getValue(), schema.fieldOrAny(name), join(path, name), "");
                } else if (field.getValue().isContainer()) {
                    metadataWithin(field.getValue(), schema.fieldOrAny(name), join(path, name));
                }
            }
        } else {
            for (int i = 0; i < value.size(); i++) {
                metadataWithin(value.get(i), schema.items(), path + "[" + i + "]");
            }
        }
    }

    private JsonNode builtIn(JsonNode value, Schema schema, String path, String struct) {
        boolean fits = switch (schema.type) {
            case "any" -> true;
            case "object", "map" -> value.isObject();
            case "array" -> value.isArray();
            case "boolean" -> value.isBoolean();
            case "int32" -> value.isIntegralNumber() && value.canConvertToInt();
            case "int64" -> value.isIntegralNumber() && value.canConvertToLong();
            case "number" -> value.isNumber();
            case "quantity", "int-or-string" -> value.isNumber() || value.isString();
            default -> value.isString();
        };
        if (!fits) {
            String found =
                    value.isBoolean() ? "bool" : value.getNodeType().name().toLowerCase(Locale.ROOT);
            throw undecodable("json: cannot unmarshal " + found + " into Go struct field " + struct + "."
                    + path.replaceAll("\\[\\d+]", "") + " of type " + schema.type);
        }
        switch (schema.type) {
            case "object" -> struct((ObjectNode) value, schema, path);
            case "map" -> {
                for (Map.Entry<String, JsonNode> entry : value.properties()) {
                    JsonNode item = entry.getValue().isNull() ? StringNode.valueOf("") : entry.getValue();
                    entry.setValue(builtIn(item, schema.items(), path, struct));
                }
            }
            case "array" -> {
                for (int i = 0; i < value.size(); i++) {
                    ((ArrayNode) value).set(i, builtIn(value.get(i), schema.items(), path + "[" + i + "]", struct));
                }
            }
            case "quantity", "time", "micro-time", "bytes" -> {
                return StringNode.valueOf(respell(Json.plain(value), schema.type));
            }
            default -> {}
        }
        return value;
    }

    private void struct(ObjectNode object, Schema schema, String path) {
        for (String name : List.copyOf(object.propertyNames())) {
            Schema field = schema.properties.get(name);
            if (field == null) {
                unknown.add(join(path, name));
            }
            if (field == null || omitted(schema, name, field, object.get(name))) {
                object.remove(name);
            }
        }
        BuiltInDefaults.fill(schema, object);
        for (Map.Entry<String, JsonNode> entry : object.properties()) {
            entry.setValue(builtIn(
                    entry.getValue(), schema.fieldOrAny(entry.getKey()), join(path, entry.getKey()), schema.struct));
        }
    }

    private static boolean omitted(Schema struct, String name, Schema field, JsonNode value) {
        if (value.isNull()) {
            return true;
        }
        if (value.isContainer()) {
            return value.isEmpty() && field.type.equals(value.isArray() ? "array" : "map");
        }
        if (value.isString()) {
            return value.stringValue().isEmpty() && !KEPT_IF_EMPTY.contains(name) && !value.equals(field.defaultValue);
        }
        boolean zero = value.isBoolean() ? !value.booleanValue() : value.doubleValue() == 0;
        return zero
                && (OMITTED_IF_ZERO.contains(name)
                        || (name.equals("replicas") && struct.struct.equals("DeploymentStatus")));
    }

    private String respell(String text, String type) {
        try {
            return switch (type) {
                case "quantity" -> Quantity.parse(text.strip()).toString();
                case "time" -> Meta.timestamp(OffsetDateTime.parse(text).toInstant());
                case "micro-time" -> MICROS.format(OffsetDateTime.parse(text, MICROS.withZone(null)));
                default ->
                    Base64.getEncoder().encodeToString(Base64.getDecoder().decode(text.replaceAll("[\r\n]", "")));
            };
        } catch (IllegalArgumentException | DateTimeParseException e) {
            throw undecodable(type.equals("bytes") ? "illegal base64 data" : String.valueOf(e.getMessage()));
        }
    }

    private ApiError undecodable(String why) {
        return undecodable(resource, why);
    }

    public static ApiError undecodable(Resource resource, String why) {
        return ApiError.badRequest("%s in version \"%s\" cannot be handled as a %s: %s"
                .formatted(resource.kind(), resource.version(), resource.kind(), why));
    }

    public static String join(String path, String name) {
        return path.isEmpty() ? name : path + "." + name;
    }
}
