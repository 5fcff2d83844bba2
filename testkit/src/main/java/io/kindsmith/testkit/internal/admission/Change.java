package io.kindsmith.testkit.internal.admission;

import tools.jackson.databind.JsonNode;

/** The objects of a write. {@code old} is a missing node for a create, and {@code object} for a delete. */
record Change(JsonNode old, JsonNode object) {
    String operation() {
        return old.isMissingNode() ? "CREATE" : object.isMissingNode() ? "DELETE" : "UPDATE";
    }

    /** The newest object that there is. */
    JsonNode subject() {
        return object.isMissingNode() ? old : object;
    }
}
