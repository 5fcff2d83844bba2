package io.kindsmith.runtime.copy;

import io.kindsmith.runtime.internal.Fabric8Classes;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.NullUnmarked;
import org.jspecify.annotations.Nullable;

/**
 * What a generated {@code DeepCopy} is built on: it copies all that {@link Copies#of} does, and the classes it is told
 * about. The way to copy an object is chosen by the object's own class, never by the type of the field that holds it,
 * so a subclass is copied as that subclass or refused. Safe for use by many threads.
 */
public final class Copier {
    private static final UnaryOperator<Object> SHARE = UnaryOperator.identity();

    private final Map<Class<?>, UnaryOperator<Object>> exact;
    private final Map<Class<?>, UnaryOperator<Object>> inherited;
    private final Set<String> reflective;
    private final Map<Class<?>, UnaryOperator<Object>> chosen = new ConcurrentHashMap<>();
    private final UnaryOperator<Object> deep = this::copy;

    private Copier(Builder builder) {
        this.exact = Map.copyOf(builder.exact);
        this.inherited = new LinkedHashMap<>(builder.inherited);
        this.reflective = Set.copyOf(builder.reflective);
    }

    /** Starts a copier that knows only what {@link Copies#of} knows. */
    public static Builder builder() {
        return new Builder();
    }

    /**
     * Returns a deep copy of {@code source}, or null for null.
     *
     * @throws IllegalArgumentException if it meets an object that it cannot copy; the message names the class
     */
    @NullUnmarked
    @SuppressWarnings("unchecked") // Every way of copying keeps the class, or for a collection its interfaces.
    public <T> T copy(T source) {
        if (source == null || source instanceof String) {
            return source;
        }
        // What Jackson makes of JSON objects and arrays is most of any object, so it skips the look-up.
        Class<?> type = source.getClass();
        if (type == LinkedHashMap.class) {
            Map<Object, Object> map = (Map<Object, Object>) source;
            return (T) Containers.putCopies(map, Containers.linkedHashMap(map.size()), this);
        }
        if (type == ArrayList.class) {
            List<Object> list = (List<Object>) source;
            return (T) Containers.addCopies(list, new ArrayList<>(list.size()), deep);
        }
        UnaryOperator<Object> way = chosen.get(type);
        return (T) (way != null ? way : chosen.computeIfAbsent(type, this::choose)).apply(source);
    }

    /** Replaces the elements of {@code target} with copies of those of {@code source}. */
    @SuppressWarnings("unchecked") // Both are one field's value in two objects, which a wildcard would hide.
    public void copyElements(Collection<?> source, Collection<?> target) {
        if (source != target) {
            target.clear();
            Containers.addCopies((Collection<Object>) source, (Collection<Object>) target, deep);
        }
    }

    /** Replaces the entries of {@code target} with copies of those of {@code source}. */
    @SuppressWarnings("unchecked") // As above.
    public void copyEntries(Map<?, ?> source, Map<?, ?> target) {
        if (source != target) {
            target.clear();
            Containers.putCopies((Map<Object, Object>) source, (Map<Object, Object>) target, this);
        }
    }

    /** Copies the fields that a class inherits from {@code model}, which is one of fabric8's. */
    public <T> void copyInherited(Class<T> model, T source, T target) {
        ModelPlan.of(model).copyFields(source, target, this);
    }

    /**
     * Checks a final field that only a constructor sets.
     *
     * @throws IllegalArgumentException if the constructor gave the copy another value than the source has. The copier
     *     that called the generated method then copies the object by reflection
     */
    public void requireEqual(String field, @Nullable Object inSource, @Nullable Object inCopy) {
        if (!Objects.equals(inSource, inCopy)) {
            throw new FinalFieldException(field);
        }
    }

    private UnaryOperator<Object> choose(Class<?> type) {
        UnaryOperator<Object> way = exact.get(type);
        boolean named = reflective.contains(type.getName());
        // A method for such a class trusts its accessors, and serves only where a module hides the fields.
        if (way != null && !(named && FieldLayout.of(type).isReachable())) {
            return orByReflection(way);
        }
        way = nearestInherited(type);
        if (way != null) {
            return way;
        }
        if (Values.isImmutable(type)) {
            return SHARE;
        }
        if (named) {
            return this::byReflection;
        }
        if (DeepCopyable.class.isAssignableFrom(type)) {
            return source -> requireSameClass(source, ((DeepCopyable<?>) source).deepCopy());
        }
        Class<?> generated = type.getSuperclass();
        while (generated != null && !exact.containsKey(generated)) {
            generated = generated.getSuperclass();
        }
        if (generated == null && Fabric8Classes.isModel(type)) {
            ModelPlan plan = ModelPlan.of(type);
            return source -> plan.copy(source, this);
        }
        if (Values.hasSupertype(type, parent -> reflective.contains(parent.getName()))) {
            return this::byReflection;
        }
        way = generated == null ? Containers.copierFor(type, this) : null;
        if (way == null) {
            way = Values.copierFor(type, this);
        }
        return way != null ? way : unknown(type, generated);
    }

