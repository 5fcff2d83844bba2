package io.kindsmith.runtime.internal.json;

import tools.jackson.core.JsonGenerator;
import tools.jackson.databind.SerializationConfig;
import tools.jackson.databind.SerializationContext;
import tools.jackson.databind.ser.AnyGetterWriter;
import tools.jackson.databind.ser.BeanPropertyWriter;
import tools.jackson.databind.ser.PropertyFilter;
import tools.jackson.databind.util.NameTransformer;

/**
 * Lets a class with a {@code @JsonAnyGetter}, as every model has, be unwrapped with a prefix or suffix. Jackson's own
 * writer does not survive being renamed. The keys keep their names, since that is how they are read.
 */
@SuppressWarnings("serial") // These mappers are never serialized.
final class Jackson3RenamableAnyGetter extends AnyGetterWriter {
    private final AnyGetterWriter original;

    private Jackson3RenamableAnyGetter(AnyGetterWriter original) {
        super(original, original, original.getMember(), null);
        this.original = original;
    }

    static BeanPropertyWriter of(AnyGetterWriter original) {
        return new Jackson3RenamableAnyGetter(original);
    }

    @Override
    public BeanPropertyWriter rename(NameTransformer transformer) {
        return this;
    }

    @Override
    public void fixAccess(SerializationConfig config) {
        original.fixAccess(config);
    }

    @Override
    public void resolve(SerializationContext context) {
        original.resolve(context);
    }

    @Override
    public void getAndSerialize(Object bean, JsonGenerator generator, SerializationContext context) throws Exception {
        original.getAndSerialize(bean, generator, context);
    }

    @Override
    public void getAndFilter(Object bean, JsonGenerator generator, SerializationContext context, PropertyFilter filter)
            throws Exception {
        original.getAndFilter(bean, generator, context, filter);
    }
}
