package io.kindsmith.yaml.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import tools.jackson.core.JacksonException;

/** Reads YAML or JSON as kubectl does. Every tree is small enough to walk with its aliases written out. */
public final class Documents {
    /** A limit on nesting that keeps a recursive walk within a thread's default stack. */
    public static final int MAX_NESTING = 1000;

    private Documents() {}

    /**
     * Returns the documents in UTF-8, UTF-16 or UTF-32 text. An empty document is a null scalar.
     *
     * @throws DocumentException if the text is malformed or over a limit
     */
    public static List<Node> read(byte[] bytes) {
        List<Node> documents = new ArrayList<>();
        read("", bytes, MAX_NESTING, documents);
        return documents;
    }

    /** As {@link #read(byte[])}, from text. */
    public static List<Node> read(String text) {
        return read(text.getBytes(UTF_8));
    }

    /**
     * As {@link #read(byte[])}, into a list in which the documents before a fault stay.
     *
     * @param source what locations call the text; if it ends in {@code .json}, faults are described in JSON's terms
     * @param maxNesting how many mappings and lists may lie within each other
     */
    public static void read(String source, byte[] bytes, int maxNesting, List<Node> documents) {
        String text = decode(source, bytes);
        DocumentException asJson = null;
        boolean namedJson = source.toLowerCase(Locale.ROOT).endsWith(".json");
        if (namedJson || JsonTrees.mayBeJson(text)) {
            try {
                documents.addAll(JsonTrees.read(source, text, maxNesting));
                return;
            } catch (DocumentException e) {
                if (!e.isSyntax()) {
                    throw e;
                }
                asJson = e; // As for kubectl, it may still be YAML.
            }
        }
        try {
            YamlTrees.read(source, text, maxNesting, documents);
        } catch (DocumentException asYaml) {
            if (!asYaml.isSyntax()) {
                throw asYaml;
            }
            throw SyntaxErrors.diagnose(asJson != null && namedJson ? asJson : asYaml, text);
        }
    }

    /** Returns the text without byte-order marks. */
    private static String decode(String source, byte[] bytes) {
        Charset charset = UTF_8;
        ByteBuffer input = ByteBuffer.wrap(bytes);
        try {
            charset = JsonTrees.charset(bytes);
            // Files that were joined with cat have a mark at the start of each part.
            return withoutMark(charset.newDecoder().decode(input).toString()).replace("\n\uFEFF", "\n");
        } catch (CharacterCodingException | JacksonException e) {
            throw new DocumentException(
                    Location.after(source, withoutMark(new String(bytes, 0, input.position(), charset))),
                    "InvalidEncoding",
                    "the bytes here are not " + charset + " text: save the file as UTF-8");
        }
    }

    private static String withoutMark(String text) {
        return text.startsWith("\uFEFF") ? text.substring(1) : text;
    }
}
