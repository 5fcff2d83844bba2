package io.kindsmith.codegen.internal.names;

/** Keeps users' text as text inside a Javadoc comment. */
public final class Javadocs {
    private Javadocs() {}

    /**
     * Returns {@code text} in a form that cannot end the comment, start a tag or markup, or be read by the compiler as
     * a Unicode escape. Line feeds stay. Hand the result to JavaPoet as a {@code $L} argument.
     */
    public static String escape(String text) {
        StringBuilder safe = new StringBuilder(text.length() + 16);
        int previous = '*'; // Every line follows the comment's own star.
        for (int c : text.codePoints().toArray()) {
            switch (c) {
                case '&' -> safe.append("&amp;");
                case '<' -> safe.append("&lt;");
                case '>' -> safe.append("&gt;");
                case '@', '\\' -> safe.append("&#").append(c).append(';');
                case '/' -> safe.append(previous == '*' ? "&#47;" : "/");
                case '\n' -> safe.append('\n');
                default -> safe.appendCodePoint(isPrintable(c) ? c : ' ');
            }
            previous = c;
        }
        return safe.toString();
    }

    private static boolean isPrintable(int c) {
        return !Character.isISOControl(c) && Character.getType(c) != Character.SURROGATE;
    }
}
