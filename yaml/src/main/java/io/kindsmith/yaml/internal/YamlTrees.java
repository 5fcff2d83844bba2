package io.kindsmith.yaml.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.snakeyaml.engine.v2.events.AliasEvent;
import org.snakeyaml.engine.v2.events.Event;
import org.snakeyaml.engine.v2.events.NodeEvent;
import org.snakeyaml.engine.v2.events.ScalarEvent;
import org.snakeyaml.engine.v2.exceptions.MarkedYamlEngineException;
import org.snakeyaml.engine.v2.exceptions.YamlEngineException;
import org.snakeyaml.engine.v2.parser.Parser;
import org.snakeyaml.engine.v2.parser.ParserImpl;
import org.snakeyaml.engine.v2.scanner.Scanner;
import org.snakeyaml.engine.v2.scanner.StreamReader;

/** Builds trees from SnakeYAML Engine's events, with kubectl's reading of scalars, keys, aliases and merges. */
final class YamlTrees {
    private static final String TAG = "tag:yaml.org,2002:";

    /** What aliases may add to the values and the text that are written out. */
    private static final int REPEATED_VALUES = 1_000_000;

    private static final int REPEATED_CHARACTERS = 32 << 20;

    /** An anchored node, and what it amounts to with its own aliases written out. */
    private record Anchor(Node node, long values, long characters, int height) {}

    private final String source;
    private final Parser parser;
    private final int maxNesting;
    private final Map<String, Anchor> anchors = new HashMap<>();

    /** Schemas repeat their keys and descriptions, so each text is kept once. */
    private final Map<String, String> strings = new HashMap<>();

    private long values;
    private long characters;
    private long repeatedValues;
    private long repeatedCharacters;
    private int deepest;

    /** The start of the last scalar or collection. */
    private Location reached;

    private YamlTrees(String source, Scanner scanner, int maxNesting) {
        this.source = source;
        this.parser = new ParserImpl(Yaml11.SETTINGS, scanner);
        this.maxNesting = maxNesting;
        this.reached = new Location(source, 1, 1);
    }

    /** Adds each document to {@code documents}; those before a fault stay there. */
    static void read(String source, String text, int maxNesting, List<Node> documents) {
        // Checking and respelling cost as much as parsing, and few texts need them.
        if (!Yaml11.mayBeMisread(text)) {
            try {
                List<Node> all = new ArrayList<>();
                new YamlTrees(source, Yaml11.verbatimScanner(text), maxNesting).documents(all);
                documents.addAll(all);
                return;
            } catch (YamlEngineException | IllegalArgumentException | DocumentException refused) {
                // It may be YAML 1.1. If not, the second reading names the fault.
            }
        }
        checkCharacters(source, text);
        YamlTrees yaml = new YamlTrees(source, Yaml11.respellingScanner(text), maxNesting);
        try {
            yaml.documents(documents);
        } catch (MarkedYamlEngineException e) {
            throw SyntaxErrors.explain(source, e);
        } catch (YamlEngineException | IllegalArgumentException e) {
            // A few faults come without a mark, such as an escape beyond Unicode.
            throw invalid(yaml.reached, "this is not valid YAML: correct the value here");
        }
    }

