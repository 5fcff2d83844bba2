package io.kindsmith.runtime.client;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A field selector, which the server evaluates: terms that must all hold. Immutable. Values are escaped, so none can add
 * a term, and invalid input throws {@link IllegalArgumentException} when the selector is built.
 */
public final class FieldSelector {
    private static final FieldSelector EVERYTHING = new FieldSelector(List.of());

    private final List<String> terms;

    private FieldSelector(List<String> terms) {
        this.terms = terms.stream().distinct().sorted().toList();
    }

    /** Returns the selector with no terms. */
    public static FieldSelector everything() {
        return EVERYTHING;
    }

    /** Selects the objects whose {@code field}, such as {@code spec.nodeName}, has this value. */
    public static FieldSelector equal(String field, String value) {
        return new FieldSelector(List.of(term(field, "=", value)));
    }

    /** Selects the objects whose {@code field} has any other value. */
    public static FieldSelector notEqual(String field, String value) {
        return new FieldSelector(List.of(term(field, "!=", value)));
    }

    /** Reads kubectl's syntax, such as {@code status.phase!=Running,spec.nodeName=a}. */
    public static FieldSelector parse(String text) {
        List<String> terms = new ArrayList<>();
        int start = 0;
        int at = 0;
        while (at <= text.length()) {
            if (at == text.length() || text.charAt(at) == ',') {
                if (at > start) {
                    terms.add(parseTerm(text.substring(start, at)));
                }
                start = at + 1;
            }
            at += at < text.length() - 1 && text.charAt(at) == '\\' ? 2 : 1;
        }
        return new FieldSelector(terms);
    }

    private static String parseTerm(String term) {
        int equals = term.indexOf('=');
        if (equals < 0) {
            throw new IllegalArgumentException("Invalid field selector \"" + term + "\": expected =, == or !=");
        }
        if (term.startsWith("!=", equals - 1)) {
            return term(term.substring(0, equals - 1), "!=", unescape(term.substring(equals + 1)));
        }
        int value = equals + (term.startsWith("==", equals) ? 2 : 1);
        return term(term.substring(0, equals), "=", unescape(term.substring(value)));
    }

    private static String unescape(String text) {
        StringBuilder value = new StringBuilder();
        int at = 0;
        while (at < text.length()) {
            boolean escaped = text.charAt(at) == '\\';
            at += escaped ? 1 : 0;
            if (at == text.length() || escaped != ("\\,=".indexOf(text.charAt(at)) >= 0)) {
                throw new IllegalArgumentException("Invalid field selector value \"" + text
                        + "\": a backslash goes before each backslash, comma and =, and nowhere else");
            }
            value.append(text.charAt(at++));
        }
        return value.toString();
    }

    private static String term(String field, String operator, String value) {
        if (!field.matches("[^\\s,=!\\\\]+")) {
            throw new IllegalArgumentException(
                    "Invalid field \"" + field + "\" in a selector: expected a path such as metadata.name");
        }
        return field + operator + value.replaceAll("[\\\\,=]", "\\\\$0");
    }

    /** Returns the selector with the terms of both. */
    public FieldSelector and(FieldSelector other) {
        return new FieldSelector(
                Stream.concat(terms.stream(), other.terms.stream()).toList());
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof FieldSelector that && terms.equals(that.terms);
    }

    @Override
    public int hashCode() {
        return terms.hashCode();
    }

    /** Returns the text that {@link #parse} and the server read. */
    @Override
    public String toString() {
        return String.join(",", terms);
    }
}
