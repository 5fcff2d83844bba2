package io.kindsmith.runtime.model;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class TextCodecTest {
    private static final String SEVEN = "2031-05-21T12:30:00+05:30";
    private static final String EIGHT = "2031-05-21T08:00:00.000Z";

    @Test
    void readsTheSpellingsThatTheServerAccepts() {
        assertThat(TextCodec.INSTANT.decode("2031-05-21t07:00:00z")).isEqualTo(TextCodec.INSTANT.decode(SEVEN));
        assertThat(TextCodec.INSTANT.decode("2031-05-21T07:00:00.123456789999Z"))
                .isEqualTo(Instant.parse("2031-05-21T07:00:00.123456789Z"));
        assertThat(TextCodec.BYTES.decode("dGV4\ndA==")).isEqualTo("text".getBytes(UTF_8));
    }

    @Test
    void aListViewWritesThroughAndRespellsNothing() {
        List<String> texts = new ArrayList<>(List.of(EIGHT, SEVEN));
        List<Instant> view = TextCodec.INSTANT.decodeList(texts);

        view.add(Instant.EPOCH);
        view.sort(null);

        assertThat(texts).containsExactly("1970-01-01T00:00:00Z", SEVEN, EIGHT);
        assertThat(TextCodec.INSTANT.encodeList(view)).isEqualTo(texts).isNotSameAs(texts);
    }

    @Test
    void aMapViewWritesThroughAndRespellsNothing() {
        Map<String, String> texts = new LinkedHashMap<>(Map.of("kept", SEVEN, "gone", EIGHT, "changed", EIGHT));
        Map<String, Instant> view = TextCodec.INSTANT.decodeMap(texts);

        view.remove("gone");
        view.put("new", null);
        view.entrySet().stream()
                .filter(entry -> entry.getKey().equals("changed"))
                .forEach(entry -> entry.setValue(Instant.EPOCH));

        assertThat(TextCodec.INSTANT.encodeMap(view))
                .isEqualTo(texts)
                .containsOnlyKeys("kept", "changed", "new")
                .containsEntry("kept", SEVEN)
                .containsEntry("changed", "1970-01-01T00:00:00Z");
    }

    @Test
    void nullStaysNull() {
        assertThat(TextCodec.DATE.decodeList(null)).isNull();
        assertThat(TextCodec.DATE.encodeMap(null)).isNull();
        assertThat(TextCodec.INSTANT.encodeList(Arrays.asList(null, Instant.EPOCH)))
                .containsExactly(null, "1970-01-01T00:00:00Z");
    }
}
