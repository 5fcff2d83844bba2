package io.kindsmith.codegen.internal.input.schema;

import io.kindsmith.codegen.internal.model.Position;
import io.kindsmith.codegen.internal.model.Problems;
import io.kindsmith.yaml.internal.Node;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A mapping being read, which knows what to call itself in a message. As for the API server, a key set to null is
 * absent. A value of the wrong type is reported, and then counts as absent too.
 */
final class Cursor {
    /** The longest name in Kubernetes; longer text is cut short in messages. */
    private static final int QUOTED_LENGTH = 253;

    private final Node node;
    private final @Nullable Cursor parent;
    private final String step;
    private final Problems problems;
    private final int depth;

    private Cursor(Node node, @Nullable Cursor parent, String step, Problems problems) {
        this.node = node;
        this.parent = parent;
        this.step = step;
        this.problems = problems;
        this.depth = parent == null ? 0 : parent.depth + 1;
    }

    /** Starts at a mapping that messages call {@code subject}, such as {@code Widget v1}. */
    static Cursor root(Node node, String subject, Problems problems) {
        return new Cursor(node, null, subject, problems);
    }

    /** Moves to a node within this one, adding {@code step}, such as {@code .ports} or {@code []}, to the path. */
    Cursor enter(Node child, String step) {
        Cursor cursor = new Cursor(child, this, step, problems);
        if (!(child instanceof Node.Mapping) && !(child instanceof Node.Scalar scalar && scalar.value() == null)) {
            cursor.report("WrongType", "this is " + describe(child) + ": write a mapping of keys to values");
        }
        return cursor;
    }

    /** Moves to the mapping under a key, if there is one. */
    @Nullable
    Cursor child(String key) {
        Node child = node.get(key);
        if (child instanceof Node.Mapping) {
            return enter(child, "." + key);
        }
        wrongType(key, child, "write a mapping of keys to values");
        return null;
    }

    Node node() {
        return node;
    }

    Position position() {
        return InputFiles.position(node.location());
    }

    /** Returns the number of steps from the root. */
    int depth() {
        return depth;
    }

    /** Whether the path from the root, this mapping included, leads through {@code other}. */
    @SuppressWarnings("ReferenceEquality") // One place in the tree is meant, not an equal one.
    boolean isWithin(Node other) {
        return node == other || (parent != null && parent.isWithin(other));
    }

    boolean has(String key) {
        return node.get(key) != null;
    }

    /** Returns a string that is not empty. */
    @Nullable
    String text(String key) {
        Node value = node.get(key);
        if (value instanceof Node.Scalar scalar && scalar.value() instanceof String text) {
            return text.isEmpty() ? null : text;
        }
        wrongType(key, value, value instanceof Node.Scalar ? "put it in quotes" : "write a string");
        return null;
    }

    boolean flag(String key) {
        Node value = node.get(key);
        if (value instanceof Node.Scalar scalar && scalar.value() instanceof Boolean flag) {
            return flag;
        }
        wrongType(key, value, "write true or false, without quotes");
        return false;
    }

    List<Node> list(String key) {
        Node value = node.get(key);
        if (value instanceof Node.Sequence sequence) {
            return sequence.items();
        }
        wrongType(key, value, "write a list");
        return List.of();
    }

    Map<String, Node> entries(String key) {
        Node value = node.get(key);
        if (value instanceof Node.Mapping mapping) {
            return mapping.entries();
        }
        wrongType(key, value, "write a mapping of keys to values");
        return Map.of();
    }

    void report(String tag, String message) {
        report(node, tag, message);
    }

    /** Reports at the value of a key, or at this mapping if it has none. */
    void reportAt(String key, String tag, String message) {
        Node value = node.get(key);
        report(value == null ? node : value, tag, message);
    }

    void report(Node at, String tag, String message) {
        StringBuilder path = new StringBuilder();
        Cursor root = this;
        while (root.parent != null) {
            path.insert(0, shorten(root.step));
            root = root.parent;
        }
        String place = path.isEmpty() ? "" : ", " + path.substring(path.charAt(0) == '.' ? 1 : 0);
        problems.add(InputFiles.position(at.location()), tag, shorten(root.step) + place + ": " + message);
    }

    private void wrongType(String key, @Nullable Node value, String remedy) {
        if (value != null) {
            report(value, "WrongType", quote(key) + " is " + describe(value) + ": " + remedy);
        }
    }

    static String describe(Node node) {
        if (!(node instanceof Node.Scalar scalar)) {
            return node instanceof Node.Mapping ? "a mapping" : "a list";
        }
        if (scalar.value() instanceof String text) {
            return "the string " + quote(text);
        }
        if (scalar.value() == null) {
            return "null";
        }
        return (scalar.value() instanceof Boolean ? "the boolean " : "the number ") + scalar.value();
    }

    /** Quotes the user's text for a message of one line. */
    static String quote(String text) {
        return '"' + shorten(text) + '"';
    }

    private static String shorten(String text) {
        String start = text.length() > QUOTED_LENGTH ? text.substring(0, QUOTED_LENGTH) + "..." : text;
        return start.replaceAll("\\p{Cc}", " ");
    }
}