    private Object byReflection(Object source) {
        return ReflectiveCopy.of(source, this);
    }

    private UnaryOperator<Object> orByReflection(UnaryOperator<Object> generated) {
        return source -> {
            try {
                return generated.apply(source);
            } catch (FinalFieldException e) {
                return byReflection(source);
            }
        };
    }

    /** Nobody can list the classes inside a library's object, so there any class is copied by reflection. */
    private UnaryOperator<Object> unknown(Class<?> type, @Nullable Class<?> generatedParent) {
        boolean service = Values.isService(type);
        return source -> {
            if (ReflectiveCopy.takesAnyClass() && (service || !Values.isJdk(type))) {
                return service ? source : byReflection(source);
            }
            throw generatedParent == null ? UnknownClassException.of(type) : unknownSubtype(type, generatedParent);
        };
    }

    private @Nullable UnaryOperator<Object> nearestInherited(Class<?> type) {
        Class<?> nearest = null;
        for (Class<?> candidate : inherited.keySet()) {
            if (candidate.isAssignableFrom(type) && (nearest == null || nearest.isAssignableFrom(candidate))) {
                nearest = candidate;
            }
        }
        return nearest == null ? null : inherited.get(nearest);
    }

    private static Object requireSameClass(Object source, @Nullable Object copy) {
        if (copy == null) {
            throw new IllegalArgumentException(
                    "The copy of a " + source.getClass().getName() + " is null");
        }
        if (copy.getClass() != source.getClass() && copy.getClass().isInstance(source)) {
            throw unknownSubtype(source.getClass(), copy.getClass());
        }
        return copy;
    }

    private static IllegalArgumentException unknownSubtype(Class<?> type, Class<?> parent) {
        return new UnknownClassException(
                type,
                "Cannot copy a " + type.getName() + ": it is an unknown subtype of "
                        + parent.getName()
                        + ", whose copy would lose its fields. Name it in @JsonSubTypes on your field or"
                        + " class, or supply a @CopyMethod for it",
                null);
    }

    private static final class FinalFieldException extends IllegalArgumentException {
        private static final long serialVersionUID = 1L;

        FinalFieldException(String field) {
            super("Cannot copy the final field " + field + ": the constructor gave the copy another value");
        }
    }

    /** Gathers the classes that a copier knows. */
    public static final class Builder {
        private final Map<Class<?>, UnaryOperator<Object>> exact = new HashMap<>();
        private final Map<Class<?>, UnaryOperator<Object>> inherited = new LinkedHashMap<>();
        private final Set<String> reflective = new HashSet<>();

        private Builder() {}

        /** Copies objects of exactly this class with {@code copier}, which is never given null. */
        public <T> Builder add(Class<T> type, UnaryOperator<T> copier) {
            exact.put(type, source -> copier.apply(type.cast(source)));
            return this;
        }

        /** Copies objects of this type and its subtypes with {@code copier}, which must keep their class. */
        public <T> Builder addWithSubtypes(Class<T> type, UnaryOperator<T> copier) {
            inherited.put(type, source -> requireSameClass(source, copier.apply(type.cast(source))));
            return this;
        }

        /**
         * Copies objects of a type and its subtypes, and whatever they hold, by the fields that they have at run time.
         * What reflection cannot reach goes through JSON. A copier that was {@linkplain #add added} for the same class
         * serves only where a module hides the fields. For generated code.
         *
         * @param className as {@link Class#getName} gives it; the class need not be public, or even be there
         */
        public Builder addByReflection(String className) {
            reflective.add(className);
            return this;
        }

        /** Shares objects of this type and its subtypes between source and copy. */
        public Builder immutable(Class<?> type) {
            inherited.put(type, SHARE);
            return this;
        }

        /** Returns the copier. Later changes to this builder do not affect it. */
        public Copier build() {
            return new Copier(this);
        }
    }
}
