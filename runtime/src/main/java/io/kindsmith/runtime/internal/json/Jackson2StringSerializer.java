package io.kindsmith.runtime.internal.json;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.SerializerProvider;
import java.io.IOException;
import java.util.function.Function;

/** Writes a value as a string. An annotation names a subclass. */
public abstract class Jackson2StringSerializer<T> extends JsonSerializer<T> {
    private final Function<T, String> text;

    /** Writes what {@code text} makes of each value. */
    protected Jackson2StringSerializer(Function<T, String> text) {
        this.text = text;
    }

    @Override
    public final void serialize(T value, JsonGenerator generator, SerializerProvider provider) throws IOException {
        generator.writeString(text.apply(value));
    }
}
