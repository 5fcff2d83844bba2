package io.kindsmith.codegen.internal.yaml;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.kindsmith.codegen.internal.model.Position;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.error.Mark;
import org.yaml.snakeyaml.error.MarkedYAMLException;
import org.yaml.snakeyaml.error.YAMLException;
import org.yaml.snakeyaml.events.AliasEvent;
import org.yaml.snakeyaml.events.Event;
import org.yaml.snakeyaml.events.NodeEvent;
import org.yaml.snakeyaml.events.ScalarEvent;
import org.yaml.snakeyaml.parser.Parser;
import org.yaml.snakeyaml.parser.ParserImpl;
import org.yaml.snakeyaml.reader.StreamReader;

/** Builds trees from SnakeYAML's events, with kubectl's reading of scalars, keys, aliases and merges. */
final class YamlReader {
    private static final String TAG = "tag:yaml.org,2002:";

    /** An anchored node, and what it amounts to with its own aliases written out. */
    private record Anchor(Node node, long values, long characters, int height) {}

    private final String source;
    private final TextReader reader;
    private final Parser parser;
    private final Map<String, Anchor> anchors = new HashMap<>();

    /** Schemas repeat their keys and descriptions, so each text is kept once. */
    private final Map<String, String> strings = new HashMap<>();

    private long values;
    private long characters;
    private long repeatedValues;
    private long repeatedCharacters;
    private int deepest;

    private YamlReader(String source, String text) {
        this.source = source;
        this.reader = new TextReader(text);
        this.parser = new ParserImpl(reader, new LoaderOptions());
    }

    /** Adds each document to {@code documents}; those before a fault stay there. */
    static void read(String source, String text, List<Node> documents) {
        checkCharacters(source, text);
        YamlReader yaml = new YamlReader(source, text);
        try {
            yaml.documents(documents);
        } catch (MarkedYAMLException e) {
            throw SyntaxErrors.explain(source, e);
        } catch (YAMLException | IllegalArgumentException e) {
            // The scanner lets some faults escape without a mark, such as an escape beyond Unicode.
            throw invalid(yaml.position(yaml.reader.getMark()), "this is not valid YAML: correct the value here");
        }
    }

