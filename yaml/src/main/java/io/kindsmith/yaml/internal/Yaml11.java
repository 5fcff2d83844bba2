package io.kindsmith.yaml.internal;

import java.io.Reader;
import java.util.Iterator;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.common.ScalarStyle;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.scanner.Scanner;
import org.snakeyaml.engine.v2.scanner.ScannerImpl;
import org.snakeyaml.engine.v2.scanner.StreamReader;
import org.snakeyaml.engine.v2.tokens.ScalarToken;

/**
 * Lets SnakeYAML Engine, which scans YAML 1.2, take the syntax that kubectl's YAML 1.1 parser allows besides:
 *
 * <ul>
 *   <li>a tab between tokens, as in {@code key:<tab>value};
 *   <li>the escapes {@code \'}, {@code \L} and {@code \P};
 *   <li>a lone dash in brackets, as in {@code [+, -]}, and an alias as a key, as in {@code *name: value};
 *   <li>spaces on the blank lines of an empty block scalar;
 *   <li>U+0085, U+2028 and U+2029 as line breaks.
 * </ul>
 *
 * What each means depends on the scalar that it is in. So {@link #respellingScanner} scans a document that has one
 * twice: first with harmless characters in their places, to find the scalars, and then with each scalar respelled.
 */
final class Yaml11 {
    static final LoadSettings SETTINGS =
            LoadSettings.builder().setCodePointLimit(Integer.MAX_VALUE).build();

    private static final Pattern DOCUMENT_START = Pattern.compile("\n---\\s");
    private static final Pattern ESCAPE = Pattern.compile("\\\\.");
    private static final Pattern DASH_OR_ALIAS_KEY = Pattern.compile("(?<=[\\s\\[,{])(?:-[,\\]]|\\*[\\w-]++:)");
    private static final Pattern SEPARATOR = Pattern.compile("(?<![ \t])[ \t]*+([\u2028\u2029])[ \t]*+");

    /** A block scalar's header, the blank lines after it, and the indentation of the next. */
    private static final Pattern BLOCK = Pattern.compile(
            "(?<header>[|>][-+]?(?<digit>\\d[-+]?)?(?:[ \t]++(?:#[^\r\n]{0,1000}+)?)?)(?<blank>(?: *+[\r\n])++)(?=(?<indent> *+))");

    private Yaml11() {}

    /** Whether the Engine might take the text in another sense than kubectl. Other YAML 1.1 syntax makes it fail. */
    static boolean mayBeMisread(String yaml) {
        return "\t\u007F\u0085\u2028\u2029".chars().anyMatch(c -> yaml.indexOf(c) >= 0);
    }

    static Scanner verbatimScanner(String yaml) {
        return scan(List.of(endLastLine(yaml)).iterator(), yaml.length());
    }

    /** Respells one document at a time, so that a large file is not copied whole. */
    static Scanner respellingScanner(String yaml) {
        Matcher marker = DOCUMENT_START.matcher(yaml);
        IntUnaryOperator end = start -> marker.find(start) ? marker.start() + 1 : yaml.length();
        Iterator<String> documents = IntStream.iterate(0, start -> start < yaml.length(), end)
                .mapToObj(start -> toYaml12(yaml.substring(start, end.applyAsInt(start))))
                .iterator();
        return scan(documents, yaml.length());
    }

    /** kubectl ends the last line too, which shows in a block scalar. */
    private static String endLastLine(String text) {
        return text.endsWith("\n") ? text : text + "\n";
    }

    private static String toYaml12(String document) {
        String text = endLastLine(document).replace('\u0085', '\n');
        String spaced = text.indexOf('\t') < 0 ? text : separateWithSpaces(text);
        String masked = mask(spaced);
        return masked.equals(text) ? text : respell(text, spaced, masked);
    }

    private static Scanner scan(Iterator<String> parts, int totalLength) {
        // The scanner copies its lookahead on every refill, which a small buffer makes quadratic in a scalar's length.
        int size = Math.max(1024, totalLength / 64);
        Reader joined = new Reader() {
            private String part = "";
            private int position;

            @Override
            public int read(char[] buffer, int offset, int length) {
                // Version 3.0.1, which fabric8 7 brings, asks for one more, and then has no room for a surrogate pair.
                int wanted = Math.min(length, size);
                int filled = 0;
                while (filled < wanted && (position < part.length() || parts.hasNext())) {
                    if (position == part.length()) {
                        part = parts.next();
                        position = 0;
                    }
                    int count = Math.min(part.length() - position, wanted - filled);
                    part.getChars(position, position + count, buffer, offset + filled);
                    position += count;
                    filled += count;
                }
                return filled == 0 ? -1 : filled;
            }

            @Override
            public void close() {}
        };
        return new ScannerImpl(
                SETTINGS,
                new StreamReader(LoadSettings.builder().setBufferSize(size).build(), joined));
    }

