package io.kindsmith.yaml.internal;

import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.ErrorReportConfiguration;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.StreamWriteConstraints;
import tools.jackson.core.TokenStreamLocation;
import tools.jackson.core.io.ContentReference;
import tools.jackson.core.io.IOContext;
import tools.jackson.core.json.ByteSourceJsonBootstrapper;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.util.BufferRecycler;

/** Builds trees from Jackson's tokens. JSON is no subset of YAML: it has tabs anywhere, and keys of any length. */
final class JsonTrees {
    private static final Pattern START = Pattern.compile("\\s*+[{\\[]");

    /** Loaded on first use: most input is YAML. */
    private static final class Factory {
        /** Jackson's own limits are below what an API server stores. */
        static final JsonFactory JSON = JsonFactory.builder()
                .disable(JsonFactory.Feature.CANONICALIZE_PROPERTY_NAMES)
                .streamReadConstraints(StreamReadConstraints.builder()
                        .maxNestingDepth(Integer.MAX_VALUE)
                        .maxNameLength(Integer.MAX_VALUE)
                        .maxNumberLength(Integer.MAX_VALUE)
                        .maxStringLength(Integer.MAX_VALUE)
                        .build())
                .build();
    }

    private final String source;
    private final JsonParser parser;
    private final int maxNesting;

    /** Schemas repeat their keys and descriptions, so each text is kept once. */
    private final Map<String, String> strings = new HashMap<>();

    private JsonTrees(String source, JsonParser parser, int maxNesting) {
        this.source = source;
        this.parser = parser;
        this.maxNesting = maxNesting;
    }

    /** Returns the Unicode encoding that the first bytes show. YAML and JSON have the same rule for that. */
    static Charset charset(byte[] bytes) {
        IOContext context = new IOContext(
                StreamReadConstraints.defaults(),
                StreamWriteConstraints.defaults(),
                ErrorReportConfiguration.defaults(),
                new BufferRecycler(),
                ContentReference.unknown(),
                false,
                null);
        return Charset.forName(new ByteSourceJsonBootstrapper(context, bytes, 0, bytes.length)
                .detectEncoding()
                .getJavaName());
    }

    /** Whether the text starts as a JSON object or array does. */
    static boolean mayBeJson(String text) {
        return START.matcher(text).lookingAt();
    }

    /** Returns the values in the text; kubectl takes several in a row. */
    static List<Node> read(String source, String text, int maxNesting) {
        try (JsonParser parser = Factory.JSON.createParser(ObjectReadContext.empty(), text)) {
            JsonTrees trees = new JsonTrees(source, parser, maxNesting);
            List<Node> documents = new ArrayList<>();
            while (parser.nextToken() != null) {
                documents.add(trees.node(1, null));
            }
            return documents;
        } catch (JacksonException e) {
            throw SyntaxErrors.explain(location(source, e.getLocation()), e);
        }
    }

    /** Reads the value that starts with the current token. A collection there would be the {@code depth}th. */
    private Node node(int depth, @Nullable Location key) {
        Location start = location(source, parser.currentTokenLocation());
        if (parser.currentToken().isScalarValue()) {
            return new Node.Scalar(scalar(start), start);
        }
        DocumentException.checkNesting(depth, maxNesting, start);
        Location location = key == null ? start : key;
        if (parser.isExpectedStartArrayToken()) {
            List<Node> items = new ArrayList<>();
            while (parser.nextToken() != JsonToken.END_ARRAY) {
                items.add(node(depth + 1, null));
            }
            return new Node.Sequence(items, location);
        }
        Map<String, Node> entries = new LinkedHashMap<>(4);
        while (parser.nextToken() != JsonToken.END_OBJECT) {
            String name = string();
            Location nameLocation = location(source, parser.currentTokenLocation());
            parser.nextToken();
            entries.put(name, node(depth + 1, nameLocation));
        }
        return new Node.Mapping(entries, location);
    }

    private @Nullable Object scalar(Location location) {
        if (!parser.currentToken().isNumeric()) {
            return parser.hasToken(JsonToken.VALUE_STRING) ? string() : Scalars.resolve(parser.getString());
        }
        Number number = Scalars.decimal(parser.getString());
        if (number == null) {
            throw new DocumentException(
                    location,
                    DocumentException.INVALID_JSON,
                    "this number does not fit in 64 bits: write a smaller one");
        }
        return number;
    }

    private String string() {
        return strings.computeIfAbsent(parser.getString(), text -> text);
    }

    private static Location location(String source, TokenStreamLocation token) {
        return new Location(source, token.getLineNr(), token.getColumnNr());
    }
}
