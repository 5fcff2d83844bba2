package io.kindsmith.codegen.internal.model;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

/** Tells generated Java files from the user's. */
public final class Marker {
    /** The comment that makes a file the generator's. */
    public static final String LINE = "// " + OutputFile.MARKER;

    private static final String BYTE_ORDER_MARK = "\u00EF\u00BB\u00BF";

    private Marker() {}

    /** Returns whether {@link #LINE} is among the comments that the file starts with. */
    public static boolean isIn(byte[] source) {
        String text = new String(source, ISO_8859_1);
        int at = text.startsWith(BYTE_ORDER_MARK) ? BYTE_ORDER_MARK.length() : 0;
        while (at < text.length()) {
            if (Character.isWhitespace(text.charAt(at))) {
                at++;
            } else if (text.startsWith("/*", at)) {
                at = after(text, "*/", at + 2);
            } else if (text.startsWith("//", at)) {
                int end = after(text, "\n", at);
                if (text.substring(at, end).strip().equals(LINE)) {
                    return true;
                }
                at = end;
            } else {
                break;
            }
        }
        return false;
    }

    private static int after(String text, String end, int from) {
        int found = text.indexOf(end, from);
        return found < 0 ? text.length() : found + end.length();
    }
}