    /** Replaces every tab that does not indent a line. */
    private static String separateWithSpaces(String text) {
        StringBuilder spaced = new StringBuilder(text);
        boolean indenting = true;
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c == '\t' && !indenting) {
                spaced.setCharAt(i, ' ');
            }
            indenting = c == '\n' || c == '\r' || (indenting && (c == ' ' || c == '\t'));
        }
        return spaced.toString();
    }

    /** Returns text of the same length whose scalars, under YAML 1.2, start and end where those of {@code text} do. */
    private static String mask(String text) {
        StringBuilder masked = new StringBuilder(text);
        Matcher dashOrAlias = DASH_OR_ALIAS_KEY.matcher(text).useTransparentBounds(true);
        Matcher block = BLOCK.matcher(text);
        boolean escaped = false;
        for (int i = 0; i < text.length() - 1; i++) {
            char c = text.charAt(i);
            char next = text.charAt(i + 1);
            if ((c == '\\' && !escaped && "'LP".indexOf(next) >= 0)
                    || ((c == '-' || c == '*')
                            && dashOrAlias.region(i, text.length()).lookingAt())
                    || c == '\u2028'
                    || c == '\u2029') {
                masked.setCharAt(i, '_');
            } else if ((c == '|' || c == '>')
                    && block.region(i, text.length()).lookingAt()
                    && !text.startsWith("#", block.end("indent"))) {
                // Before a "#" the spaces stay, since they decide whether it starts a comment.
                for (int blank = block.start("blank"); blank < block.end("blank"); blank++) {
                    masked.setCharAt(blank, text.charAt(blank) == ' ' ? '\n' : text.charAt(blank));
                }
            }
            escaped = c == '\\' && !escaped;
        }
        return masked.toString();
    }

    /** Takes the scalars from {@code text}, and what lies between them from {@code spaced}. */
    private static String respell(String text, String spaced, String masked) {
        StringBuilder out = new StringBuilder(text.length());
        int done = 0;
        int doneCodePoints = 0;
        try {
            for (Scanner tokens = scan(List.of(masked).iterator(), masked.length()); tokens.hasNext(); ) {
                if (tokens.next() instanceof ScalarToken scalar) {
                    int first = scalar.getStartMark().orElseThrow().getIndex();
                    int last = scalar.getEndMark().orElseThrow().getIndex();
                    int start = text.offsetByCodePoints(done, first - doneCodePoints);
                    int end = text.offsetByCodePoints(start, last - first);
                    out.append(spaced, done, start).append(respell(text.substring(start, end), scalar.getStyle()));
                    done = end;
                    doneCodePoints = last;
                }
            }
        } catch (YamlEngineException | IllegalArgumentException malformed) {
            // The second scan meets the same fault, and reports it after the documents that precede it.
            return out.append(masked, done, masked.length()).toString();
        }
        return out.append(spaced, done, spaced.length()).toString();
    }

    private static String respell(String scalar, ScalarStyle style) {
        Matcher block = BLOCK.matcher(scalar);
        if (block.lookingAt()) {
            String blank = block.group("blank");
            String indent = block.group("indent");
            return block.group("header").replace('\t', ' ')
                    + (block.group("digit") == null ? blank.replace(" ", "") : blank)
                    + scalar.substring(block.end())
                            .replace("\u2028" + indent, "\u2028")
                            .replace("\u2029" + indent, "\u2029");
        }
        if (style == ScalarStyle.PLAIN && scalar.equals("-")) {
            return "'-'";
        }
        if (style == ScalarStyle.PLAIN && scalar.startsWith("*")) {
            return scalar + " ";
        }
        String folded = SEPARATOR.matcher(scalar).replaceAll("$1");
        return style != ScalarStyle.DOUBLE_QUOTED
                ? folded
                : ESCAPE.matcher(folded).replaceAll(escape -> switch (escape.group()) {
                    case "\\'" -> "'";
                    case "\\L" -> "\u2028";
                    case "\\P" -> "\u2029";
                    default -> "$0";
                });
    }
}
