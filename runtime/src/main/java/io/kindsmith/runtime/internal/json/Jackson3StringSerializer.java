package io.kindsmith.runtime.internal.json;

import java.util.function.Function;
import tools.jackson.core.JsonGenerator;
import tools.jackson.databind.SerializationContext;
import tools.jackson.databind.ValueSerializer;

/** Writes a value as a string. An annotation names a subclass. */
public abstract class Jackson3StringSerializer<T> extends ValueSerializer<T> {
    private final Function<T, String> text;

    /** Writes what {@code text} makes of each value. */
    protected Jackson3StringSerializer(Function<T, String> text) {
        this.text = text;
    }

    @Override
    public final void serialize(T value, JsonGenerator generator, SerializationContext context) {
        generator.writeString(text.apply(value));
    }
}
