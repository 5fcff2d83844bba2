package io.kindsmith.codegen.internal.yaml;

import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.reader.StreamReader;
import org.yaml.snakeyaml.scanner.ScannerImpl;

/**
 * Feeds SnakeYAML's scanner from a string. The library's own reader copies its window for every kilobyte that it reads
 * ahead, which is quadratic in the length of a scalar.
 */
final class TextReader extends StreamReader {
    private static final int[] NO_SNIPPET = {};

    static {
        // kubectl knows two more escapes than SnakeYAML, and this table is the scanner's only way to learn them.
        ScannerImpl.ESCAPE_REPLACEMENTS.putIfAbsent('\'', "'");
        ScannerImpl.ESCAPE_REPLACEMENTS.putIfAbsent('\t', "\t");
    }

    private final String text;

    /** What the scanner looks at to find tokens; it takes their content from {@link #text}. */
    private final String view;

    private int index;
    private int line;
    private int column;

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
            if (c == '\n' || c == 0x85 || c == 0x2028 || c == 0x2029 || (c == '\r' && peek() != '\n')) {
                line++;
                column = 0;
            } else {
                column++;
            }
        }
    }

    @Override
    public int peek() {
        return index < view.length() ? view.charAt(index) : 0;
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
