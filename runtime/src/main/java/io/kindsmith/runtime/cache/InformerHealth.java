package io.kindsmith.runtime.cache;

import io.kindsmith.runtime.client.ObjectKey;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** How an informer was doing at one moment. Immutable. */
public final class InformerHealth {
    private final boolean synced;
    private final boolean connected;
    private final @Nullable Instant lastContact;
    private final @Nullable InformerException lastError;
    private final List<ObjectKey> skipped;
    private final List<String> forbiddenNamespaces;
    private final int backlog;

    InformerHealth(
            boolean synced,
            boolean connected,
            @Nullable Instant lastContact,
            @Nullable InformerException lastError,
            List<ObjectKey> skipped,
            List<String> forbiddenNamespaces,
            int backlog) {
        this.synced = synced;
        this.connected = connected;
        this.lastContact = lastContact;
        this.lastError = lastError;
        this.skipped = skipped;
        this.forbiddenNamespaces = forbiddenNamespaces;
        this.backlog = backlog;
    }

    /** Returns whether the first list is in the cache. This never turns false again, so it says nothing of freshness. */
    public boolean synced() {
        return synced;
    }

    /**
     * Returns whether the informer is running and, in each of its namespaces, its latest list or watch has not failed. A
     * watch that went silent counts as failed unless the next one opens within a tenth of the idle timeout. If the
     * namespaces can change, one that is {@linkplain #forbiddenNamespaces() forbidden} does not count as failed.
     */
    public boolean connected() {
        return connected;
    }

    /**
     * Returns when the server last sent a list, the start of a watch, an event or a bookmark. With several namespaces
     * it is the oldest such time, and empty until all have answered.
     */
    public Optional<Instant> lastContact() {
        return Optional.ofNullable(lastContact);
    }

    /** Returns the latest failure, even if the informer has recovered since. */
    public Optional<InformerException> lastError() {
        return Optional.ofNullable(lastError);
    }

    /** Returns the sorted keys of objects whose current version could not be decoded or transformed. */
    public List<ObjectKey> skipped() {
        return skipped;
    }

    /** Returns the sorted namespaces whose latest list or watch was forbidden. The informer keeps trying them. */
    public List<String> forbiddenNamespaces() {
        return forbiddenNamespaces;
    }

    /** Returns how many calls wait for the handler that is furthest behind. */
    public int backlog() {
        return backlog;
    }

    @Override
    public String toString() {
        return (synced ? "synced" : "not synced")
                + (connected ? ", connected" : ", not connected")
                + (lastContact == null ? "" : ", last contact " + lastContact)
                + (skipped.isEmpty() ? "" : ", " + skipped.size() + " skipped")
                + (forbiddenNamespaces.isEmpty() ? "" : ", forbidden in " + forbiddenNamespaces)
                + (backlog == 0 ? "" : ", backlog " + backlog)
                + (lastError == null ? "" : ", last error: " + lastError.getMessage());
    }
}
