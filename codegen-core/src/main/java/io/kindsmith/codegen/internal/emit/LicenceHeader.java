package io.kindsmith.codegen.internal.emit;

import java.util.stream.Collectors;

/** Turns the user's licence text into a comment that cannot be anything else. */
public final class LicenceHeader {
    private LicenceHeader() {}

    /** Returns the lines to put before a Java file; none for a blank header. */
    public static String comment(String header) {
        String text = header.replace("\uFEFF", "").strip();
        if (text.isEmpty()) {
            return "";
        }
        boolean isBlock = text.startsWith("/*") && text.indexOf("*/", 2) == text.length() - 2;
        boolean isComment =
                isBlock || text.lines().allMatch(line -> line.strip().startsWith("//"));
        String comment = text.lines()
                .map(line -> (isComment ? line : "// " + line).stripTrailing())
                .collect(Collectors.joining("\n", "", "\n\n"));
        // The compiler decodes Unicode escapes even in comments; a space after the backslash stops that.
        return comment.replace("\\u", "\\ u");
    }
}
