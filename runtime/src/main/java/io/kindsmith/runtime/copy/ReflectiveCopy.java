package io.kindsmith.runtime.copy;

import io.kindsmith.runtime.internal.json.JsonCopies;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Collection;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The copy of one object whose class has no generated method, made from its fields. None of the class's accessors is
 * called, so defaults, views and side effects do not matter. JSON supplies only what the fields cannot.
 */
final class ReflectiveCopy {
    private static final ThreadLocal<Run> RUN = new ThreadLocal<>();

    /** What this thread's outermost copy by reflection shares with those inside it. */
    private static final class Run {
        /** The copies made so far, by source. They end cycles. */
        final IdentityHashMap<Object, Object> copies = new IdentityHashMap<>();

        boolean takesAnyClass = true;
    }

    private final Object source;
    private final Copier copier;
    private final Run run;
    private final FieldLayout layout;
    private @Nullable Object throughJson;

    private ReflectiveCopy(Object source, Copier copier, Run run) {
        this.source = source;
        this.copier = copier;
        this.run = run;
        this.layout = FieldLayout.of(source.getClass());
    }

    /** Whether this thread is inside an object that is copied by reflection, whose parts nobody could list. */
    static boolean takesAnyClass() {
        Run run = RUN.get();
        return run != null && run.takesAnyClass;
    }

    static Object of(Object source, Copier copier) {
        Run outer = RUN.get();
        Run run = outer != null ? outer : new Run();
        Object copy = run.copies.get(source);
        if (copy != null) {
            return copy;
        }
        boolean tookAnyClass = run.takesAnyClass;
        RUN.set(run);
        try {
            copy = new ReflectiveCopy(source, copier, run).make();
            run.copies.put(source, copy);
            return copy;
        } catch (ReflectiveOperationException e) {
            throw new IllegalArgumentException(
                    "Cannot copy a " + source.getClass().getName() + ": " + (e.getCause() == null ? e : e.getCause()),
                    e);
        } finally {
            run.takesAnyClass = tookAnyClass;
            if (outer == null) {
                RUN.remove();
            } else if (copy == null) {
                run.copies.remove(source);
            }
        }
    }

    private Object make() throws ReflectiveOperationException {
        List<Field> fields = layout.fields();
        if (source.getClass().isRecord()) {
            if (!layout.isReachable()) {
                return requireEqual(throughJson(null));
            }
            @Nullable Object[] components = new Object[fields.size()];
            for (int i = 0; i < components.length; i++) {
                components[i] = copyOf(fields.get(i));
            }
            return layout.newRecord(components);
        }
        Object target = layout.isReachable() ? layout.blankLike(source) : throughJson(null);
        run.copies.put(source, target);
        // A part that points back here may be hashed, for a set or a map, before all the fields are copied.
        for (Field field : fields) {
            field.set(target, field.get(source));
        }
        boolean shared = layout.isConstant();
        for (Field field : fields) {
            Object value = copyOf(field);
            field.set(target, value);
            shared = shared && (field.getType().isPrimitive() || isSame(value, field.get(source)));
        }
        if (layout.isReachable()) {
            run.takesAnyClass = true;
            layout.copyElements(source, target, copier);
        }
        return shared ? source : requireEqual(target);
    }

    private @Nullable Object copyOf(Field field) throws ReflectiveOperationException {
        Object value = field.get(source);
        if (value == null || field.getType().isPrimitive() || field.isAnnotationPresent(Immutable.class)) {
            return value;
        }
        // Collections keep their elements in transient fields. Elsewhere such a field may hold a connection or a pool.
        boolean optional =
                Modifier.isTransient(field.getModifiers()) && !(source instanceof Collection || source instanceof Map);
        run.takesAnyClass = !optional;
        try {
            Object copy = copier.copy(value);
            if (field.getType().isInstance(copy)) {
                return copy;
            } else if (Values.isJdk(value.getClass())) {
                throw UnknownClassException.of(value.getClass());
            }
            // A library's own collection, for which the JDK's cannot stand in.
            return of(value, copier);
        } catch (UnknownClassException e) {
            return optional ? remade(field, e) : readBack(field, value, e);
        }
    }

    /** Returns what Jackson puts in a field: the value that it wrote and read, or the constructor's, such as a lock. */
    private Object readBack(Field field, Object value, UnknownClassException cause) throws IllegalAccessException {
        Object read = field.get(throughJson(cause));
        if (read == null || !isAlike(value, read)) {
            throw new IllegalArgumentException(
                    "Cannot copy " + field.getDeclaringClass().getName() + "." + field.getName() + ": it holds a "
                            + cause.type().getName() + ", which has no copy and does not survive JSON. Supply a"
                            + " @CopyMethod for that class, or for "
                            + source.getClass().getName(),
                    cause);
        }
        return read;
    }

    /** A transient field may come out different, so a new object's value will do where JSON fails. */
    private @Nullable Object remade(Field field, UnknownClassException cause) throws ReflectiveOperationException {
        try {
            return field.get(throughJson(cause));
        } catch (UnknownClassException e) {
            Constructor<?> constructor = layout.noArgumentConstructor();
            if (constructor == null) {
                throw e;
            }
            return field.get(constructor.newInstance());
        }
    }

    private Object throughJson(@Nullable UnknownClassException cause) {
        if (throughJson == null) {
            try {
                throughJson = source.getClass().cast(JsonCopies.throughJson(source));
            } catch (RuntimeException e) {
                // The object that holds this one may still go through JSON.
                throw new UnknownClassException(
                        source.getClass(),
                        cannotCopy(
                                cause == null
                                        ? whyUnreachable()
                                        : "it holds a " + cause.type().getName() + ", which has no copy",
                                "Jackson cannot write and read it"),
                        e);
            }
        }
        return throughJson;
    }

    /** JSON may have lost what a module hides, and only equals() can tell. */
    private Object requireEqual(Object copy) {
        if (layout.closed() != null && !source.equals(copy)) {
            throw new IllegalArgumentException(cannotCopy(whyUnreachable(), "its copy through JSON does not equal it"));
        }
        return copy;
    }

    private String whyUnreachable() {
        return layout.closed() == null ? "some of its state is private to the JDK" : "its fields cannot be reached";
    }

    private String cannotCopy(String byFields, String byJson) {
        Class<?> closed = layout.closed();
        Module runtime = Copier.class.getModule();
        return "Cannot copy a " + source.getClass().getName() + ": " + byFields + ", and " + byJson + ". "
                + (closed == null
                        ? "Supply"
                        : "Run with --add-opens " + closed.getModule().getName() + "/" + closed.getPackageName() + "="
                                + (runtime.isNamed() ? runtime.getName() : "ALL-UNNAMED") + ", or supply")
                + " a @CopyMethod for it";
    }

    private static boolean isAlike(Object value, Object read) {
        if (value instanceof Collection<?> collection) {
            return read instanceof Collection<?> other && collection.size() == other.size();
        } else if (value instanceof Map<?, ?> map) {
            return read instanceof Map<?, ?> other && map.size() == other.size();
        }
        try {
            return value.getClass().getMethod("equals", Object.class).getDeclaringClass() == Object.class
                    || value.equals(read);
        } catch (NoSuchMethodException e) {
            throw new LinkageError("Every class has equals", e);
        }
    }

    @SuppressWarnings("ReferenceEquality") // A value that is shared is the very same object.
    private static boolean isSame(@Nullable Object first, @Nullable Object second) {
        return first == second;
    }
}
