package io.kindsmith.codegen.internal.scaffold;

import java.util.Locale;
import java.util.Map;
import java.util.Set;

/**
 * Guesses a kind's plural. The scaffold writes it out, so that nothing else has to guess the same. fabric8's
 * {@code Pluralize} gives other results, such as {@code salespersons}, {@code analysis} and {@code photoes}.
 */
final class Plurals {

    private static final Map<String, String> IRREGULAR = Map.ofEntries(
            Map.entry("child", "children"),
            Map.entry("criterion", "criteria"),
            Map.entry("datum", "data"),
            Map.entry("echo", "echoes"),
            Map.entry("epoch", "epochs"),
            Map.entry("foot", "feet"),
            Map.entry("goose", "geese"),
            Map.entry("hero", "heroes"),
            Map.entry("index", "indices"),
            Map.entry("man", "men"),
            Map.entry("matrix", "matrices"),
            Map.entry("mouse", "mice"),
            Map.entry("person", "people"),
            Map.entry("potato", "potatoes"),
            Map.entry("quiz", "quizzes"),
            Map.entry("tomato", "tomatoes"),
            Map.entry("tooth", "teeth"),
            Map.entry("vertex", "vertices"),
            Map.entry("woman", "women"));

    private static final Set<String> UNCHANGED =
            Set.of("data", "equipment", "fish", "information", "metadata", "redis", "sheep");

    private Plurals() {}

    /** Only the last word of the kind changes: {@code SalesPerson} gives {@code salespeople}. */
    static String of(String kind) {
        String word = kind.replaceFirst("^.*(?=[A-Z][a-z])", "");
        String head = kind.substring(0, kind.length() - word.length());
        return head.toLowerCase(Locale.ROOT) + ofWord(word);
    }

    private static String ofWord(String cased) {
        String word = cased.toLowerCase(Locale.ROOT);
        boolean alreadyPlural = cased.matches(".*([^asui]|[A-Z])s");
        if (alreadyPlural || UNCHANGED.contains(word)) {
            return word;
        } else if (IRREGULAR.containsKey(word)) {
            return IRREGULAR.get(word);
        } else if (word.matches(".*[^aeiou]y")) {
            return word.replaceFirst("y$", "ies");
        } else if (word.endsWith("sis")) {
            return word.replaceFirst("is$", "es");
        } else if (word.matches(".*(lf|[eo]af|ife)")) {
            return word.replaceFirst("fe?$", "ves");
        }
        return word + (word.matches(".*([sxz]|[cs]h)") ? "es" : "s");
    }
}
