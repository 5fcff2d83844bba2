package io.kindsmith.runtime.internal.json;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.json.JsonGeneratorImpl;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.SerializerProvider;
import io.fabric8.kubernetes.api.model.FieldsV1;
import java.io.IOException;
import java.util.Map;

/** Writes a {@code fieldsV1} as the JSON that it was read from, if the output is text and not a tree. */
final class Jackson2FieldsWriter extends JsonSerializer<FieldsV1> {
    @Override
    public void serialize(FieldsV1 fields, JsonGenerator generator, SerializerProvider context) throws IOException {
        Map<String, Object> content = fields.getAdditionalProperties();
        String json = generator instanceof JsonGeneratorImpl && content instanceof Unparsed text ? text.json() : null;
        if (json != null) {
            generator.writeRawValue(json);
        } else {
            context.defaultSerializeValue(content == null ? Map.of() : content, generator);
        }
    }
}
