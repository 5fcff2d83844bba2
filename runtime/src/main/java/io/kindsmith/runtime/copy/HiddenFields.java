package io.kindsmith.runtime.copy;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.lang.reflect.Field;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.NullUnmarked;

/**
 * Lets a generated {@code DeepCopy} reach a field that its accessors cannot copy exactly: one that Jackson sets without
 * a setter, or whose getter fills in a default. It has no more access than the class that made it could get.
 */
@NullUnmarked
public final class HiddenFields {
    private record Key(Class<?> type, String name) {}

    private final MethodHandles.Lookup lookup;
    private final Map<Key, VarHandle> handles = new ConcurrentHashMap<>();

    private HiddenFields(MethodHandles.Lookup lookup) {
        this.lookup = lookup;
    }

    /** Reaches fields with the rights of {@code lookup}. */
    public static HiddenFields of(MethodHandles.Lookup lookup) {
        return new HiddenFields(lookup);
    }

    /** Returns the value of a field that {@code type} declares or inherits. */
    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"}) // The caller may be unable to name the type.
    public <V> V get(Class<?> type, String name, Object object) {
        return (V) handle(type, name).get(object);
    }

    /** Sets a field that {@code type} declares or inherits, and that is not final. */
    public void set(Class<?> type, String name, Object object, Object value) {
        handle(type, name).set(object, value);
    }

    private VarHandle handle(Class<?> type, String name) {
        return handles.computeIfAbsent(new Key(type, name), this::find);
    }

    private VarHandle find(Key key) {
        String description = key.type().getName() + "." + key.name();
        for (Class<?> owner = key.type(); owner != null; owner = owner.getSuperclass()) {
            for (Field field : owner.getDeclaredFields()) {
                if (field.getName().equals(key.name())) {
                    try {
                        return MethodHandles.privateLookupIn(owner, lookup).unreflectVarHandle(field);
                    } catch (IllegalAccessException e) {
                        throw new IllegalArgumentException(
                                "Cannot copy " + description + ": open its package to the module of " + lookup, e);
                    }
                }
            }
        }
        throw new IllegalArgumentException("Cannot copy " + description + ", which is gone: generate DeepCopy again");
    }
}
