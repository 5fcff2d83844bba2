package io.kindsmith.runtime.internal;

import java.util.regex.Pattern;

/** Kubernetes' rules for names. */
public final class Names {
    private static final String LABEL = "[a-z0-9]([-a-z0-9]*[a-z0-9])?";
    private static final Pattern SUBDOMAIN = Pattern.compile(LABEL + "(\\." + LABEL + ")*");
    private static final Pattern NAME = Pattern.compile("[A-Za-z0-9]([-\\w.]{0,61}[A-Za-z0-9])?");

    private Names() {}

    /** As for a namespace. */
    public static boolean isDnsLabel(String text) {
        return text.length() <= 63 && !text.contains(".") && isDnsSubdomain(text);
    }

    /** As for most objects. */
    public static boolean isDnsSubdomain(String text) {
        return text.length() <= 253 && SUBDOMAIN.matcher(text).matches();
    }

    /** As for a label's key or a finalizer: a name, perhaps after a DNS subdomain and a slash. */
    public static boolean isQualifiedName(String text) {
        int slash = text.indexOf('/');
        return (slash < 0 || isDnsSubdomain(text.substring(0, slash)))
                && NAME.matcher(text.substring(slash + 1)).matches();
    }

    public static boolean isLabelValue(String text) {
        return text.isEmpty() || NAME.matcher(text).matches();
    }
}
