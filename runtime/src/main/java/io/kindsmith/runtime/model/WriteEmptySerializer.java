package io.kindsmith.runtime.model;

import io.kindsmith.runtime.internal.json.FillingSerializer;

/** Carries out {@link WriteEmpty}. */
final class WriteEmptySerializer extends FillingSerializer<WriteEmpty> {
    WriteEmptySerializer() {
        super(WriteEmpty.class, WriteEmpty::lists, WriteEmpty::maps);
    }
}
