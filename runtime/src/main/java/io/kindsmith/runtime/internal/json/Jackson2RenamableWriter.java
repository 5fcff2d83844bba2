package io.kindsmith.runtime.internal.json;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.BeanDescription;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.SerializationConfig;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.jsontype.TypeSerializer;
import com.fasterxml.jackson.databind.ser.AnyGetterWriter;
import com.fasterxml.jackson.databind.ser.BeanPropertyWriter;
import com.fasterxml.jackson.databind.ser.BeanSerializerBuilder;
import com.fasterxml.jackson.databind.ser.BeanSerializerModifier;
import com.fasterxml.jackson.databind.util.NameTransformer;
import java.util.ArrayList;
import java.util.List;

/**
 * Lets a property take the prefix or suffix of a {@code @JsonUnwrapped}. fabric8 wraps the writer of every property, and
 * its wrapper forgets on being renamed what that writer does, so this renames the writer.
 */
@SuppressWarnings("serial") // These mappers are never serialized.
final class Jackson2RenamableWriter extends BeanPropertyWriter {
    private final BeanPropertyWriter wrapper;

    private Jackson2RenamableWriter(BeanPropertyWriter wrapper) {
        super(wrapper);
        this.wrapper = wrapper;
    }

    @Override
    public BeanPropertyWriter rename(NameTransformer transformer) {
        return transformer.transform(getName()).equals(getName())
                ? this
                : ((BeanPropertyWriter) Fabric8Writers.unwrap(wrapper)).rename(transformer);
    }

    @Override
    public void serializeAsField(Object bean, JsonGenerator generator, SerializerProvider provider) throws Exception {
        wrapper.serializeAsField(bean, generator, provider);
    }

    @Override
    public void assignSerializer(JsonSerializer<Object> serializer) {
        wrapper.assignSerializer(serializer);
    }

    @Override
    public void assignNullSerializer(JsonSerializer<Object> serializer) {
        wrapper.assignNullSerializer(serializer);
    }

    @Override
    public void assignTypeSerializer(TypeSerializer serializer) {
        wrapper.assignTypeSerializer(serializer);
    }

    /** Must run after fabric8's modifier. */
    static final class Installer extends BeanSerializerModifier {
        @Override
        public BeanSerializerBuilder updateBuilder(
                SerializationConfig config, BeanDescription bean, BeanSerializerBuilder builder) {
            List<BeanPropertyWriter> writers = new ArrayList<>(builder.getProperties());
            writers.replaceAll(Installer::renamable);
            builder.setProperties(writers);
            return builder;
        }

        private static BeanPropertyWriter renamable(BeanPropertyWriter writer) {
            if (writer instanceof AnyGetterWriter anyGetter) {
                return Jackson2RenamableAnyGetter.of(anyGetter);
            }
            return Fabric8Writers.isWrapper(writer) ? new Jackson2RenamableWriter(writer) : writer;
        }
    }
}
