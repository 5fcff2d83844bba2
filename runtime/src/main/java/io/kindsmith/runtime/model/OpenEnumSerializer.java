package io.kindsmith.runtime.model;

import tools.jackson.core.JsonGenerator;
import tools.jackson.databind.SerializationContext;
import tools.jackson.databind.ValueSerializer;

/** Writes an enum that lies outside a model. {@code @JsonValue} would ask every constant, and fail on UNRECOGNIZED. */
final class OpenEnumSerializer extends ValueSerializer<OpenEnum> {
    @Override
    public void serialize(OpenEnum constant, JsonGenerator generator, SerializationContext context) {
        generator.writeString(constant.value());
    }
}
