package io.kindsmith.codegen.internal.yaml;

import io.kindsmith.codegen.internal.model.Position;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads JSON, which is no subset of YAML 1.1: it has other escapes, tabs anywhere, and keys of any length. */
final class JsonReader {
    private static final Pattern NUMBER = Pattern.compile("-?(?:0|[1-9]\\d*+)(?:\\.\\d++)?(?:[eE][-+]?\\d++)?");

    private final String source;
    private final String text;
    private final Map<String, String> strings = new HashMap<>();
    private int index;
    private int line = 1;
    private int lineStart;

    private JsonReader(String source, String text) {
        this.source = source;
        this.text = text;
    }

    /** Whether the text starts as a JSON object or array does. */
    static boolean mayBeJson(String text) {
        int first = new JsonReader("", text).next();
        return first == '{' || first == '[';
    }

    /** Returns the values in the text; kubectl takes several in a row. */
    static List<Node> read(String source, String text) {
        JsonReader json = new JsonReader(source, text);
        List<Node> documents = new ArrayList<>();
        while (json.next() >= 0) {
            documents.add(json.value(0, null));
        }
        return documents;
    }

    private Node value(int depth, @Nullable Position key) {
        int first = next();
        Position start = position();
        if (first != '{' && first != '[') {
            return new Node.Scalar(first == '"' ? string() : literal(), start);
        }
        Limits.checkNesting(depth + 1, start);
        index++;
        Position position = key == null ? start : key;
        return first == '{'
                ? new Node.Mapping(entries(depth + 1), position)
                : new Node.Sequence(items(depth + 1), position);
    }

    private Map<String, Node> entries(int depth) {
        Map<String, Node> entries = new LinkedHashMap<>(4);
        while (!skip('}')) {
            if (!entries.isEmpty() && !skip(',')) {
                throw expected("\",\" or \"}\"");
            }
            if (next() != '"') {
                throw expected("a key in double quotes");
            }
            Position position = position();
            String key = string();
            if (!skip(':')) {
                throw expected("\":\"");
            }
            entries.put(key, value(depth, position));
        }
        return entries;
    }

    private List<Node> items(int depth) {
        List<Node> items = new ArrayList<>();
        while (!skip(']')) {
            if (!items.isEmpty() && !skip(',')) {
                throw expected("\",\" or \"]\"");
            }
            items.add(value(depth, null));
        }
        return items;
    }

    private @Nullable Object literal() {
        for (String word : List.of("true", "false", "null")) {
            if (text.startsWith(word, index)) {
                index += word.length();
                return Scalars.resolve(word);
            }
        }
        Matcher digits = NUMBER.matcher(text).region(index, text.length());
        if (!digits.lookingAt()) {
            throw expected("a value");
        }
        Number number = Scalars.decimal(digits.group());
        if (number == null) {
            throw expected("a number that fits in 64 bits");
        }
        index = digits.end();
        return number;
    }

    private String string() {
        StringBuilder value = new StringBuilder();
        int run = ++index;
        while (index < text.length() && text.charAt(index) >= ' ') {
            char c = text.charAt(index);
            if (c == '"') {
                String string = value.isEmpty()
                        ? text.substring(run, index)
                        : value.append(text, run, index).toString();
                index++;
                String known = strings.putIfAbsent(string, string);
                return known == null ? string : known;
            }
            if (c == '\\') {
                value.append(text, run, index).append(escape());
                run = index;
            } else {
                index++;
            }
        }
        throw expected("a closing quote, or an escape such as \\n");
    }

    private char escape() {
        int simple = index + 1 < text.length() ? "\"\\/bfnrt".indexOf(text.charAt(index + 1)) : -1;
        if (simple >= 0) {
            index += 2;
            return "\"\\/\b\f\n\r\t".charAt(simple);
        }
        if (text.startsWith("u", index + 1)
                && index + 6 <= text.length()
                && text.substring(index + 2, index + 6).chars().allMatch(HexFormat::isHexDigit)) {
            index += 6;
            return (char) HexFormat.fromHexDigits(text, index - 4, index);
        }
        throw expected("an escape such as \\\\ or \\n");
    }

    private boolean skip(char expected) {
        boolean found = next() == expected;
        if (found) {
            index++;
        }
        return found;
    }

    /** Skips white space and returns the next character, or -1 at the end. */
    private int next() {
        for (; index < text.length(); index++) {
            char c = text.charAt(index);
            if (c == '\n' || (c == '\r' && !text.startsWith("\n", index + 1))) {
                line++;
                lineStart = index + 1;
            } else if (c != ' ' && c != '\t' && c != '\r') {
                return c;
            }
        }
        return -1;
    }

    private Position position() {
        return new Position(source, line, index - lineStart + 1);
    }

    private Refusal expected(String what) {
        if (text.startsWith("//", index) || text.startsWith("/*", index)) {
            return new Refusal(position(), Refusal.INVALID_JSON, "JSON has no comments: remove this one");
        }
        return new Refusal(
                position(),
                Refusal.INVALID_JSON,
                index < text.length()
                        ? "this is not valid JSON: write " + what + " here"
                        : "the JSON stops before its end: fetch or save the whole file again");
    }
}
