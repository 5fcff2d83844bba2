package io.kindsmith.runtime.cache.internal;

import io.kindsmith.runtime.client.ObjectKey;
import org.jspecify.annotations.Nullable;

/** An event handler that also implements this hears of skipped objects, in order with its other calls. */
public interface SkipHandler {

    /**
     * A version of an object has been skipped, or a skipped one has been replaced or deleted. A handler that is added late
     * hears of those that are skipped at that time.
     *
     * @param before null if the previous version was not skipped
     * @param after null if the object has been repaired or deleted
     */
    void onSkipChanged(ObjectKey key, @Nullable SkippedObject before, @Nullable SkippedObject after);
}
