package io.kindsmith.runtime.internal.json;

import java.lang.annotation.Annotation;
import java.util.function.Function;
import tools.jackson.core.JsonGenerator;
import tools.jackson.databind.BeanProperty;
import tools.jackson.databind.SerializationContext;
import tools.jackson.databind.ValueSerializer;
import tools.jackson.databind.json.JsonMapper;

/** Writes a field's value with the {@link EmptyFields} of its annotation, which names a subclass. */
public abstract class Jackson3FillingSerializer<A extends Annotation> extends ValueSerializer<Object> {
    private final Class<A> annotation;
    private final Function<A, EmptyFields> places;

    /** Fills the {@code places} that the field's {@code annotation} gives. */
    protected Jackson3FillingSerializer(Class<A> annotation, Function<A, EmptyFields> places) {
        this.annotation = annotation;
        this.places = places;
    }

    @Override
    public final ValueSerializer<?> createContextual(SerializationContext unused, BeanProperty property) {
        EmptyFields fields = places.apply(property.getAnnotation(annotation));
        return new ValueSerializer<Object>() {
            @Override
            public void serialize(Object value, JsonGenerator generator, SerializationContext context) {
                Object tree = JsonMapper.shared().treeToValue(context.valueToTree(value), Object.class);
                context.writeValue(generator, fields.fill(tree));
            }
        };
    }

    /** Writes a value that is no field's, and so has no paths. */
    @Override
    public final void serialize(Object value, JsonGenerator generator, SerializationContext context) {
        context.writeValue(generator, value);
    }
}
