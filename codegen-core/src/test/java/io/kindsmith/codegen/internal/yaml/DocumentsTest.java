package io.kindsmith.codegen.internal.yaml;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.kindsmith.codegen.internal.model.InputFile;
import io.kindsmith.codegen.internal.model.Problems;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.yaml.snakeyaml.Yaml;

class DocumentsTest {
    private final Problems problems = new Problems();

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({"y, true", "Yes, true", "ON, true", "n, false", "no, false", "Off, false"})
    void readsYaml11Booleans(String written, boolean value) throws IOException {
        assertThat(value("a: " + written)).isEqualTo(Map.of("a", value));
    }

    @ParameterizedTest
    @CsvSource({
        "0640, 416",
        "0o17, 15",
        "089, 89",
        "-0x1F, -31",
        "0b101, 5",
        "1_000, 1000",
        "1.0, 1",
        "1e3, 1000",
        "-0.0, 0",
        "18446744073709551616, 18446744073709551616"
    })
    void readsIntegersInEverySpelling(String written, BigInteger value) throws IOException {
        assertThat(value("a: " + written)).isEqualTo(Map.of("a", value));
    }

    @Test
    void keepsTheDigitsOfAFraction() throws IOException {
        assertThat(value("- .50\n- 0.1234567890123456789012"))
                .isEqualTo(List.of(new BigDecimal("0.5"), new BigDecimal("0.1234567890123456789012")));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "=",
                "12:30",
                "2031-01-01",
                "2001-12-14t21:59:43.10-05:00",
                "yEs",
                "1.2.3",
                "1e400",
                "1f",
                "_1",
                ".5_",
                "<<"
            })
    void leavesAsTextWhatKubectlDoes(String written) throws IOException {
        assertThat(value("a: " + written)).isEqualTo(Map.of("a", written));
    }

    @Test
    void turnsKeysIntoStrings() throws IOException {
        assertThat(value("y: a\n0x10: b\n1.50: c\n1e10: d\n'n': e"))
                .isEqualTo(Map.of("true", "a", "16", "b", "1.5", "c", "1e+10", "d", "n", "e"));
    }

    @Test
    void whateverSetsAKeyLastWins() throws IOException {
        assertThat(value("""
                - &first {a: first, b: first}
                - &second {a: second, c: second}
                - {a: own, <<: [*first, *second], b: own, c: own, c: again}
                """))
                .isEqualTo(List.of(
                        Map.of("a", "first", "b", "first"),
                        Map.of("a", "second", "c", "second"),
                        Map.of("a", "first", "b", "own", "c", "again")));
    }

    @Test
    void takesTabsBetweenTokensAndKeepsThemInValues() throws IOException {
        assertThat(value("a:\tb\tc\t# note\nd: \"e\\\tf\\'\"\t\ng: |\t\n  h\ti\n  \tj"))
                .isEqualTo(Map.of("a", "b\tc", "d", "e\tf'", "g", "h\ti\n\tj\n"));
    }

    @Test
    void readsKubectlsEscapesOnlyWithinDoubleQuotes() throws IOException {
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
        assertThatThrownBy(() -> new Yaml().load("\"\\'\""))
                .as("other users of SnakeYAML are not affected")
                .hasMessageContaining("unknown escape");
    }

    @Test
    void readsJsonThatIsNoYaml() throws IOException {
        String key = "k".repeat(2000);
        assertThat(value("{\n\t\"" + key + "\"\n:\t\"\\/ \\ud83d\\ude00 \177\"}"))
                .isEqualTo(Map.of(key, "/ \ud83d\ude00 \177"));
    }

    @Test
    void readsSeveralJsonValuesInARow() throws IOException {
        assertThat(read("{\"a\": true}\n{\"a\": false}".getBytes(UTF_8)))
                .extracting(Node::toJava)
                .containsExactly(Map.of("a", true), Map.of("a", false));
    }

    @Test
    void readsYamlThatStartsLikeJson() throws IOException {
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
    void readsJoinedFilesThatEachHaveAMark() throws IOException {
        assertThat(read("\uFEFFa: b\n\uFEFF---\n\uFEFFc: d\n".getBytes(UTF_8)))
                .extracting(Node::toJava)
                .containsExactly(Map.of("a", "b"), Map.of("c", "d"));
    }

    @Test
    void namesThePlaceOfBytesInAnotherEncoding() throws IOException {
        read("a: b\r\nc: caf\u00e9 noir\r\n".getBytes(ISO_8859_1));
        assertRefused("in.yaml:2:7: [InvalidEncoding] the bytes here are not UTF-8 text: save the file as UTF-8");
    }

    @Test
    void namesThePlaceOfAControlCharacter() throws IOException {
        read("a: b\nc: d\0e\n".getBytes(UTF_8));
        assertRefused(
                "in.yaml:2:5: [InvalidYaml] YAML does not allow the character U+0000: remove it, or write \\u0000 within double quotes");
    }

    @Test
    void namesAMergeConflict() throws IOException {
        read("a: b\n<<<<<<< HEAD\nc: d\n=======\nc: e\n>>>>>>> other\n".getBytes(UTF_8));
        assertRefused("in.yaml:2:1: [MergeConflict] the file has a merge conflict: resolve it");
    }

    @Test
    void aTemplateWithinADescriptionIsText() throws IOException {
        assertThat(value("a: |\n  {{ if .b }}\n")).isEqualTo(Map.of("a", "{{ if .b }}\n"));
    }

    @Test
    void reportsAFileThatIsGone() {
        Documents.read(new InputFile(folder.resolve("gone"), "in.yaml"), problems);
        assertRefused(
                "in.yaml: [UnreadableFile] the file cannot be read (it does not exist): make it readable, or remove it");
    }

    @Test
    void refusesAFileOverTheLimit() throws IOException {
        Path path = folder.resolve("large");
        try (RandomAccessFile file = new RandomAccessFile(path.toFile(), "rw")) {
            file.setLength((64 << 20) + 1);
        }
        Documents.read(new InputFile(path, "in.yaml"), problems);
        assertRefused("in.yaml: [FileTooLarge] the file is larger than 64 MB: split it into several files");
    }

    @Test
    void readsScalarsLongerThanSnakeYamlWould() throws IOException {
        String digits = "7".repeat(4 << 20);
        assertThat(value("a: " + digits + "\nb: c").equals(Map.of("a", digits, "b", "c")))
                .isTrue();
    }

    @ParameterizedTest
    @ValueSource(strings = {"1", "yaml"})
    void readsNestingUpToTheLimitAndNoFurther(String innermost) throws IOException {
        assertThat(value(nested(200, innermost))).isInstanceOf(List.class);
        read(nested(100_000, innermost).getBytes(UTF_8));
        assertRefused(
                "in.yaml:1:201: [NestedTooDeeply] mappings and lists are nested more than 200 deep here: flatten the"
                        + " schema, or end it sooner with \"x-kubernetes-preserve-unknown-fields: true\"");
    }

    @Test
    void countsNestingThroughAliases() throws IOException {
        String anchor = "a: &a " + nested(100, "x") + "\nb: &b [*a]\nc: ";
        assertThat(value(anchor + nested(98, "*b"))).isInstanceOf(Map.class);
        read((anchor + nested(99, "*b")).getBytes(UTF_8));
        assertThat(problems.entries()).extracting(Problems.Entry::tag).containsExactly("NestedTooDeeply");
    }

    @Test
    void readsThousandsOfAliases() throws IOException {
        assertThat((List<?>) value("- &a {type: string}\n" + "- *a\n".repeat(10_000)))
                .hasSize(10_001);
    }

    @Test
    void refusesAliasesThatMultiplyValues() throws IOException {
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
    void refusesAliasesThatMultiplyText() throws IOException {
        read(("- &a " + "x".repeat(1 << 20) + "\n" + "- *a\n".repeat(33)).getBytes(UTF_8));
        assertThat(problems.entries()).extracting(Problems.Entry::tag).containsExactly("RunawayAliases");
    }

    private static String nested(int depth, String innermost) {
        return "[".repeat(depth) + innermost + "]".repeat(depth);
    }

    private void assertRefused(String message) {
        assertThat(problems.entries()).extracting(Object::toString).containsExactly(message);
    }

    private Object value(String text) throws IOException {
        List<Node> documents = read(text.getBytes(UTF_8));
        assertThat(problems.entries()).isEmpty();
        assertThat(documents).hasSize(1);
        return documents.get(0).toJava();
    }

    private List<Node> read(byte[] bytes) throws IOException {
        return Documents.read(new InputFile(Files.write(folder.resolve("in.yaml"), bytes), "in.yaml"), problems);
    }
}
