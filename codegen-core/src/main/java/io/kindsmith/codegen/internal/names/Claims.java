package io.kindsmith.codegen.internal.names;

import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The names in one scope, by what they name. A name that was reserved for something is the one that it gets. */
final class Claims {
    private final NameScope scope;
    private final Map<Object, String> names = new HashMap<>();

    Claims(Collection<String> reserved) {
        this.scope = new NameScope(reserved);
    }

    /** Takes the name for {@code owner}, unless it is taken or the owner has one. */
    void reserve(Object owner, String name) {
        if (!names.containsKey(owner) && scope.tryClaim(name)) {
            names.put(owner, name);
        }
    }

    /** Returns the owner's name. If it has none, it gets {@code wish}, with a number if that is taken. */
    String claim(Object owner, String wish) {
        return names.computeIfAbsent(owner, unused -> scope.claim(wish));
    }

    @Nullable
    String get(Object owner) {
        return names.get(owner);
    }

    boolean isFree(String name) {
        return scope.isFree(name);
    }

    Map<Object, String> all() {
        return names;
    }
}
