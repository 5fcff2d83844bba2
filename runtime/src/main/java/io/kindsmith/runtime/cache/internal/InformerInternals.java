package io.kindsmith.runtime.cache.internal;

import io.kindsmith.runtime.client.FieldSelector;
import io.kindsmith.runtime.client.ObjectKey;
import io.kindsmith.runtime.client.Selector;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What an informer selects, and what it has had to skip.
 *
 * @param skipped a live view. An object enters it before the cache can be seen to be stale, and leaves it only once the
 *     cache is right again, so read this first and the cache second.
 */
public record InformerInternals(
        Selector labelSelector, FieldSelector fieldSelector, Map<ObjectKey, SkippedObject> skipped) {
    private static volatile @Nullable Function<Object, InformerInternals> accessor;

    /** Called by {@code Informer} as it is loaded, so that it needs no public method for this. */
    public static void setAccessor(Function<Object, InformerInternals> accessor) {
        InformerInternals.accessor = accessor;
    }

    /** Returns the internals of an {@code Informer}, which this package may not depend on. */
    public static InformerInternals of(Object informer) {
        return Objects.requireNonNull(accessor).apply(informer);
    }
}
