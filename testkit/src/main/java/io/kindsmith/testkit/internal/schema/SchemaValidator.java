package io.kindsmith.testkit.internal.schema;

import io.kindsmith.testkit.internal.wire.ApiError;
import io.kindsmith.testkit.internal.wire.FieldError;
import io.kindsmith.testkit.internal.wire.Json;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.LongNode;
import tools.jackson.databind.node.MissingNode;
import tools.jackson.databind.node.ObjectNode;

/** Validates a custom resource against its CRD. As on the real server, unchanged values are not checked. */
public final class SchemaValidator {
    private static final JsonNode NONE = MissingNode.getInstance();

    private final List<FieldError> errors;
    private final List<String> needCel = new ArrayList<>();

    private SchemaValidator(List<FieldError> errors) {
        this.errors = errors;
    }

    /** Adds to {@code errors}, and returns the paths of the changed values that have CEL rules, which are not run. */
    public static List<String> validate(JsonNode openApi, JsonNode old, JsonNode object, List<FieldError> errors) {
        SchemaValidator validator = new SchemaValidator(errors);
        validator.value(openApi, old, object, "");
        return validator.needCel;
    }

    private void value(JsonNode schema, JsonNode old, JsonNode value, String path) {
        if (!schema.isObject() || value.equals(old) || (value.isNull() && Json.flag(schema, "/nullable"))) {
            return;
        }
        String expected =
                Json.flag(schema, "/x-kubernetes-int-or-string") ? "integer,string" : Json.text(schema, "/type");
        String found = value.isIntegralNumber()
                ? "integer"
                : value.getNodeType().name().toLowerCase(Locale.ROOT);
        if (!expected.isEmpty() && !expected.contains(found) && !(expected.equals("number") && value.isNumber())) {
            wrongType(path, expected, found);
            return;
        }
        if (!schema.path("x-kubernetes-validations").isEmpty()
                && !(path.isEmpty() && onlyMetadataDiffers(old, value))) {
            needCel.add(path.isEmpty() ? "its root" : path);
        }
        combinations(schema, value, path);
        if (value.isString()) {
            string(schema, value, path);
        } else if (value.isNumber()) {
            number(schema, value, path);
        } else if (value.isArray()) {
            array(schema, old, value, path);
        } else if (value.isObject()) {
            object(schema, old, value, path);
        }
        if (schema.has("enum") && schema.get("enum").valueStream().noneMatch(value::equals)) {
            errors.add(FieldError.unsupported(path, value, Json.strings(schema.get("enum"))));
        }
    }

    /** Rules can see no metadata but the name, so adding a finalizer or a label cannot break one. */
    private static boolean onlyMetadataDiffers(JsonNode old, JsonNode value) {
        return old instanceof ObjectNode before
                && before.deepCopy()
                        .without("metadata")
                        .equals(((ObjectNode) value).deepCopy().without("metadata"));
    }

    private void combinations(JsonNode schema, JsonNode value, String path) {
        schema.path("allOf").forEach(each -> value(each, NONE, value, path));
        if (schema.has("anyOf") && passing(schema.get("anyOf"), value) == 0) {
            combinationFailed(path, "must validate at least one schema (anyOf)");
        }
        if (schema.has("oneOf") && passing(schema.get("oneOf"), value) != 1) {
            long valid = passing(schema.get("oneOf"), value);
            combinationFailed(
                    path,
                    "must validate one and only one schema (oneOf). Found "
                            + (valid == 0 ? "none valid" : valid + " valid alternatives"));
        }
        if (schema.has("not") && passing(List.of(schema.get("not")), value) == 1) {
            combinationFailed(path, "must not validate the schema (not)");
        }
    }

    private void combinationFailed(String path, String rule) {
        errors.add(FieldError.invalid("<nil>", "", Json.quote(path) + " " + rule));
    }

    private static long passing(Iterable<JsonNode> schemas, JsonNode value) {
        long passing = 0;
        for (JsonNode schema : schemas) {
            SchemaValidator trial = new SchemaValidator(new ArrayList<>());
            trial.value(schema, NONE, value, "");
            passing += trial.errors.isEmpty() ? 1 : 0;
        }
        return passing;
    }

    private void string(JsonNode schema, JsonNode value, String path) {
        String text = value.stringValue();
        int length = text.codePointCount(0, text.length());
        long max = Json.number(schema, "/maxLength", Long.MAX_VALUE);
        if (length > max) {
            errors.add(new FieldError(
                    "FieldValueTooLong",
                    path,
                    "Too long: may not be more than " + max + (max == 1 ? " byte" : " bytes")));
        } else if (length < Json.number(schema, "/minLength", 0)) {
            invalid(path, value, "should be at least " + schema.get("minLength") + " chars long");
        } else if (schema.has("pattern") && !matches(Json.text(schema, "/pattern"), text, path)) {
            invalid(path, value, "should match '" + Json.text(schema, "/pattern") + "'");
        }
        if (!Formats.accepts(Json.text(schema, "/format"), text)) {
            wrongType(path, Json.text(schema, "/format"), text);
        }
    }

