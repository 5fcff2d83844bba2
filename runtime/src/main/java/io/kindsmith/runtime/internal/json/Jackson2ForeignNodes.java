package io.kindsmith.runtime.internal.json;

import com.fasterxml.jackson.databind.BeanDescription;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.SerializationConfig;
import com.fasterxml.jackson.databind.exc.InvalidDefinitionException;
import com.fasterxml.jackson.databind.ser.BeanSerializerModifier;
import com.fasterxml.jackson.databind.ser.impl.UnsupportedTypeSerializer;
import com.fasterxml.jackson.databind.ser.std.BeanSerializerBase;
import org.jspecify.annotations.Nullable;

/** Refuses Jackson 3's nodes, unless the user has a serializer for them. As beans they would lose all their content. */
@SuppressWarnings("serial") // These mappers are never serialized.
final class Jackson2ForeignNodes extends BeanSerializerModifier {
    @Override
    public JsonSerializer<?> modifySerializer(
            SerializationConfig config, BeanDescription bean, JsonSerializer<?> serializer) {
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
        return type != null && Nodes.JACKSON_3.includes(type.getRawClass())
                ? Nodes.JACKSON_3.refusal(type.getRawClass())
                : null;
    }
}
