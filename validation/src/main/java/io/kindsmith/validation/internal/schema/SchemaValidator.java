package io.kindsmith.validation.internal.schema;

import io.kindsmith.validation.Violation;
import io.kindsmith.validation.internal.text.Formats;
import io.kindsmith.validation.internal.text.GoText;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Checks a value against OpenAPI's keywords, in the server's order. Unchanged values are not checked. */
public final class SchemaValidator {
    /** The field that validation began at. The server's messages give paths from there. */
    private final String base;

    private final Set<Violation> violations = new LinkedHashSet<>();
    /** Counts checks as the server does. When no alternative fits, it reports the one that got through the most. */
    private int checks;

    private SchemaValidator(String base) {
        this.base = base;
    }

    /** Validates the value at the path {@code base}, which replaces {@code old} unless that is null. */
    public static List<Violation> validate(Schema schema, @Nullable Object old, @Nullable Object value, String base) {
        SchemaValidator validator = new SchemaValidator(base);
        if (old == null || !Updates.unchanged(schema, old, value)) {
            validator.check(schema, old, value, "");
        }
        return List.copyOf(validator.violations);
    }

    private void check(Schema schema, @Nullable Object old, @Nullable Object value, String path) {
        checkType(schema, value, path);
        if (value != null) {
            checks += value instanceof Boolean ? 4 : value instanceof Number || value instanceof List ? 6 : 5;
            checkAlternatives(schema, value, path);
        }
        if (value instanceof String text) {
            checkString(schema, text, path);
        } else if (value instanceof Number number) {
            checkNumber(schema, number, path);
        } else if (value instanceof List) {
            checkList(schema, old, Trees.list(value), path);
        }
        List<@Nullable Object> allowed = Trees.list(schema.keywords, "enum");
        if (!allowed.isEmpty() && (value == null || !allowed.contains(value))) {
            violations.add(Violations.notSupported(field(path), value, allowed));
        }
        if (value instanceof Map) {
            checkObject(schema, Trees.map(old), Trees.map(value), path);
        }
    }

    private void checkType(Schema schema, @Nullable Object value, String path) {
        String expected = schema.intOrString ? "integer,string" : schema.type;
        if (expected.isEmpty() || (value == null && schema.nullable)) {
            return;
        }
        String found = typeOf(value);
        checks++;
        if (expected.contains(found) || (expected.equals("number") && value instanceof Number)) {
            checks++;
        } else if (Formats.isChecked(schema.format)
                && !(value == null || value instanceof String || value instanceof List)) {
            wrongType(path, schema.format, value instanceof Long ? "int64" : value instanceof Double ? "float64" : "");
        } else {
            wrongType(path, expected, found);
        }
    }

    private static String typeOf(@Nullable Object value) {
        if (value instanceof Number) {
            return value instanceof Long ? "integer" : "number";
        } else if (value instanceof String) {
            return "string";
        } else if (value instanceof Boolean) {
            return "boolean";
        }
        return value == null ? "null" : value instanceof List ? "array" : "object";
    }

    private void checkAlternatives(Schema schema, Object value, String path) {
        if (!schema.anyOf.isEmpty()) {
            List<SchemaValidator> trials = trials(schema.anyOf, value, path);
            if (passed(trials) == 0) {
                alternativesFailed(path, "must validate at least one schema (anyOf)");
            }
            merge(closest(trials));
        }
        if (!schema.oneOf.isEmpty()) {
            List<SchemaValidator> trials = trials(schema.oneOf, value, path);
            long passed = passed(trials);
            if (passed != 1) {
                alternativesFailed(
                        path,
                        "must validate one and only one schema (oneOf). Found "
                                + (passed == 0 ? "none valid" : passed + " valid alternatives"));
            }
            if (passed <= 1) {
                merge(closest(trials));
            }
        }
        List<SchemaValidator> trials = trials(schema.allOf, value, path);
        trials.forEach(this::merge);
        if (passed(trials) < trials.size()) {
            alternativesFailed(
                    path, "must validate all the schemas (allOf)" + (passed(trials) == 0 ? ". None validated" : ""));
        }
        if (schema.not != null && passed(trials(List.of(schema.not), value, path)) == 1) {
            alternativesFailed(path, "must not validate the schema (not)");
        }
    }

    private List<SchemaValidator> trials(List<Schema> schemas, Object value, String path) {
        List<SchemaValidator> trials = new ArrayList<>();
        for (Schema schema : schemas) {
            SchemaValidator trial = new SchemaValidator(base);
            trial.check(schema, null, value, path);
            trials.add(trial);
        }
        return trials;
    }

    private static long passed(List<SchemaValidator> trials) {
        return trials.stream().filter(trial -> trial.violations.isEmpty()).count();
    }

    /** Returns the first trial that passed, or else the first of those with the most checks. */
    private static SchemaValidator closest(List<SchemaValidator> trials) {
        return Collections.max(
                trials,
                Comparator.comparingInt(trial -> trial.violations.isEmpty() ? Integer.MAX_VALUE : trial.checks));
    }

