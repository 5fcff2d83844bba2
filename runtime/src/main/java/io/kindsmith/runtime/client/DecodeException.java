package io.kindsmith.runtime.client;

import io.fabric8.kubernetes.client.KubernetesClientException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** An object from the server does not fit its Java class. */
public final class DecodeException extends KubernetesClientException {
    private static final long serialVersionUID = 1L;

    private final String namespace;
    private final String name;
    private final String uid;
    private final String resourceVersion;
    private final String field;
    private final WatchEvent.@Nullable Type eventType;

    DecodeException(
            String message,
            ObjectKey key,
            String uid,
            String resourceVersion,
            String field,
            WatchEvent.@Nullable Type eventType,
            @Nullable Throwable cause) {
        super(message, cause);
        this.namespace = key.namespace();
        this.name = key.name();
        this.uid = uid;
        this.resourceVersion = resourceVersion;
        this.field = field;
        this.eventType = eventType;
    }

    /** Returns the object's key, unless it has no name. */
    public Optional<ObjectKey> key() {
        return name.isEmpty() ? Optional.empty() : Optional.of(new ObjectKey(namespace, name));
    }

    /** Returns the object's UID, unless it has none. */
    public Optional<String> uid() {
        return uid.isEmpty() ? Optional.empty() : Optional.of(uid);
    }

    /** Returns the object's resourceVersion, or an empty string if it has none. */
    public String resourceVersion() {
        return resourceVersion;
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
