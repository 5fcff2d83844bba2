package io.kindsmith.codegen.internal.names;

import io.kindsmith.codegen.internal.outline.Outline;
import io.kindsmith.codegen.internal.outline.Outline.Role;
import java.util.EnumMap;
import java.util.Map;

/** The names that follow from a kind's or a version's. A lock leaves them out, so they are part of its format. */
public final class DerivedNames {
    private DerivedNames() {}

    /** Returns what the names of a kind's client, lister and informer start with, if its class is not generated. */
    public static String stem(String kind) {
        return Identifiers.upperCamel(kind);
    }

    /** The same for any kind in a lock. */
    public static String stem(String kind, Outline.Kind locked) {
        return locked.isGenerated() ? locked.type().name() : stem(kind);
    }

    public static Map<Role, String> ofKind(String stem, Map<Role, String> exceptions) {
        return with(
                Map.of(Role.CLIENT, stem + "Client", Role.LISTER, stem + "Lister", Role.INFORMER, stem + "Informer"),
                exceptions);
    }

    /** {@code group} and {@code version} are the short names. */
    public static Map<Role, String> ofVersion(String group, String version, Map<Role, String> exceptions) {
        String prefix = Identifiers.legal(Identifiers.upperCamel(group) + Identifiers.upperCamel(version));
        String accessor = Identifiers.methodName(group + Identifiers.upperCamel(version));
        return with(
                Map.of(Role.ACCESSOR, accessor, Role.CLIENT, prefix + "Client", Role.INFORMERS, prefix + "Informers"),
                exceptions);
    }

    private static Map<Role, String> with(Map<Role, String> usual, Map<Role, String> exceptions) {
        Map<Role, String> names = new EnumMap<>(usual);
        names.putAll(exceptions);
        return names;
    }
}
