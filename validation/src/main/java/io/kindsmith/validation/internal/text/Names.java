package io.kindsmith.validation.internal.text;

import com.google.re2j.Pattern;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The syntaxes of Kubernetes' names, with the server's words for what is wrong with one. */
public enum Names {
    DNS_LABEL(
            63,
            Regex.LABEL,
            "a lowercase RFC 1123 label must consist of lower case alphanumeric characters or '-', and must start and end with an alphanumeric character",
            "'my-name',  or '123-abc'"),
    SUBDOMAIN(
            253,
            Regex.LABEL + "(\\." + Regex.LABEL + ")*",
            "a lowercase RFC 1123 subdomain must consist of lower case alphanumeric characters, '-' or '.', and must start and end with an alphanumeric character",
            "'example.com'"),
    DNS_1035_LABEL(
            63,
            "[a-z]([-a-z0-9]*[a-z0-9])?",
            "a DNS-1035 label must consist of lower case alphanumeric characters or '-', start with an alphabetic character, and end with an alphanumeric character",
            "'my-name',  or 'abc-123'"),
    LABEL_VALUE(
            63,
            "(" + Regex.QUALIFIED + ")?",
            "a valid label must be an empty string or consist of alphanumeric characters, '-', '_' or '.', and must start and end with an alphanumeric character",
            "'MyValue',  or 'my_value',  or '12345'"),
    /** What follows the slash in a label's key. */
    NAME_PART(
            63,
            Regex.QUALIFIED,
            "must consist of alphanumeric characters, '-', '_' or '.', and must start and end with an alphanumeric character",
            "'MyName',  or 'my.name',  or '123-abc'"),
    /** Anything that can be one segment of a URL's path. */
    PATH_SEGMENT(Integer.MAX_VALUE, "", "", "") {
        @Override
        public List<String> problems(String name) {
            return name.equals(".") || name.equals("..") ? List.of("may not be '" + name + "'") : prefixProblems(name);
        }

        @Override
        public List<String> prefixProblems(String prefix) {
            return Stream.of("/", "%")
                    .filter(prefix::contains)
                    .map(character -> "may not contain '" + character + "'")
                    .toList();
        }
    };

    private static final class Regex {
        static final String LABEL = "[a-z0-9]([-a-z0-9]*[a-z0-9])?";
        static final String QUALIFIED = "([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9]";
    }

    private final int maxLength;

    @SuppressWarnings("ImmutableEnumChecker") // RE2/J's patterns are thread-safe.
    private final Pattern pattern;

    private final String rule;

    Names(int maxLength, String regex, String rule, String examples) {
        this.maxLength = maxLength;
        this.pattern = Pattern.compile(regex);
        this.rule = rule + " (e.g. " + examples + ", regex used for validation is '" + regex + "')";
    }

    /** Returns what is wrong with a name, if anything. */
    public List<String> problems(String name) {
        List<String> problems = new ArrayList<>();
        if (GoText.length(name) > maxLength) {
            problems.add("must be no more than " + maxLength + " characters");
        }
        if (!pattern.matches(name)) {
            problems.add(this == DNS_LABEL && SUBDOMAIN.pattern.matches(name) ? "must not contain dots" : rule);
        }
        return problems;
    }

    /** As {@link #problems}, for the start of a name, which may end in a dash. */
    public List<String> prefixProblems(String prefix) {
        // The server puts a letter in place of the dash and the character before it.
        boolean dash = prefix.length() > 1 && prefix.endsWith("-");
        return problems(dash ? prefix.substring(0, prefix.length() - 2) + "a" : prefix);
    }

    /** Returns what is wrong with a label's key or the like: a name, perhaps after a subdomain and a slash. */
    public static List<String> qualifiedNameProblems(String key) {
        int slash = key.indexOf('/');
        if (slash != key.lastIndexOf('/')) {
            return List.of("a qualified name " + NAME_PART.rule
                    + " with an optional DNS subdomain prefix and '/' (e.g. 'example.com/MyName')");
        }
        List<String> problems = new ArrayList<>();
        if (slash == 0) {
            problems.add("prefix part must be non-empty");
        } else if (slash > 0) {
            SUBDOMAIN.problems(key.substring(0, slash)).forEach(problem -> problems.add("prefix part " + problem));
        }
        String name = key.substring(slash + 1);
        if (name.isEmpty()) {
            problems.add("name part must be non-empty");
        }
        NAME_PART.problems(name).forEach(problem -> problems.add("name part " + problem));
        return problems;
    }
}
