package io.kindsmith.codegen.internal.model;

import java.util.regex.Pattern;

/** The API server's rules for the names in a kind's URL. */
public final class ApiNaming {
    private static final Pattern LABEL = Pattern.compile("[a-z]([-a-z0-9]{0,61}[a-z0-9])?");
    private static final Pattern SUBDOMAIN =
            Pattern.compile("[a-z0-9]([-a-z0-9]*[a-z0-9])?(\\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*");
    private static final Pattern KIND = Pattern.compile("[A-Za-z]([-A-Za-z0-9]{0,61}[A-Za-z0-9])?");

    private ApiNaming() {}

    /** A group is a DNS subdomain. */
    public static boolean isGroup(String text) {
        return text.length() <= 253 && SUBDOMAIN.matcher(text).matches();
    }

    /** A version or a plural is a DNS label that starts with a letter. */
    public static boolean isLabel(String text) {
        return LABEL.matcher(text).matches();
    }

    /** A kind is such a label in mixed case. */
    public static boolean isKind(String text) {
        return KIND.matcher(text).matches();
    }
}
