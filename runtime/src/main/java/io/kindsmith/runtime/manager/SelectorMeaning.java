package io.kindsmith.runtime.manager;

import io.kindsmith.runtime.client.Selector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Writes a selector in a normal form, so that the ways of spelling one give the same text. A Lease is named from it. */
final class SelectorMeaning {
    private static final Pattern TERM =
            Pattern.compile("(!?)([^,!=<> ]+)(?:(=|!=|<|>| in \\(| notin \\()((?<=\\()[^)]*|[^,]*)\\)?)?");

    private record Term(String text, String key, String operator, List<String> values) {
        static Term of(MatchResult match) {
            return match.group(3) == null
                    ? new Term(match.group(), match.group(2), match.group(1), List.of())
                    : new Term(
                            match.group(),
                            match.group(2),
                            match.group(3).replace("(", "").strip(),
                            Arrays.asList(match.group(4).split(",", -1)));
        }
    }

    private final String key;
    private final List<Term> terms;

    private SelectorMeaning(String key, List<Term> terms) {
        this.key = key;
        this.terms = terms;
    }

    /** Returns nothing if the terms contradict each other. */
    static Optional<String> of(Selector selector) {
        Map<String, List<Term>> byKey = TERM.matcher(selector.toString())
                .results()
                .map(Term::of)
                .collect(Collectors.groupingBy(Term::key, TreeMap::new, Collectors.toList()));
        StringJoiner text = new StringJoiner(",");
        for (Map.Entry<String, List<Term>> entry : byKey.entrySet()) {
            List<String> normal = new SelectorMeaning(entry.getKey(), entry.getValue()).normalTerms();
            if (normal.isEmpty()) {
                return Optional.empty();
            }
            normal.forEach(text::add);
        }
        return Optional.of(text.toString());
    }

    /** Empty if no value of the key, nor its absence, would match. */
    private List<String> normalTerms() {
        Selector all = Selector.parse(terms.stream().map(Term::text).collect(Collectors.joining(",")));
        boolean mayBeAbsent = all.matches(Map.of());
        if (has("!")) {
            return mayBeAbsent ? List.of("!" + key) : List.of();
        }
        if (has("=") || has("in")) {
            List<String> allowed = values("=", "in")
                    .filter(value -> all.matches(Map.of(key, value)))
                    .toList();
            return allowed.isEmpty() ? List.of() : List.of(key + " in (" + String.join(",", allowed) + ")");
        }
        List<String> normal = new ArrayList<>(mayBeAbsent ? List.of() : List.of(key));
        OptionalLong above = values(">").mapToLong(Long::parseLong).max();
        OptionalLong below = values("<").mapToLong(Long::parseLong).min();
        if (above.isPresent() && below.isPresent() && above.getAsLong() >= below.getAsLong() - 1) {
            return List.of();
        }
        above.ifPresent(bound -> normal.add(key + ">" + bound));
        below.ifPresent(bound -> normal.add(key + "<" + bound));
        Selector bounds = Selector.parse(String.join(",", normal));
        List<String> excluded = values("!=", "notin")
                .filter(value -> bounds.matches(Map.of(key, value)))
                .toList();
        if (!excluded.isEmpty()) {
            normal.add(key + " notin (" + String.join(",", excluded) + ")");
        }
        return normal;
    }

    private boolean has(String operator) {
        return terms.stream().anyMatch(term -> term.operator().equals(operator));
    }

    private Stream<String> values(String... operators) {
        return terms.stream()
                .filter(term -> List.of(operators).contains(term.operator()))
                .flatMap(term -> term.values().stream())
                .distinct()
                .sorted();
    }
}
