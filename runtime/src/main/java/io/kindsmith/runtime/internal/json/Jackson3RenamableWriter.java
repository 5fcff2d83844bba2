package io.kindsmith.runtime.internal.json;

import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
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
 *
 * <p>It also steps over the unset fields of fabric8's models, which are most of them. For each, the wrapper would make a
 * reflective call and Jackson would call a method handle, for which the JVM generates and compiles a class.
 */
@SuppressWarnings("serial") // These mappers are never serialized.
final class Jackson3RenamableWriter extends BeanPropertyWriter {
    private final BeanPropertyWriter wrapper;

    /** The property's field, if nothing is written when it is null. */
    private final @Nullable Field optional;

    private Jackson3RenamableWriter(BeanPropertyWriter wrapper, @Nullable Field optional) {
        super(wrapper);
        this.optional = optional;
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
        // A subclass may override the getter.
        if (optional == null || bean.getClass() != optional.getDeclaringClass() || optional.get(bean) != null) {
            wrapper.serializeAsProperty(bean, generator, context);
        }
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
            Fabric8Fields fields = new Fabric8Fields(bean.getBeanClass());
            writers.replaceAll(writer -> renamable(writer, fields));
            builder.setProperties(writers);
            return builder;
        }

        private static BeanPropertyWriter renamable(BeanPropertyWriter writer, Fabric8Fields fields) {
            if (writer instanceof AnyGetterWriter anyGetter) {
                return Jackson3RenamableAnyGetter.of(anyGetter);
            }
            if (!Fabric8Writers.isWrapper(writer)) {
                return writer;
            }
            boolean plain = Fabric8Writers.unwrap(writer).getClass() == BeanPropertyWriter.class;
            return new Jackson3RenamableWriter(
                    writer,
                    plain && writer.willSuppressNulls()
                            ? fields.behind(writer.getMember().getMember())
                            : null);
        }
    }
}
