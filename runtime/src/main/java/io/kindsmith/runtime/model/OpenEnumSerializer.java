package io.kindsmith.runtime.model;

import io.kindsmith.runtime.internal.json.StringSerializer;

/** Writes an enum that lies outside a model. {@code @JsonValue} would ask every constant, and fail on UNRECOGNIZED. */
final class OpenEnumSerializer extends StringSerializer<OpenEnum> {
    OpenEnumSerializer() {
        super(OpenEnum::value);
    }
}
