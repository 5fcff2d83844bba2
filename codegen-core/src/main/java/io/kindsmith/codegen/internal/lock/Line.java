package io.kindsmith.codegen.internal.lock;

import io.kindsmith.codegen.internal.outline.JavaType;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One entry of a lock, split into its words: a heading such as {@code class Port at=Shop.spec.ports}, or a member such
 * as {@code ports: List<Port> nullable}. Indentation means nothing.
 */
final class Line {
    private static final String PLAIN = "[\\w./-]++";
    private static final String QUOTED = "\"(?:[^\"\\\\]++|\\\\[\"\\\\]|\\\\u\\p{XDigit}{4})*+\"";
    private static final Pattern BARE = Pattern.compile(PLAIN);
    private static final Pattern MEMBER = Pattern.compile("(" + PLAIN + "|" + QUOTED + ")\\s*:\\s*");
    private static final Pattern HEADING = Pattern.compile("([a-z]+)(?:\\s+(" + QUOTED + "|\\S+)|$)");
    private static final Pattern CONTAINER = Pattern.compile("(?:(List)\\s*<|Map\\s*<\\s*String\\s*,)\\s*");
    private static final Pattern LEAF = Pattern.compile("[^\\s<>]+");
    private static final Pattern CLOSE = Pattern.compile("\\s*>");
    private static final Pattern ATTRIBUTE =
            Pattern.compile("\\s+([a-z]+)(?:\\s*=\\s*((?:[^\\s\"]++|" + QUOTED + ")++))?");
    private static final Pattern ESCAPE = Pattern.compile("\\\\(?:u(\\p{XDigit}{4})|(.))");

    /** The lock cannot be read. */
    static final class DamagedException extends Exception {
        private static final long serialVersionUID = 1L;

        final int line;

        DamagedException(int line, String message) {
            super(message, null, false, false);
            this.line = line;
        }
    }

    final int number;

    /** A heading's first word; empty for a member. */
    final String keyword;

    /** What a heading names, or a member's JSON name or value. */
    final String subject;

    /** What follows a member's colon: a field's type, or a constant's name. */
    final JavaType value;

    private final String text;
    private final Map<String, String> attributes = new LinkedHashMap<>();
    private int offset;

    /** {@code text} has no space at either end. */
    Line(int number, String text) throws DamagedException {
        this.number = number;
        this.text = text;
        Matcher member = accept(MEMBER);
        if (member != null) {
            keyword = "";
            subject = unquote(member.group(1));
            value = type();
        } else {
            Matcher heading = expect(HEADING, "a heading such as \"class Port\" or a member such as \"port: Long\"");
            keyword = heading.group(1);
            subject = heading.group(2) == null ? "" : unquote(heading.group(2));
            value = JavaType.OBJECT;
        }
        while (offset < text.length()) {
            Matcher attribute = expect(ATTRIBUTE, "an attribute or the end of the line");
            if (attributes.put(attribute.group(1), attribute.group(2) == null ? "" : attribute.group(2)) != null) {
                throw damaged("\"" + attribute.group(1) + "\" is given twice");
            }
        }
    }

    /** Returns a JSON name or value as a lock spells it: in ASCII, and quoted unless it is plain. */
    static String spell(String text) {
        return BARE.matcher(text).matches() ? text : quote(text);
    }

    static String quote(String text) {
        StringBuilder quoted = new StringBuilder("\"");
        text.chars().forEach(c -> {
            if (c < ' ' || c > '~') {
                quoted.append(String.format(Locale.ROOT, "\\u%04x", c));
            } else {
                quoted.append(c == '"' || c == '\\' ? "\\" : "").append((char) c);
            }
        });
        return quoted.append('"').toString();
    }

    /** Takes an attribute that has no value, and returns whether it was there. */
    boolean flag(String name) throws DamagedException {
        String given = attributes.remove(name);
        if (given != null && !given.isEmpty()) {
            throw damaged("\"" + name + "\" takes no value");
        }
        return given != null;
    }

    /** Takes an attribute's value. */
    @Nullable
    String optional(String name) throws DamagedException {
        String given = attributes.remove(name);
        if (given != null && given.isEmpty()) {
            throw damaged("\"" + name + "\" needs a value, as in " + name + "=...");
        }
        return given;
    }

    String required(String name) throws DamagedException {
        String given = optional(name);
        if (given == null) {
            throw damaged("this " + keyword + " lacks " + name + "=...");
        }
        return given;
    }

    /** Fails if an attribute has not been taken. */
    void finish() throws DamagedException {
        if (!attributes.isEmpty()) {
            throw damaged("\"" + attributes.keySet().iterator().next() + "\" means nothing here");
        }
    }

    DamagedException damaged(String message) {
        return new DamagedException(number, message);
    }

    private JavaType type() throws DamagedException {
        List<JavaType.Container> containers = new ArrayList<>();
        for (Matcher open = accept(CONTAINER); open != null; open = accept(CONTAINER)) {
            containers.add(open.group(1) != null ? JavaType.Container.LIST : JavaType.Container.MAP);
        }
        String leaf = expect(LEAF, "a name").group();
        for (int i = 0; i < containers.size(); i++) {
            expect(CLOSE, "\">\"");
        }
        return new JavaType(List.copyOf(containers), leaf);
    }

    private @Nullable Matcher accept(Pattern pattern) {
        Matcher matcher = pattern.matcher(text).region(offset, text.length());
        if (!matcher.lookingAt()) {
            return null;
        }
        offset = matcher.end();
        return matcher;
    }

    private Matcher expect(Pattern pattern, String what) throws DamagedException {
        Matcher matcher = accept(pattern);
        if (matcher == null) {
            String rest =
                    text.substring(offset, Math.min(text.length(), offset + 40)).strip();
            throw damaged("expected " + what + ", but found " + (rest.isEmpty() ? "nothing" : quote(rest)));
        }
        return matcher;
    }

    private static String unquote(String word) {
        if (word.length() < 2 || !word.startsWith("\"") || !word.endsWith("\"")) {
            return word;
        }
        return ESCAPE.matcher(word.substring(1, word.length() - 1))
                .replaceAll(escape -> Matcher.quoteReplacement(
                        escape.group(1) == null
                                ? escape.group(2)
                                : String.valueOf((char) Integer.parseInt(escape.group(1), 16))));
    }
}
