package io.kindsmith.runtime.client;

import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.kindsmith.runtime.copy.Copies;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** An object from the server does not fit its Java class. */
public final class DecodeException extends KubernetesClientException {
    private static final long serialVersionUID = 1L;

    private final ObjectMeta metadata;
    private final String field;
    private final WatchEvent.@Nullable Type eventType;

    DecodeException(
            String message,
            ObjectMeta metadata,
            String field,
            WatchEvent.@Nullable Type eventType,
            @Nullable Throwable cause) {
        super(message, cause);
        this.metadata = metadata;
        this.field = field;
        this.eventType = eventType;
    }

    /** Returns the object's key, unless it has no name. */
    public Optional<ObjectKey> key() {
        return keyOf(metadata);
    }

    static Optional<ObjectKey> keyOf(ObjectMeta metadata) {
        return present(metadata.getName())
                .map(name -> new ObjectKey(present(metadata.getNamespace()).orElse(""), name));
    }

    /** Returns the object's UID, unless it has none. */
    public Optional<String> uid() {
        return present(metadata.getUid());
    }

    /** Returns the object's resourceVersion, or an empty string if it has none. */
    public String resourceVersion() {
        return present(metadata.getResourceVersion()).orElse("");
    }

    /** Returns a copy of the object's metadata, without {@code managedFields} and any field that does not fit. */
    public ObjectMeta metadata() {
        return Copies.of(metadata);
    }

    private static Optional<String> present(@Nullable String text) {
        return Optional.ofNullable(text).filter(found -> !found.isEmpty());
    }

    /** Returns the path of the field that does not fit, such as {@code spec.ports[0].port}. */
    public String field() {
        return field;
    }

    /** Returns what happened to the object, if it came from a watch. */
    public Optional<WatchEvent.Type> eventType() {
        return Optional.ofNullable(eventType);
    }
}
