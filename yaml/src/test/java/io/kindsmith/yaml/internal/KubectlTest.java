package io.kindsmith.yaml.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.json.JsonMapper;

/** One table of YAML and the JSON that it means, which both this reader and the real kubectl must give. */
@Timeout(300)
class KubectlTest {
    private static final String HEADER = "apiVersion: example.com/v1\nkind: Thing\nmetadata: {name: a}\nspec: ";
    private static final String TWO_OBJECTS = """
            {"apiVersion": "example.com/v1", "kind": "Thing", "metadata": {"name": "a"}, "spec": 1.0}
            {"apiVersion": "example.com/v1", "kind": "Thing", "metadata": {"name": "b"}, "spec": {"a": 1, "a": 2}}
            """;

    /** The YAML follows {@code spec: }. The JSON has {@code `} for its quotes. */
    private record Row(String yaml, String json) {
        Object value() {
            return JsonMapper.shared().readValue(json.replace('`', '"'), Object.class);
        }
    }

    private static final List<Row> TABLE = List.of(
            new Row("[y, Y, yes, Yes, YES, on, ON, True]", "[true, true, true, true, true, true, true, true]"),
            new Row("[n, N, no, No, NO, off, Off, FALSE]", "[false, false, false, false, false, false, false, false]"),
            new Row("[yEs, oN, nULL, 'y', \"no\"]", "[`yEs`, `oN`, `nULL`, `y`, `no`]"),
            new Row("[~, null, Null, NULL, {a: }]", "[null, null, null, null, {`a`: null}]"),
            new Row("[0640, 0o17, 0O17, -0o17, 089, 00]", "[416, 15, 15, -15, 89, 0]"),
            new Row("[0x1F, 0X1F, -0x1F, 0b101, 0B101, -0b11]", "[31, 31, -31, 5, 5, -3]"),
            new Row("[1_000, 0x1_0000_0000, +1, 9223372036854775807]", "[1000, 4294967296, 1, 9223372036854775807]"),
            new Row("[1.0, 1., 1e3, -0.0, .50, 1_0.5, 1.5e-7]", "[1, 1, 1000, 0, 0.5, 10.5, 1.5e-7]"),
            new Row("[1e400, 1f, _1, .5_, 1.2.3, 0x, 0o8]", "[`1e400`, `1f`, `_1`, `.5_`, `1.2.3`, `0x`, `0o8`]"),
            new Row("[=, 12:30, 2031-01-01]", "[`=`, `12:30`, `2031-01-01`]"),
            new Row("2001-12-14t21:59:43.10-05:00", "`2001-12-14t21:59:43.10-05:00`"),
            new Row("<<", "`<<`"),
            new Row("${HOME}", "`${HOME}`"),
            new Row("[!!str 1, !!int '2', !!bool 'y', !!binary aGk=, !mine 3]", "[`1`, 2, true, `hi`, `3`]"),
            new Row(
                    "{y: a, 0x10: b, 1.50: c, 1e10: d, 'n': e}",
                    "{`true`:`a`, `16`:`b`, `1.5`:`c`, `1e+10`:`d`, `n`:`e`}"),
            new Row("{a: 1, a: 2}", "{`a`: 2}"),
            new Row("{a: 1, <<: {a: 2, b: 2}, b: 3}", "{`a`: 2, `b`: 3}"),
            new Row("{<<: [{a: 1}, {a: 2, b: 2}], '<<': 3}", "{`a`: 1, `b`: 2, `<<`: 3}"),
            new Row("[&a [1]" + ", *a".repeat(60) + "]", "[[1]" + ", [1]".repeat(60) + "]"),
            new Row("[&a [&a 1], *a]", "[[1], 1]"),
            new Row("[&a 1, *a, &a 2, *a]", "[1, 1, 2, 2]"),
            new Row("\n  a: &k b\n  *k: |\n    *k: c", "{`a`: `b`, `b`: `*k: c\\n`}"),
            new Row("[+, -, a-, '-,', -]", "[`+`, `-`, `a-`, `-,`, `-`]"),
            new Row("\n  a:\tb\tc\t# note\n  d:\t[e,\t \tf]\t", "{`a`: `b\\tc`, `d`: [`e`, `f`]}"),
            new Row("\t|\t# note\n  \ud83d\ude00\ti\n  \tj", "`\ud83d\ude00\\ti\\n\\tj\\n`"),
            new Row(
                    "[\ud83d\ude00,\t\"e\\\tf\\'\\\\'\\L\\P\\_\"]",
                    "[`\ud83d\ude00`, `e\\tf'\\\\'\u2028\u2029\u00a0`]"),
            new Row("\n  - 'a\\'\n  - b\\L\\' # it's\n  - |\n    \"\\'", "[`a\\\\`, `b\\\\L\\\\'`, `\\`\\\\'\\n`]"),
            new Row("'a \u2028   b\u0085   c'", "`a\u2028b c`"),
            new Row("|\n  a\u2029   b\u0085  c", "`a\u2029 b\\nc\\n`"),
            new Row("\n  a: |\n      \n  b: |2\n      \n    c", "{`a`: ``, `b`: `  \\nc\\n`}"),
            new Row(">\n  a\n  b\n\n   c", "`a b\\n\\n c\\n`"));

