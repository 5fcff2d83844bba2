package io.kindsmith.codegen.internal.input.java;

import io.kindsmith.codegen.internal.input.java.javac.Annotation;
import io.kindsmith.codegen.internal.model.Position;
import io.kindsmith.codegen.internal.model.Problems;
import io.kindsmith.codegen.internal.model.Verb;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.Set;

/** Narrows a kind's verbs as its {@code @GenClient} says. */
record VerbSwitches(Annotation genClient, String owner, Position position, Problems problems) {
    private static final Set<Verb> READING = Set.of(Verb.GET, Verb.LIST, Verb.WATCH);
    private static final Set<Verb> STATUS = Set.of(Verb.UPDATE_STATUS, Verb.APPLY_STATUS);

    Set<Verb> apply(Set<Verb> offered) {
        Set<Verb> only = verbs("onlyVerbs");
        Set<Verb> skipped = verbs("skipVerbs");
        boolean readOnly = genClient.isTrue("readOnly");
        boolean noStatus = genClient.isTrue("noStatus");
        boolean noVerbs = genClient.isTrue("noVerbs");

        if (noVerbs && (readOnly || !only.isEmpty())) {
            contradiction("noVerbs leaves out what " + (readOnly ? "readOnly" : "onlyVerbs") + " keeps: remove one");
        }
        if (genClient.has("onlyVerbs") && genClient.texts("onlyVerbs").isEmpty()) {
            contradiction("onlyVerbs is empty: name the verbs to keep, or write noVerbs = true");
        }
        for (Verb verb : only) {
            if (skipped.contains(verb)) {
                contradiction(verb + " is in both onlyVerbs and skipVerbs: remove it from one");
            } else if (readOnly && !READING.contains(verb)) {
                contradiction("onlyVerbs keeps " + verb + ", which readOnly leaves out: remove one");
            } else if (noStatus && STATUS.contains(verb)) {
                contradiction("onlyVerbs keeps " + verb + ", which noStatus leaves out: remove one");
            } else if (!offered.contains(verb)) {
                contradiction(
                        "onlyVerbs keeps " + verb + ", but the kind has no such subresource: remove the verb, or add "
                                + (STATUS.contains(verb) ? "a status" : "@SpecReplicas and @StatusReplicas"));
            }
        }

        Set<Verb> verbs = new HashSet<>(offered);
        verbs.removeIf(verb -> noVerbs
                || skipped.contains(verb)
                || (noStatus && STATUS.contains(verb))
                || (readOnly && !READING.contains(verb))
                || (!only.isEmpty() && !only.contains(verb)));
        return verbs;
    }

    private Set<Verb> verbs(String key) {
        Set<Verb> verbs = EnumSet.noneOf(Verb.class);
        for (String name : genClient.texts(key)) {
            Arrays.stream(Verb.values())
                    .filter(verb -> verb.name().equals(name))
                    .findFirst()
                    .ifPresentOrElse(
                            verbs::add,
                            () -> problems.add(
                                    position,
                                    "UnknownVerb",
                                    owner + ": " + key + " names a verb that cannot be resolved: use the constants of"
                                            + " io.kindsmith.runtime.Verb, " + Arrays.toString(Verb.values())));
        }
        return verbs;
    }

    private void contradiction(String message) {
        problems.add(position, "ContradictoryVerbs", owner + ": " + message);
    }
}
