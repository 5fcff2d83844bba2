package io.kindsmith.yaml.internal;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A JSON value and its place in the input. Aliases share a node, so a tree is never changed once it is read. */
public sealed interface Node {

    /** Returns where the value starts; for a mapping or a sequence under a key, where that key does. */
    Location location();

    /** Returns the value without locations: a scalar's value, or a list or map of such. */
    default @Nullable Object toJava() {
        return toJava(this, exact -> exact);
    }

    /** As {@link #toJava()}, with numbers as Jackson reads them: the narrowest integer class, or a double. */
    default @Nullable Object toUntyped() {
        return toJava(this, Node::narrow);
    }

    private static @Nullable Object toJava(Node node, UnaryOperator<Number> numbers) {
        if (node instanceof Mapping mapping) {
            Map<String, @Nullable Object> map = new LinkedHashMap<>();
            for (Map.Entry<String, Node> entry : mapping.entries().entrySet()) {
                map.put(entry.getKey(), toJava(entry.getValue(), numbers));
            }
            return Collections.unmodifiableMap(map);
        }
        if (node instanceof Sequence sequence) {
            List<@Nullable Object> list = new ArrayList<>(sequence.items().size());
            for (Node item : sequence.items()) {
                list.add(toJava(item, numbers));
            }
            return Collections.unmodifiableList(list);
        }
        Object value = ((Scalar) node).value();
        return value instanceof Number number ? numbers.apply(number) : value;
    }

    private static Number narrow(Number number) {
        if (!(number instanceof BigInteger integer)) {
            return number.doubleValue();
        } else if (integer.bitLength() < Integer.SIZE) {
            return integer.intValue();
        }
        return integer.bitLength() < Long.SIZE ? Long.valueOf(integer.longValue()) : integer;
    }

    /** Returns the value of a key, or null if this is no mapping or the key is absent or set to null. */
    default @Nullable Node get(String key) {
        return null;
    }

    /** Returns the value of a key if it is a string. */
    default @Nullable String text(String key) {
        return get(key) instanceof Scalar scalar && scalar.value() instanceof String text ? text : null;
    }

    /** Keys are in the order of the input. */
    record Mapping(Map<String, Node> entries, Location location) implements Node {
        @Override
        public @Nullable Node get(String key) {
            Node value = entries.get(key);
            return value instanceof Scalar scalar && scalar.value() == null ? null : value;
        }
    }

    record Sequence(List<Node> items, Location location) implements Node {}

    /** A string, a boolean, a {@code BigInteger}, a {@code BigDecimal} or null. */
    record Scalar(@Nullable Object value, Location location) implements Node {}
}
