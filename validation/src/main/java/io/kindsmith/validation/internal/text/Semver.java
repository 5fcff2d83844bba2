package io.kindsmith.validation.internal.text;

import com.google.common.base.Splitter;
import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;

/** A semantic version. Its build metadata is dropped, since it counts for neither order nor equality. */
public record Semver(long major, long minor, long patch, List<String> preRelease) implements Comparable<Semver> {
    private static final String NUMBER = "(0|[1-9]\\d*)";
    private static final String IDENTIFIER = "(?:0|[1-9]\\d*|\\d*[A-Za-z-][0-9A-Za-z-]*)";
    private static final Pattern SYNTAX = Pattern.compile(NUMBER + "\\." + NUMBER + "\\." + NUMBER + "(?:-("
            + IDENTIFIER + "(?:\\." + IDENTIFIER + ")*))?(?:\\+[0-9A-Za-z-]+(?:\\.[0-9A-Za-z-]+)*)?");

    /**
     * Throws {@link IllegalArgumentException} if the text is no version.
     *
     * @param normalize whether to allow a leading "v", leading zeros, and no minor or patch number
     */
    public static Semver parse(String text, boolean normalize) {
        Matcher parts = SYNTAX.matcher(normalize ? normalize(text) : text);
        if (!parts.matches()) {
            throw new IllegalArgumentException(
                    Splitter.on('.').splitToList(text).size() < 3 && !normalize
                            ? "No Major.Minor.Patch elements found"
                            : "Invalid semantic version " + GoText.quote(text));
        }
        return new Semver(
                Long.parseUnsignedLong(parts.group(1)),
                Long.parseUnsignedLong(parts.group(2)),
                Long.parseUnsignedLong(parts.group(3)),
                parts.group(4) == null ? List.of() : Splitter.on('.').splitToList(parts.group(4)));
    }

    private static String normalize(String text) {
        List<String> parts = new ArrayList<>();
        for (String part : Splitter.on('.').limit(3).split(text.replaceFirst("^v", ""))) {
            parts.add(part.length() > 1 ? part.replaceFirst("^0*", "").replaceFirst("^(?!\\d)", "0") : part);
        }
        while (parts.size() < 3) {
            parts.add("0");
        }
        return String.join(".", parts);
    }

    @Override
    public int compareTo(Semver other) {
        int order = Arrays.compareUnsigned(
                new long[] {major, minor, patch}, new long[] {other.major, other.minor, other.patch});
        if (order == 0) {
            // A release comes after its pre-releases.
            order = Boolean.compare(preRelease.isEmpty(), other.preRelease.isEmpty());
        }
        if (order == 0) {
            order = Arrays.compare(
                    preRelease.toArray(String[]::new),
                    other.preRelease.toArray(String[]::new),
                    Semver::compareIdentifiers);
        }
        return Integer.signum(order);
    }

    /** Numbers come before words. They have no leading zeros, so the longer one is the greater. */
    private static int compareIdentifiers(String left, String right) {
        return Comparator.comparingInt((String each) -> each.matches("\\d+") ? each.length() : Integer.MAX_VALUE)
                .thenComparing(Comparator.naturalOrder())
                .compare(left, right);
    }
}
