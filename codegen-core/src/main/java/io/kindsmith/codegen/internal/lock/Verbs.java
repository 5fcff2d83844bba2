package io.kindsmith.codegen.internal.lock;

import io.kindsmith.codegen.internal.model.Verb;
import io.kindsmith.codegen.internal.names.Words;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Spells a client's verbs briefly, as in {@code standard,status}. */
final class Verbs {
    private static final String NONE = "none";

    /** The sets are part of the format, so a verb that is added later must stay out of them. */
    private static final Map<String, Set<Verb>> WORDS = new LinkedHashMap<>();

    static {
        WORDS.put(
                "standard",
                Set.of(
                        Verb.CREATE,
                        Verb.GET,
                        Verb.LIST,
                        Verb.WATCH,
                        Verb.UPDATE,
                        Verb.PATCH,
                        Verb.APPLY,
                        Verb.DELETE,
                        Verb.DELETE_COLLECTION));
        WORDS.put("status", Set.of(Verb.UPDATE_STATUS, Verb.APPLY_STATUS));
        WORDS.put("scale", Set.of(Verb.GET_SCALE, Verb.UPDATE_SCALE));
        for (Verb verb : Verb.values()) {
            WORDS.put(methodName(verb), Set.of(verb));
        }
    }

    private Verbs() {}

    static String methodName(Verb verb) {
        return Words.lowerFirst(Words.upperCamel(verb.name()));
    }

    static String spell(Set<Verb> verbs) {
        Set<Verb> left = EnumSet.noneOf(Verb.class);
        left.addAll(verbs);
        List<String> words = new ArrayList<>();
        WORDS.forEach((word, meant) -> {
            if (left.containsAll(meant)) {
                left.removeAll(meant);
                words.add(word);
            }
        });
        return words.isEmpty() ? NONE : String.join(",", words);
    }

    static Set<Verb> read(Line line) throws Line.DamagedException {
        Set<Verb> verbs = EnumSet.noneOf(Verb.class);
        for (String word : line.required("verbs").split(",", -1)) {
            Set<Verb> meant = word.equals(NONE) ? Set.of() : WORDS.get(word);
            if (meant == null) {
                throw line.damaged(Line.quote(word) + " is none of the verbs " + String.join(", ", WORDS.keySet()));
            }
            verbs.addAll(meant);
        }
        return verbs;
    }
}
