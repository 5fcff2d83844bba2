package io.kindsmith.codegen.internal.compat;

import io.kindsmith.yaml.internal.Node;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Warns of a change to anything that no rule looks at, so that none passes in silence. */
final class Keywords {
    private static final Set<String> DOCUMENTATION = Set.of("description", "title", "example", "externalDocs");

    private Keywords() {}

    static void compareUnknown(SchemaNode old, SchemaNode now, Place place) {
        compareUnknown(
                old.node(),
                now.node(),
                keyword -> isUnderstood(keyword, old.get(keyword)) && isUnderstood(keyword, now.get(keyword)),
                place);
    }

    static void compareUnknown(Node old, Node now, Predicate<String> isUnderstood, Place place) {
        for (String key : Json.keys(old, now)) {
            if (!isUnderstood.test(key) && !Json.same(old.get(key), now.get(key))) {
                place.report(
                        Rule.UNKNOWN_CHANGE,
                        key + "=" + Json.detail(now.get(key)),
                        Json.at(now, key),
                        Json.show(key) + " was " + show(old.get(key)) + " and is now " + show(now.get(key))
                                + ", and no rule says what that does: check it against a server");
            }
        }
    }

    private static String show(@Nullable Node value) {
        return value == null ? "absent" : Json.show(value);
    }

    /** Whether a rule judges this keyword of a schema, and can read its value. */
    private static boolean isUnderstood(String keyword, @Nullable Node value) {
        if (value == null || DOCUMENTATION.contains(keyword)) {
            return true;
        }
        Object scalar = Json.scalar(value);
        return switch (keyword) {
            case "default" -> true;
            case "type", "format", "pattern", "x-kubernetes-list-type", "x-kubernetes-map-type" ->
                scalar instanceof String;
            case "nullable",
                    "exclusiveMinimum",
                    "exclusiveMaximum",
                    SchemaNode.PRESERVE,
                    SchemaNode.EMBEDDED,
                    SchemaNode.INT_OR_STRING -> scalar instanceof Boolean;
            case "minimum",
                    "maximum",
                    "multipleOf",
                    "minLength",
                    "maxLength",
                    "minItems",
                    "maxItems",
                    "minProperties",
                    "maxProperties" -> !Double.isNaN(Json.number(value, Double.NaN));
            case "enum",
                    "required",
                    "allOf",
                    "anyOf",
                    "oneOf",
                    "x-kubernetes-list-map-keys",
                    "x-kubernetes-validations" -> value instanceof Node.Sequence;
            case "properties", "items", "not" -> value instanceof Node.Mapping;
            case "additionalProperties" -> value instanceof Node.Mapping || (scalar instanceof Boolean any && any);
            // The server refuses a CRD in which it is true.
            case "uniqueItems" -> scalar instanceof Boolean unique && !unique;
            default -> false;
        };
    }
}
