package io.kindsmith.testkit.internal.patch;

import io.kindsmith.testkit.internal.schema.Schema;
import tools.jackson.databind.node.ObjectNode;

/** The versions of one kind, for a manager whose fields are recorded in another version than the request's. */
public interface Converter {
    /** The object in that version, with nothing pruned. It may be the same tree. */
    ObjectNode convert(ObjectNode object, String apiVersion);

    Schema schema(String apiVersion);
}
