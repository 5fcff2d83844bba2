package io.kindsmith.yaml.internal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Encodings, locations and limits. What YAML means is in {@link KubectlTest}. */
class DocumentsTest {
    private final List<String> problems = new ArrayList<>();

    @Test
    void keepsTheDigitsOfANumber() {
        assertThat(value("- .50\n- 0.1234567890123456789012\n- 18446744073709551616"))
                .isEqualTo(List.of(
                        new BigDecimal("0.5"), new BigDecimal("0.1234567890123456789012"), BigInteger.TWO.pow(64)));
    }

    @Test
    void readsKubectlsEscapesOnlyWithinDoubleQuotes() {
        // Each ~ is a backslash.
        String yaml = """
                # a " in a comment
                a: "~'~'x~~'~"~'~x41~' ~
                  ~'
                  ~'~\t"
                b: 'it''s "~'
                c: say "~' # it's
                d: |
                  "~'
                e: ["~'", '~', "~~"]
                """.replace('~', '\\');

        assertThat(value(yaml))
                .isEqualTo(Map.of(
                        "a", "''x\\'\"'A' ' '\t",
                        "b", "it's \"\\",
                        "c", "say \"\\'",
                        "d", "\"\\'\n",
                        "e", List.of("'", "\\", "\\")));
    }

