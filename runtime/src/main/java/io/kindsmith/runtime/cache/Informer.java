package io.kindsmith.runtime.cache;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.kindsmith.runtime.cache.internal.InformerInternals;
import io.kindsmith.runtime.client.ApiClient;
import io.kindsmith.runtime.client.ObjectKey;
import io.kindsmith.runtime.client.ResourceType;
import io.kindsmith.runtime.internal.Arguments;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/**
 * A cache of one kind that follows the API server. Its {@link InformerFactory} starts and stops it. Thread-safe.
 *
 * <p>The cache is eventually consistent. It may miss states that an object passed through while the server could not be
 * reached, but an object never goes back to an earlier state. No failure stops an informer: each is logged, given to
 * the error handler and shown in {@link #health()}.
 *
 * <p>Reads send no request, do not wait for the first list, and see one snapshot. They return the cached instances,
 * which everyone shares: <b>copy an object before changing it</b>.
 *
 * @param <T> the kind's class
 */
public class Informer<T extends HasMetadata> {
    static {
        InformerInternals.setAccessor(informer -> ((Informer<?>) informer).shared.internals());
    }

    private final SharedInformer<T> shared;

    Informer(SharedInformer<T> shared) {
        this.shared = shared;
    }

    /** For generated code: creates another view of the same cache, handlers and watch. */
    protected Informer(Informer<T> shared) {
        this.shared = shared.shared;
    }

    final SharedInformer<T> shared() {
        return shared;
    }

    /** Returns the kind. */
    public final ResourceType<T> type() {
        return shared.type();
    }

    /** Returns the client that this informer lists and watches with, and whose clock it uses. */
    public final ApiClient apiClient() {
        return shared.services().client();
    }

    /**
     * Adds a handler with the informer's resync period. It hears of each object already cached, then of every later
     * change, with no gap and no repeat. Adding it twice gives two registrations.
     *
     * @throws IllegalStateException if the informer has stopped
     */
    public final Registration addHandler(EventHandler<? super T> handler) {
        return shared.addHandler(Objects.requireNonNull(handler, "handler"), null);
    }

    /**
     * Adds a handler that gets {@code onUpdate(x, x)} for each cached object once a period, or never if that is zero.
     * The period is at least a second and, once the informer has started, at least the shortest period it started
     * with. An informer whose own period is zero resyncs nobody.
     *
     * @throws IllegalStateException if the informer has stopped
     */
    public final Registration addHandler(EventHandler<? super T> handler, Duration resyncPeriod) {
        return shared.addHandler(
                Objects.requireNonNull(handler, "handler"), Arguments.notNegative("resyncPeriod", resyncPeriod));
    }

    /**
     * Adds an index, which covers the cached objects at once. Adding the same instance again does nothing.
     *
     * @throws IllegalArgumentException if another index has its name
     * @throws IllegalStateException if the informer has stopped
     */
    public final void addIndex(Index<? super T, ?> index) {
        shared.addIndex(index);
    }

    /** Returns the cached object with this key. */
    public final Optional<T> get(ObjectKey key) {
        return Optional.ofNullable(shared.indexer().get(key));
    }

    /** Returns all cached objects, in no promised order. */
    public final List<T> list() {
        return Collections.unmodifiableList(shared.indexer().list(""));
    }

    /**
     * Returns the cached objects that have this value in the index, in no promised order.
     *
     * @throws IllegalArgumentException if the index has not been added
     */
    public final <V> List<T> byIndex(Index<? super T, V> index, V value) {
        return Collections.unmodifiableList(shared.indexer().byIndex(index, Objects.requireNonNull(value, "value")));
    }

    /** Returns the keys of what {@link #byIndex} finds, sorted by namespace and name. */
    public final <V> List<ObjectKey> keysByIndex(Index<? super T, V> index, V value) {
        return byIndex(index, value).stream().map(ObjectKey::of).sorted().toList();
    }

    /** Returns the values that at least one cached object has in the index. */
    public final <V> Set<V> indexValues(Index<? super T, V> index) {
        return shared.indexer().values(index);
    }

    /**
     * Returns whether the first list, of every namespace that the informer started with, is in the cache. Once true, it
     * stays true. If the namespaces can change, one that is forbidden is not waited for.
     */
    public final boolean hasSynced() {
        return shared.hasSynced();
    }

    /** Returns whether this namespace is watched now, and its first list is in the cache. */
    public final boolean hasSynced(String namespace) {
        return shared.resourceVersion(namespace) != null;
    }

    /**
     * Returns the resourceVersion, from a list, an event or a bookmark, up to which the cache is complete for a
     * namespace. It is empty before the first list, and for a namespace that is not watched.
     *
     * @param namespace any text, such as the empty one, if the kind is cluster-scoped or all namespaces are watched
     */
    public final Optional<String> lastAppliedResourceVersion(String namespace) {
        return Optional.ofNullable(shared.resourceVersion(namespace));
    }

    /** Returns how the informer is doing now. */
    public final InformerHealth health() {
        return shared.health();
    }

    /** Returns the group, version and resource, such as {@code apps/v1/deployments}. */
    @Override
    public final String toString() {
        return GroupVersionResource.of(type()).toString();
    }
}
