package io.kindsmith.runtime.internal.json;

import org.jspecify.annotations.Nullable;
import tools.jackson.databind.BeanDescription;
import tools.jackson.databind.JavaType;
import tools.jackson.databind.SerializationConfig;
import tools.jackson.databind.ValueSerializer;
import tools.jackson.databind.exc.InvalidDefinitionException;
import tools.jackson.databind.ser.ValueSerializerModifier;
import tools.jackson.databind.ser.bean.BeanSerializerBase;
import tools.jackson.databind.ser.impl.UnsupportedTypeSerializer;

/** Refuses Jackson 2's nodes, unless the user has a serializer for them. As beans they would lose all their content. */
@SuppressWarnings("serial") // These mappers are never serialized.
final class Jackson3ForeignNodes extends ValueSerializerModifier {
    @Override
    public ValueSerializer<?> modifySerializer(
            SerializationConfig config, BeanDescription.Supplier bean, ValueSerializer<?> serializer) {
        String refusal = refusal(bean.getType());
        return refusal != null && serializer instanceof BeanSerializerBase
                ? new UnsupportedTypeSerializer(bean.getType(), refusal)
                : serializer;
    }

    /** Returns the reason if a read failed on such a node, or else null. */
    static @Nullable String explain(Throwable failure) {
        return failure instanceof InvalidDefinitionException e ? refusal(e.getType()) : null;
    }

    private static @Nullable String refusal(@Nullable JavaType type) {
        return type != null && Nodes.JACKSON_2.includes(type.getRawClass())
                ? Nodes.JACKSON_2.refusal(type.getRawClass())
                : null;
    }
}
