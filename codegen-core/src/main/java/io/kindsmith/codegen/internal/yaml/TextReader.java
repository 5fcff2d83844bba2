package io.kindsmith.codegen.internal.yaml;

import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.reader.StreamReader;

/**
 * Feeds SnakeYAML's scanner from a string. The library's own reader copies its window for every kilobyte that it reads
 * ahead, which is quadratic in the length of a scalar.
 */
final class TextReader extends StreamReader {
    private static final int[] NO_SNIPPET = {};

    private final String text;
    private int index;
    private int line;
    private int column;

    TextReader(String text) {
        super("");
        this.text = text;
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
            if (c >= ' ' && c < 0x85) {
                column++;
            } else if (c == '\n' || c == 0x85 || c == 0x2028 || c == 0x2029 || (c == '\r' && peek() != '\n')) {
                line++;
                column = 0;
            } else {
                column++;
            }
        }
    }

    @Override
    public int peek() {
        return index < text.length() ? text.charAt(index) : 0;
    }

    @Override
    public int peek(int offset) {
        return index + offset < text.length() ? text.charAt(index + offset) : 0;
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
