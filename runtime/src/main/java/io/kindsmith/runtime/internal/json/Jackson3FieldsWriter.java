package io.kindsmith.runtime.internal.json;

import io.fabric8.kubernetes.api.model.FieldsV1;
import java.util.Map;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.json.JsonGeneratorBase;
import tools.jackson.databind.SerializationContext;
import tools.jackson.databind.ValueSerializer;

/** Writes a {@code fieldsV1} as the JSON that it was read from, if the output is text and not a tree. */
final class Jackson3FieldsWriter extends ValueSerializer<FieldsV1> {
    @Override
    public void serialize(FieldsV1 fields, JsonGenerator generator, SerializationContext context) {
        Map<String, Object> content = fields.getAdditionalProperties();
        String json = generator instanceof JsonGeneratorBase && content instanceof Unparsed text ? text.json() : null;
        if (json != null) {
            generator.writeRawValue(json);
        } else {
            context.writeValue(generator, content == null ? Map.of() : content);
        }
    }
}