    private void merge(SchemaValidator trial) {
        violations.addAll(trial.violations);
        checks += trial.checks;
    }

    private void alternativesFailed(String path, String rule) {
        violations.add(Violations.invalid(base, "", GoText.quote(path) + " " + rule));
    }

    private void checkString(Schema schema, String text, String path) {
        int length = text.codePointCount(0, text.length());
        if (schema.keywords.get("maxLength") instanceof Long max && length > max) {
            violations.add(Violations.tooLong(field(path), max));
        } else if (schema.keywords.get("minLength") instanceof Long min && length < min) {
            invalid(path, text, "should be at least " + min + " chars long");
        } else if (!schema.matchesPattern(text)) {
            invalid(path, text, "should match '" + schema.keywords.get("pattern") + "'");
        }
        if (!Formats.accepts(schema.format, text)) {
            wrongType(path, schema.format, text);
        }
    }

    private void checkNumber(Schema schema, Number value, String path) {
        if (schema.keywords.get("multipleOf") instanceof Number keyword) {
            Number factor = like(value, keyword);
            if (factor.doubleValue() <= 0) {
                violations.add(Violations.invalid(
                        field(path),
                        factor,
                        "factor MultipleOf declared for " + path + " must be positive: " + GoText.value(factor)));
            } else if (exact(value).remainder(exact(factor)).signum() != 0) {
                invalid(path, value, "should be a multiple of " + GoText.value(factor));
            }
        }
        checkBound(schema, "minimum", "exclusiveMinimum", -1, value, path);
        checkBound(schema, "maximum", "exclusiveMaximum", 1, value, path);
    }

    private void checkBound(
            Schema schema, String name, String exclusiveName, int wrongSide, Number value, String path) {
        if (schema.keywords.get(name) instanceof Number keyword) {
            Number bound = like(value, keyword);
            boolean exclusive = Trees.flag(schema.keywords, exclusiveName);
            int side = exact(value).compareTo(exact(bound));
            if (side == wrongSide || (exclusive && side == 0)) {
                invalid(
                        path,
                        value,
                        "should be " + (wrongSide < 0 ? "greater" : "less") + " than "
                                + (exclusive ? "" : "or equal to ") + GoText.value(bound));
            }
        }
    }

    /** The server converts a bound to the value's type, so for an integer it cuts off the bound's fraction. */
    private static Number like(Number value, Number bound) {
        return value instanceof Long ? (Number) bound.longValue() : (Number) bound.doubleValue();
    }

    private static BigDecimal exact(Number number) {
        return number instanceof Long whole
                ? BigDecimal.valueOf(whole)
                : BigDecimal.valueOf(Math.max(-Double.MAX_VALUE, Math.min(Double.MAX_VALUE, number.doubleValue())));
    }

    private void checkList(Schema schema, @Nullable Object old, List<@Nullable Object> list, String path) {
        Schema items = schema.items;
        UnaryOperator<@Nullable Object> oldItems = Updates.oldItems(schema, old);
        for (int i = 0; items != null && i < list.size(); i++) {
            Object oldItem = oldItems.apply(list.get(i));
            if (oldItem == null || !Updates.unchanged(items, oldItem, list.get(i))) {
                check(items, oldItem, list.get(i), path + "[" + i + "]");
            }
        }
        checkSize(schema, "Items", list.size(), path);
    }

    private void checkObject(
            Schema schema, Map<String, @Nullable Object> old, Map<String, @Nullable Object> object, String path) {
        checkSize(schema, "Properties", object.size(), path);
        object.forEach((name, value) -> {
            Schema field = schema.field(name);
            if (field != null && !(old.containsKey(name) && Updates.unchanged(field, old.get(name), value))) {
                check(field, old.get(name), value, Trees.child(path, name));
            }
        });
        for (String name : Trees.strings(schema.keywords, "required")) {
            if (!object.containsKey(name)) {
                violations.add(Violations.required(field(Trees.child(path, name)), ""));
            }
        }
    }

    private void checkSize(Schema schema, String of, int size, String path) {
        if (schema.keywords.get("min" + of) instanceof Long min && size < min) {
            invalid(path, (long) size, "should have at least " + min + " " + of.toLowerCase(Locale.ROOT));
        }
        if (schema.keywords.get("max" + of) instanceof Long max && size > max) {
            violations.add(Violations.tooMany(field(path), size, max));
        }
    }

    private void wrongType(String path, String expected, String found) {
        violations.add(Violations.typeInvalid(
                field(path), found, path + " in body must be of type " + expected + ": " + GoText.quote(found)));
    }

    private void invalid(String path, Object value, String rule) {
        violations.add(Violations.invalid(field(path), value, path + " in body " + rule));
    }

    private String field(String relative) {
        return Trees.child(base, relative);
    }
}
