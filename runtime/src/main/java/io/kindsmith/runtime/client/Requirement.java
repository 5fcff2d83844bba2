package io.kindsmith.runtime.client;

import io.kindsmith.runtime.internal.Names;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One term of a label selector. Its values are sorted and distinct. */
record Requirement(String key, Operator operator, List<String> values) {
    enum Operator {
        EQUALS,
        NOT_EQUALS,
        IN,
        NOT_IN,
        EXISTS,
        DOES_NOT_EXIST,
        GREATER_THAN,
        LESS_THAN
    }

    static Requirement of(String key, Operator operator, Collection<String> values) {
        checkKey(key);
        boolean takesValues = operator != Operator.EXISTS && operator != Operator.DOES_NOT_EXIST;
        if (takesValues == values.isEmpty()) {
            throw new IllegalArgumentException(
                    "The term for label \"" + key + (takesValues ? "\" needs a value" : "\" takes no values"));
        }
        for (String value : values) {
            if (!Names.isLabelValue(value)) {
                throw new IllegalArgumentException("Invalid value \"" + value + "\" for label \"" + key
                        + "\": at most 63 letters, digits, -, _ or ., with a letter or digit at each end");
            }
            if ((operator == Operator.GREATER_THAN || operator == Operator.LESS_THAN) && number(value) == null) {
                throw new IllegalArgumentException(
                        "Invalid value \"" + value + "\" for label \"" + key + "\": < and > need a 64-bit integer");
            }
        }
        return new Requirement(
                key, operator, values.stream().distinct().sorted().toList());
    }

    private static void checkKey(String key) {
        if (!Names.isQualifiedName(key)) {
            throw new IllegalArgumentException("Invalid label key \"" + key
                    + "\": expected a name of at most 63 characters, perhaps after a DNS subdomain and /");
        }
    }

    boolean matches(Map<String, String> labels) {
        String value = labels.get(key);
        return switch (operator) {
            case EQUALS, IN -> value != null && values.contains(value);
            case NOT_EQUALS, NOT_IN -> value == null || !values.contains(value);
            case EXISTS -> value != null;
            case DOES_NOT_EXIST -> value == null;
            case GREATER_THAN -> compareWith(value) > 0;
            case LESS_THAN -> compareWith(value) < 0;
        };
    }

    /** A label that is missing or not a number is neither greater nor less. */
    private int compareWith(@Nullable String label) {
        Long number = label == null ? null : number(label);
        return number == null ? 0 : Long.compare(number, Long.parseLong(values.get(0)));
    }

    private static @Nullable Long number(String text) {
        try {
            return Long.valueOf(text);
        } catch (NumberFormatException e) {
            return null;
        }
    }

    @Override
    public String toString() {
        String joined = String.join(",", values);
        return switch (operator) {
            case EQUALS -> key + "=" + joined;
            case NOT_EQUALS -> key + "!=" + joined;
            case IN -> key + " in (" + joined + ")";
            case NOT_IN -> key + " notin (" + joined + ")";
            case EXISTS -> key;
            case DOES_NOT_EXIST -> "!" + key;
            case GREATER_THAN -> key + ">" + joined;
            case LESS_THAN -> key + "<" + joined;
        };
    }
}
