package io.kindsmith.yaml.internal;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.GenericKubernetesResource;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class YamlWriterTest {
    private static final List<String> PIECES = List.of(
            "",
            "a",
            "x",
            "dash",
            "y",
            "No",
            "null",
            "~",
            "1",
            "0640",
            "1e3",
            ".inf",
            "12:30",
            "2031-01-01",
            "=",
            "<<",
            " ",
            "\t",
            "\n",
            "\r",
            ": ",
            " #",
            "- ",
            "---",
            "? ",
            "*a",
            "&a",
            "!a",
            "|",
            ">",
            "%",
            "@",
            "`",
            "'",
            "\"",
            "\\",
            "{",
            "]",
            ",",
            "\0",
            "\177",
            "\u0085",
            "\u00a0",
            "\u00e9",
            "\u2028",
            "\uFEFF",
            "\uFFFF",
            "\ud83d\ude00",
            "k".repeat(1100));

    @Test
    void writesBlockStyleAndQuotesOnlyWhatCouldBeMisread() {
        assertThat(YamlWriter.write(read("{a: [{b: c.d/e, 'on': 0640}, [], [yes, '1']], f: {}, g: \"two\\nlines\"}")))
                .isEqualTo("""
                        a:
                          - b: c.d/e
                            "on": 416
                          - []
                          - - true
                            - "1"
                        f: {}
                        g: "two\\nlines"
                        """);
    }

    @Test
    void keepsTheSpellingThatUsersHaveCommitted() {
        String yaml = """
                "": "\\u0009\\u00a0\\U0001f600\\ue000\\"\\\\\u00e9"
                "a\\nb":
                  - - - 1
                      - 2
                    - a: b
                      c:
                        - d
                """;
        assertThat(YamlWriter.write(read(yaml))).isEqualTo(yaml);
    }

    @Test
    void anyTreeReadsBackTheSameHereAndInFabric8() {
        Random random = new Random(1);
        KubernetesSerialization fabric8 = new KubernetesSerialization();
        for (int i = 0; i < 300; i++) {
            Object content = tree(random, 4);
            for (int depth = random.nextInt(3) * 30; depth > 0; depth--) {
                content = Map.of("deep", content);
            }
            Object document = Map.of("spec", Map.of("x", content));
            String yaml = YamlWriter.write(document);

            assertThat(read(yaml)).as(yaml).isEqualTo(document);
            assertThat(fabric8.unmarshal(yaml, GenericKubernetesResource.class).getAdditionalProperties())
                    .as(yaml)
                    .isEqualTo(document);
        }
    }

    private static Object tree(Random random, int depth) {
        int choice = random.nextInt(depth == 0 ? 3 : 7);
        if (choice < 3) {
            return choice == 0 ? random.nextBoolean() : text(random);
        }
        Map<String, Object> entries = new LinkedHashMap<>();
        for (int size = random.nextInt(4); size > 0; size--) {
            entries.put(text(random), tree(random, depth - 1));
        }
        return choice < 5 ? entries : List.copyOf(entries.values());
    }

    private static String text(Random random) {
        StringBuilder text = new StringBuilder();
        for (int count = 1 + random.nextInt(3); count > 0; count--) {
            text.append(PIECES.get(random.nextInt(PIECES.size())));
        }
        return text.toString();
    }

    private static Object read(String yaml) {
        return Documents.read(yaml).get(0).toJava();
    }
}
