package io.kindsmith.validation;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class BudgetTest {
    private static final String NUMBERS =
            "{type: array, items: {type: integer}, x-kubernetes-validations: [{rule: '%s'}, {rule: 'false'}]}";

    private static List<Integer> upTo(int end) {
        return IntStream.range(0, end).boxed().toList();
    }

    @Test
    void aRunawayRuleEndsAndStopsTheOthersEvenIfItsResultIsNotNeeded() {
        CrdValidator validator =
                Things.validator(NUMBERS.formatted("self.all(a, self.all(b, self.all(c, a + b + c >= 0))) || true"));
        assertThat(validator.validate(Things.thing(upTo(1000))))
                .singleElement()
                .asString()
                .contains("call cost exceeds limit for rule");
    }

    @Test
    void aStringThatKeepsDoublingIsStopped() {
        String rule = "[\"0123456789\"]" + ".map(s, s + s + s + s)".repeat(16) + ".size() == 1";
        assertThat(Things.validator(NUMBERS.formatted(rule)).validate(Things.thing(upTo(1))))
                .singleElement()
                .asString()
                .contains("call cost exceeds limit for rule");
    }

    @Test
    void oneCallThatWouldFillTheHeapOrNeverEndIsStopped() {
        String million = "[\"0123456789\"]" + ".map(s, s + s + s + s + s + s + s + s + s + s)".repeat(5);
        for (String rule : List.of(
                million + ".all(s, s.replace(\"0\", s) != s)",
                million + ".all(s, self.map(a, s).join() != s)",
                million + ".all(s, sets.intersects(s.split(\"\"), self.map(a, \"x\")))",
                "[[1]]" + ".map(a, [a, a])".repeat(40) + ".all(a, a == a)")) {
            assertThat(Things.validator(NUMBERS.formatted(rule)).validate(Things.thing(upTo(3000))))
                    .singleElement()
                    .asString()
                    .contains("call cost exceeds limit for rule");
        }
    }

    @Test
    void aLongListIsWithinTheBudget() {
        assertThat(Things.validator(NUMBERS.formatted("self.map(a, a + 1).all(a, a > 0)"))
                        .validate(Things.thing(upTo(5000))))
                .singleElement()
                .asString()
                .endsWith("failed rule: false");
    }

    @Test
    void anObjectHasOneBudgetForAllItsRules() {
        CrdValidator validator = Things.validator(
                "{type: array, items: {type: array, items: {type: integer}, x-kubernetes-validations: [{rule: 'sets.contains(self, self)'}]}}");
        assertThat(validator.validate(Things.thing(Collections.nCopies(12, upTo(990)))))
                .singleElement()
                .asString()
                .startsWith("spec[10]: ")
                .contains("running out of cost budget");
    }
}
