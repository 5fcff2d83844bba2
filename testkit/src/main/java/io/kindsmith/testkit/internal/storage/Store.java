package io.kindsmith.testkit.internal.storage;

import io.kindsmith.testkit.internal.wire.Meta;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The objects, their recent history, and the watches on them. Callers hold this object's lock. */
public final class Store {
    /** Bounds the memory of a long test. A watch from further back gets 410, as on the real server. */
    private static final int HISTORY = 50_000;

    /** Where an object is kept. {@code resource} is a {@link Resource#id()}. */
    public record Key(String resource, String namespace, String name) {
        public static Key of(String resource, JsonNode object) {
            return new Key(resource, Meta.namespace(object), Meta.name(object));
        }

        /** Lists are in the order of this string, as they are in etcd. */
        String path() {
            return namespace + "/" + name;
        }
    }

    /** One write. {@code before} is null for a create, and {@code after} for a delete. */
    public record Change(
            long revision,
            Key key,
            @Nullable ObjectNode before,
            @Nullable ObjectNode after) {}

    private final Map<String, NavigableMap<String, ObjectNode>> objects = new HashMap<>();
    private final Deque<Change> history = new ArrayDeque<>();
    private final List<Consumer<Change>> listeners = new ArrayList<>();
    private final List<WatchStream> watches = new CopyOnWriteArrayList<>();
    // Nothing has ever had resourceVersion 1, so asking for it gets 410 here as it does on the real server.
    private long revision = 2;
    private long oldest = 2;

    public long revision() {
        return revision;
    }

    /** The earliest revision that can still be listed at or watched from. */
    public long oldest() {
        return oldest;
    }

    public void listen(Consumer<Change> listener) {
        listeners.add(listener);
    }

    /** May be used without the lock. */
    public List<WatchStream> watches() {
        return watches;
    }

    @Nullable
    public ObjectNode get(Key key) {
        return all(key.resource()).get(key.path());
    }

    public NavigableMap<String, ObjectNode> all(String resource) {
        return objects.computeIfAbsent(resource, id -> new TreeMap<>());
    }

    public List<Key> keysIn(String namespace) {
        List<Key> keys = new ArrayList<>();
        // '0' follows '/' in ASCII, so this range holds exactly the keys that start with "namespace/".
        objects.forEach((resource, all) -> all.subMap(namespace + "/", namespace + "0")
                .values()
                .forEach(object -> keys.add(Key.of(resource, object))));
        return keys;
    }

    /** A resource's objects as they were at a revision that is not before {@link #oldest()}. */
    public NavigableMap<String, ObjectNode> at(String resource, long revision) {
        List<Change> later = since(resource, revision);
        if (later.isEmpty()) {
            return all(resource);
        }
        NavigableMap<String, ObjectNode> snapshot = new TreeMap<>(all(resource));
        for (int i = later.size() - 1; i >= 0; i--) {
            Change change = later.get(i);
            snapshot.compute(change.key().path(), (path, now) -> change.before());
        }
        return snapshot;
    }

    List<Change> since(String resource, long revision) {
        List<Change> changes = new ArrayList<>();
        for (Iterator<Change> newestFirst = history.descendingIterator(); newestFirst.hasNext(); ) {
            Change change = newestFirst.next();
            if (change.revision() <= revision) {
                break;
            }
            if (change.key().resource().equals(resource)) {
                changes.add(change);
            }
        }
        Collections.reverse(changes);
        return changes;
    }

    /** Gives the object its resourceVersion. Nobody may change the tree afterwards. */
    void put(String resource, ObjectNode object) {
        Meta.of(object).put("resourceVersion", Long.toString(++revision));
        Key key = Key.of(resource, object);
        publish(new Change(revision, key, all(resource).put(key.path(), object), object));
    }

    void remove(Key key) {
        publish(new Change(++revision, key, all(key.resource()).remove(key.path()), null));
    }

    public void compact() {
        history.clear();
        oldest = revision;
    }

    private void publish(Change change) {
        history.add(change);
        if (history.size() > HISTORY) {
            oldest = history.remove().revision();
        }
        watches.forEach(watch -> watch.offer(change));
        listeners.forEach(listener -> listener.accept(change));
    }
}
