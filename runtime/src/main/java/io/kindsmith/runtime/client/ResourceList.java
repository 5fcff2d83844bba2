package io.kindsmith.runtime.client;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.ListMeta;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * A collection, or one page of it.
 *
 * @param <T> the class of the kind's objects
 */
public final class ResourceList<T extends HasMetadata> implements Iterable<T> {
    private final List<T> items;
    private final ListMeta metadata;

    ResourceList(List<T> items, ListMeta metadata) {
        this.items = Collections.unmodifiableList(items);
        this.metadata = metadata;
    }

    /** Returns the objects, in the server's order. */
    public List<T> items() {
        return items;
    }

    /** Returns the version of the whole collection. A watch from it misses no later change. */
    public String resourceVersion() {
        return Objects.requireNonNullElse(metadata.getResourceVersion(), "");
    }

    /** Returns what to give {@link ListOptions#continueToken} for the next page, unless this is the last. */
    public Optional<String> continueToken() {
        return Optional.ofNullable(metadata.getContinue()).filter(token -> !token.isEmpty());
    }

    /** Returns about how many objects follow this page, if the server says. */
    public OptionalLong remainingItemCount() {
        Long count = metadata.getRemainingItemCount();
        return count == null ? OptionalLong.empty() : OptionalLong.of(count);
    }

    @Override
    public Iterator<T> iterator() {
        return items.iterator();
    }

    @Override
    public String toString() {
        return items.size() + " items at " + resourceVersion();
    }
}
