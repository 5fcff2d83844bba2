package io.kindsmith.codegen.internal.yaml;

import io.kindsmith.codegen.internal.model.Position;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A JSON value and its place in the input. Aliases share a node, so a tree is never changed once it is read. */
public sealed interface Node {

    /** Returns where the value starts; for a mapping or a sequence under a key, where that key does. */
    Position position();

    /** Returns the value without positions: a scalar's value, or a list or map of such. */
    @Nullable
    Object toJava();

    /** Returns the value of a key, or null if this is no mapping or the key is absent or set to null. */
    default @Nullable Node get(String key) {
        return null;
    }

    /** Returns the value of a key if it is a string. */
    default @Nullable String text(String key) {
        return get(key) instanceof Scalar scalar && scalar.value() instanceof String text ? text : null;
    }

    /** Keys are in the order of the input. */
    record Mapping(Map<String, Node> entries, Position position) implements Node {
        @Override
        public @Nullable Node get(String key) {
            Node value = entries.get(key);
            return value instanceof Scalar scalar && scalar.value() == null ? null : value;
        }

        @Override
        public Object toJava() {
            Map<String, @Nullable Object> map = new LinkedHashMap<>();
            entries.forEach((key, value) -> map.put(key, value.toJava()));
            return Collections.unmodifiableMap(map);
        }
    }

    record Sequence(List<Node> items, Position position) implements Node {
        @Override
        public Object toJava() {
            List<@Nullable Object> list = new ArrayList<>(items.size());
            items.forEach(item -> list.add(item.toJava()));
            return Collections.unmodifiableList(list);
        }
    }

    /** A string, a boolean, a {@code BigInteger}, a {@code BigDecimal} or null. */
    record Scalar(@Nullable Object value, Position position) implements Node {
        @Override
        public @Nullable Object toJava() {
            return value;
        }
    }
}