    private static void checkCharacters(String source, String text) {
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if ((c < ' ' || c > '~') && !StreamReader.isPrintable(c) && !Character.isSurrogate(c)) {
                throw invalid(
                        FileText.position(source, text, i),
                        "YAML does not allow the character U+%04X: remove it, or write \\u%04X within double quotes"
                                .formatted((int) c, (int) c));
            }
        }
    }

    private void documents(List<Node> documents) {
        while (!parser.checkEvent(Event.ID.StreamEnd)) {
            if (parser.getEvent().is(Event.ID.DocumentStart)) {
                anchors.clear();
                documents.add(node(parser.getEvent(), 0, null));
            }
        }
    }

    /** Reads the node that starts with {@code event} and lies within {@code depth} collections. */
    private Node node(Event event, int depth, @Nullable Position key) {
        if (event instanceof AliasEvent alias) {
            return alias(alias, depth);
        }
        String anchor = ((NodeEvent) event).getAnchor();
        if (anchor == null) {
            return content(event, depth, key);
        }
        anchors.remove(anchor);
        long valuesBefore = values;
        long charactersBefore = characters;
        int deepestBefore = deepest;
        deepest = depth;
        Node node = content(event, depth, key);
        anchors.put(anchor, new Anchor(node, values - valuesBefore, characters - charactersBefore, deepest - depth));
        deepest = Math.max(deepest, deepestBefore);
        return node;
    }

    private Node alias(AliasEvent alias, int depth) {
        Position position = position(alias.getStartMark());
        Anchor anchor = anchors.get(alias.getAnchor());
        if (anchor == null) {
            throw invalid(
                    position,
                    "no anchor &" + alias.getAnchor() + " ends before this alias in the same document: define it"
                            + " first, or quote a value that starts with \"*\"");
        }
        values += anchor.values();
        characters += anchor.characters();
        repeatedValues += anchor.values();
        repeatedCharacters += anchor.characters();
        if (repeatedValues > Limits.REPEATED_VALUES || repeatedCharacters > Limits.REPEATED_CHARACTERS) {
            throw new Refusal(
                    position,
                    "RunawayAliases",
                    "this file's aliases expand to more than " + Limits.REPEATED_VALUES + " values or "
                            + (Limits.REPEATED_CHARACTERS >> 20) + " MB of text: use fewer aliases within anchors");
        }
        reach(depth + anchor.height(), position);
        return anchor.node();
    }

    private Node content(Event event, int depth, @Nullable Position key) {
        values++;
        Position start = position(event.getStartMark());
        if (event instanceof ScalarEvent scalar) {
            characters += scalar.getValue().length();
            return new Node.Scalar(value(scalar, start), start);
        }
        reach(depth + 1, start);
        Position position = key == null ? start : key;
        if (event.is(Event.ID.MappingStart)) {
            return new Node.Mapping(entries(depth + 1), position);
        }
        List<Node> items = new ArrayList<>();
        for (Event item = parser.getEvent(); !item.is(Event.ID.SequenceEnd); item = parser.getEvent()) {
            items.add(node(item, depth + 1, null));
        }
        return new Node.Sequence(items, position);
    }

    private void reach(int depth, Position position) {
        Limits.checkNesting(depth, position);
        deepest = Math.max(deepest, depth);
    }

    /** As in kubectl, whatever sets a key last wins, even a merge that follows the key. */
    private Map<String, Node> entries(int depth) {
        Map<String, Node> entries = new LinkedHashMap<>(4);
        for (Event event = parser.getEvent(); !event.is(Event.ID.MappingEnd); event = parser.getEvent()) {
            Node key = node(event, depth, null);
            if (!(key instanceof Node.Scalar name) || name.value() == null) {
                throw invalid(key.position(), "a key cannot be null, a mapping or a list: put it in quotes");
            }
            Node value = node(parser.getEvent(), depth, key.position());
            if (isMergeKey(event)) {
                merge(value, entries, key.position());
            } else if (name.value() instanceof Number number && event instanceof ScalarEvent written) {
                entries.put(Scalars.key(number, written.getValue()), value);
            } else {
                entries.put(name.value().toString(), value);
            }
        }
        return entries;
    }

    private static boolean isMergeKey(Event event) {
        return event instanceof ScalarEvent key
                && key.getValue().equals("<<")
                && (key.getTag() == null ? key.isPlain() : key.getTag().equals(TAG + "merge"));
    }

    private static void merge(Node value, Map<String, Node> into, Position position) {
        Map<String, Node> merged = new LinkedHashMap<>();
        for (Node part : value instanceof Node.Sequence list ? list.items() : List.of(value)) {
            if (!(part instanceof Node.Mapping mapping)) {
                throw invalid(
                        position, "\"<<\" merges mappings only: give it a mapping or a list of them, or quote it");
            }
            mapping.entries().forEach(merged::putIfAbsent);
        }
        into.putAll(merged);
    }

    private @Nullable Object value(ScalarEvent scalar, Position position) {
        String text = Objects.requireNonNullElse(
                strings.putIfAbsent(scalar.getValue(), scalar.getValue()), scalar.getValue());
        String tag = scalar.getTag();
        if (tag == null) {
            return scalar.isPlain() ? resolve(text, position) : text;
        }
        return switch (tag) {
            case TAG + "bool", TAG + "int", TAG + "float", TAG + "null" -> resolve(text, position);
            case TAG + "binary" -> new String(Base64.getMimeDecoder().decode(text), UTF_8);
            default -> text;
        };
    }

    private static @Nullable Object resolve(String text, Position position) {
        if (Scalars.isNotFinite(text)) {
            throw invalid(position, "Kubernetes has no number " + text + ": write a finite number, or quote it");
        }
        return Scalars.resolve(text);
    }

    private Position position(Mark mark) {
        return SyntaxErrors.position(source, mark);
    }

    private static Refusal invalid(Position position, String message) {
        return new Refusal(position, Refusal.INVALID_YAML, message);
    }
}