    @TempDir
    Path folder;

    @TestFactory
    Stream<DynamicTest> thisReaderFollowsTheTable() {
        return TABLE.stream()
                .map(row -> dynamicTest(
                        row.yaml(), () -> assertThat(specs(HEADER + row.yaml())).containsExactly(row.value())));
    }

    @TestFactory
    Stream<DynamicTest> kubectlFollowsTheTable() throws Exception {
        List<Object> specs = kubectl(String.join(
                "\n---\n", TABLE.stream().map(row -> HEADER + row.yaml()).toList()));
        return IntStream.range(0, TABLE.size())
                .mapToObj(i -> dynamicTest(
                        TABLE.get(i).yaml(),
                        () -> assertThat(specs.get(i)).isEqualTo(TABLE.get(i).value())));
    }

    @Test
    void bothReadJsonObjectsInARow() throws Exception {
        assertThat(specs(TWO_OBJECTS)).hasSize(2).isEqualTo(kubectl(TWO_OBJECTS));
    }

    @ParameterizedTest
    @ValueSource(strings = {".inf", "*nowhere", "&a [*a]", "{~: a}", "{[a]: b}", "{<<: 1}", "\n\ta: b", "\"\\q\""})
    void bothRefuse(String yaml) {
        assertThatThrownBy(() -> specs(HEADER + yaml)).isInstanceOf(DocumentException.class);
        assumeKubectl();
        assertThatThrownBy(() -> kubectl(HEADER + yaml)).hasMessageContaining("error converting YAML to JSON");
    }

    private static List<Object> specs(String text) {
        return Documents.read(text).stream()
                .map(document -> document.get("spec").toUntyped())
                .toList();
    }

    /** kubectl makes no request with {@code --local}. Its kubeconfig names a port that the test holds. */
    private List<Object> kubectl(String text) throws IOException, InterruptedException {
        assumeKubectl();
        Path output = folder.resolve("output");
        Path errors = folder.resolve("errors");
        try (ServerSocket server = new ServerSocket(0, 1, InetAddress.getByAddress(new byte[] {127, 0, 0, 1}))) {
            Path kubeconfig = Files.writeString(folder.resolve("kubeconfig"), """
                    {apiVersion: v1, kind: Config, current-context: a, contexts: [{name: a, context: {cluster: a}}],
                     clusters: [{name: a, cluster: {server: "http://127.0.0.1:%d"}}]}
                    """.formatted(server.getLocalPort()));
            Process kubectl = new ProcessBuilder(
                            Path.of(System.getenv("KUBEBUILDER_ASSETS"), "kubectl")
                                    .toString(),
                            "label",
                            "--local",
                            "--kubeconfig=" + kubeconfig,
                            "--filename=" + Files.writeString(folder.resolve("input"), text),
                            "--output=json",
                            "a=b")
                    .redirectOutput(output.toFile())
                    .redirectError(errors.toFile())
                    .start();
            try {
                if (kubectl.waitFor() != 0) {
                    throw new IOException(Files.readString(errors));
                }
            } finally {
                kubectl.destroyForcibly();
            }
        }
        List<Object> specs = new ArrayList<>();
        JsonMapper.shared()
                .readerFor(Map.class)
                .<Map<?, ?>>readValues(output)
                .forEachRemaining(object -> specs.add(object.get("spec")));
        return specs;
    }

    private static void assumeKubectl() {
        boolean present = System.getenv("KUBEBUILDER_ASSETS") != null;
        if (Boolean.getBoolean("kindsmith.testkit.requireControlPlane")) {
            assertThat(present).as("KUBEBUILDER_ASSETS is set").isTrue();
        }
        assumeTrue(present, "KUBEBUILDER_ASSETS names no folder with kubectl");
    }
}
