package io.kindsmith.yaml.internal;

import java.io.StringWriter;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.api.Dump;
import org.snakeyaml.engine.v2.api.DumpSettings;
import org.snakeyaml.engine.v2.api.StreamDataWriter;
import org.snakeyaml.engine.v2.common.FlowStyle;
import org.snakeyaml.engine.v2.common.ScalarStyle;
import org.snakeyaml.engine.v2.nodes.MappingNode;
import org.snakeyaml.engine.v2.nodes.Node;
import org.snakeyaml.engine.v2.nodes.NodeTuple;
import org.snakeyaml.engine.v2.nodes.ScalarNode;
import org.snakeyaml.engine.v2.nodes.SequenceNode;
import org.snakeyaml.engine.v2.nodes.Tag;
import org.snakeyaml.engine.v2.schema.FailsafeSchema;

/**
 * Writes YAML that means the same under YAML 1.1, as kubectl reads it, and under 1.2, as fabric8 does: it has no
 * aliases, and quotes every string that either could take for something else.
 *
 * <p>Users commit this output and check it, so its spelling is fixed. Where the emitter would choose another, it is given
 * a placeholder from Unicode's private use area, which is replaced afterwards. Such characters in a value are escaped,
 * so they cannot be confused.
 */
public final class YamlWriter {
    /** Placeholders within strings: the emitter has other escapes, and would put {@code ?} before an empty key. */
    private static final String BACKSLASH = "\uE000";

    private static final String QUOTE = "\uE001";
    private static final String EMPTY = "\uE002";

    /** A key that becomes a dash: the emitter would indent a list directly within a list twice. */
    private static final String DASH = "\uE003";

    private static final Pattern DASH_KEY = Pattern.compile(DASH + ":\\s+");
    private static final Pattern WORD = Pattern.compile("[A-Za-z][\\w./-]*+");

    /** Deeper values go on one line, so that the output stays proportional to the input. */
    private static final int MAX_BLOCK_DEPTH = 40;

    private static final DumpSettings SETTINGS = DumpSettings.builder()
            .setSchema(new FailsafeSchema()) // Every scalar counts as a string, so none gets a tag.
            .setIndicatorIndent(2)
            .setIndentWithIndicator(true)
            .setWidth(Integer.MAX_VALUE)
            .setMaxSimpleKeyLength(1000) // A parser looks 1,024 characters ahead for a key's colon.
            .build();

    private static final class Output extends StringWriter implements StreamDataWriter {}

    private YamlWriter() {}

    /** Writes maps with string keys, lists, strings, numbers, booleans and nulls. */
    public static String write(@Nullable Object document) {
        Output out = new Output();
        new Dump(SETTINGS).dumpNode(styled(document, 0, false), out);
        return DASH_KEY.matcher(out.toString())
                .replaceAll("- ")
                .replace(BACKSLASH, "\\")
                .replace(QUOTE, "\"")
                .replace(EMPTY, "");
    }

    private static Node styled(@Nullable Object value, int depth, boolean underKey) {
        FlowStyle style = depth > MAX_BLOCK_DEPTH ? FlowStyle.FLOW : FlowStyle.BLOCK;
        if (value instanceof Map<?, ?> map) {
            var entries = map.entrySet().stream()
                    .map(entry ->
                            new NodeTuple(string((String) entry.getKey()), styled(entry.getValue(), depth + 1, true)));
            return new MappingNode(Tag.MAP, entries.toList(), style);
        }
        if (value instanceof List<?> list) {
            var items = list.stream().map(item -> styled(item, depth + 1, false));
            return underKey || style == FlowStyle.FLOW || list.isEmpty()
                    ? new SequenceNode(Tag.SEQ, items.toList(), style)
                    : new MappingNode(
                            Tag.MAP,
                            items.map(item -> new NodeTuple(plain(DASH), item)).toList(),
                            style);
        }
        return value instanceof String text ? string(text) : plain(String.valueOf(value));
    }

    private static ScalarNode string(String text) {
        if (WORD.matcher(text).matches() && Scalars.resolve(text) instanceof String) {
            return plain(text);
        }
        StringBuilder escaped = new StringBuilder(text.isEmpty() ? EMPTY : "");
        text.codePoints().forEach(c -> {
            if (c == '"' || c == '\\' || !isVisible(c)) {
                escaped.append(BACKSLASH).append(escape(c));
            } else {
                escaped.append((char) c);
            }
        });
        return new ScalarNode(Tag.STR, escaped.toString(), ScalarStyle.DOUBLE_QUOTED);
    }

    private static ScalarNode plain(String text) {
        return new ScalarNode(Tag.STR, text, ScalarStyle.PLAIN);
    }

    private static boolean isVisible(int c) {
        return c <= '~' ? c >= ' ' : c > 0xA0 && c < 0xD800 && c != 0x2028 && c != 0x2029;
    }

    /** Returns what follows the backslash. Half a surrogate pair is no character, and Kubernetes replaces it too. */
    private static String escape(int c) {
        return switch (c) {
            case '"' -> QUOTE;
            case '\\' -> BACKSLASH;
            case '\n' -> "n";
            default ->
                c > 0xFFFF
                        ? "U" + HexFormat.of().toHexDigits(c)
                        : "u" + HexFormat.of().toHexDigits(Character.isSurrogate((char) c) ? '\uFFFD' : (char) c);
        };
    }
}
