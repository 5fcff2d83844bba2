package io.kindsmith.codegen.internal.model;

import java.util.EnumSet;
import java.util.Set;

/** The runtime's verbs, under the same names. The generator does not depend on the runtime. */
public enum Verb {
    CREATE,
    GET,
    LIST,
    WATCH,
    UPDATE,
    UPDATE_STATUS,
    PATCH,
    APPLY,
    APPLY_STATUS,
    DELETE,
    DELETE_COLLECTION,
    GET_SCALE,
    UPDATE_SCALE;

    /** Returns every verb of an ordinary resource that has the given subresources. */
    public static Set<Verb> standard(boolean status, boolean scale) {
        Set<Verb> verbs = EnumSet.allOf(Verb.class);
        if (!status) {
            verbs.removeAll(Set.of(UPDATE_STATUS, APPLY_STATUS));
        }
        if (!scale) {
            verbs.removeAll(Set.of(GET_SCALE, UPDATE_SCALE));
        }
        return verbs;
    }
}
