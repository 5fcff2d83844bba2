package io.kindsmith.runtime.internal;

import java.util.function.Consumer;

/**
 * The fields behind an immutable options class. They are set only on a fresh copy, and hold immutable values.
 *
 * @param <V> the subclass itself
 */
public abstract class OptionValues<V extends OptionValues<V>> implements Cloneable {

    /** Returns a copy that {@code change} has been applied to. */
    @SuppressWarnings("unchecked") // A clone has this object's class, which is V.
    public final V with(Consumer<V> change) {
        try {
            V copy = (V) clone();
            change.accept(copy);
            return copy;
        } catch (CloneNotSupportedException e) {
            throw new AssertionError(e);
        }
    }
}
