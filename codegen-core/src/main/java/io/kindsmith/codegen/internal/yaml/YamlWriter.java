package io.kindsmith.codegen.internal.yaml;

import java.util.HexFormat;
import java.util.Map;

/**
 * Writes YAML that means the same under YAML 1.1, as kubectl reads it, and under 1.2, as fabric8 does: it has no
 * aliases, and quotes every string that either could take for something else.
 */
public final class YamlWriter {
    /** Deeper values go on one line, so that the output stays proportional to the input. */
    private static final int MAX_INDENT = 80;

    /** A parser looks 1,024 characters ahead for a key's colon; a longer key must be announced. */
    private static final int MAX_IMPLICIT_KEY = 1000;

    private final StringBuilder out = new StringBuilder();

    private YamlWriter() {}

    public static String write(Node document) {
        YamlWriter writer = new YamlWriter();
        writer.block(document, 0);
        return writer.out.toString();
    }

    /** Writes a value whose first line is already indented, and ends its last line. */
    private void block(Node node, int indent) {
        if (!isBlock(node, indent)) {
            flow(node);
            out.append('\n');
        } else if (node instanceof Node.Mapping mapping) {
            String margin = " ".repeat(indent);
            String before = "";
            for (Map.Entry<String, Node> entry : mapping.entries().entrySet()) {
                out.append(before);
                before = margin;
                if (key(entry.getKey())) {
                    out.append('\n').append(margin);
                }
                if (isBlock(entry.getValue(), indent + 2)) {
                    out.append(":\n").append(margin).append("  ");
                } else {
                    out.append(": ");
                }
                block(entry.getValue(), indent + 2);
            }
        } else if (node instanceof Node.Sequence sequence) {
            String margin = " ".repeat(indent);
            String before = "";
            for (Node item : sequence.items()) {
                out.append(before).append("- ");
                before = margin;
                block(item, indent + 2);
            }
        }
    }

    private static boolean isBlock(Node node, int indent) {
        return indent <= MAX_INDENT
                && ((node instanceof Node.Mapping mapping && !mapping.entries().isEmpty())
                        || (node instanceof Node.Sequence list && !list.items().isEmpty()));
    }

    private void flow(Node node) {
        String separator = "";
        if (node instanceof Node.Mapping mapping) {
            out.append('{');
            for (Map.Entry<String, Node> entry : mapping.entries().entrySet()) {
                out.append(separator);
                separator = ", ";
                key(entry.getKey());
                out.append(": ");
                flow(entry.getValue());
            }
            out.append('}');
        } else if (node instanceof Node.Sequence sequence) {
            out.append('[');
            for (Node item : sequence.items()) {
                out.append(separator);
                separator = ", ";
                flow(item);
            }
            out.append(']');
        } else if (node.toJava() instanceof String text) {
            string(text);
        } else {
            out.append(node.toJava());
        }
    }

    /** Returns whether the key had to be announced with a question mark. */
    private boolean key(String key) {
        int start = out.length();
        string(key);
        boolean explicit = out.length() - start > MAX_IMPLICIT_KEY;
        if (explicit) {
            out.insert(start, "? ");
        }
        return explicit;
    }

    private void string(String text) {
        if (isWord(text)) {
            out.append(text);
            return;
        }
        out.append('"');
        int run = 0;
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c == '"' || c == '\\' || !isVisible(c)) {
                int codePoint = text.codePointAt(i);
                out.append(text.substring(run, i)).append(escape(codePoint));
                run = i + Character.charCount(codePoint);
                i = run - 1;
            }
        }
        out.append(text.substring(run)).append('"');
    }

    private static boolean isWord(String text) {
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            boolean letter = (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
            if (!letter && (i == 0 || !((c >= '-' && c <= '9') || c == '_'))) {
                return false;
            }
        }
        return Scalars.resolve(text) instanceof String;
    }

    private static boolean isVisible(char c) {
        return c <= '~' ? c >= ' ' : c > 0xA0 && c < 0xD800 && c != 0x2028 && c != 0x2029;
    }

    private static String escape(int c) {
        if (c == '"' || c == '\\') {
            return "\\" + (char) c;
        }
        if (c == '\n') {
            return "\\n";
        }
        if (c > 0xFFFF) {
            return "\\U" + HexFormat.of().toHexDigits(c);
        }
        // Half a surrogate pair is no character, and Kubernetes replaces it too.
        return "\\u" + HexFormat.of().toHexDigits(Character.isSurrogate((char) c) ? '\uFFFD' : (char) c);
    }
}
