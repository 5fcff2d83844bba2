package io.kindsmith.runtime.manager;

import static org.assertj.core.api.Assertions.assertThat;

import io.kindsmith.runtime.client.Selector;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class LeaseNameTest {
    private static String leaseName(String selector) {
        return new Sharding(Selector.parse(selector)).leaseName("tester");
    }

    /** If this changed, an old and a new release would both lead one shard during an upgrade. */
    @Test
    void namesNeverChange() {
        assertThat(leaseName("")).isEqualTo("tester");
        assertThat(leaseName("example.com/shard==b")).isEqualTo("tester-shard-b5352d2611a8");
        assertThat(leaseName("!c, b!=2, a>1, a<9, a<20, d")).isEqualTo("tester-shard-aeeca1d5d180");
    }

    @Test
    void selectorsHaveOneMeaningExactlyIfTheyMatchTheSameLabels() {
        List<String> forms = List.of(
                "K",
                "!K",
                "K=",
                "K=1",
                "K==2",
                "K!=",
                "K!=1",
                "K!=2",
                "K in (1)",
                "K in (2,1)",
                "K in (,2)",
                "K notin (1)",
                "K notin (1,2)",
                "K>0",
                "K>1",
                "K<2",
                "K<4");
        // A number has several spellings, so no range equals a list of values.
        List<String> values = List.of("", "0", "00", "1", "01", "2", "02", "3", "4", "x", "absent");
        List<Map<String, String>> labelSets = new ArrayList<>();
        for (String a : values) {
            for (String b : values) {
                Map<String, String> labels = new HashMap<>(Map.of("a", a, "x.io/in", b));
                labels.values().removeIf("absent"::equals);
                labelSets.add(labels);
            }
        }
        Random random = new Random(1);
        Map<List<Map<String, String>>, Optional<String>> meanings = new HashMap<>();
        for (int i = 0; i < 3000; i++) {
            Selector selector = Selector.parse(random.ints(1 + random.nextInt(4), 0, forms.size())
                    .mapToObj(form -> forms.get(form).replace("K", random.nextInt(3) > 0 ? "a" : "x.io/in"))
                    .collect(Collectors.joining(",")));
            Optional<String> meaning = SelectorMeaning.of(selector);
            List<Map<String, String>> matched =
                    labelSets.stream().filter(selector::matches).toList();
            Selector normal = meaning.map(Selector::parse).orElse(Selector.nothing());

            assertThat(labelSets.stream().filter(normal::matches).toList())
                    .as("%s", selector)
                    .isEqualTo(matched);
            assertThat(meaning).as("%s", selector).isEqualTo(meanings.computeIfAbsent(matched, key -> meaning));
        }
        assertThat(meanings).hasSizeGreaterThan(100);
    }
}
