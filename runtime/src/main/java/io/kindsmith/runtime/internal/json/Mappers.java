package io.kindsmith.runtime.internal.json;

import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import java.lang.reflect.Method;

/**
 * Picks the {@link Mapper} for the fabric8 on the class path. The other Jackson may be missing, so no class that links
 * to it is ever initialized.
 */
final class Mappers {
    /**
     * The most levels that an object may have. A server stores ten times as many, but copying, comparing and writing
     * are recursive, in Jackson's, fabric8's and users' code too, and this many fit a thread's default stack.
     */
    private static final int DEEPEST = 1000;

    /** The limit of Go's JSON reader. */
    private static final int SERVER_DEPTH = 10_000;

    /** Loaded on first use: most programs have a client's own. */
    private static final class Defaults {
        static final KubernetesSerialization SERIALIZATION = new KubernetesSerialization();
    }

    private Mappers() {}

    static KubernetesSerialization defaultSerialization() {
        return Defaults.SERIALIZATION;
    }

    /** Returns a mapper for a server's objects, which never bends a value to fit its field. */
    static Mapper strict(KubernetesSerialization serialization) {
        return copy(serialization, DEEPEST, true);
    }

    /** Returns a mapper that reads as fabric8's default one does, at any depth that a server accepts. */
    static Mapper lenient() {
        return copy(defaultSerialization(), SERVER_DEPTH, false);
    }

    /** fabric8 has no public way to its mapper, which holds the modules that the user's classes may need. */
    private static Mapper copy(KubernetesSerialization serialization, int levels, boolean strict) {
        try {
            Method getter = KubernetesSerialization.class.getDeclaredMethod("getMapper");
            getter.setAccessible(true);
            Object original = getter.invoke(serialization);
            return getter.getReturnType().getName().startsWith("tools.jackson.")
                    ? new Jackson3Mapper(original, levels, strict)
                    : new Jackson2Mapper(original, levels, strict);
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("This version of fabric8 needs a newer kindsmith-runtime", e);
        }
    }
}