    @Test
    void readsJsonThatIsNoYaml() {
        String key = "k".repeat(2000);
        assertThat(value("{\n\t\"" + key + "\"\n:\t\"\\/ \\ud83d\\ude00 \177\"}"))
                .isEqualTo(Map.of(key, "/ \ud83d\ude00 \177"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"{\"a\":\r\n  [1,  \"b\"]}", " a:\t\r\n  [1,\t \"b\"]"})
    void aCollectionIsLocatedAtItsKeyAndAScalarAtItself(String text) {
        Node.Sequence list = (Node.Sequence) read(text.getBytes(UTF_8)).get(0).get("a");
        assertThat(list.location()).isEqualTo(new Location("in.yaml", 1, 2));
        assertThat(list.items().get(1).location()).isEqualTo(new Location("in.yaml", 2, 8));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {"a": [1 {}]}         | 10 | this is not valid JSON: write "," or "]" here
            {"a": 1]              | 8  | this is not valid JSON: write "," or "}" here
            {"a": 1,, }           | 9  | this is not valid JSON: write a key in double quotes here
            {"a" "b"}             | 6  | this is not valid JSON: write ":" here
            {"a": @}              | 7  | this is not valid JSON: write a value here
            {"a": "\\q"}         | 9  | this is not valid JSON: write an escape such as \\\\ or \\n here
            {"a": "b              | 9  | the JSON stops before its end: fetch or save the whole file again
            """)
    void describesAFaultOfAJsonFileInJsonsTerms(String text, int column, String problem) {
        read("in.json", text.getBytes(UTF_8));
        assertRefused("in.json:1:" + column + ": [InvalidJson] " + problem);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "\n", "# nothing"})
    void readsNoDocumentFromEmptyText(String text) {
        assertThat(Documents.read(text)).isEmpty();
    }

    @Test
    void keepsTheDocumentsBeforeAFault() {
        assertThat(read("a:\tb\n---\nc:\t'd".getBytes(UTF_8)))
                .extracting(Node::toJava)
                .containsExactly(Map.of("a", "b"));
        assertRefused("in.yaml:3:4: [InvalidYaml] this quote is never closed: add the closing quote");
    }

    @ParameterizedTest
    @ValueSource(strings = {" ", "\t"})
    void countsEachBlankLineOnce(String space) {
        assertThat(read(("a:" + space + "b # |\n    \n---\nc: d").getBytes(UTF_8))
                        .get(1)
                        .location())
                .isEqualTo(new Location("in.yaml", 4, 1));
    }

    @Test
    void readsEachDocumentOnceIfALaterOneIsYaml11() {
        assertThat(read("a: b\n---\nc: \"\\'\"".getBytes(UTF_8)))
                .extracting(Node::toJava)
                .containsExactly(Map.of("a", "b"), Map.of("c", "'"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"\0", "\177"})
    void refusesAControlCharacterWithinQuotesToo(String character) {
        assertThat(read(("a: b\n---\nc: '" + character + "'").getBytes(UTF_8))).isEmpty();
        assertThat(problems).singleElement().asString().startsWith("in.yaml:3:5: [InvalidYaml] YAML does not allow");
    }

    @Test
    void readsASurrogatePairAtEveryPlaceInABuffer() {
        for (String start : List.of("a", "ab")) {
            String text = start + "\ud83d\ude00".repeat(2000);
            assertThat(value(text)).isEqualTo(text);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"1", "yaml"})
    void theDeepestTreeFitsOnTheStack(String innermost) {
        assertThat(Documents.read(nested(Documents.MAX_NESTING, innermost))
                        .get(0)
                        .toUntyped())
                .isInstanceOf(List.class);
    }

    @Test
    void readsYamlThatStartsLikeJson() {
        assertThat(value("{a: [b, c,],} # note")).isEqualTo(Map.of("a", List.of("b", "c")));
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE", "UTF-32LE", "UTF-32BE"})
    void readsEveryUnicodeEncodingWithOrWithoutAMark(String charset) throws IOException {
        for (String mark : List.of("", "\uFEFF")) {
            assertThat(read((mark + "a: |\r\n  \u00e9\r\n  \ud83d\ude00\r\n").getBytes(charset)))
                    .extracting(Node::toJava)
                    .containsExactly(Map.of("a", "\u00e9\n\ud83d\ude00\n"));
        }
    }

    @Test
    void readsJoinedFilesThatEachHaveAMark() {
        assertThat(read("\uFEFFa: b\n\uFEFF---\n\uFEFFc: d\n".getBytes(UTF_8)))
                .extracting(Node::toJava)
                .containsExactly(Map.of("a", "b"), Map.of("c", "d"));
    }

    @Test
    void namesThePlaceOfBytesInAnotherEncoding() {
        read("a: b\r\nc: caf\u00e9 noir\r\n".getBytes(ISO_8859_1));
        assertRefused("in.yaml:2:7: [InvalidEncoding] the bytes here are not UTF-8 text: save the file as UTF-8");
    }

    @Test
    void namesThePlaceOfAControlCharacter() {
        read("a: b\nc: d\0e\n".getBytes(UTF_8));
        assertRefused(
                "in.yaml:2:5: [InvalidYaml] YAML does not allow the character U+0000: remove it, or write \\u0000 within double quotes");
    }

    @Test
    void namesAMergeConflict() {
        read("a: b\n<<<<<<< HEAD\nc: d\n=======\nc: e\n>>>>>>> other\n".getBytes(UTF_8));
        assertRefused("in.yaml:2:1: [MergeConflict] the file has a merge conflict: resolve it");
    }

    @Test
    void aTemplateWithinADescriptionIsText() {
        assertThat(value("a: |\n  {{ if .b }}\n")).isEqualTo(Map.of("a", "{{ if .b }}\n"));
    }

    @Test
    void readsScalarsLongerThanSnakeYamlWould() {
        String digits = "7".repeat(4 << 20);
        assertThat(value("a: " + digits + "\nb: c").equals(Map.of("a", digits, "b", "c")))
                .isTrue();
    }

    @ParameterizedTest
    @ValueSource(strings = {"1", "yaml"})
    void readsNestingUpToTheLimitAndNoFurther(String innermost) {
        assertThat(value(nested(200, innermost))).isInstanceOf(List.class);
        read(nested(100_000, innermost).getBytes(UTF_8));
        assertRefused("in.yaml:1:201: [NestedTooDeeply] mappings and lists are nested more than 200 deep here");
    }

    @Test
    void countsNestingThroughAliases() {
        String anchor = "a: &a " + nested(100, "x") + "\nb: &b [*a]\nc: ";
        assertThat(value(anchor + nested(98, "*b"))).isInstanceOf(Map.class);
        read((anchor + nested(99, "*b")).getBytes(UTF_8));
        assertThat(problems).singleElement().asString().contains("NestedTooDeeply");
    }

    @Test
    void readsThousandsOfAliases() {
        assertThat((List<?>) value("- &a {type: string}\n" + "- *a\n".repeat(10_000)))
                .hasSize(10_001);
    }

    @Test
    void refusesAliasesThatMultiplyValues() {
        StringBuilder yaml = new StringBuilder("a0: &a0 []\n");
        for (int i = 1; i < 100; i++) {
            yaml.append("a%d: &a%d [*a%d, *a%d]\n".formatted(i, i, i - 1, i - 1));
        }
        read(yaml.toString().getBytes(UTF_8));
        assertRefused(
                "in.yaml:19:18: [RunawayAliases] this file's aliases expand to more than 1000000 values or 32 MB of"
                        + " text: use fewer aliases within anchors");
    }

    @Test
    void refusesAliasesThatMultiplyText() {
        read(("- &a " + "x".repeat(1 << 20) + "\n" + "- *a\n".repeat(33)).getBytes(UTF_8));
        assertThat(problems).singleElement().asString().contains("RunawayAliases");
    }

    private static String nested(int depth, String innermost) {
        return "[".repeat(depth) + innermost + "]".repeat(depth);
    }

    private void assertRefused(String message) {
        assertThat(problems).containsExactly(message);
    }

    private Object value(String text) {
        List<Node> documents = read(text.getBytes(UTF_8));
        assertThat(problems).isEmpty();
        assertThat(documents).hasSize(1);
        return documents.get(0).toJava();
    }

    private List<Node> read(byte[] bytes) {
        return read("in.yaml", bytes);
    }

    private List<Node> read(String source, byte[] bytes) {
        List<Node> documents = new ArrayList<>();
        try {
            Documents.read(source, bytes, 200, documents);
        } catch (DocumentException e) {
            Location at = e.location();
            problems.add("%s:%d:%d: [%s] %s".formatted(at.source(), at.line(), at.column(), e.tag(), e.problem()));
        }
        return documents;
    }
}
