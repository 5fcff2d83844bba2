package io.kindsmith.codegen.internal.emit.models;

import static java.util.stream.Collectors.joining;

import io.kindsmith.codegen.internal.model.Kind;
import io.kindsmith.codegen.internal.names.Javadocs;
import io.kindsmith.codegen.internal.shape.Shape;
import io.kindsmith.codegen.internal.shape.ValueType;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Javadoc from a schema's descriptions and keywords. Every result is safe within a comment. */
final class Docs {
    private static final int WIDTH = 110;
    private static final int MAX_PATHS = 3;
    private static final int MAX_VALUES = 30;
    private static final int MAX_VALUE_LENGTH = 500;

    private static final String PRE = "<pre>";
    private static final Pattern FENCE = Pattern.compile("```[\\w-]*");
    private static final Pattern LIST_ITEM = Pattern.compile("([-*+]|\\d{1,2}[.)]) .*", Pattern.DOTALL);
    private static final Pattern BACKTICKS = Pattern.compile("`([^`]{1,200})`");

    /** What an inline code tag can hold as it is: no brace, backslash, tag or end of comment. */
    private static final Pattern PLAIN_CODE = Pattern.compile("(?!.*\\*/)[ -~&&[^{}\\\\@]]*[!-~&&[^{}\\\\@]]");

    private Docs() {}

    static String ofShape(Shape shape) {
        Kind kind = shape instanceof Shape.OfObject object ? object.kind() : null;
        List<String> paragraphs = paragraphs(shape.description());
        if (kind != null) {
            paragraphs.add(wrap("The " + (kind.namespaced() ? "namespaced" : "cluster-scoped") + " kind "
                    + code(kind.name()) + " of " + code(kind.groupVersion().toString()) + "."));
        } else if (!shape.paths().isEmpty()) {
            int more = shape.paths().size() - MAX_PATHS;
            paragraphs.add(wrap("The type of "
                    + shape.paths().stream().limit(MAX_PATHS).map(Docs::code).collect(joining(", "))
                    + (more > 0 ? " and " + more + " more." : ".")));
        } else if (paragraphs.isEmpty()) {
            paragraphs.add("The schema " + code(shape.name().simpleName()) + ".");
        }
        String javadoc = join(paragraphs);
        if (kind != null && kind.deprecation() != null) {
            String reason = kind.deprecation().isBlank() ? "This version is deprecated." : kind.deprecation();
            javadoc += "\n@deprecated " + wrap(Javadocs.escape(reason.strip().replace('\n', ' '))) + "\n";
        }
        return javadoc;
    }

    static String ofField(Property property) {
        Shape.Field field = property.field();
        List<String> paragraphs = paragraphs(field.description());
        if (paragraphs.isEmpty()) {
            paragraphs.add("The field " + code(field.jsonName()) + ".");
        }
        List<String> facts = new ArrayList<>();
        if (field.required()) {
            facts.add("Required.");
        }
        field.keywords().forEach((keyword, value) -> {
            if (!isImplied(keyword, property)) {
                facts.add(label(keyword) + ": " + json(value) + ".");
            }
        });
        if (!property.isConverted() || !(property.type().innermost() instanceof ValueType.Enumerated)) {
            addAllowedValues(property, facts);
        }
        if (property.isConverted() && property.element() != null) {
            facts.add("Changes to the returned view write through.");
        }
        if (!facts.isEmpty()) {
            paragraphs.add(wrap(String.join(" ", facts)));
        }
        return join(paragraphs);
    }

    static String ofText(Property property) {
        return "Returns {@link #get" + property.field().stem() + "()} exactly as JSON spells it.\n";
    }

    /** Returns a JSON value as code. */
    static String json(@Nullable Object value) {
        return code(toJson(value));
    }

    private static void addAllowedValues(Property property, List<String> facts) {
        List<Object> values = property.field().allowedValues();
        if (!values.isEmpty()) {
            int more = values.size() - MAX_VALUES;
            facts.add("One of "
                    + values.stream().limit(MAX_VALUES).map(Docs::json).collect(joining(", "))
                    + (more > 0 ? " and " + more + " more." : "."));
        }
        if (property.type().innermost() instanceof ValueType.Enumerated type) {
            facts.add("See {@link " + type.type().simpleName() + "}.");
        }
    }

    /** The getter's type says so. */
    private static boolean isImplied(String keyword, Property property) {
        return keyword.endsWith("format") && property.isConverted();
    }

