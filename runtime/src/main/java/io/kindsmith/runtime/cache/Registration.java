package io.kindsmith.runtime.cache;

import java.time.Duration;

/** One handler's place on one informer. Thread-safe. */
public sealed interface Registration permits HandlerQueue {

    /** Returns whether the informer has synced and the handler has returned from all its initial-list adds. */
    boolean hasSynced();

    /**
     * Waits until {@link #hasSynced()}. Returns false on timeout, when the handler is removed or its informer stops
     * first, or when the thread is interrupted, whose flag then stays set.
     */
    boolean waitForSync(Duration timeout);

    /** Returns how many calls wait in the handler's buffer, not counting one in progress. */
    int backlog();

    /** Discards the handler's buffer and ends its calls, without waiting for one in progress. May be repeated. */
    void remove();

    /**
     * Removes the handler and waits for a call in progress to return.
     *
     * @throws IllegalStateException if called from that handler, which would wait for itself
     */
    void removeAndWait() throws InterruptedException;
}
