package io.kindsmith.codegen.internal.compat;

import io.kindsmith.yaml.internal.Node;
import java.math.BigDecimal;
import java.util.List;
import java.util.function.ToDoubleFunction;

/**
 * Compares the limits on numbers and sizes. A new limit is tighter only if it cuts into what the old schema allowed as a
 * whole: {@code maxLength: 10} on an enum of short words changes nothing.
 */
final class Limits {
    private static final double INFINITY = Double.POSITIVE_INFINITY;

    /** The values that are allowed, including both ends. */
    record Range(double least, double greatest) {
        Range within(double low, double high) {
            return new Range(Math.max(least, low), Math.min(greatest, high));
        }

        /** Narrows this to the enum's values, where a measure of NaN marks one of another type. */
        Range within(List<Node> enumValues, ToDoubleFunction<Node> measure) {
            if (enumValues.isEmpty()) {
                return this;
            }
            var measures = enumValues.stream()
                    .mapToDouble(measure)
                    .filter(value -> !Double.isNaN(value))
                    .summaryStatistics();
            return within(measures.getMin(), measures.getMax());
        }
    }

    private Limits() {}

    static void compare(SchemaNode old, SchemaNode now, Place place) {
        if (old.mayBe("number")) {
            Range before = numbers(old);
            Range after = declaredNumbers(now, isWhole(old));
            if (after.least() > before.least()) {
                tightened(now.flag("exclusiveMinimum") ? "exclusiveMinimum" : "minimum", "minimum", old, now, place);
            }
            if (after.greatest() < before.greatest()) {
                tightened(now.flag("exclusiveMaximum") ? "exclusiveMaximum" : "maximum", "maximum", old, now, place);
            }
            multipleOf(old, now, place);
        }
        if (old.mayBe("string")) {
            Range implied = new Range(Values.refusesEmpty(old) ? 1 : 0, INFINITY)
                    .within(
                            old.enumValues(),
                            value -> Json.scalar(value) instanceof String text
                                    ? text.codePointCount(0, text.length())
                                    : Double.NaN);
            sizes("Length", implied, old, now, place);
        }
        if (old.mayBe("array")) {
            sizes("Items", new Range(0, INFINITY), old, now, place);
        }
        if (old.mayBe("object")) {
            boolean isClosed = old.otherFields() == null && !old.isResource();
            Range implied = new Range(
                    old.required().size(), isClosed ? old.declaredFields().size() : INFINITY);
            sizes("Properties", implied, old, now, place);
        }
    }

    /** Returns the numbers that a node allows, by its type, its limits and its enum. */
    static Range numbers(SchemaNode schema) {
        Range range = declaredNumbers(schema, isWhole(schema))
                .within(schema.enumValues(), value -> Json.number(value, Double.NaN));
        return isWhole(schema) ? range.within(-0x1p63, 0x1p63) : range;
    }

    private static boolean isWhole(SchemaNode schema) {
        return schema.type().equals("integer") || schema.flag(SchemaNode.INT_OR_STRING);
    }

    private static Range declaredNumbers(SchemaNode schema, boolean isWhole) {
        double min = Json.number(schema.get("minimum"), -INFINITY);
        double max = Json.number(schema.get("maximum"), INFINITY);
        min = schema.flag("exclusiveMinimum") && min > -INFINITY ? Math.nextUp(min) : min;
        max = schema.flag("exclusiveMaximum") && max < INFINITY ? Math.nextDown(max) : max;
        return isWhole ? new Range(Math.ceil(min), Math.floor(max)) : new Range(min, max);
    }

    private static void multipleOf(SchemaNode old, SchemaNode now, Place place) {
        double factor = Json.number(now.get("multipleOf"), 0);
        if (factor == 0) {
            return;
        }
        double before = Json.number(old.get("multipleOf"), 0);
        boolean holds = (before != 0 && divides(factor, before))
                || (isWhole(old) && divides(factor, 1))
                || (!old.enumValues().isEmpty()
                        && old.enumValues().stream().allMatch(value -> divides(factor, Json.number(value, 0))));
        if (!holds) {
            tightened("multipleOf", "multipleOf", old, now, place);
        }
    }

    private static boolean divides(double factor, double number) {
        return BigDecimal.valueOf(number).remainder(BigDecimal.valueOf(factor)).signum() == 0;
    }

    private static void sizes(String suffix, Range implied, SchemaNode old, SchemaNode now, Place place) {
        String min = "min" + suffix;
        String max = "max" + suffix;
        Range before = implied.within(Json.number(old.get(min), 0), Json.number(old.get(max), INFINITY));
        if (Json.number(now.get(min), 0) > before.least()) {
            tightened(min, min, old, now, place);
        }
        if (Json.number(now.get(max), INFINITY) < before.greatest()) {
            tightened(max, max, old, now, place);
        }
    }

    private static void tightened(String name, String keyword, SchemaNode old, SchemaNode now, Place place) {
        place.report(
                Rule.LIMIT_TIGHTENED,
                name + "=" + Json.canonical(now.get(keyword)),
                now.at(keyword),
                "\"" + keyword + "\" was " + show(keyword, old) + " and is now " + show(keyword, now)
                        + ", so values that were valid are refused");
    }

    private static String show(String keyword, SchemaNode schema) {
        boolean isExclusive = (keyword.equals("minimum") && schema.flag("exclusiveMinimum"))
                || (keyword.equals("maximum") && schema.flag("exclusiveMaximum"));
        return schema.get(keyword) == null
                ? "absent"
                : Json.show(schema.get(keyword)) + (isExclusive ? " (exclusive)" : "");
    }
}
