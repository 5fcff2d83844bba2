package io.kindsmith.runtime.internal.json;

import java.util.function.UnaryOperator;

/** The deep copies that need Jackson. */
public final class JsonCopies {
    private static final String JACKSON_2_NODE = "com.fasterxml.jackson.databind.JsonNode";
    private static final String JACKSON_3_NODE = "tools.jackson.databind.JsonNode";

    private JsonCopies() {}

    /** Copies an object by writing and reading it, as fabric8's {@code clone} does. */
    @SuppressWarnings("unchecked") // It is read as its own class.
    public static <T> T throughJson(T value) {
        return (T) JsonCodec.present(JsonTrees.MAPPER.read(JsonTrees.write(value), value.getClass()));
    }

    /** Returns whether {@code type} is one of the tree classes of either Jackson. */
    public static boolean isNode(Class<?> type) {
        return descends(type, JACKSON_2_NODE) || descends(type, JACKSON_3_NODE);
    }

    /** Copies a node. Jackson's own deepCopy() shares the bytes of a binary node and the object in a POJO node. */
    public static Object node(Object source, UnaryOperator<Object> pojoCopier) {
        return descends(source.getClass(), JACKSON_3_NODE)
                ? Jackson3Nodes.copy(source, pojoCopier)
                : Jackson2Nodes.copy(source, pojoCopier);
    }

    /** Goes by the name, because that class may be missing. */
    private static boolean descends(Class<?> type, String name) {
        Class<?> ancestor = type;
        while (ancestor != null && !ancestor.getName().equals(name)) {
            ancestor = ancestor.getSuperclass();
        }
        return ancestor != null;
    }
}
