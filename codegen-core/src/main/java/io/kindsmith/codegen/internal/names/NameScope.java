package io.kindsmith.codegen.internal.names;

import java.util.Collection;
import java.util.HashSet;
import java.util.Locale;
import java.util.Set;

/** Hands out names that differ by more than case, as the file names in one folder must. */
public final class NameScope {
    private final Set<String> taken = new HashSet<>();

    public NameScope(Collection<String> reserved) {
        reserved.forEach(this::tryClaim);
    }

    public boolean isFree(String name) {
        return !Identifiers.isDeviceName(name) && !taken.contains(name.toLowerCase(Locale.ROOT));
    }

    /** Takes the name if it is free. */
    public boolean tryClaim(String name) {
        return isFree(name) && taken.add(name.toLowerCase(Locale.ROOT));
    }

    /** Takes the name, or else the name with the lowest free number from 2 after it. */
    public String claim(String name) {
        String candidate = name;
        for (int number = 2; !tryClaim(candidate); number++) {
            candidate = name + (Character.isDigit(name.charAt(name.length() - 1)) ? "_" : "") + number;
        }
        return candidate;
    }
}
