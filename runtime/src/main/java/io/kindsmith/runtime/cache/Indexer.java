package io.kindsmith.runtime.cache;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.kindsmith.runtime.cache.InformerException.Reason;
import io.kindsmith.runtime.client.ObjectKey;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The cache and its indexes. Any thread may read, and each read sees one snapshot; one thread at a time may write.
 * Index functions run before the lock is taken, so a slow one never blocks a reader.
 */
final class Indexer<T extends HasMetadata> {
    private final Reporter reporter;

    // The lock covers the fields below, and the tables' maps. No map holds an empty collection.
    private final ReadWriteLock lock = new ReentrantReadWriteLock();
    /** By namespace, then name: this is the namespace index too, and an object costs one map entry and no key. */
    private final Map<String, Map<String, T>> namespaces = new HashMap<>();

    private final Map<String, Table> tables = new TreeMap<>();

    Indexer(Reporter reporter) {
        this.reporter = reporter;
    }

    /** Removes and upserts in one step. */
    void write(List<ObjectKey> removed, List<T> upserted) {
        List<Runnable> indexUpdates = new ArrayList<>();
        for (Table table : tables.values()) {
            upserted.forEach(object -> indexUpdates.add(table.prepare(object)));
        }
        lock.writeLock().lock();
        try {
            removed.forEach(this::remove);
            for (T object : upserted) {
                ObjectKey key = ObjectKey.of(object);
                namespaces
                        .computeIfAbsent(key.namespace(), unused -> new HashMap<>())
                        .put(key.name(), object);
            }
            indexUpdates.forEach(Runnable::run);
        } finally {
            lock.writeLock().unlock();
        }
    }

    private void remove(ObjectKey key) {
        Map<String, T> names = namespaces.get(key.namespace());
        if (names != null && names.remove(key.name()) != null && names.isEmpty()) {
            namespaces.remove(key.namespace());
        }
        tables.values().forEach(table -> table.set(key, List.of()));
    }

    void addIndex(Index<? super T, ?> index) {
        Index<?, ?> namesake = indexNamed(index.name());
        if (index.equals(namesake)) {
            return;
        }
        if (namesake != null) {
            throw new IllegalArgumentException(reporter + " already has another index named \"" + index + "\"");
        }
        Table table = new Table(index);
        list("").forEach(object -> table.prepare(object).run());
        lock.writeLock().lock();
        try {
            tables.put(index.name(), table);
        } finally {
            lock.writeLock().unlock();
        }
    }

    @Nullable
    T get(ObjectKey key) {
        return get(key.namespace(), key.name());
    }

    @Nullable
    T get(String namespace, String name) {
        lock.readLock().lock();
        try {
            return namesIn(namespace).get(name);
        } finally {
            lock.readLock().unlock();
        }
    }

    /** Returns a new list of the objects in a namespace, or of all objects if it is empty. */
    List<T> list(String namespace) {
        return read(() -> {
            if (!namespace.isEmpty()) {
                return new ArrayList<>(namesIn(namespace).values());
            }
            List<T> all = new ArrayList<>();
            namespaces.values().forEach(names -> all.addAll(names.values()));
            return all;
        });
    }

    /** Returns a new list of the objects that have this value. */
    List<T> byIndex(Index<?, ?> index, Object value) {
        return read(() -> {
            Table table = tableOf(index);
            if (table == null) {
                return new ArrayList<>(namesIn((String) value).values());
            }
            List<T> found = new ArrayList<>();
            for (ObjectKey key : table.keysByValue.getOrDefault(value, Set.of())) {
                found.add(Objects.requireNonNull(namesIn(key.namespace()).get(key.name())));
            }
            return found;
        });
    }

    /** Returns the values that at least one object has. */
    @SuppressWarnings("unchecked") // They all came from this index's function.
    <V> Set<V> values(Index<?, V> index) {
        return read(() -> {
            Table table = tableOf(index);
            return (Set<V>) Set.<Object>copyOf(table == null ? namespaces.keySet() : table.keysByValue.keySet());
        });
    }

    int size() {
        return read(() -> namespaces.values().stream().mapToInt(Map::size).sum());
    }

    /** Returns null for the namespace index, which needs no table. */
    private @Nullable Table tableOf(Index<?, ?> index) {
        if (!index.equals(indexNamed(index.name()))) {
            throw new IllegalArgumentException(
                    reporter + " has no index \"" + index + "\": give this same instance to addIndex first");
        }
        return tables.get(index.name());
    }

    private @Nullable Index<?, ?> indexNamed(String name) {
        if (name.equals(Index.namespace().name())) {
            return Index.namespace();
        }
        Table table = tables.get(name);
        return table == null ? null : table.index;
    }

    private Map<String, T> namesIn(String namespace) {
        return namespaces.getOrDefault(namespace, Map.of());
    }

    private <R> R read(Supplier<R> reader) {
        lock.readLock().lock();
        try {
            return reader.get();
        } finally {
            lock.readLock().unlock();
        }
    }

    private final class Table {
        final Index<? super T, ?> index;
        final Map<Object, Set<ObjectKey>> keysByValue = new HashMap<>();
        /** Remembered rather than worked out again, since the function may fail or answer differently next time. */
        final Map<ObjectKey, List<?>> valuesByKey = new HashMap<>();

        Table(Index<? super T, ?> index) {
            this.index = index;
        }

        /** Calls the index function now, and returns the step that records its answer. */
        Runnable prepare(T object) {
            ObjectKey key = ObjectKey.of(object);
            try {
                List<?> values = index.valuesOf(object);
                return () -> set(key, values);
            } catch (Throwable e) {
                reporter.report(Reason.INDEX, "left out of index \"" + index + "\"", key, e);
                return () -> set(key, List.of());
            }
        }

        void set(ObjectKey key, List<?> values) {
            List<?> before = valuesByKey.getOrDefault(key, List.of());
            if (before.equals(values)) {
                return;
            }
            for (Object value : before) {
                Set<ObjectKey> keys = keysByValue.get(value);
                if (keys != null && keys.remove(key) && keys.isEmpty()) {
                    keysByValue.remove(value);
                }
            }
            valuesByKey.remove(key);
            for (Object value : values) {
                keysByValue.computeIfAbsent(value, unused -> new HashSet<>(2)).add(key);
                valuesByKey.put(key, values);
            }
        }
    }
}
