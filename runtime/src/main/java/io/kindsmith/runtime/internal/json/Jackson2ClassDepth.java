package io.kindsmith.runtime.internal.json;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.util.JsonGeneratorDelegate;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Limits how deep a recursive class, such as a CRD's schema, may go. Writing an object to nowhere is the one way to
 * visit all of it, whatever its classes.
 */
final class Jackson2ClassDepth extends JsonGeneratorDelegate {
    private Jackson2ClassDepth(JsonGenerator generator) {
        super(generator, false);
    }

    /** Throws if {@code value} holds anything but maps, lists and nodes below {@link Mapper#DEEPEST_CLASS} levels. */
    static void check(ObjectMapper mapper, Object value) throws IOException {
        try (JsonGenerator generator =
                new Jackson2ClassDepth(mapper.createGenerator(OutputStream.nullOutputStream()))) {
            mapper.writeValue(generator, value);
        }
    }

    @Override
    public void writeStartObject(@Nullable Object value) throws IOException {
        boolean tree = value == null || value instanceof Map || value instanceof JsonNode;
        if (!tree && getOutputContext().getNestingDepth() >= Mapper.DEEPEST_CLASS) {
            throw JsonMappingException.from(
                    this, "it has classes at a nesting depth of more than " + Mapper.DEEPEST_CLASS);
        }
        super.writeStartObject(value);
    }
}
