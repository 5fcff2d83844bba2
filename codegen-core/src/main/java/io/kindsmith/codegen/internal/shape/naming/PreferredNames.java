package io.kindsmith.codegen.internal.shape.naming;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import io.kindsmith.codegen.internal.names.ReservedNames;
import io.kindsmith.codegen.internal.names.Words;
import io.kindsmith.codegen.internal.shape.Group;
import io.kindsmith.codegen.internal.shape.Site;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds the name that a class gets unless it clashes. The name should suit every field that has this class. */
final class PreferredNames {
    private static final int MAX_COMPOUND = 32;

    /** A Go type's comment starts with its name, and controller-gen copies it to the items of a list. */
    private static final Pattern TYPE_COMMENT = Pattern.compile("([A-Z][A-Za-z0-9]{3,47})\\s+(is|allows|captures"
            + "|configures|contains|declares|defines|describes|encapsulates|holds|identifies|provides|references"
            + "|represents|selects|specifies)\\s");

    /** Fields such as {@code passwordSecretRef} share one type, so it is not named after any one of them. */
    private static final Pattern STORE_REFERENCE = Pattern.compile(".*(Secret|ConfigMap)(Key)?Ref");

    private PreferredNames() {}

    static String of(Group group) {
        List<String> upstream = group.shallowest().stream()
                .map(PreferredNames::upstreamName)
                .filter(Objects::nonNull)
                .distinct()
                .toList();
        String shared = upstream.isEmpty() ? "" : Words.commonEnding(upstream);
        if (Words.humps(shared).size() > 1) {
            return shared;
        }
        List<String> words = group.shallowest().stream()
                .map(site -> site.word)
                .distinct()
                .sorted()
                .toList();
        Set<String> fields = group.first().schema.properties().keySet();
        Matcher store = STORE_REFERENCE.matcher(words.get(0));
        if (store.matches() && fields.containsAll(Set.of("name", "key"))) {
            return store.group(1) + "KeyRef";
        }
        String ending = Words.commonEnding(words);
        if (words.size() == 1
                || !(ending.isEmpty() || ReservedNames.VAGUE.contains(ending))
                || words.contains(ending)) {
            return ending;
        }
        String compound = compound(words, ending, fields);
        if (!compound.isEmpty() && compound.length() <= MAX_COMPOUND) {
            return compound;
        }
        return ending.isEmpty() ? commonest(group) : ending;
    }

    /** Returns the name that the API's own documentation has for a list's items, if the schema tells it. */
    private static @Nullable String upstreamName(Site site) {
        Matcher comment = TYPE_COMMENT.matcher(Objects.requireNonNullElse(site.schema.description(), ""));
        if (!site.element || !comment.lookingAt()) {
            return null;
        }
        String name = comment.group(1);
        boolean repeatsField = name.equalsIgnoreCase(site.path.name());
        return Words.humps(name).size() > 1 && !repeatsField ? name : null;
    }

    /** Two places give {@code RequestOrResponse}. More would mislead, so a small class is called after its fields. */
    private static String compound(List<String> words, String ending, Set<String> fields) {
        if (words.size() == 2) {
            String first = words.get(0);
            return first.substring(0, first.length() - ending.length()) + "Or" + words.get(1);
        }
        return fields.size() == 2 || fields.size() == 3
                ? fields.stream().sorted().map(Words::asciiUpperCamel).collect(joining())
                : "";
    }

    private static String commonest(Group group) {
        Map<String, Long> counts =
                group.shallowest().stream().collect(groupingBy(site -> site.word, TreeMap::new, counting()));
        return counts.entrySet().stream()
                .max(Map.Entry.<String, Long>comparingByValue()
                        .thenComparing(entry -> -entry.getKey().length()))
                .orElseThrow()
                .getKey();
    }
}
