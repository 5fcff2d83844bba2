package io.kindsmith.runtime.cache.internal;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.kindsmith.runtime.client.ObjectKey;
import org.jspecify.annotations.Nullable;

/**
 * An object whose current version could not be decoded or transformed.
 *
 * @param metadata that of the current version; it is shared, and must not be changed
 * @param problem one line that names the object and the cause
 * @param lastGood the earlier version that stays in the cache, if there is one
 */
public record SkippedObject(
        ObjectKey key,
        ObjectMeta metadata,
        String problem,
        @Nullable HasMetadata lastGood) {}
