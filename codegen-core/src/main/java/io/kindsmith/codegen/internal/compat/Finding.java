package io.kindsmith.codegen.internal.compat;

import io.kindsmith.codegen.internal.model.Position;

/**
 * One change that breaks stored objects or existing clients, or may.
 *
 * @param breaks false for a warning
 * @param id the text that accepts this finding and no other, such as {@code LimitTightened
 *     example.com/v1/Widget.spec.size maximum=5}. It does not depend on files or lines, and needs no escaping in XML or
 *     in a list with commas.
 * @param message starts with the kind, the version and the field
 */
public record Finding(Position position, String tag, boolean breaks, String id, String message) {
    @Override
    public String toString() {
        return position + ": [" + tag + "] " + message;
    }
}
