package io.kindsmith.runtime.internal.compact;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.lang.ref.WeakReference;
import java.time.Duration;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class StringTableTest {
    private final StringTable table = new StringTable();

    @Test
    void equalStringsBecomeOneInstance() {
        String first = table.share("default");
        assertThat(table.share("[default]".toCharArray(), 1, 7)).isSameAs(first);
    }

    @Test
    void stringsWithOneHashStayApart() {
        List<String> colliding = List.of("AaAa", "BBBB", "AaBB", "AaAa", "BBBB", "", "\0", "AaBB");
        assertThat(colliding.stream().map(table::share)).isEqualTo(colliding);
    }

    @Test
    void aStringThatRecursOutlivesAnyNumberThatDoNot() {
        String recurring = table.share("kube-system");
        table.share("kube-system");
        IntStream.range(0, 20 * StringTable.SLOTS).forEach(i -> table.share("uid-" + i));
        assertThat(table.share("kube-system")).isSameAs(recurring);
    }

    @Test
    void churnLeavesNoMoreStringsThanThereAreSlots() {
        List<WeakReference<String>> all = IntStream.range(0, 10 * StringTable.SLOTS)
                .peek(i -> table.share("version-" + i))
                .mapToObj(i -> new WeakReference<>(table.share("version-" + i)))
                .toList();
        await().atMost(Duration.ofMinutes(1)).untilAsserted(() -> {
            System.gc();
            assertThat(all.stream().filter(string -> string.get() != null).count())
                    .isBetween(1L, (long) StringTable.SLOTS);
        });
        assertThat(table.share("still reachable")).isNotEmpty();
    }

    @Test
    void aLongStringIsNotKept() {
        String text = "x".repeat(StringTable.LONGEST + 1);
        assertThat(table.share(text)).isEqualTo(text).isNotSameAs(table.share(text));
    }

    @Test
    void racingThreadsEachGetTheirOwnText() {
        assertThat(IntStream.range(0, 400_000)
                        .parallel()
                        .mapToObj(i -> (i % 2 == 0 ? "Aa" : "BB") + (i % 3 == 0 ? "Aa" : "BB"))
                        .filter(text -> !table.share(text).equals(text)))
                .isEmpty();
    }
}
