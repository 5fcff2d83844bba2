package io.kindsmith.codegen.internal.yaml;

import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.reader.StreamReader;

/**
 * Feeds SnakeYAML's scanner from a string. The library's own reader copies its window for every kilobyte that it reads
 * ahead, which is quadratic in the length of a scalar.
 *
 * <p>It also respells the two escapes that kubectl knows and the scanner does not: a backslash before an apostrophe or a
 * tab. The scanner's table of escapes is static, so adding to it would change every other parser in the JVM.
 */
final class TextReader extends StreamReader {
    private static final int[] NO_SNIPPET = {};

    private final String text;

    /** What the scanner looks at to find tokens; it takes their content from {@link #text}. */
    private final String view;

    private int index;
    private int line;
    private int column;

    /** The quote that opened the scalar being scanned, or 0. Other quotes are taken with {@link #prefixForward}. */
    private char quote;

    /** Whether the last character was the backslash of an escape. */
    private boolean escaping;

    TextReader(String text) {
        super("");
        // kubectl ends the last line too, which shows in a block scalar.
        this.text = text.endsWith("\n") ? text : text + "\n";
        this.view = text.indexOf('\t') < 0 ? this.text : separateWithSpaces(this.text);
    }

    /** YAML allows a tab between tokens, as in {@code key:<tab>value}, but the scanner takes only spaces. */
    private static String separateWithSpaces(String text) {
        StringBuilder view = new StringBuilder(text);
        boolean indenting = true;
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c == '\t' && !indenting && text.charAt(i - 1) != '\\') {
                view.setCharAt(i, ' ');
            }
            indenting = c == '\n' || c == '\r' || (indenting && (c == ' ' || c == '\t'));
        }
        return view.toString();
    }

    @Override
    public Mark getMark() {
        return new Mark("", index, line, column, NO_SNIPPET, 0);
    }

    @Override
    public void forward() {
        forward(1);
    }

    @Override
    public void forward(int length) {
        int end = Math.min(index + length, text.length());
        while (index < end) {
            char c = text.charAt(index++);
            followQuotes(c);
            if (c == '\n' || c == 0x85 || c == 0x2028 || c == 0x2029 || (c == '\r' && peek() != '\n')) {
                line++;
                column = 0;
            } else {
                column++;
            }
        }
        unescapeApostrophe();
    }

    private void followQuotes(char c) {
        if (escaping) {
            escaping = false;
        } else if (quote == 0) {
            quote = c == '"' || c == '\'' ? c : 0;
        } else if (c == quote) {
            quote = 0;
        } else {
            escaping = quote == '"' && c == '\\';
        }
    }

    private void unescapeApostrophe() {
        if (quote == '"' && !escaping && text.startsWith("\\'", index)) {
            index++;
            column++;
        }
    }

    @Override
    public int peek() {
        int next = peek(0);
        return escaping && next == '\t' ? 't' : next;
    }

    @Override
    public int peek(int offset) {
        return index + offset < view.length() ? view.charAt(index + offset) : 0;
    }

    @Override
    public String prefix(int length) {
        return text.substring(index, Math.min(index + length, text.length()));
    }

    /** The scanner calls this only within a line. */
    @Override
    public String prefixForward(int length) {
        String prefix = prefix(length);
        index += prefix.length();
        column += prefix.length();
        unescapeApostrophe();
        return prefix;
    }

    @Override
    public int getIndex() {
        return index;
    }

    @Override
    public int getLine() {
        return line;
    }

    @Override
    public int getColumn() {
        return column;
    }

    /** Turns off the scanner's limit of 3 MB a document. */
    @Override
    public int getDocumentIndex() {
        return 0;
    }
}
