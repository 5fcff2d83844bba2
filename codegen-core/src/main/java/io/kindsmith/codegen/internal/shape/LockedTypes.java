package io.kindsmith.codegen.internal.shape;

import io.kindsmith.codegen.internal.model.Schema;
import io.kindsmith.codegen.internal.outline.JavaType;
import io.kindsmith.codegen.internal.outline.Outline;
import io.kindsmith.codegen.internal.shape.reuse.KubernetesTypes;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Says which type a place in one package had in the lock, and whether that type still holds the place's values. */
final class LockedTypes {
    private final Outline.Version version;
    private final KubernetesTypes kubernetes;

    /** The types that locked fields have for components, which a new field with the same component gets too. */
    private final IdentityHashMap<Schema, Map<String, JavaType>> components = new IdentityHashMap<>();

    LockedTypes(Outline.Version version, KubernetesTypes kubernetes) {
        this.version = version;
        this.kubernetes = kubernetes;
    }

    Outline.@Nullable Type kind(String name) {
        Outline.Kind kind = version.kinds().get(name);
        return kind != null && kind.isGenerated() ? kind.type() : null;
    }

    /** A retired field that returns gets its class back only if that is retired too, so it changes no class in use. */
    @Nullable
    JavaType field(Site owner, String name) {
        Outline.Field field =
                owner.locked == null ? null : owner.locked.fields().get(name);
        if (field == null) {
            return null;
        }
        Outline.Type leaf = version.leafOf(field.type());
        return isLive(owner, name) || (leaf != null && leaf.retired()) ? field.type() : null;
    }

    /** Whether the field has the methods for an explicit null, which it then keeps. */
    boolean isNullable(Site owner, String name) {
        Outline.Field field =
                owner.locked == null ? null : owner.locked.fields().get(name);
        return field != null && field.nullable() && isLive(owner, name);
    }

    private static boolean isLive(Site owner, String name) {
        Outline.Type type = owner.locked;
        Outline.Field field =
                type == null || type.retired() ? null : type.fields().get(name);
        return field != null && !field.retired();
    }

    /** Returns the type for the elements of a list or map. A class that is newly within one keeps its name. */
    static @Nullable JavaType element(@Nullable JavaType locked, Schema collection) {
        if (locked == null) {
            return null;
        }
        if (locked.is(collection.type() == Schema.Type.ARRAY ? JavaType.Container.LIST : JavaType.Container.MAP)) {
            return locked.element();
        }
        return locked.hasGeneratedLeaf() ? JavaType.of(locked.leaf()) : null;
    }

    /** Returns the class or enum at the bottom of {@code locked}, if it is the sort that is asked for. */
    Outline.@Nullable Type generated(@Nullable JavaType locked, boolean isEnum) {
        Outline.Type type = locked == null ? null : version.leafOf(locked);
        return type != null && type.isEnum() == isEnum ? type : null;
    }

    /** Returns {@code locked}, if it needs no generated class and can hold every value that the schema allows. */
    Optional<ValueType> keep(@Nullable JavaType locked, Schema schema, Map<String, Schema> components) {
        if (locked == null || (schema.type() == Schema.Type.REFERENCE && !schema.isQuantity())) {
            return Optional.empty();
        } else if (locked.equals(JavaType.OBJECT)) {
            return Optional.of(ValueType.Json.ANY);
        } else if (locked.equals(ValueType.Json.OBJECT.javaType()) && schema.type() == Schema.Type.OBJECT) {
            return Optional.of(ValueType.Json.OBJECT);
        } else if (!locked.containers().isEmpty()) {
            return Optional.empty();
        }
        ValueType plain = ValueType.plain(schema);
        return Stream.<ValueType>concat(Stream.of(ValueType.Scalar.values()), Stream.of(ValueType.Formatted.values()))
                .filter(type -> type.javaType().equals(locked) && type.holds(plain))
                .findFirst()
                .or(() -> kubernetes.keep(locked.leaf(), schema, components).map(ValueType.Existing::new));
    }

    @Nullable
    JavaType component(Schema schema, String name) {
        return components.getOrDefault(schema, Map.of()).get(name);
    }

    /** Notes that {@code locked} gave the component the type {@code found}. */
    void remember(Schema schema, String name, @Nullable JavaType locked, ValueType found) {
        Site site = found.site();
        if (locked != null && site != null && site.locked != null) {
            components.computeIfAbsent(schema, unused -> new HashMap<>()).putIfAbsent(name, locked);
        }
    }
}