    private static boolean matches(String pattern, String text, String path) {
        try {
            return com.google.re2j.Pattern.compile(pattern).matcher(text).find();
        } catch (com.google.re2j.PatternSyntaxException e) {
            throw ApiError.notModelled("the pattern at " + path + " (" + e.getMessage() + ")");
        }
    }

    private void number(JsonNode schema, JsonNode value, String path) {
        BigDecimal number = value.decimalValue();
        if (schema.path("multipleOf").isNumber()
                && schema.get("multipleOf").doubleValue() > 0
                && number.remainder(schema.get("multipleOf").decimalValue()).signum() != 0) {
            invalid(path, value, "should be a multiple of " + bound(schema.get("multipleOf")));
        }
        limit(schema.path("minimum"), Json.flag(schema, "/exclusiveMinimum"), -1, value, path);
        limit(schema.path("maximum"), Json.flag(schema, "/exclusiveMaximum"), 1, value, path);
    }

    private void limit(JsonNode limit, boolean exclusive, int forbiddenSide, JsonNode value, String path) {
        if (limit.isNumber()) {
            int side = value.decimalValue().compareTo(limit.decimalValue());
            if (side == forbiddenSide || (exclusive && side == 0)) {
                invalid(
                        path,
                        value,
                        "should be " + (forbiddenSide < 0 ? "greater" : "less") + " than "
                                + (exclusive ? "" : "or equal to ") + bound(limit));
            }
        }
    }

    private static String bound(JsonNode number) {
        return number.decimalValue().stripTrailingZeros().toPlainString();
    }

    private void array(JsonNode schema, JsonNode old, JsonNode value, String path) {
        size(schema, "Items", value, path);
        String listType = Json.text(schema, "/x-kubernetes-list-type");
        List<String> keys = Json.strings(schema.path("x-kubernetes-list-map-keys"));
        UnaryOperator<JsonNode> identity = item -> item instanceof ObjectNode object && !keys.isEmpty()
                ? object.deepCopy().retain(keys)
                : item;
        Map<JsonNode, JsonNode> before = new HashMap<>();
        if (listType.equals("map")) {
            old.forEach(item -> before.put(identity.apply(item), item));
        }
        Set<JsonNode> seen = new HashSet<>();
        for (int i = 0; i < value.size(); i++) {
            JsonNode id = identity.apply(value.get(i));
            value(schema.path("items"), before.getOrDefault(id, NONE), value.get(i), path + "[" + i + "]");
            if (listType.matches("set|map") && !seen.add(id)) {
                errors.add(FieldError.duplicate(path + "[" + i + "]", id));
            }
        }
    }

    private void object(JsonNode schema, JsonNode old, JsonNode value, String path) {
        size(schema, "Properties", value, path);
        for (Map.Entry<String, JsonNode> field : value.properties()) {
            String name = field.getKey();
            JsonNode property = schema.path("properties").has(name)
                    ? schema.path("properties").get(name)
                    : schema.path("additionalProperties");
            value(property, old.path(name), field.getValue(), Normalizer.join(path, name));
        }
        List<String> required = new ArrayList<>(Json.strings(schema.path("required")));
        if (Json.flag(schema, "/x-kubernetes-embedded-resource")) {
            required.addAll(List.of("apiVersion", "kind"));
        }
        required.stream()
                .filter(name -> !value.has(name))
                .forEach(name -> errors.add(FieldError.required(Normalizer.join(path, name), "")));
    }

    private void size(JsonNode schema, String of, JsonNode value, String path) {
        if (value.size() < Json.number(schema, "/min" + of, 0)) {
            invalid(
                    path,
                    LongNode.valueOf(value.size()),
                    "should have at least " + schema.get("min" + of) + " " + of.toLowerCase(Locale.ROOT));
        }
        long max = Json.number(schema, "/max" + of, Long.MAX_VALUE);
        if (value.size() > max) {
            errors.add(new FieldError(
                    "FieldValueTooMany",
                    path,
                    "Too many: " + value.size() + ": must have at most " + max + (max == 1 ? " item" : " items")));
        }
    }

    private void wrongType(String path, String expected, String found) {
        errors.add(new FieldError(
                "FieldValueTypeInvalid",
                path,
                "Invalid value: %s: %s in body must be of type %s: %s"
                        .formatted(Json.quote(found), path, expected, Json.quote(found))));
    }

    private void invalid(String path, JsonNode value, String rule) {
        errors.add(FieldError.invalid(path, value, path + " in body " + rule));
    }
}
