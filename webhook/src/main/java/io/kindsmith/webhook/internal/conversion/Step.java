package io.kindsmith.webhook.internal.conversion;

import io.kindsmith.runtime.internal.json.JsonCodec;
import io.kindsmith.webhook.internal.tree.Trees;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Converts between the hub and one spoke and loses nothing. It maps the object, puts back what was kept for the target
 * version, maps the result back, and keeps whatever did not survive that for the source version.
 */
public record Step(Mapping<?, ?> forth, Mapping<?, ?> back) {
    private static final Logger log = LoggerFactory.getLogger(Step.class);

    /** Each attempt converts the object once. This many find a dozen conflicts among a thousand repairs. */
    private static final int MOST_ATTEMPTS = 250;

    public Step reversed() {
        return new Step(back, forth);
    }

    /** Converts an object without its annotation, and updates {@code losses}, which has a record for each version. */
    Map<String, Object> apply(Map<String, Object> object, Map<String, Object> losses, JsonCodec codec) {
        Map<String, Object> source = Trees.fields(forth.fromSchema().withoutNulls(object));
        Object loss = losses.remove(forth.to().version());
        Map<String, Object> result = loss == null ? forth.apply(source, codec) : new Search(source, loss, codec).run();
        Trees.set(
                losses,
                forth.from().version(),
                Loss.between(content(source), returned(result, codec), forth.fromSchema()));
        return result;
    }

    /** Returns what the mappings alone would give back once the API server has had the result. */
    private Map<String, Object> returned(Map<String, Object> result, JsonCodec codec) {
        return content(back.apply(Trees.fields(forth.toSchema().stored(result)), codec));
    }

    private static Map<String, Object> content(@Nullable Object object) {
        Map<String, Object> content = new TreeMap<>(Trees.fields(object));
        content.keySet().removeAll(Schema.IMPLICIT);
        return content;
    }

    /**
     * Picks the repairs that change nothing that the source version shows. One that would is at odds with a later edit,
     * or was forged. Conflicts are rare, so all are tried together, and then by halves. Whole fields go first, so that
     * conflicts in every item of a long list cannot use up the attempts before the other fields have had theirs.
     */
    private final class Search {
        private final Object loss;
        private final JsonCodec codec;
        private final Map<String, Object> shown;
        private final Map<String, Object> mapped;
        private final Map<String, Object> mappedBack;
        private final BitSet accepted = new BitSet();
        private int attempts;

        Search(Map<String, Object> source, Object loss, JsonCodec codec) {
            this.loss = loss;
            this.codec = codec;
            // The record was made from an object with defaults, which the server has not always filled in by now.
            Map<String, Object> defaulted = Trees.fields(forth.fromSchema().withDefaults(source));
            shown = content(defaulted);
            mapped = forth.apply(defaulted, codec);
            mappedBack = shownOf(mapped);
        }

        Map<String, Object> run() {
            Restoration survey = restoration(repair -> false);
            survey.apply(content(mapped), loss);
            List<List<Integer>> inConflict = accept(survey.repairs());
            accept(inConflict.stream().flatMap(List::stream).map(List::of).toList());
            if (attempts > MOST_ATTEMPTS) {
                log.warn(
                        "Dropping kept data of {} in fields where an edit is at odds with much of it",
                        Converter.describe(mapped));
            }
            return restored();
        }

        /** Takes each group of repairs as a whole or not at all, and returns those that it has not taken. */
        private List<List<Integer>> accept(List<List<Integer>> groups) {
            if (groups.isEmpty() || attempts++ >= MOST_ATTEMPTS) {
                return groups;
            }
            groups.forEach(group -> group.forEach(accepted::set));
            if (isHarmless(restored())) {
                return List.of();
            }
            groups.forEach(group -> group.forEach(accepted::clear));
            if (groups.size() == 1) {
                return groups;
            }
            int middle = groups.size() / 2;
            List<List<Integer>> left = new ArrayList<>(accept(groups.subList(0, middle)));
            left.addAll(accept(groups.subList(middle, groups.size())));
            return left;
        }

        private Restoration restoration(IntPredicate wanted) {
            return new Restoration(forth.fromSchema(), forth.toSchema(), wanted);
        }

        private Map<String, Object> restored() {
            Map<String, Object> restored = content(restoration(accepted::get).apply(content(mapped), loss));
            Schema.IMPLICIT.forEach(name -> Trees.set(restored, name, mapped.get(name)));
            return restored;
        }

        private Map<String, Object> shownOf(Map<String, Object> result) {
            return content(forth.fromSchema().withDefaults(returned(result, codec)));
        }

        private boolean isHarmless(Map<String, Object> restored) {
            try {
                return forth.toSchema().fits(restored) && isEither(shownOf(restored), shown, mappedBack);
            } catch (RuntimeException doesNotFitTheClassOrTheFunction) {
                return false;
            }
        }
    }

    /** Returns whether each part of a value is as in one of two others. */
    private static boolean isEither(@Nullable Object value, @Nullable Object one, @Nullable Object other) {
        if (Objects.equals(value, one) || Objects.equals(value, other)) {
            return true;
        } else if (value instanceof Map && (one instanceof Map || other instanceof Map)) {
            return Trees.names(value, one).stream()
                    .allMatch(name -> isEither(Trees.at(value, name), Trees.at(one, name), Trees.at(other, name)));
        } else if (value instanceof List<?> items) {
            List<?> first = one instanceof List<?> list && list.size() == items.size() ? list : null;
            List<?> second = other instanceof List<?> list && list.size() == items.size() ? list : first;
            return second != null
                    && IntStream.range(0, items.size())
                            .allMatch(i ->
                                    isEither(items.get(i), (first == null ? second : first).get(i), second.get(i)));
        }
        return false;
    }
}
