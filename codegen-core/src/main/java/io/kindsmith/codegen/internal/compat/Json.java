package io.kindsmith.codegen.internal.compat;

import static java.util.stream.Collectors.joining;

import io.kindsmith.yaml.internal.Node;
import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Reads and compares JSON values as the API server sees them. A value of the wrong type counts as absent. */
final class Json {
    private static final int SHOWN_LENGTH = 200;

    /** A number beyond this many zeros is written with an exponent. */
    private static final int PLAIN_SCALE = 20;

    private Json() {}

    static @Nullable Node get(Node node, String... path) {
        Node found = node;
        for (int i = 0; i < path.length && found != null; i++) {
            found = found.get(path[i]);
        }
        return found;
    }

    /** Returns the value of a key or, if there is none, the mapping: where a finding about that key points. */
    static Node at(Node node, String key) {
        return Objects.requireNonNullElse(node.get(key), node);
    }

    static @Nullable Object scalar(@Nullable Node node) {
        return node instanceof Node.Scalar scalar ? scalar.value() : null;
    }

    static boolean flag(Node node, String key) {
        return scalar(node.get(key)) instanceof Boolean flag && flag;
    }

    static String text(@Nullable Node node, String otherwise) {
        return scalar(node) instanceof String text && !text.isEmpty() ? text : otherwise;
    }

    /** The server holds a limit as a double too. */
    static double number(@Nullable Node node, double otherwise) {
        return scalar(node) instanceof Number number && Double.isFinite(number.doubleValue())
                ? number.doubleValue()
                : otherwise;
    }

    static List<Node> list(@Nullable Node node) {
        return node instanceof Node.Sequence sequence ? sequence.items() : List.of();
    }

    static Map<String, Node> entries(@Nullable Node node) {
        return node instanceof Node.Mapping mapping ? mapping.entries() : Map.of();
    }

    /** Returns the strings of a list, sorted. */
    static Set<String> texts(@Nullable Node node) {
        Set<String> texts = new TreeSet<>();
        list(node).forEach(item -> texts.add(text(item, "")));
        return texts;
    }

    /** Returns the keys of both mappings, sorted. */
    static Set<String> keys(@Nullable Node first, @Nullable Node second) {
        Set<String> keys = new TreeSet<>(entries(first).keySet());
        keys.addAll(entries(second).keySet());
        return keys;
    }

    static boolean same(@Nullable Node first, @Nullable Node second) {
        return canonical(first).equals(canonical(second));
    }

    /** Returns one line of JSON that is the same for equal values, however their keys are ordered or numbers spelt. */
    static String canonical(@Nullable Node node) {
        if (node instanceof Node.Mapping mapping) {
            return new TreeMap<>(mapping.entries())
                    .entrySet().stream()
                            .map(entry -> quote(entry.getKey()) + ":" + canonical(entry.getValue()))
                            .collect(joining(",", "{", "}"));
        }
        if (node instanceof Node.Sequence sequence) {
            return sequence.items().stream().map(Json::canonical).collect(joining(",", "[", "]"));
        }
        Object value = scalar(node);
        if (value instanceof Number number) {
            BigDecimal exact = new BigDecimal(number.toString()).stripTrailingZeros();
            return Math.abs(exact.scale()) > PLAIN_SCALE ? exact.toString() : exact.toPlainString();
        }
        return value instanceof String text ? quote(text) : String.valueOf(value);
    }

    /** Returns a value for a finding's id: as {@link #canonical}, but a word stands without quotes. */
    static String detail(@Nullable Node node) {
        return scalar(node) instanceof String text && text.matches("(?!(true|false|null)$)[A-Za-z].*")
                ? text
                : canonical(node);
    }

    /** Returns a value for a message. */
    static String show(@Nullable Node node) {
        return shorten(canonical(node));
    }

    static String show(String text) {
        return shorten(quote(text));
    }

    private static String shorten(String text) {
        return text.length() > SHOWN_LENGTH ? text.substring(0, SHOWN_LENGTH) + "..." : text;
    }

    private static String quote(String text) {
        StringBuilder quoted = new StringBuilder("\"");
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (Character.isISOControl(c)) {
                quoted.append(String.format(Locale.ROOT, "\\u%04x", (int) c));
            } else {
                quoted.append(c == '"' || c == '\\' ? "\\" : "").append(c);
            }
        }
        return quoted.append('"').toString();
    }
}
