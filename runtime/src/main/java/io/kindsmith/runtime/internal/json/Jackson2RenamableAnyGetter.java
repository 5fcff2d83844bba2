package io.kindsmith.runtime.internal.json;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.SerializationConfig;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.ser.AnyGetterWriter;
import com.fasterxml.jackson.databind.ser.BeanPropertyWriter;
import com.fasterxml.jackson.databind.ser.PropertyFilter;
import com.fasterxml.jackson.databind.util.NameTransformer;

/**
 * Lets a class with a {@code @JsonAnyGetter}, as every model has, be unwrapped with a prefix or suffix. Jackson's own
 * writer does not survive being renamed. The keys keep their names, since that is how they are read.
 */
@SuppressWarnings("serial") // These mappers are never serialized.
final class Jackson2RenamableAnyGetter extends AnyGetterWriter {
    private final AnyGetterWriter original;

    private Jackson2RenamableAnyGetter(AnyGetterWriter original) {
        super(original, original, original.getMember(), null);
        this.original = original;
    }

    static BeanPropertyWriter of(AnyGetterWriter original) {
        return new Jackson2RenamableAnyGetter(original);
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
    public void resolve(SerializerProvider provider) throws JsonMappingException {
        original.resolve(provider);
    }

    @Override
    public void getAndSerialize(Object bean, JsonGenerator generator, SerializerProvider provider) throws Exception {
        original.getAndSerialize(bean, generator, provider);
    }

    @Override
    public void getAndFilter(Object bean, JsonGenerator generator, SerializerProvider provider, PropertyFilter filter)
            throws Exception {
        original.getAndFilter(bean, generator, provider, filter);
    }
}
