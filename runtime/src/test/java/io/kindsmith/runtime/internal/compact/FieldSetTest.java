package io.kindsmith.runtime.internal.compact;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.awaitility.Awaitility.await;

import io.kindsmith.runtime.internal.json.JsonTrees;
import java.lang.ref.WeakReference;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class FieldSetTest {
    private static final String USUAL =
            "{\"f:spec\":{\".\":{},\"f:env\":{\"k:{\\\"name\\\":\\\"a\\\\}\\\"}\":{}}},\"f:status\":{}}";

    private final FieldSetTable table = new FieldSetTable();

    private FieldSet share(String json) {
        byte[] bytes = ("[" + json + "]").getBytes(UTF_8);
        return table.share(bytes, 1, bytes.length - 1);
    }

    @Test
    void equalsThePlainMapOfItsJsonFromEitherSide() {
        Map<?, ?> plain = (Map<?, ?>) JsonTrees.parse(USUAL);
        for (Object set : List.of(share(USUAL), share(USUAL).deepCopy())) {
            assertThat(set).isEqualTo(plain).hasSameHashCodeAs(plain).hasToString(plain.toString());
            assertThat((Object) plain).isEqualTo(set);
            assertThat(set).isEqualTo(share(USUAL).deepCopy()).isNotEqualTo(share("{}"));
        }
        assertThat(share("{\"a\":{},\"b\":{}}")).isEqualTo(share("{\"b\":{}, \"a\":{}}"));
    }

    @Test
    void isUnmodifiableAtEveryDepth() {
        FieldSet set = share("{\"a\":{\"b\":{\"c\":[{\"d\":null}]}}}");
        Map<?, ?> a = (Map<?, ?>) set.get("a");
        Map<?, ?> b = (Map<?, ?>) a.get("b");
        List<?> c = (List<?>) b.get("c");
        List<Runnable> changes = List.of(
                () -> set.put("x", 1),
                () -> set.remove("a"),
                () -> set.entrySet().iterator().next().setValue(1),
                set::clear,
                a::clear,
                b::clear,
                c::clear,
                ((Map<?, ?>) c.get(0))::clear);
        changes.forEach(change ->
                assertThatExceptionOfType(UnsupportedOperationException.class).isThrownBy(change::run));
    }

    @Test
    void theTableSharesEqualSetsAndKeepsNoneAlive() {
        assertThat(share(USUAL)).isSameAs(share(USUAL));
        WeakReference<FieldSet> dropped = new WeakReference<>(share(USUAL));
        await().atMost(Duration.ofMinutes(1)).untilAsserted(() -> {
            System.gc();
            assertThat(dropped.get()).isNull();
        });
        assertThat(share(USUAL)).containsOnlyKeys("f:spec", "f:status");
    }

    @Test
    void aSetThatRecursOutlivesAnyNumberThatDoNot() {
        FieldSet recurring = share(USUAL);
        share(USUAL);
        for (int i = 0; i < 10 * FieldSetTable.SLOTS; i++) {
            share("{\"f:" + i + "\":{}}");
        }
        assertThat(share(USUAL)).isSameAs(recurring);
    }
}
