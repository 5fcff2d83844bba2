package io.kindsmith.runtime.internal.json;

import java.io.OutputStream;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.util.JsonGeneratorDelegate;
import tools.jackson.databind.DatabindException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ObjectMapper;

/**
 * Limits how deep a recursive class, such as a CRD's schema, may go. Writing an object to nowhere is the one way to
 * visit all of it, whatever its classes.
 */
final class Jackson3ClassDepth extends JsonGeneratorDelegate {
    private Jackson3ClassDepth(JsonGenerator generator) {
        super(generator, false);
    }

    /** Throws if {@code value} holds anything but maps, lists and nodes below {@link Mapper#DEEPEST_CLASS} levels. */
    static void check(ObjectMapper mapper, Object value) {
        try (JsonGenerator generator =
                new Jackson3ClassDepth(mapper.createGenerator(OutputStream.nullOutputStream()))) {
            mapper.writeValue(generator, value);
        }
    }

    @Override
    public JsonGenerator writeStartObject(@Nullable Object value) {
        boolean tree = value == null || value instanceof Map || value instanceof JsonNode;
        if (!tree && streamWriteContext().getNestingDepth() >= Mapper.DEEPEST_CLASS) {
            throw DatabindException.from(
                    this, "it has classes at a nesting depth of more than " + Mapper.DEEPEST_CLASS);
        }
        return super.writeStartObject(value);
    }
}
