package io.kindsmith.runtime.copy;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.NullUnmarked;

/**
 * Deep copies of everything that needs no generated code. For annotated types, use the generated {@code DeepCopy}.
 *
 * <p>Each method returns null exactly when it is given null. Nullness annotations cannot say that to every checker, so
 * this class leaves nullness unspecified.
 */
@NullUnmarked
public final class Copies {
    private static final Copier STANDARD = Copier.builder().build();

    private Copies() {}

    /**
     * Copies a {@link DeepCopyable}, one of fabric8's models, a {@code JsonNode}, or an array, collection, map or
     * {@code Optional} of such values. An immutable value is returned as it is.
     *
     * @throws IllegalArgumentException if it meets an object of any other class; the message names the class
     */
    public static <T> T of(T source) {
        return STANDARD.copy(source);
    }

    /** Returns a modifiable list of what {@code copier} makes of each element. Null elements stay null. */
    public static <T> List<T> list(List<T> source, UnaryOperator<T> copier) {
        return source == null ? null : Containers.addCopies(source, new ArrayList<>(source.size()), copier);
    }

    /**
     * Returns a modifiable map with the same keys in the same order, and what {@code copier} makes of each value. Null
     * values stay null, and a sorted map keeps its comparator.
     */
    public static <V> Map<String, V> map(Map<String, V> source, UnaryOperator<V> copier) {
        if (source == null) {
            return null;
        }
        Map<String, V> copy = Containers.emptyLike(source);
        for (Map.Entry<String, V> entry : source.entrySet()) {
            V value = entry.getValue();
            copy.put(entry.getKey(), value == null ? null : copier.apply(value));
        }
        return copy;
    }
}
