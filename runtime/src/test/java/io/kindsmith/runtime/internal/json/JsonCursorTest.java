package io.kindsmith.runtime.internal.json;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.json.JsonMapper;

class JsonCursorTest {
    private static final List<String> PIECES = List.of("\"", "\\", "{", "}", "[", "]", ",", ":", " ", "\n", "é", "😀");

    private final Random random = new Random(1);

    @Test
    void findsTheValuesThatJacksonDoesInAnySpacingAndChunking() throws IOException {
        for (int round = 0; round < 200; round++) {
            List<Object> items = new ArrayList<>(
                    Stream.generate(() -> value(0)).limit(random.nextInt(20)).toList());
            if (round % 20 == 0) {
                // These outgrow the buffer, and straddle its end.
                items.addAll(Stream.generate(() -> text().repeat(random.nextInt(30_000)))
                        .limit(5)
                        .toList());
            }
            byte[] json = round % 3 == 0
                    ? JsonMapper.shared().writerWithDefaultPrettyPrinter().writeValueAsBytes(items)
                    : JsonMapper.shared().writeValueAsBytes(items);
            assertThat(items(inRandomChunks(json))).isEqualTo(items);
        }
    }

    @Test
    void aFieldIsFoundByItsNameAtItsOwnLevel() {
        JsonText text = JsonText.of("""
                 { "a" : {"kind":"inner"}, "b":"\\"kind\\":", "k\\u0069nd" : "out\\u0065r", "c":1 }""".getBytes(UTF_8));
        assertThat(text.field("kind").string()).isEqualTo("outer");
        assertThat(text.field("a").field("kind").string()).isEqualTo("inner");
        assertThat(text.field("a").field("b").string()).isEmpty();
        assertThat(text.field("c").string()).isEmpty();
        assertThat(text.fields()).containsOnlyKeys("a", "b", "kind", "c");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "{}", "[", "[1", "[1,]", "[,1]", "[1 2]", "[\"a", "[\"a\\", "[{\"a\":[]", "[1}"})
    void brokenPunctuationIsMalformed(String json) {
        assertThatExceptionOfType(JsonException.class)
                .isThrownBy(() -> items(new ByteArrayInputStream(json.getBytes(UTF_8))))
                .matches(JsonException::malformed);
    }

    private static List<Object> items(InputStream json) throws IOException {
        List<Object> items = new ArrayList<>();
        JsonCursor cursor = new JsonCursor(json);
        cursor.open('[');
        while (cursor.nextItem()) {
            JsonText item = cursor.value();
            items.add(JsonMapper.shared().readValue(item.bytes, item.start, item.limit - item.start, Object.class));
        }
        assertThat(cursor.peek()).isEqualTo(-1);
        return items;
    }

    private InputStream inRandomChunks(byte[] bytes) {
        return new ByteArrayInputStream(bytes) {
            @Override
            public synchronized int read(byte[] into, int offset, int length) {
                return super.read(into, offset, Math.min(length, 1 + random.nextInt(50)));
            }
        };
    }

    private Object value(int depth) {
        Map<String, Object> children = new LinkedHashMap<>();
        for (int i = random.nextInt(4 - depth); i > 0; i--) {
            children.put(text(), value(depth + 1));
        }
        return switch (random.nextInt(6)) {
            case 0 -> null;
            case 1 -> random.nextInt();
            case 2 -> random.nextBoolean();
            case 3 -> text();
            case 4 -> new ArrayList<>(children.values());
            default -> children;
        };
    }

    private String text() {
        return String.join(
                "",
                random.ints(random.nextInt(5), 0, PIECES.size())
                        .mapToObj(PIECES::get)
                        .toList());
    }
}
