package io.kindsmith.runtime.cache;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.kindsmith.runtime.cache.internal.WatchedNamespace;
import io.kindsmith.runtime.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** An informer's reflectors, one for each watched namespace. Any thread may read; changes need the write lock. */
final class Reflectors<T extends HasMetadata> {
    private final Map<String, Reflector<T>> byNamespace = new ConcurrentHashMap<>();
    private final Clock clock;
    private volatile boolean complete;

    Reflectors(Clock clock) {
        this.clock = clock;
    }

    void add(Reflector<T> reflector) {
        byNamespace.put(reflector.namespace().name(), reflector);
        reflector.start();
    }

    /** Stops the namespace's reflector, without waiting for its thread. */
    void remove(String namespace) {
        Reflector<T> reflector = byNamespace.remove(namespace);
        if (reflector != null) {
            reflector.namespace().markRemoved();
            reflector.stop();
        }
    }

    /** The namespaces to start with have all been added. */
    void markComplete() {
        complete = true;
    }

    void forEach(Consumer<Reflector<T>> action) {
        byNamespace.values().forEach(action);
    }

    @Nullable
    WatchedNamespace watchOf(String namespace) {
        Reflector<T> reflector = byNamespace.getOrDefault("", byNamespace.get(namespace));
        return reflector == null ? null : reflector.namespace();
    }

    /** Returns whether no first list is left to wait for. */
    boolean settled() {
        return complete && byNamespace.values().stream().allMatch(Reflector::settled);
    }

    boolean connected() {
        return complete && byNamespace.values().stream().allMatch(Reflector::connected);
    }

    /** Returns the oldest contact, or the present if there is no namespace that could fall behind. */
    @Nullable
    Instant lastContact() {
        if (!complete) {
            return null;
        }
        Instant oldest = clock.now();
        for (Reflector<T> reflector : byNamespace.values()) {
            Instant contact = reflector.lastContact();
            if (contact == null) {
                return null;
            }
            oldest = contact.isBefore(oldest) ? contact : oldest;
        }
        return oldest;
    }

    List<String> forbidden() {
        return byNamespace.values().stream()
                .filter(Reflector::forbidden)
                .map(reflector -> reflector.namespace().name())
                .filter(name -> !name.isEmpty())
                .sorted()
                .toList();
    }
}
