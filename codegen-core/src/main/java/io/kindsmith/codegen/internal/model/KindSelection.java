package io.kindsmith.codegen.internal.model;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Joins the kinds of both front ends into the set to generate for. */
public final class KindSelection {
    private KindSelection() {}

    /** Returns the kinds that the patterns leave, of which no two share a name or a resource. */
    public static List<Kind> select(List<Kind> all, List<String> includes, List<String> excludes, Problems problems) {
        // After a failed read, a pattern that matches nothing is most likely not the fault.
        Problems unmatched = problems.isEmpty() ? problems : new Problems();
        List<Kind> fromSchemas = all.stream().filter(KindSelection::hasSchema).toList();
        Predicate<Kind> included = matcher(includes, "includeSchemaKinds", fromSchemas, problems, unmatched);
        Predicate<Kind> excluded = matcher(excludes, "excludeKinds", all, problems, unmatched);

        List<Kind> kinds = all.stream()
                .filter(kind -> !hasSchema(kind) || includes.isEmpty() || included.test(kind))
                .filter(excluded.negate())
                .toList();
        return withoutClashes(kinds, problems);
    }

    /** Returns a test for the kinds that any of the patterns picks. Their faults are for {@link #select} to report. */
    public static Predicate<Kind> matching(List<String> patterns) {
        Problems ignored = new Problems();
        return matcher(patterns, "", List.of(), ignored, ignored);
    }

    private static Predicate<Kind> matcher(
            List<String> texts, String setting, List<Kind> candidates, Problems problems, Problems unmatched) {
        List<KindPattern> patterns = new ArrayList<>();
        for (String text : texts) {
            KindPattern.parse(text, setting, problems).ifPresent(pattern -> {
                patterns.add(pattern);
                if (candidates.stream().noneMatch(kind -> pattern.matches(kind.groupVersion(), kind.name()))) {
                    unmatched.add(
                            Position.of(setting),
                            "UnknownKind",
                            "\"" + text + "\" matches no kind: remove it, or choose among "
                                    + candidates.stream()
                                            .map(Kind::id)
                                            .sorted()
                                            .limit(20)
                                            .toList());
                }
            });
        }
        return kind -> patterns.stream().anyMatch(pattern -> pattern.matches(kind.groupVersion(), kind.name()));
    }

    /** The user's own definition of a kind takes the place of fabric8's, as for the Gateway API's CRDs. */
    private static List<Kind> withoutClashes(List<Kind> kinds, Problems problems) {
        Map<String, Kind> seen = new HashMap<>();
        List<Kind> distinct = new ArrayList<>();
        List<Kind> builtInsLast = Stream.concat(
                        kinds.stream().filter(kind -> !isBuiltIn(kind)),
                        kinds.stream().filter(KindSelection::isBuiltIn))
                .toList();
        for (Kind kind : builtInsLast) {
            String resource = "resource " + kind.groupVersion() + "/" + kind.plural();
            String clash = seen.containsKey("kind " + kind.id()) ? "kind " + kind.id() : resource;
            Kind first = seen.get(clash);
            if (first == null) {
                seen.put("kind " + kind.id(), kind);
                seen.put(resource, kind);
                distinct.add(kind);
            } else if (!isBuiltIn(kind)) {
                problems.add(
                        kind.position(),
                        "DuplicateKind",
                        clash + " is also defined at " + first.position() + ": remove or rename one of the two");
            }
        }
        return distinct;
    }

    private static boolean hasSchema(Kind kind) {
        return kind.definition() instanceof Definition.FromSchema;
    }

    private static boolean isBuiltIn(Kind kind) {
        return kind.definition() instanceof Definition.FromClass existing && existing.builtIn();
    }
}
