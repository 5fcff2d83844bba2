package io.kindsmith.codegen.internal.model;

import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * One version of one kind, from either front end.
 *
 * @param name the kind as objects spell it
 * @param plural the resource's name in URLs
 * @param deprecation why this version should no longer be used, or null if it is not deprecated
 */
public record Kind(
        GroupVersion groupVersion,
        String name,
        String plural,
        boolean namespaced,
        Set<Verb> verbs,
        @Nullable String deprecation,
        Definition definition,
        Position position) {

    public Kind {
        verbs = Set.copyOf(verbs);
    }

    /** Returns the kind as settings name it: {@code apps/v1/Deployment} or {@code v1/Pod}. */
    public String id() {
        return groupVersion + "/" + name;
    }
}
