package io.kindsmith.runtime.cache;

import io.kindsmith.runtime.client.ApiClient;
import java.time.Duration;
import java.util.Objects;

/** The base of a generated {@code Informers} class: a typed view of a factory, which it owns or shares. Thread-safe. */
public abstract class InformerSet implements AutoCloseable {
    private final InformerFactory factory;
    private final boolean owned;

    /** Creates a factory of its own, which {@link #close()} closes. */
    protected InformerSet(ApiClient client, InformerOptions options) {
        this.factory = InformerFactory.create(client, options);
        this.owned = true;
    }

    /** Uses a factory that somebody else closes. */
    protected InformerSet(InformerFactory shared) {
        this.factory = Objects.requireNonNull(shared, "shared");
        this.owned = false;
    }

    /** Returns the factory, to share with another jar's {@code Informers} or to look up a kind by name. */
    public final InformerFactory factory() {
        return factory;
    }

    /** Starts the informers asked for so far; see {@link InformerFactory#start()}. */
    public final void start() {
        factory.start();
    }

    /** Waits for the started informers; see {@link InformerFactory#waitForCacheSync}. */
    public final SyncReport waitForCacheSync(Duration timeout) {
        return factory.waitForCacheSync(timeout);
    }

    /** Closes the factory if this set created it, and leaves a shared one running. */
    @Override
    public final void close() {
        if (owned) {
            factory.close();
        }
    }
}
