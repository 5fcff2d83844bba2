package io.kindsmith.runtime.internal.json;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.BeanProperty;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.ser.ContextualSerializer;
import com.fasterxml.jackson.databind.util.TokenBuffer;
import java.io.IOException;
import java.lang.annotation.Annotation;
import java.util.function.Function;

/** Writes a field's value with the {@link EmptyFields} of its annotation, which names a subclass. */
public abstract class Jackson2FillingSerializer<A extends Annotation> extends JsonSerializer<Object>
        implements ContextualSerializer {
    private static final ObjectMapper PLAIN = new ObjectMapper();

    private final Class<A> annotation;
    private final Function<A, EmptyFields> places;

    /** Fills the {@code places} that the field's {@code annotation} gives. */
    protected Jackson2FillingSerializer(Class<A> annotation, Function<A, EmptyFields> places) {
        this.annotation = annotation;
        this.places = places;
    }

    @Override
    public final JsonSerializer<?> createContextual(SerializerProvider unused, BeanProperty property) {
        EmptyFields fields = places.apply(property.getAnnotation(annotation));
        return new JsonSerializer<Object>() {
            @Override
            public void serialize(Object value, JsonGenerator generator, SerializerProvider provider)
                    throws IOException {
                TokenBuffer tokens = provider.bufferForValueConversion(generator.getCodec());
                provider.defaultSerializeValue(value, tokens);
                Object tree = PLAIN.readValue(tokens.asParser(), Object.class);
                provider.defaultSerializeValue(fields.fill(tree), generator);
            }
        };
    }

    /** Writes a value that is no field's, and so has no paths. */
    @Override
    public final void serialize(Object value, JsonGenerator generator, SerializerProvider provider) throws IOException {
        provider.defaultSerializeValue(value, generator);
    }
}
