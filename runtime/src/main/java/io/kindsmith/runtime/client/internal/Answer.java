package io.kindsmith.runtime.client.internal;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The server's answer to a write that it accepted. The writer gets the same instances and may change them, so an
 * interceptor copies what it keeps.
 *
 * @param metadata the object's, even if the rest does not fit its class. A delete has none, and a scale has no labels
 * @param object null for a delete, and if the object does not fit its class
 * @param failure why the object does not fit
 */
public record Answer(
        ObjectMeta metadata,
        @Nullable HasMetadata object,
        @Nullable RuntimeException failure) {

    /** Returns the answer that holds {@code object}. */
    public static Answer of(HasMetadata object) {
        return new Answer(Objects.requireNonNullElseGet(object.getMetadata(), ObjectMeta::new), object, null);
    }

    /** Returns the answer to a delete, whose body nobody reads. */
    public static Answer empty() {
        return new Answer(new ObjectMeta(), null, null);
    }

    /** Returns the object, or throws the failure. */
    public <R> R as(Class<R> type) {
        if (failure != null) {
            throw failure;
        }
        return type.cast(Objects.requireNonNull(object));
    }
}
