package io.kindsmith.runtime.copy;

import static java.lang.invoke.MethodType.methodType;

import io.kindsmith.runtime.internal.Fabric8Classes;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Copies one of fabric8's model classes, field by field. The fields are found at run time, so none that a later fabric8
 * adds is lost. They are joined into one method handle, which the JIT compiles much like written-out assignments.
 */
final class ModelPlan {
    /** Takes the target, the source and the copier. */
    private static final MethodType STEP = methodType(void.class, Object.class, Object.class, Copier.class);

    /** What a cached object has in place of an empty map of unknown fields. */
    private static final Object NO_ENTRIES = Collections.emptyMap();

    private static final MethodHandles.Lookup LOOKUP = MethodHandles.lookup();
    private static final ClassValue<ModelPlan> PLANS = new ClassValue<>() {
        @Override
        protected ModelPlan computeValue(Class<?> type) {
            try {
                return new ModelPlan(type);
            } catch (ReflectiveOperationException e) {
                throw new IllegalArgumentException("Cannot copy a " + type.getName() + ": " + e, e);
            }
        }
    };

    private final @Nullable MethodHandle constructor;
    private final MethodHandle fields;

    private ModelPlan(Class<?> type) throws ReflectiveOperationException {
        Object first = null;
        Object second = null;
        if (Modifier.isAbstract(type.getModifiers())) {
            constructor = null;
        } else {
            Constructor<?> noArguments = type.getDeclaredConstructor();
            noArguments.setAccessible(true);
            constructor = LOOKUP.unreflectConstructor(noArguments).asType(methodType(Object.class));
            first = noArguments.newInstance();
            second = noArguments.newInstance();
        }
        List<MethodHandle> steps = new ArrayList<>();
        for (Class<?> owner = type; owner != Object.class; owner = owner.getSuperclass()) {
            for (Field field : owner.getDeclaredFields()) {
                if (!Modifier.isStatic(field.getModifiers())) {
                    field.setAccessible(true);
                    steps.add(step(field, first != null && field.get(first) != field.get(second)));
                }
            }
        }
        fields = inSequence(steps);
    }

    static ModelPlan of(Class<?> type) {
        if (!Fabric8Classes.isModel(type)) {
            throw new IllegalArgumentException(type.getName() + " is not one of fabric8's models");
        }
        return PLANS.get(type);
    }

    Object copy(Object source, Copier copier) {
        try {
            Object target = (Object) Objects.requireNonNull(constructor).invokeExact();
            fields.invokeExact(target, source, copier);
            return target;
        } catch (Throwable e) {
            throw unchecked(e);
        }
    }

    void copyFields(Object source, Object target, Copier copier) {
        try {
            fields.invokeExact(target, source, copier);
        } catch (Throwable e) {
            throw unchecked(e);
        }
    }

    static RuntimeException unchecked(Throwable e) {
        if (e instanceof Error error) {
            throw error;
        }
        return e instanceof RuntimeException unchecked ? unchecked : new IllegalStateException(e);
    }

    /** {@code ownDefault} says that the constructor gives each object a value of its own, such as an empty list. */
    private static MethodHandle step(Field field, boolean ownDefault) throws ReflectiveOperationException {
        Class<?> erased = field.getType().isPrimitive() ? field.getType() : Object.class;
        MethodHandle get = LOOKUP.unreflectGetter(field).asType(methodType(erased, Object.class));
        MethodHandle set = LOOKUP.unreflectSetter(field).asType(methodType(void.class, Object.class, erased));
        if (erased.isPrimitive() || Values.isImmutable(field.getType())) {
            return MethodHandles.dropArguments(MethodHandles.filterArguments(set, 1, get), 2, Copier.class);
        }
        MethodHandle copy = LOOKUP.findStatic(
                ModelPlan.class,
                ownDefault ? "keepOrCopy" : "copyValue",
                ownDefault
                        ? STEP.changeReturnType(Object.class)
                        : methodType(Object.class, Object.class, Copier.class));
        if (!ownDefault) {
            return MethodHandles.collectArguments(set, 1, MethodHandles.filterArguments(copy, 0, get));
        }
        MethodHandle value = MethodHandles.filterArguments(copy, 0, get, get);
        return MethodHandles.permuteArguments(MethodHandles.collectArguments(set, 1, value), STEP, 0, 0, 1, 2);
    }

    /** A balanced tree, since a chain as long as the class is too deep for the JIT to inline. */
    private static MethodHandle inSequence(List<MethodHandle> steps) {
        if (steps.size() <= 1) {
            return steps.isEmpty() ? MethodHandles.empty(STEP) : steps.get(0);
        }
        int half = steps.size() / 2;
        return MethodHandles.foldArguments(
                inSequence(steps.subList(half, steps.size())), inSequence(steps.subList(0, half)));
    }

    static @Nullable Object copyValue(@Nullable Object value, Copier copier) {
        return value == null ? null : copier.copy(value);
    }

    /** Most lists and maps in a model are empty, and the constructor has already made the copy's. */
    static @Nullable Object keepOrCopy(@Nullable Object initial, @Nullable Object value, Copier copier) {
        if (initial != null && value != null && (initial.getClass() == value.getClass() || value == NO_ENTRIES)) {
            if (isEmpty(initial) && (value == NO_ENTRIES || isEmpty(value))) {
                return initial;
            }
        }
        return copyValue(value, copier);
    }

    private static boolean isEmpty(Object value) {
        return value instanceof HashMap<?, ?> map
                ? map.isEmpty()
                : value instanceof ArrayList<?> list && list.isEmpty();
    }
}
