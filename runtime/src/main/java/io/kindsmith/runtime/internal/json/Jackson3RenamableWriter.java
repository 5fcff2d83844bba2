package io.kindsmith.runtime.internal.json;

import java.util.ArrayList;
import java.util.List;
import tools.jackson.core.JsonGenerator;
import tools.jackson.databind.BeanDescription;
import tools.jackson.databind.SerializationConfig;
import tools.jackson.databind.SerializationContext;
import tools.jackson.databind.ValueSerializer;
import tools.jackson.databind.jsontype.TypeSerializer;
import tools.jackson.databind.ser.AnyGetterWriter;
import tools.jackson.databind.ser.BeanPropertyWriter;
import tools.jackson.databind.ser.BeanSerializerBuilder;
import tools.jackson.databind.ser.ValueSerializerModifier;
import tools.jackson.databind.util.NameTransformer;

/**
 * Lets a property take the prefix or suffix of a {@code @JsonUnwrapped}. fabric8 wraps the writer of every property, and
 * its wrapper cannot be renamed, so this renames the writer inside it.
 */
@SuppressWarnings("serial") // These mappers are never serialized.
final class Jackson3RenamableWriter extends BeanPropertyWriter {
    private final BeanPropertyWriter wrapper;

    private Jackson3RenamableWriter(BeanPropertyWriter wrapper) {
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
    public void serializeAsProperty(Object bean, JsonGenerator generator, SerializationContext context)
            throws Exception {
        wrapper.serializeAsProperty(bean, generator, context);
    }

    @Override
    public void assignSerializer(ValueSerializer<Object> serializer) {
        wrapper.assignSerializer(serializer);
    }

    @Override
    public void assignNullSerializer(ValueSerializer<Object> serializer) {
        wrapper.assignNullSerializer(serializer);
    }

    @Override
    public void assignTypeSerializer(TypeSerializer serializer) {
        wrapper.assignTypeSerializer(serializer);
    }

    /** Must run after fabric8's modifier. */
    static final class Installer extends ValueSerializerModifier {
        @Override
        public BeanSerializerBuilder updateBuilder(
                SerializationConfig config, BeanDescription.Supplier bean, BeanSerializerBuilder builder) {
            List<BeanPropertyWriter> writers = new ArrayList<>(builder.getProperties());
            writers.replaceAll(Installer::renamable);
            builder.setProperties(writers);
            return builder;
        }

        private static BeanPropertyWriter renamable(BeanPropertyWriter writer) {
            if (writer instanceof AnyGetterWriter anyGetter) {
                return Jackson3RenamableAnyGetter.of(anyGetter);
            }
            return Fabric8Writers.isWrapper(writer) ? new Jackson3RenamableWriter(writer) : writer;
        }
    }
}
