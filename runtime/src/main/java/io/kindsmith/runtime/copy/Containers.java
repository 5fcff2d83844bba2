package io.kindsmith.runtime.copy;

import java.lang.reflect.Array;
import java.lang.reflect.Modifier;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Deque;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Hashtable;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.Stack;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.Vector;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ConcurrentMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CopyOnWriteArraySet;
import java.util.concurrent.LinkedBlockingDeque;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.PriorityBlockingQueue;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Copies arrays, collections and maps. The JDK's public classes keep their class, order and comparator. Any other
 * implementation, such as an unmodifiable view, becomes the JDK's modifiable one with the same order.
 */
// Whoever chose an obsolete or identity-based class gets that class back.
@SuppressWarnings({"JdkObsolete", "IdentityHashMapUsage"})
final class Containers {
    private Containers() {}

    /** Returns the way to copy a {@code type}, or null if it is no container or holds more than its elements. */
    @SuppressWarnings("unchecked")
    static @Nullable UnaryOperator<Object> copierFor(Class<?> type, Copier copier) {
        if (type.isArray()) {
            return source -> array(source, copier);
        }
        if (Collection.class.isAssignableFrom(type) && !addsFields(type)) {
            UnaryOperator<Object> deep = copier::copy;
            return source -> collection((Collection<Object>) source, deep);
        }
        if (Map.class.isAssignableFrom(type) && !addsFields(type)) {
            return source -> putCopies((Map<Object, Object>) source, emptyLike((Map<Object, Object>) source), copier);
        }
        return null;
    }

    static <T, C extends Collection<T>> C addCopies(Collection<T> source, C target, UnaryOperator<T> copier) {
        if (!source.isEmpty()) {
            for (T element : source) {
                target.add(element == null ? null : copier.apply(element));
            }
        }
        return target;
    }

    static Map<Object, Object> putCopies(Map<Object, Object> source, Map<Object, Object> target, Copier copier) {
        if (!source.isEmpty()) {
            // Unlike entrySet(), forEach leaves no view object behind in the source, which may be cached for long.
            source.forEach((key, value) -> target.put(copier.copy(key), copier.copy(value)));
        }
        return target;
    }

    /** Returns a map that holds {@code size} entries without growing. */
    static <K, V> Map<K, V> linkedHashMap(int size) {
        return size == 0 ? new LinkedHashMap<>() : new LinkedHashMap<>((int) Math.ceil(size / 0.75));
    }

    @SuppressWarnings("unchecked")
    static <K, V> Map<K, V> emptyLike(Map<K, V> source) {
        if (source instanceof LinkedHashMap) {
            return linkedHashMap(source.size());
        } else if (source instanceof HashMap) {
            // Grown in the same steps as its source, it iterates in the same order.
            return new HashMap<>();
        } else if (source instanceof SortedMap<K, V> sorted) {
            return source instanceof ConcurrentMap
                    ? new ConcurrentSkipListMap<>(sorted.comparator())
                    : new TreeMap<>(sorted.comparator());
        } else if (source instanceof ConcurrentMap) {
            return new ConcurrentHashMap<>();
        } else if (source instanceof EnumMap<?, ?> enums) {
            return cleared((Map<K, V>) enums.clone());
        } else if (source instanceof Hashtable<K, V> table) {
            // A clone of Properties keeps the defaults, which nothing else can reach.
            return cleared((Map<K, V>) table.clone());
        } else if (source instanceof IdentityHashMap) {
            return new IdentityHashMap<>();
        }
        return linkedHashMap(source.size());
    }

    private static <K, V> Map<K, V> cleared(Map<K, V> map) {
        map.clear();
        return map;
    }

    private static Object collection(Collection<Object> source, UnaryOperator<Object> copier) {
        Object collection = source;
        if (collection instanceof EnumSet<?> enums) {
            return enums.clone();
        }
        return addCopies(source, source instanceof Set<Object> set ? emptySet(set) : emptySequence(source), copier);
    }

    private static Collection<Object> emptySet(Set<Object> source) {
        if (source instanceof SortedSet<Object> sorted) {
            return source instanceof ConcurrentSkipListSet
                    ? new ConcurrentSkipListSet<>(sorted.comparator())
                    : new TreeSet<>(sorted.comparator());
        } else if (source instanceof CopyOnWriteArraySet) {
            return new CopyOnWriteArraySet<>();
        } else if (source instanceof ConcurrentHashMap.KeySetView) {
            return ConcurrentHashMap.newKeySet();
        }
        return source.getClass() == HashSet.class ? new HashSet<>() : new LinkedHashSet<>();
    }

    private static Collection<Object> emptySequence(Collection<Object> source) {
        if (source instanceof LinkedList) {
            return new LinkedList<>();
        } else if (source instanceof CopyOnWriteArrayList) {
            return new CopyOnWriteArrayList<>();
        } else if (source instanceof Vector) {
            return source instanceof Stack ? new Stack<>() : new Vector<>();
        } else if (source instanceof PriorityQueue<Object> queue) {
            return new PriorityQueue<>(queue.comparator());
        } else if (source instanceof PriorityBlockingQueue<Object> queue) {
            return new PriorityBlockingQueue<>(Math.max(1, queue.size()), queue.comparator());
        } else if (source instanceof BlockingQueue<Object> queue) {
            int capacity =
                    (int) Math.max(1, Math.min(Integer.MAX_VALUE, (long) queue.size() + queue.remainingCapacity()));
            if (source instanceof ArrayBlockingQueue) {
                return new ArrayBlockingQueue<>(capacity);
            }
            return source instanceof Deque ? new LinkedBlockingDeque<>(capacity) : new LinkedBlockingQueue<>(capacity);
        } else if (source instanceof ConcurrentLinkedQueue) {
            return new ConcurrentLinkedQueue<>();
        } else if (source instanceof ConcurrentLinkedDeque) {
            return new ConcurrentLinkedDeque<>();
        }
        return source instanceof Queue ? new ArrayDeque<>() : new ArrayList<>(source.size());
    }

    private static Object array(Object source, Copier copier) {
        if (source instanceof Object[] objects) {
            Object[] copy = objects.clone();
            Arrays.setAll(copy, i -> copier.copy(objects[i]));
            return copy;
        }
        int length = Array.getLength(source);
        Object copy = Array.newInstance(source.getClass().getComponentType(), length);
        System.arraycopy(source, 0, copy, 0, length);
        return copy;
    }

    /** Whether this extends a class such as ArrayList, which already holds the elements, with state of its own. */
    private static boolean addsFields(Class<?> type) {
        boolean fields = false;
        Class<?> current = type;
        for (; !current.getName().startsWith("java."); current = current.getSuperclass()) {
            fields |= Arrays.stream(current.getDeclaredFields())
                    .anyMatch(field -> !field.isSynthetic() && !Modifier.isStatic(field.getModifiers()));
        }
        return fields && current != Object.class && !Modifier.isAbstract(current.getModifiers());
    }
}
