package io.kindsmith.runtime.copy;

import static java.lang.invoke.MethodType.methodType;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.SortedMap;
import java.util.SortedSet;
import org.jspecify.annotations.Nullable;

/** Where objects of one class keep their state, how much of it reflection can reach, and how to make a blank one. */
final class FieldLayout {
    private static final ClassValue<FieldLayout> LAYOUTS = new ClassValue<>() {
        @Override
        protected FieldLayout computeValue(Class<?> type) {
            try {
                return new FieldLayout(type);
            } catch (ReflectiveOperationException e) {
                throw new IllegalArgumentException("Cannot copy a " + type.getName() + ": " + e, e);
            }
        }
    };

    private final Class<?> type;
    private final List<Field> fields = new ArrayList<>();
    /** The nearest superclass that is the JDK's. */
    private final Class<?> base;

    private final boolean constant;
    private @Nullable Class<?> closed;
    private @Nullable Constructor<?> constructor;
    private @Nullable Constructor<?> sortedConstructor;
    /** The {@code add} or {@code put} of the JDK's container, past the overrides that have seen each element once. */
    private @Nullable MethodHandle insert;

    private FieldLayout(Class<?> type) throws ReflectiveOperationException {
        this.type = type;
        Class<?> top = type;
        Class<?> owner = type;
        for (; !Values.isJdk(owner); owner = owner.getSuperclass()) {
            top = owner;
            for (Field field : instanceFields(owner)) {
                if (field.trySetAccessible()) {
                    fields.add(field);
                } else {
                    closed = owner;
                }
            }
        }
        this.base = owner;
        this.constant = isStateless(base)
                && type.getConstructors().length == 0
                && fields.stream().allMatch(field -> Modifier.isFinal(field.getModifiers()));

        boolean container = !isStateless(base) && isContainer(base) && hasConstructor(base);
        if (container && !top.getModule().isOpen(top.getPackageName(), FieldLayout.class.getModule())) {
            closed = top;
        }
        if (closed != null) {
            return;
        }
        if (type.isRecord()) {
            List<RecordComponent> components = List.of(type.getRecordComponents());
            List<String> names =
                    components.stream().map(RecordComponent::getName).toList();
            fields.sort(Comparator.comparingInt(field -> names.indexOf(field.getName())));
            constructor = accessible(type.getDeclaredConstructor(
                    components.stream().map(RecordComponent::getType).toArray(Class<?>[]::new)));
        } else if (container) {
            constructor = runningOnly(base.getConstructor());
            sortedConstructor =
                    hasConstructor(base, Comparator.class) ? runningOnly(base.getConstructor(Comparator.class)) : null;
            FieldLayout.class.getModule().addReads(top.getModule());
            MethodHandles.Lookup lookup = MethodHandles.privateLookupIn(top, MethodHandles.lookup());
            insert = Map.class.isAssignableFrom(base)
                    ? lookup.findSpecial(base, "put", methodType(Object.class, Object.class, Object.class), top)
                    : lookup.findSpecial(base, "add", methodType(boolean.class, Object.class), top);
        } else if (isStateless(base)) {
            constructor = runningOnly(Object.class.getConstructor());
        }
    }

    static FieldLayout of(Class<?> type) {
        return LAYOUTS.get(type);
    }

    /** Returns the fields that can be read and set, shadowed ones included. A record's are in its constructor's order. */
    List<Field> fields() {
        return fields;
    }

    /** Returns a class outside the JDK whose module keeps its fields from the runtime, or null if there is none. */
    @Nullable
    Class<?> closed() {
        return closed;
    }

    /** Whether a copy can be made by reflection alone. */
    boolean isReachable() {
        return constructor != null;
    }

    /** Whether nobody can make or change such an object, which may be one of a few that are compared by identity. */
    boolean isConstant() {
        return constant && closed == null;
    }

    Object newRecord(@Nullable Object[] components) throws ReflectiveOperationException {
        return requireConstructor().newInstance(components);
    }

    /** Returns an object whose fields and elements are yet to be set. */
    Object blankLike(Object source) throws ReflectiveOperationException {
        return sortedConstructor == null
                ? requireConstructor().newInstance()
                : sortedConstructor.newInstance(comparator(source));
    }

    /** If the class extends one of the JDK's containers, adds a copy of each element to {@code target}. */
    void copyElements(Object source, Object target, Copier copier) {
        MethodHandle method = insert;
        if (method != null && source instanceof Map<?, ?> map) {
            map.forEach((key, value) -> call(method, target, copier.copy(key), copier.copy(value)));
        } else if (method != null) {
            ((Collection<?>) source).forEach(element -> call(method, target, copier.copy(element)));
        }
    }

    private static void call(MethodHandle method, @Nullable Object... arguments) {
        try {
            method.invokeWithArguments(arguments);
        } catch (Throwable e) {
            throw ModelPlan.unchecked(e);
        }
    }

    private Constructor<?> requireConstructor() {
        if (constructor == null) {
            throw new IllegalStateException(type.getName() + " cannot be made by reflection");
        }
        return constructor;
    }

    /**
     * Returns a constructor of this class that runs only a superclass's, as Java's serialization does. The class's own
     * may need arguments, refuse them or have side effects. javac warns of any direct use of this factory.
     */
    private @Nullable Constructor<?> runningOnly(Constructor<?> inherited) throws ReflectiveOperationException {
        Class<?> factory;
        try {
            factory = Class.forName("sun.reflect.ReflectionFactory");
        } catch (ClassNotFoundException withoutJdkUnsupported) {
            return inherited.getParameterCount() == 0 ? noArgumentConstructor() : null;
        }
        return (Constructor<?>) factory.getMethod("newConstructorForSerialization", Class.class, Constructor.class)
                .invoke(factory.getMethod("getReflectionFactory").invoke(null), type, inherited);
    }

    @Nullable
    Constructor<?> noArgumentConstructor() {
        return Arrays.stream(type.getDeclaredConstructors())
                .filter(candidate -> candidate.getParameterCount() == 0 && candidate.trySetAccessible())
                .findFirst()
                .orElse(null);
    }

    private static @Nullable Constructor<?> accessible(Constructor<?> candidate) {
        return candidate.trySetAccessible() ? candidate : null;
    }

    private static boolean hasConstructor(Class<?> owner, Class<?>... parameters) {
        return Arrays.stream(owner.getConstructors())
                .anyMatch(candidate -> Arrays.equals(candidate.getParameterTypes(), parameters));
    }

    private static @Nullable Object comparator(Object source) {
        if (source instanceof SortedMap<?, ?> map) {
            return map.comparator();
        } else if (source instanceof SortedSet<?> set) {
            return set.comparator();
        }
        return ((PriorityQueue<?>) source).comparator();
    }

    private static boolean isContainer(Class<?> owner) {
        return Collection.class.isAssignableFrom(owner) || Map.class.isAssignableFrom(owner);
    }

    /** The JDK's abstract containers have only caches and counters. */
    private static boolean isStateless(@Nullable Class<?> owner) {
        return owner == null
                || (isContainer(owner) && Modifier.isAbstract(owner.getModifiers()))
                || (instanceFields(owner).isEmpty() && isStateless(owner.getSuperclass()));
    }

    private static List<Field> instanceFields(Class<?> owner) {
        return Arrays.stream(owner.getDeclaredFields())
                .filter(field -> !Modifier.isStatic(field.getModifiers()))
                .toList();
    }
}
