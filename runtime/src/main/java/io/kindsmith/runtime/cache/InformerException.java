package io.kindsmith.runtime.cache;

import io.kindsmith.runtime.client.ObjectKey;
import io.kindsmith.runtime.client.ResourceType;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Something that went wrong in an informer, as given to the error handler and kept in its health. The informer carries
 * on after every one. The message is one line that names the resource, the object if there is one, and the cause.
 */
public final class InformerException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    /** What failed. */
    public enum Reason {
        /** A list failed, and will be sent again. */
        LIST,
        /** A watch failed or went silent, and will be opened again. */
        WATCH,
        /** An object does not fit its Java class, and was skipped. */
        DECODE,
        /** The transform threw, and the object was skipped. */
        TRANSFORM,
        /** An index function threw, and the object is missing from that index. */
        INDEX,
        /** A handler threw. */
        HANDLER,
        /** The mutation detector found that a cached object had been changed. */
        MUTATION,
        /** The cache was read, but the informer was asked for after its factory's start and is not running. */
        NOT_STARTED
    }

    private final Reason reason;
    private final transient ResourceType<?> type;
    private final transient @Nullable ObjectKey key;
    private final Instant time;

    InformerException(
            Reason reason,
            String message,
            ResourceType<?> type,
            @Nullable ObjectKey key,
            Instant time,
            @Nullable Throwable cause) {
        super(message, cause);
        this.reason = reason;
        this.type = type;
        this.key = key;
        this.time = time;
    }

    InformerException copy() {
        return new InformerException(reason, String.valueOf(getMessage()), type, key, time, getCause());
    }

    /** Returns what failed. */
    public Reason reason() {
        return reason;
    }

    /** Returns the informer's kind. */
    public ResourceType<?> type() {
        return type;
    }

    /** Returns the object concerned, if the failure is about one. */
    public Optional<ObjectKey> key() {
        return Optional.ofNullable(key);
    }

    /** Returns when it happened. */
    public Instant time() {
        return time;
    }
}
