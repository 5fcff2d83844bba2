package io.kindsmith.codegen.internal.compat;

import static java.util.stream.Collectors.toSet;

import io.kindsmith.yaml.internal.Node;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Compares CEL rules and the junctors {@code allOf}, {@code anyOf}, {@code oneOf} and {@code not}. Dropping a condition
 * widens a schema. Whether a new one follows from the old schema cannot be decided, so it is a warning.
 */
final class Conditions {
    private static final String VALIDATIONS = "x-kubernetes-validations";

    /** The alternatives that may be spelt out beside {@code x-kubernetes-int-or-string}, and add nothing to it. */
    private static final String INT_OR_STRING = "[{\"type\":\"integer\"},{\"type\":\"string\"}]";

    /** A string or a comment of CEL as group 1, or else white space. */
    private static final Pattern SPACE =
            Pattern.compile("(\"(?:[^\"\\\\]|\\\\.)*+\"|'(?:[^'\\\\]|\\\\.)*+'|//.*\\n?)|\\s+");

    private Conditions() {}

    static void compare(SchemaNode old, SchemaNode now, Place place) {
        Set<String> known = Json.list(old.get(VALIDATIONS)).stream()
                .map(Conditions::meaning)
                .collect(toSet());
        for (Node rule : Json.list(now.get(VALIDATIONS))) {
            if (known.add(meaning(rule))) {
                place.report(
                        Rule.CEL_RULE_ADDED,
                        meaning(rule),
                        rule,
                        "the rule " + Json.show(text(rule))
                                + " is new or changed: check that it allows every object and update that was valid");
            }
        }

        if (!parts(old, "allOf").containsAll(parts(now, "allOf"))) {
            changed("allOf", now, place);
        }
        List<String> before = parts(old, "anyOf");
        List<String> after = parts(now, "anyOf");
        if (!after.isEmpty() && (before.isEmpty() || !after.containsAll(before))) {
            changed("anyOf", now, place);
        }
        // A further alternative narrows a oneOf if a value matches it as well as an old one.
        if (!parts(now, "oneOf").isEmpty() && !parts(now, "oneOf").equals(parts(old, "oneOf"))) {
            changed("oneOf", now, place);
        }
        if (now.get("not") != null && !Json.same(old.get("not"), now.get("not"))) {
            changed("not", now, place);
        }
    }

    /** Returns what decides a rule's verdict, which its message, reason and field path do not. */
    private static String meaning(Node rule) {
        return text(rule) + (Json.flag(rule, "optionalOldSelf") ? " with optionalOldSelf" : "");
    }

    /** Returns the rule as it reads however its lines are wrapped. */
    private static String text(Node rule) {
        return SPACE.matcher(Json.text(rule.get("rule"), "").strip())
                .replaceAll(match -> match.group(1) == null ? " " : Matcher.quoteReplacement(match.group(1)));
    }

    private static List<String> parts(SchemaNode schema, String junctor) {
        boolean isIntOrString = schema.flag(SchemaNode.INT_OR_STRING);
        if (isIntOrString && Json.canonical(schema.get(junctor)).equals(INT_OR_STRING)) {
            return List.of();
        }
        return Json.list(schema.get(junctor)).stream()
                .map(Json::canonical)
                .filter(part -> !(isIntOrString && part.equals("{\"anyOf\":" + INT_OR_STRING + "}")))
                .sorted()
                .toList();
    }

    private static void changed(String junctor, SchemaNode now, Place place) {
        place.report(
                Rule.JUNCTOR_CHANGED,
                junctor + "=" + Json.canonical(now.get(junctor)),
                now.at(junctor),
                "\"" + junctor + "\" is new or changed: check that it allows every value that was valid");
    }
}