    /** {@code maxLength} gives "Max length". */
    private static String label(String keyword) {
        if (keyword.equals("default")) {
            return "The server's default";
        }
        String words = keyword.replace("items.", "element ")
                .replaceAll("(?<=[a-z])(?=[A-Z])", " ")
                .toLowerCase(Locale.ROOT);
        return Javadocs.escape(Character.toUpperCase(words.charAt(0)) + words.substring(1));
    }

    private static String toJson(@Nullable Object value) {
        if (value instanceof List<?> list) {
            return list.stream().map(Docs::toJson).collect(joining(", ", "[", "]"));
        } else if (value instanceof Map<?, ?> map) {
            return map.entrySet().stream()
                    .map(entry -> toJson(entry.getKey()) + ": " + toJson(entry.getValue()))
                    .collect(joining(", ", "{", "}"));
        }
        // Strings are quoted but not escaped: a pattern should read as it was written.
        return value instanceof String text ? '"' + text + '"' : String.valueOf(value);
    }

    private static String code(String text) {
        String shown = text.length() > MAX_VALUE_LENGTH ? text.substring(0, MAX_VALUE_LENGTH) + "..." : text;
        if (PLAIN_CODE.matcher(shown).matches()) {
            return "{@code " + shown + "}";
        }
        String escaped = Javadocs.escape(shown.replace("\n", "\\n"));
        return escaped.isBlank() ? '"' + escaped + '"' : "<code>" + escaped + "</code>";
    }

    /** Splits at blank lines and at Markdown's code fences. A fence that is not closed runs to the end. */
    private static List<String> paragraphs(@Nullable String description) {
        List<String> paragraphs = new ArrayList<>();
        List<String> lines = new ArrayList<>();
        boolean fenced = false;
        for (String line : (description == null ? "" : description).lines().toList()) {
            boolean fence = FENCE.matcher(line.strip()).matches();
            if (fence || (line.isBlank() && !fenced)) {
                paragraphs.add(fenced ? example(lines) : prose(lines));
                lines.clear();
                fenced ^= fence;
            } else {
                lines.add(line);
            }
        }
        paragraphs.add(fenced ? example(lines) : prose(lines));
        paragraphs.removeIf(String::isEmpty);
        return paragraphs;
    }

    /** Keeps the author's lines, and shows a line that is a list's item as one. */
    private static String prose(List<String> lines) {
        List<String> shown = new ArrayList<>();
        for (String line : lines) {
            String text = markCode(line).strip();
            if (!text.isEmpty()) {
                boolean item = !shown.isEmpty() && LIST_ITEM.matcher(text).matches();
                shown.add(wrap((item ? "<br>" : "") + text));
            }
        }
        return String.join("\n", shown);
    }

    /** Keeps the indentation, without which an example in YAML means something else. */
    private static String example(List<String> lines) {
        String text = lines.stream()
                .map(line -> Javadocs.escape(line.replace("\t", "  ")).stripTrailing())
                .collect(joining("\n"))
                .stripTrailing();
        return text.isEmpty() ? "" : PRE + "\n" + text + "\n</pre>";
    }

    /** Escapes a line. Go's comments put code between backticks. */
    private static String markCode(String line) {
        StringBuilder text = new StringBuilder();
        int end = 0;
        for (Matcher quoted = BACKTICKS.matcher(line); quoted.find(); end = quoted.end()) {
            text.append(Javadocs.escape(line.substring(end, quoted.start()))).append(code(quoted.group(1)));
        }
        return text.append(Javadocs.escape(line.substring(end))).toString();
    }

    /** Leaves a line alone that is only a little too long: its author has wrapped it already. */
    private static String wrap(String line) {
        if (line.length() <= WIDTH + 30) {
            return line;
        }
        StringBuilder wrapped = new StringBuilder(line);
        int start = 0;
        int space = -1;
        for (int i = 0; i < line.length(); i++) {
            if (line.charAt(i) == ' ' && !line.startsWith("{@code", i - 6) && !line.startsWith("{@link", i - 6)) {
                space = i;
            }
            if (i - start >= WIDTH && space > start) {
                wrapped.setCharAt(space, '\n');
                start = space + 1;
            }
        }
        return wrapped.toString();
    }

    private static String join(List<String> paragraphs) {
        StringBuilder javadoc = new StringBuilder();
        for (String paragraph : paragraphs) {
            if (!javadoc.isEmpty()) {
                javadoc.append(paragraph.startsWith(PRE) ? "\n\n" : "\n\n<p>");
            }
            javadoc.append(paragraph);
        }
        return javadoc.append('\n').toString();
    }
}
