package io.kindsmith.yaml.internal;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.api.DumpSettings;
import org.snakeyaml.engine.v2.api.StreamDataWriter;
import org.snakeyaml.engine.v2.common.FlowStyle;
import org.snakeyaml.engine.v2.common.ScalarStyle;
import org.snakeyaml.engine.v2.emitter.Emitter;
import org.snakeyaml.engine.v2.events.DocumentEndEvent;
import org.snakeyaml.engine.v2.events.DocumentStartEvent;
import org.snakeyaml.engine.v2.events.Event;
import org.snakeyaml.engine.v2.events.ImplicitTuple;
import org.snakeyaml.engine.v2.events.MappingEndEvent;
import org.snakeyaml.engine.v2.events.MappingStartEvent;
import org.snakeyaml.engine.v2.events.ScalarEvent;
import org.snakeyaml.engine.v2.events.SequenceEndEvent;
import org.snakeyaml.engine.v2.events.SequenceStartEvent;
import org.snakeyaml.engine.v2.events.StreamEndEvent;
import org.snakeyaml.engine.v2.events.StreamStartEvent;

/**
 * Writes YAML that means the same under YAML 1.1, as kubectl reads it, and under 1.2, as fabric8 does: it has no
 * aliases, and quotes every string that either could take for something else.
 *
 * <p>Users commit this output and check it, so its spelling is fixed, and differs from the emitter's. The emitter
 * therefore lays the document out with a placeholder for each scalar, and the scalars are filled in afterwards. That
 * also spares it from scanning every description twice.
 */
public final class YamlWriter {
    /** A parser looks 1,024 characters ahead for a key's colon, so a longer key must be announced with {@code ?}. */
    private static final int MAX_SIMPLE_KEY = 1000;

    /** Deeper values go on one line, so that the output stays proportional to the input. */
    private static final int MAX_BLOCK_DEPTH = 40;

    private static final char PLACEHOLDER = 'x';
    private static final Event SCALAR = plain(String.valueOf(PLACEHOLDER));
    private static final Event LONG_KEY = plain(String.valueOf(PLACEHOLDER).repeat(MAX_SIMPLE_KEY + 1));

    /** A key that becomes a dash: the emitter would indent a list directly within a list twice. */
    private static final Event DASH = plain("dash");

    private static final Pattern DASH_KEY = Pattern.compile("dash:\\s+");
    private static final Pattern WORD = Pattern.compile("[A-Za-z][\\w./-]*+");

    private static final DumpSettings SETTINGS = DumpSettings.builder()
            .setIndicatorIndent(2)
            .setIndentWithIndicator(true)
            .setWidth(Integer.MAX_VALUE)
            .setMaxSimpleKeyLength(MAX_SIMPLE_KEY)
            .build();

    private final StringBuilder layout = new StringBuilder();
    private final Emitter emitter = new Emitter(SETTINGS, new StreamDataWriter() {
        @Override
        public void write(String text) {
            layout.append(text);
        }

        @Override
        public void write(String text, int offset, int length) {
            layout.append(text, offset, offset + length);
        }
    });

    /** What replaces each placeholder, in order. */
    private final List<String> scalars = new ArrayList<>();

    /** Schemas repeat their keys and descriptions, so each is spelled once. */
    private final Map<String, String> spellings = new HashMap<>();

    private boolean hasDashKeys;

    private YamlWriter() {}

    /** Writes maps with string keys, lists, strings, numbers, booleans and nulls. */
    public static String write(@Nullable Object document) {
        YamlWriter writer = new YamlWriter();
        writer.emitter.emit(new StreamStartEvent());
        writer.emitter.emit(new DocumentStartEvent(false, Optional.empty(), Map.of()));
        writer.value(document, 0, false);
        writer.emitter.emit(new DocumentEndEvent(false));
        writer.emitter.emit(new StreamEndEvent());
        return writer.fillIn();
    }

    private void value(@Nullable Object value, int depth, boolean underKey) {
        FlowStyle style = depth > MAX_BLOCK_DEPTH ? FlowStyle.FLOW : FlowStyle.BLOCK;
        if (value instanceof Map<?, ?> map) {
            emitter.emit(new MappingStartEvent(Optional.empty(), Optional.empty(), true, style));
            for (Map.Entry<?, ?> entry : map.entrySet()) {
                String key = spelling((String) entry.getKey());
                scalars.add(key);
                emitter.emit(key.length() > MAX_SIMPLE_KEY ? LONG_KEY : SCALAR);
                value(entry.getValue(), depth + 1, true);
            }
            emitter.emit(new MappingEndEvent());
        } else if (!(value instanceof List<?> list)) {
            scalars.add(value instanceof String text ? spelling(text) : String.valueOf(value));
            emitter.emit(SCALAR);
        } else if (underKey || style == FlowStyle.FLOW || list.isEmpty()) {
            emitter.emit(new SequenceStartEvent(Optional.empty(), Optional.empty(), true, style));
            for (Object item : list) {
                value(item, depth + 1, false);
            }
            emitter.emit(new SequenceEndEvent());
        } else {
            hasDashKeys = true;
            emitter.emit(new MappingStartEvent(Optional.empty(), Optional.empty(), true, style));
            for (Object item : list) {
                emitter.emit(DASH);
                value(item, depth + 1, false);
            }
            emitter.emit(new MappingEndEvent());
        }
    }

    private String fillIn() {
        String text = hasDashKeys ? DASH_KEY.matcher(layout).replaceAll("- ") : layout.toString();
        StringBuilder yaml = new StringBuilder(2 * text.length());
        int done = 0;
        for (String scalar : scalars) {
            int start = text.indexOf(PLACEHOLDER, done);
            yaml.append(text.substring(done, start)).append(scalar);
            done = start + 1;
            while (text.charAt(done) == PLACEHOLDER) {
                done++;
            }
        }
        return yaml.append(text.substring(done)).toString();
    }

    private static Event plain(String text) {
        return new ScalarEvent(
                Optional.empty(), Optional.empty(), new ImplicitTuple(true, true), text, ScalarStyle.PLAIN);
    }

    private String spelling(String text) {
        return spellings.computeIfAbsent(text, YamlWriter::spell);
    }

    private static String spell(String text) {
        if (WORD.matcher(text).matches() && Scalars.resolve(text) instanceof String) {
            return text;
        }
        StringBuilder quoted = new StringBuilder(text.length() + 16).append('"');
        int i = 0;
        while (i < text.length()) {
            int c = text.codePointAt(i);
            if (c == '"' || c == '\\' || !isVisible(c)) {
                quoted.append('\\').append(escape(c));
            } else {
                quoted.append((char) c);
            }
            i += Character.charCount(c);
        }
        return quoted.append('"').toString();
    }

    private static boolean isVisible(int c) {
        return c <= '~' ? c >= ' ' : c > 0xA0 && c < 0xD800 && c != 0x2028 && c != 0x2029;
    }

    /** Returns what follows the backslash. Half a surrogate pair is no character, and Kubernetes replaces it too. */
    private static String escape(int c) {
        return switch (c) {
            case '"', '\\' -> Character.toString(c);
            case '\n' -> "n";
            default ->
                c > 0xFFFF
                        ? "U" + HexFormat.of().toHexDigits(c)
                        : "u" + HexFormat.of().toHexDigits(Character.isSurrogate((char) c) ? '\uFFFD' : (char) c);
        };
    }
}
