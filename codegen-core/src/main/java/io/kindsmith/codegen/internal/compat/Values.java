package io.kindsmith.codegen.internal.compat;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import io.kindsmith.codegen.internal.compat.Limits.Range;
import io.kindsmith.yaml.internal.Node;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/** Compares the enums, patterns and formats that say which values a field may have. */
final class Values {
    /** The formats of a string that the API server checks. It ignores the hyphens in a format's name. */
    private static final Set<String> CHECKED_FORMATS = Set.of(
            ("bsonobjectid byte cidr creditcard date datetime duration email hexcolor hostname ipv4 ipv6 isbn isbn10 isbn13"
                            + " k8slongname k8sshortname mac rgbcolor ssn uri uuid uuid3 uuid4 uuid5")
                    .split(" "));

    private static final Map<String, String> WIDER_FORMAT = Map.of(
            "uuid3", "uuid",
            "uuid4", "uuid",
            "uuid5", "uuid",
            "isbn10", "isbn",
            "isbn13", "isbn",
            "k8sshortname", "k8slongname");

    /** What ties a match to the text that follows it: the end of the text, or the edge of a word. */
    private static final Pattern LOOKS_AHEAD = Pattern.compile("\\$|\\\\[zbB]");

    private Values() {}

    static void compare(SchemaNode old, SchemaNode now, Place place) {
        enumeration(old, now, place);
        if (old.mayBe("string")) {
            pattern(old, now, place);
        }
        format(old, now, place);
    }

    private static void enumeration(SchemaNode old, SchemaNode now, Place place) {
        Set<String> allowed = now.enumValues().stream().map(Json::canonical).collect(toSet());
        if (allowed.isEmpty()) {
            return;
        }
        boolean allowsAll = old.type().equals("boolean") && allowed.containsAll(Set.of("true", "false"));
        if (old.enumValues().isEmpty() && !allowsAll) {
            place.report(
                    Rule.ENUM_ADDED,
                    now.enumValues().stream().map(Json::detail).sorted().collect(joining("+")),
                    now.at("enum"),
                    "only " + Json.show(now.get("enum")) + " are allowed now, so other values are refused");
        }
        for (Node value : old.enumValues()) {
            if (allowed.add(Json.canonical(value))) {
                place.report(
                        Rule.ENUM_VALUE_REMOVED,
                        Json.detail(value),
                        now.at("enum"),
                        Json.show(value) + " is no longer in the enum, so an object that holds it is refused");
            }
        }
    }

    private static void pattern(SchemaNode old, SchemaNode now, Place place) {
        String was = Json.text(old.get("pattern"), "");
        String is = Json.text(now.get("pattern"), "");
        if (is.equals(was) || matchesEverything(is)) {
            return;
        }
        if (matchesEverything(was) && old.enumValues().isEmpty()) {
            place.report(
                    Rule.PATTERN_ADDED,
                    is,
                    now.at("pattern"),
                    "it must now match " + Json.show(is) + ", so other strings are refused");
        } else {
            place.report(
                    Rule.PATTERN_CHANGED,
                    is,
                    now.at("pattern"),
                    "the pattern was " + (was.isEmpty() ? "absent" : Json.show(was)) + " and is now " + Json.show(is)
                            + ": check that it matches every string that was valid");
        }
    }

    /** Whether the node's pattern rules out the empty string. */
    static boolean refusesEmpty(SchemaNode schema) {
        return !matchesEmpty(Json.text(schema.get("pattern"), "")).orElse(true);
    }

    /** The server looks for a match anywhere, so a pattern such as {@code [a-z]*} matches at the start of any string. */
    private static boolean matchesEverything(String pattern) {
        return !LOOKS_AHEAD.matcher(pattern).find() && matchesEmpty(pattern).orElse(false);
    }

    /** Go's dialect and Java's agree on the empty string. Returns nothing for a pattern that only Go can read. */
    private static Optional<Boolean> matchesEmpty(String pattern) {
        try {
            return Optional.of(Pattern.compile(pattern).matcher("").find());
        } catch (PatternSyntaxException e) {
            return Optional.empty();
        }
    }

    private static void format(SchemaNode old, SchemaNode now, Place place) {
        String was = Json.text(old.get("format"), "").replace("-", "");
        String is = Json.text(now.get("format"), "").replace("-", "");
        if (is.isEmpty() || is.equals(was) || is.equals(WIDER_FORMAT.get(was))) {
            return;
        }
        Range holds = switch (now.type() + " " + is) {
            case "integer int32" -> new Range(Integer.MIN_VALUE, Integer.MAX_VALUE);
            case "number float" -> new Range(-Float.MAX_VALUE, Float.MAX_VALUE);
            case "integer int64", "number double" -> new Range(Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY);
            default -> null;
        };
        Range numbers = Limits.numbers(old);
        if (holds != null && holds.least() <= numbers.least() && numbers.greatest() <= holds.greatest()) {
            return;
        }
        String name = Json.text(now.get("format"), "");
        String change = "the format was " + (was.isEmpty() ? "absent" : Json.show(old.get("format"))) + " and is now "
                + Json.show(name);
        boolean isChecked = now.mayBe("string") && CHECKED_FORMATS.contains(is);
        if (isChecked && old.enumValues().isEmpty()) {
            place.report(
                    Rule.FORMAT_TIGHTENED, name, now.at("format"), change + ", so values that were valid are refused");
        } else {
            place.report(
                    Rule.FORMAT_CHANGED,
                    name,
                    now.at("format"),
                    change + ": check that every value that was valid has it"
                            + (isChecked
                                    ? ""
                                    : ", since clients may rely on it even where the server does not check it"));
        }
    }
}
