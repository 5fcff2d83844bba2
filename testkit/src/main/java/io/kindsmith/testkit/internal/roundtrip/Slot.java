package io.kindsmith.testkit.internal.roundtrip;

import io.kindsmith.validation.internal.schema.Trees;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Where a value is in an object.
 *
 * @param steps names and indexes, from the root
 * @param field null where the schema says nothing
 */
record Slot(List<Object> steps, @Nullable Field field) {
    static Slot root(Field field) {
        return new Slot(List.of(), field);
    }

    /** The slots directly within this one, which holds this value. */
    List<Slot> children(@Nullable Object value) {
        List<Slot> children = new ArrayList<>();
        for (String name : Trees.map(value).keySet()) {
            children.add(new Slot(with(name), field == null ? null : field.child(name)));
        }
        for (int i = 0; i < Trees.list(value).size(); i++) {
            children.add(new Slot(with(i), field == null ? null : field.items()));
        }
        return children;
    }

    /** This slot and all within it, parents first. */
    Stream<Slot> walk(@Nullable Object value) {
        return Stream.concat(
                Stream.of(this), children(value).stream().flatMap(child -> child.walk(step(value, child.last()))));
    }

    /** Null also if the object no longer has this slot. */
    @Nullable
    Object get(Map<String, @Nullable Object> object) {
        return at(object, steps);
    }

    /** Does nothing if the object no longer has this slot. */
    void set(Map<String, @Nullable Object> object, @Nullable Object value) {
        Object parent = at(object, steps.subList(0, steps.size() - 1));
        if (last() instanceof Integer index) {
            if (index < Trees.list(parent).size()) {
                Trees.list(parent).set(index, value);
            }
        } else if (parent instanceof Map) {
            Trees.map(parent).replace(last().toString(), value);
        }
    }

    void remove(Map<String, @Nullable Object> object) {
        Object parent = at(object, steps.subList(0, steps.size() - 1));
        if (last() instanceof Integer index) {
            if (index < Trees.list(parent).size()) {
                Trees.list(parent).remove((int) index);
            }
        } else if (parent instanceof Map) {
            Trees.map(parent).remove(last().toString());
        }
    }

    Object last() {
        return steps.get(steps.size() - 1);
    }

    private List<Object> with(Object step) {
        return Stream.concat(steps.stream(), Stream.of(step)).toList();
    }

    private static @Nullable Object at(@Nullable Object value, List<Object> steps) {
        return steps.isEmpty() ? value : at(step(value, steps.get(0)), steps.subList(1, steps.size()));
    }

    private static @Nullable Object step(@Nullable Object value, Object step) {
        if (step instanceof Integer index) {
            return index < Trees.list(value).size() ? Trees.list(value).get(index) : null;
        }
        return Trees.get(value, step.toString());
    }
}
