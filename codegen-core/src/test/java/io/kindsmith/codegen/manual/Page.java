package io.kindsmith.codegen.manual;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.commonmark.node.Node;
import org.commonmark.parser.IncludeSourceSpans;
import org.commonmark.parser.Parser;

/** A Markdown file, and the name that messages give it. */
record Page(String name, Path file, Node document) {
    private static final Parser PARSER = Parser.builder()
            .includeSourceSpans(IncludeSourceSpans.BLOCKS_AND_INLINES)
            .build();

    static Page read(Path root, Path file) {
        try {
            String name = root.relativize(file).toString().replace('\\', '/');
            return new Page(name, file, PARSER.parse(Files.readString(file)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Returns the line that a node starts on, counted from 1. */
    static int line(Node node) {
        return node.getSourceSpans().get(0).getLineIndex() + 1;
    }

    /** Returns the nodes of one type below {@code parent}, in the order of the text. */
    static <T extends Node> List<T> all(Node parent, Class<T> type) {
        List<T> found = new ArrayList<>();
        for (Node child = parent.getFirstChild(); child != null; child = child.getNext()) {
            if (type.isInstance(child)) {
                found.add(type.cast(child));
            }
            found.addAll(all(child, type));
        }
        return found;
    }

    String problem(Node node, String message) {
        return name + ":" + line(node) + ": " + message;
    }
}
