package io.kindsmith.runtime.controller.internal;

import io.kindsmith.runtime.cache.Informer;
import io.kindsmith.runtime.client.Selector;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What a controller listens to.
 *
 * @param own the informer of the kind that it reconciles
 * @param others those of its children and of what it watches
 * @param limitTo makes it reconcile only the objects that match. It is called before the start
 */
public record ControllerInternals(Informer<?> own, List<Informer<?>> others, Consumer<Selector> limitTo) {
    private static volatile @Nullable Function<Object, ControllerInternals> accessor;

    /** Called by {@code Controller} as it is loaded, so that it needs no public method for this. */
    public static void setAccessor(Function<Object, ControllerInternals> accessor) {
        ControllerInternals.accessor = accessor;
    }

    /** Returns the internals of a {@code Controller}, which this package may not depend on. */
    public static ControllerInternals of(Object controller) {
        return Objects.requireNonNull(accessor).apply(controller);
    }
}
