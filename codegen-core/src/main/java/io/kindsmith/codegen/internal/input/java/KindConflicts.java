package io.kindsmith.codegen.internal.input.java;

import io.kindsmith.codegen.internal.model.Definition;
import io.kindsmith.codegen.internal.model.Kind;
import io.kindsmith.codegen.internal.model.Problems;
import java.util.ArrayList;
import java.util.List;

/** Finds classes that no API server could serve side by side. */
final class KindConflicts {
    private KindConflicts() {}

    /** Reports each kind that conflicts with an earlier one, and returns the others. */
    static List<Kind> without(List<Kind> kinds, Problems problems) {
        List<Kind> kept = new ArrayList<>();
        for (Kind kind : kinds) {
            if (kept.stream().noneMatch(earlier -> conflicts(kind, earlier, problems))) {
                kept.add(kind);
            }
        }
        return List.copyOf(kept);
    }

    private static boolean conflicts(Kind kind, Kind earlier, Problems problems) {
        if (kind.definition().equals(earlier.definition())) {
            return true; // One class, asked for in two ways.
        }
        if (!kind.groupVersion().group().equals(earlier.groupVersion().group())
                || (origin(kind).builtIn() && origin(earlier).builtIn())) {
            return false;
        }
        String both = origin(kind).type() + " and " + origin(earlier).type() + " (" + earlier.position() + ")";
        boolean sameName = kind.name().equals(earlier.name());
        boolean samePlural = kind.plural().equals(earlier.plural());
        if (kind.id().equals(earlier.id())) {
            problems.add(
                    kind.position(),
                    "DuplicateKind",
                    both + " are both " + kind.id() + ": give one another @Kind or @Version, or generate for only one");
        } else if (samePlural && !sameName) {
            problems.add(
                    kind.position(),
                    "DuplicatePlural",
                    both + " are different kinds with the plural \"" + kind.plural() + "\": give one another @Plural,"
                            + " or both the same @Kind if they are versions of one");
        } else if (sameName && (!samePlural || kind.namespaced() != earlier.namespaced())) {
            problems.add(
                    kind.position(),
                    "VersionsDisagree",
                    both + " are versions of " + kind.name() + ", so "
                            + (samePlural
                                    ? "both or neither must implement Namespaced"
                                    : "they need the same @Plural"));
        } else {
            return false;
        }
        return true;
    }

    private static Definition.FromClass origin(Kind kind) {
        return (Definition.FromClass) kind.definition();
    }
}
