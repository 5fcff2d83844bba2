package io.kindsmith.codegen.internal.emit.copy;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.concurrent.atomic.AtomicReference;
import tools.jackson.databind.node.BinaryNode;
import tools.jackson.databind.node.POJONode;
import tools.jackson.databind.node.ValueNode;

/** Judges a copy by walking both objects' fields, with no help from their equals() or from the code under test. */
public final class ObjectGraphs {
    private static final String IMMUTABLE =
            "java\\.lang\\.(String|Boolean|Character|Byte|Short|Integer|Long|Float|Double|Class)"
                    + "|java\\.(time|math|net|nio)\\..*|sun\\.nio\\..*|java\\.io\\.File"
                    + "|java\\.util\\.(UUID|Locale|Currency|Optional(Int|Long|Double)|regex\\.Pattern)";

    private final Set<Object> inSource = Collections.newSetFromMap(new IdentityHashMap<>());
    private final IdentityHashMap<Object, String> inCopy = new IdentityHashMap<>();
    private final List<Class<?>> shared;

    private ObjectGraphs(List<Class<?>> shared) {
        this.shared = shared;
    }

    /**
     * Fails unless both have the same classes, values, order and nulls, and no mutable object is in both.
     *
     * @param shared types whose objects must be the very same in both
     * @return how many mutable objects the copy is made of
     */
    public static int assertDeepCopy(Object source, Object copy, Class<?>... shared) {
        ObjectGraphs graphs = new ObjectGraphs(List.of(shared));
        graphs.compare(source, copy, source.getClass().getSimpleName());
        graphs.inCopy.forEach((object, path) -> check(!graphs.inSource.contains(object), path, "is shared"));
        return graphs.inCopy.size();
    }

    private void compare(Object source, Object copy, String path) {
        if (source == null || copy == null) {
            check(source == copy, path, "is null on one side");
        } else if (shared.stream().anyMatch(type -> type.isInstance(source)) || source instanceof Enum) {
            check(source == copy, path, "should be shared");
        } else if (source.getClass().getName().matches(IMMUTABLE) || isScalarNode(source)) {
            check(source.equals(copy), path, "differs");
        } else if (source instanceof Optional<?> optional) {
            compare(optional.orElse(null), ((Optional<?>) copy).orElse(null), path + ".get()");
        } else {
            inSource.add(source);
            inCopy.put(copy, path);
            compareMutable(source, copy, path);
        }
    }

    private void compareMutable(Object source, Object copy, String path) {
        Class<?> type = source.getClass();
        boolean jdk = type.getName().matches("(java|sun)\\..*");
        if (!(source instanceof Map.Entry) && (!jdk || Modifier.isPublic(type.getModifiers()))) {
            check(type == copy.getClass(), path, "is a " + copy.getClass() + ", not a " + type);
        }
        if (type.isArray()) {
            compareAll(elements(source), elements(copy), path);
        } else if (source instanceof Map<?, ?> map) {
            compareAll(map.keySet(), ((Map<?, ?>) copy).keySet(), path + ".keys");
            compareAll(map.values(), ((Map<?, ?>) copy).values(), path);
        } else if (source instanceof Collection<?> collection) {
            compareAll(collection, (Collection<?>) copy, path);
        } else if (source instanceof Map.Entry<?, ?> entry) {
            compare(entry.getKey(), ((Map.Entry<?, ?>) copy).getKey(), path + ".key");
            compare(entry.getValue(), ((Map.Entry<?, ?>) copy).getValue(), path + ".value");
        } else if (source instanceof AtomicReference<?> reference) {
            compare(reference.get(), ((AtomicReference<?>) copy).get(), path + ".get()");
        } else if (jdk) {
            assertThat(copy).as(path).hasToString(source.toString());
        }
        check(comparator(source) == comparator(copy), path, "has another comparator");
        for (Field field : fields(type)) {
            if (!field.getName().equals("_nodeFactory")) {
                compare(read(field, source), read(field, copy), path + "." + field.getName());
            }
        }
    }

    private void compareAll(Collection<?> source, Collection<?> copy, String path) {
        check(source.size() == copy.size(), path, "has another size");
        Iterator<?> copies = copy.iterator();
        int index = 0;
        for (Object element : source) {
            compare(element, copies.next(), path + "[" + index++ + "]");
        }
    }

    private static Object comparator(Object container) {
        if (container instanceof SortedMap<?, ?> map) {
            return map.comparator();
        } else if (container instanceof SortedSet<?> set) {
            return set.comparator();
        }
        return container instanceof PriorityQueue<?> queue ? queue.comparator() : null;
    }

    private static boolean isScalarNode(Object value) {
        return value instanceof ValueNode && !(value instanceof BinaryNode || value instanceof POJONode);
    }

    private static List<Object> elements(Object array) {
        Object[] elements = new Object[Array.getLength(array)];
        Arrays.setAll(elements, i -> Array.get(array, i));
        return Arrays.asList(elements);
    }

    /** Returns the instance fields that a class has beyond the JDK's. */
    static List<Field> fields(Class<?> type) {
        List<Field> fields = new ArrayList<>();
        for (Class<?> owner = type; !owner.getName().matches("(java|sun)\\..*"); owner = owner.getSuperclass()) {
            for (Field field : owner.getDeclaredFields()) {
                if (!Modifier.isStatic(field.getModifiers())) {
                    field.setAccessible(true);
                    fields.add(field);
                }
            }
        }
        return fields;
    }

    private static Object read(Field field, Object object) {
        try {
            return field.get(object);
        } catch (IllegalAccessException e) {
            throw new IllegalStateException(e);
        }
    }

    private static void check(boolean holds, String path, String complaint) {
        if (!holds) {
            throw new AssertionError(path + " " + complaint);
        }
    }
}
