package io.kindsmith.runtime.internal.json;

import java.util.function.UnaryOperator;

/** The deep copies that need Jackson. */
public final class JsonCopies {
    private JsonCopies() {}

    /** Copies an object by writing and reading it, as fabric8's {@code clone} does. */
    @SuppressWarnings("unchecked") // It is read as its own class.
    public static <T> T throughJson(T value) {
        return (T) JsonCodec.present(JsonTrees.MAPPER.read(JsonTrees.write(value), value.getClass()));
    }

    /** Returns whether {@code type} is one of the tree classes of either Jackson. */
    public static boolean isNode(Class<?> type) {
        return Nodes.JACKSON_2.includes(type) || Nodes.JACKSON_3.includes(type);
    }

    /** Copies a node. Jackson's own deepCopy() shares the bytes of a binary node and the object in a POJO node. */
    public static Object node(Object source, UnaryOperator<Object> pojoCopier) {
        return Nodes.JACKSON_3.includes(source.getClass())
                ? Jackson3Nodes.copy(source, pojoCopier)
                : Jackson2Nodes.copy(source, pojoCopier);
    }
}
