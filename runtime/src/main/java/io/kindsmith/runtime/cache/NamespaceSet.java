package io.kindsmith.runtime.cache;

import io.kindsmith.runtime.internal.Names;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/**
 * The namespaces to watch, which may change while informers run. Give it to {@link InformerOptions#namespaces(NamespaceSet)}
 * for any number of factories. An empty set watches nothing. Thread-safe.
 */
public final class NamespaceSet {

    /** Is called with the set's lock held, so it hears of changes one at a time and in order. */
    interface Follower {
        void added(String namespace);

        void removed(String namespace);

        /** The namespaces to start with have all been added. */
        void complete();
    }

    private final Set<String> names = new ConcurrentSkipListSet<>();
    private final List<Follower> followers = new CopyOnWriteArrayList<>();
    private final Object source;

    /** Held for each change. It is taken before an informer's write lock, never after. */
    private final Object lock = new Object();

    private boolean complete;

    private NamespaceSet(@Nullable Object source) {
        this.source = source == null ? this : source;
    }

    /**
     * Returns a set that starts with these namespaces.
     *
     * @throws IllegalArgumentException if one is not the name of a namespace
     */
    public static NamespaceSet of(String... namespaces) {
        NamespaceSet set = new NamespaceSet(null);
        List.of(namespaces).forEach(set::add);
        set.markComplete();
        return set;
    }

    /** Returns a set that {@code source} has yet to fill. Its informers do not sync before {@link #markComplete}. */
    static NamespaceSet filledBy(Object source) {
        return new NamespaceSet(source);
    }

    static String checkName(String namespace) {
        if (!Names.isDnsLabel(namespace)) {
            throw new IllegalArgumentException("\"" + namespace + "\" is not the name of a namespace");
        }
        return namespace;
    }

    /**
     * Starts to watch a namespace, which need not exist yet, and returns whether it is new to the set. This does not wait
     * for its objects: see {@link Informer#hasSynced(String)}.
     *
     * @throws IllegalArgumentException if it is not the name of a namespace
     */
    public boolean add(String namespace) {
        checkName(namespace);
        synchronized (lock) {
            boolean added = names.add(namespace);
            if (added) {
                followers.forEach(follower -> follower.added(namespace));
            }
            return added;
        }
    }

    /**
     * Stops watching a namespace, and returns whether it was in the set. By then its objects have left the caches, and
     * controllers send no further write for them. Handlers get {@link EventHandler#onNamespaceRemoved}.
     *
     * @throws IllegalArgumentException if it is not the name of a namespace
     */
    public boolean remove(String namespace) {
        checkName(namespace);
        synchronized (lock) {
            boolean removed = names.remove(namespace);
            if (removed) {
                followers.forEach(follower -> follower.removed(namespace));
            }
            return removed;
        }
    }

    /** Returns the sorted names that the set has now. */
    public List<String> names() {
        return List.copyOf(names);
    }

    boolean contains(String namespace) {
        return names.contains(namespace);
    }

    Object source() {
        return source;
    }

    void markComplete() {
        synchronized (lock) {
            complete = true;
            followers.forEach(Follower::complete);
        }
    }

    /** Tells {@code follower} of the namespaces that are there, and then of each change. */
    void follow(Follower follower) {
        synchronized (lock) {
            followers.add(follower);
            names.forEach(follower::added);
            if (complete) {
                follower.complete();
            }
        }
    }

    void unfollow(Follower follower) {
        followers.remove(follower);
    }

    @Override
    public String toString() {
        return names.toString();
    }
}