    private static void checkCharacters(String source, String text) {
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c == 0x7F || !(StreamReader.isPrintable(c) || Character.isSurrogate(c))) {
                throw invalid(
                        Location.after(source, text.substring(0, i)),
                        "YAML does not allow the character U+%04X: remove it, or write \\u%04X within double quotes"
                                .formatted((int) c, (int) c));
            }
        }
    }

    private void documents(List<Node> documents) {
        while (!parser.checkEvent(Event.ID.StreamEnd)) {
            if (parser.next().getEventId() == Event.ID.DocumentStart) {
                anchors.clear();
                documents.add(node(parser.next(), 0, null));
            }
        }
    }

    /** Reads the node that starts with {@code event} and lies within {@code depth} collections. */
    private Node node(Event event, int depth, @Nullable Location key) {
        if (event instanceof AliasEvent alias) {
            return alias(alias, depth);
        }
        String anchor = ((NodeEvent) event).getAnchor().map(Object::toString).orElse(null);
        if (anchor == null) {
            return content(event, depth, key);
        }
        anchors.remove(anchor);
        long valuesBefore = values;
        long charactersBefore = characters;
        int deepestBefore = deepest;
        deepest = depth;
        Node node = content(event, depth, key);
        // An anchor of the same name within this node is the later one, and so it stays.
        anchors.putIfAbsent(
                anchor, new Anchor(node, values - valuesBefore, characters - charactersBefore, deepest - depth));
        deepest = Math.max(deepest, deepestBefore);
        return node;
    }

    private Node alias(AliasEvent alias, int depth) {
        Location location = SyntaxErrors.location(source, alias.getStartMark());
        Anchor anchor = anchors.get(alias.getAlias().getValue());
        if (anchor == null) {
            throw invalid(
                    location,
                    "no anchor &" + alias.getAlias() + " ends before this alias in the same document: define it"
                            + " first, or quote a value that starts with \"*\"");
        }
        values += anchor.values();
        characters += anchor.characters();
        repeatedValues += anchor.values();
        repeatedCharacters += anchor.characters();
        if (repeatedValues > REPEATED_VALUES || repeatedCharacters > REPEATED_CHARACTERS) {
            throw new DocumentException(
                    location,
                    "RunawayAliases",
                    "this file's aliases expand to more than " + REPEATED_VALUES + " values or "
                            + (REPEATED_CHARACTERS >> 20) + " MB of text: use fewer aliases within anchors");
        }
        reach(depth + anchor.height(), location);
        return anchor.node();
    }

    private Node content(Event event, int depth, @Nullable Location key) {
        values++;
        Location start = SyntaxErrors.location(source, event.getStartMark());
        reached = start;
        if (event instanceof ScalarEvent scalar) {
            characters += scalar.getValue().length();
            return new Node.Scalar(value(scalar, start), start);
        }
        reach(depth + 1, start);
        Location location = key == null ? start : key;
        if (event.getEventId() == Event.ID.MappingStart) {
            return new Node.Mapping(entries(depth + 1), location);
        }
        List<Node> items = new ArrayList<>();
        for (Event item = parser.next(); item.getEventId() != Event.ID.SequenceEnd; item = parser.next()) {
            items.add(node(item, depth + 1, null));
        }
        return new Node.Sequence(items, location);
    }

    private void reach(int depth, Location location) {
        DocumentException.checkNesting(depth, maxNesting, location);
        deepest = Math.max(deepest, depth);
    }

    /** As in kubectl, whatever sets a key last wins, even a merge that follows the key. */
    private Map<String, Node> entries(int depth) {
        Map<String, Node> entries = new LinkedHashMap<>(4);
        for (Event event = parser.next(); event.getEventId() != Event.ID.MappingEnd; event = parser.next()) {
            Node key = node(event, depth, null);
            if (!(key instanceof Node.Scalar name) || name.value() == null) {
                throw invalid(key.location(), "a key cannot be null, a mapping or a list: put it in quotes");
            }
            Node value = node(parser.next(), depth, key.location());
            if (isMergeKey(event)) {
                merge(value, entries, key.location());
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
                && key.getTag().map((TAG + "merge")::equals).orElse(key.isPlain());
    }

    private static void merge(Node value, Map<String, Node> into, Location location) {
        Map<String, Node> merged = new LinkedHashMap<>();
        for (Node part : value instanceof Node.Sequence list ? list.items() : List.of(value)) {
            if (!(part instanceof Node.Mapping mapping)) {
                throw invalid(
                        location, "\"<<\" merges mappings only: give it a mapping or a list of them, or quote it");
            }
            mapping.entries().forEach(merged::putIfAbsent);
        }
        into.putAll(merged);
    }

    private @Nullable Object value(ScalarEvent scalar, Location location) {
        String text = strings.computeIfAbsent(scalar.getValue(), value -> value);
        String tag = scalar.getTag().orElse(null);
        if (tag == null) {
            return scalar.isPlain() ? resolve(text, location) : text;
        }
        return switch (tag) {
            case TAG + "bool", TAG + "int", TAG + "float", TAG + "null" -> resolve(text, location);
            case TAG + "binary" -> new String(Base64.getMimeDecoder().decode(text), UTF_8);
            default -> text;
        };
    }

    private static @Nullable Object resolve(String text, Location location) {
        if (Scalars.isNotFinite(text)) {
            throw invalid(location, "Kubernetes has no number " + text + ": write a finite number, or quote it");
        }
        return Scalars.resolve(text);
    }

    private static DocumentException invalid(Location location, String message) {
        return new DocumentException(location, DocumentException.INVALID_YAML, message);
    }
}
