package io.kindsmith.runtime.cache;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.kindsmith.runtime.cache.InformerException.Reason;
import io.kindsmith.runtime.cache.ScriptedServer.Request;
import io.kindsmith.runtime.controller.Background;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class IndexTest extends ScriptedTest {
    private static final Index<Widget, Integer> SIZE = Index.of("size", widget -> widget.getSpec().size);

    @Test
    void anIndexFollowsEventsAndRelistsAndForgetsUnusedValues() {
        create().addIndex(SIZE);
        Request watch = startWith(sized("z", 1, 1), sized("b", 2, 1), sized("a/z", 3, 1), sized("c", 4, 2));
        assertThat(informer.keysByIndex(SIZE, 1)).containsExactly(key("a/z"), key("b"), key("z"));
        assertThat(informer.byIndex(SIZE, 99)).isEmpty();

        watch.event("MODIFIED", sized("b", 11, 3)).event("DELETED", sized("c", 12, 2));
        awaitApplied("12");
        assertThat(describe(informer.byIndex(SIZE, 3))).containsExactly("b@11");
        assertThat(informer.indexValues(SIZE)).containsOnly(1, 3);

        relist(watch, "20", sized("b", 13, 4));
        assertThat(informer.indexValues(SIZE)).containsOnly(4);
        assertThat(informer.indexValues(Index.namespace())).containsOnly("ns");
    }

    @Test
    void anObjectMayHaveNoValueOrManyAndIsListedOnce() {
        Index<Widget, String> note = Index.of("note", widget -> widget.getSpec().note);
        Index<Widget, String> tags = Index.ofMany("tags", widget -> List.of("x", "y", "x"));
        create().addIndex(note);
        informer.addIndex(tags);
        startWith(widget("a", 1));
        assertThat(informer.indexValues(note)).isEmpty();
        assertThat(informer.keysByIndex(tags, "x")).containsExactly(key("a"));
        assertThat(informer.keysByIndex(tags, "y")).containsExactly(key("a"));
        assertThat(errors).isEmpty();
    }

    @Test
    void theNamespaceAndOwnerIndexesAreReadyMade() {
        String owners = "\"ownerReferences\":[{\"uid\":\"first\"},{\"uid\":\"second\"}],";
        startWith(widget("child", 1, "{}", owners), widget("other/orphan", 2));
        informer.addIndex(Index.ownerUid());
        assertThat(informer.keysByIndex(Index.ownerUid(), "second")).containsExactly(key("child"));
        assertThat(informer.keysByIndex(Index.namespace(), "other")).containsExactly(key("other/orphan"));
    }

    @Test
    void anIndexAddedLateCoversTheCacheAndADuplicateNameChangesNothing() {
        startWith(sized("a", 1, 5));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> informer.byIndex(SIZE, 5))
                .withMessageContaining("no index \"size\"");
        informer.addIndex(SIZE);
        informer.addIndex(SIZE);
        for (String name : List.of("size", "namespace")) {
            Index<Widget, String> namesake = Index.of(name, widget -> "x");
            assertThatIllegalArgumentException()
                    .isThrownBy(() -> informer.addIndex(namesake))
                    .withMessageContaining(name);
            assertThatIllegalArgumentException().isThrownBy(() -> informer.byIndex(namesake, "x"));
        }
        assertThat(informer.keysByIndex(SIZE, 5)).containsExactly(key("a"));
    }

    @Test
    void aFailingFunctionLeavesTheObjectOutOfThatIndexAlone() throws Exception {
        Index<Widget, Integer> inverse = Index.of("inverse", widget -> 100 / widget.getSpec().size);
        create().addIndex(inverse);
        informer.addIndex(SIZE);
        Request watch = startWith(sized("a", 1, 1)).event("MODIFIED", sized("a", 11, 0));
        handler.expect("update a@1 a@11");
        assertThat(expectError(Reason.INDEX)).hasMessageContainingAll("ns/a", "inverse", "by zero");
        assertThat(informer.byIndex(inverse, 100)).isEmpty();
        assertThat(describe(informer.byIndex(SIZE, 0))).containsExactly("a@11");

        watch.event("MODIFIED", sized("a", 12, 2));
        awaitApplied("12");
        assertThat(informer.keysByIndex(inverse, 50)).containsExactly(key("a"));
    }

    @Test
    void aFunctionThatNeverAnswersTheSameLeavesNothingBehind() {
        AtomicInteger calls = new AtomicInteger();
        Index<Widget, Integer> fickle = Index.of("fickle", widget -> calls.incrementAndGet());
        create().addIndex(fickle);
        startWith(widget("a", 1)).event("MODIFIED", widget("a", 11)).event("DELETED", widget("a", 12));
        awaitApplied("12");
        assertThat(informer.indexValues(fickle)).isEmpty();
    }

    @Test
    void aReaderNeverSeesHalfAWrite() throws Exception {
        Indexer<Widget> indexer = create().shared().indexer();
        indexer.addIndex(SIZE);
        CompletableFuture<Void> writer = Background.run(() -> {
            for (int round = 0; round < 2000; round++) {
                int size = round % 2;
                indexer.write(
                        List.of(),
                        IntStream.range(0, 20)
                                .mapToObj(i -> Widget.of("ns" + i % 3, "w" + i, size))
                                .toList());
            }
        });
        do {
            assertThat(informer.list().stream()
                            .map(widget -> widget.getSpec().size)
                            .distinct())
                    .hasSizeLessThan(2);
            List<Widget> ones = informer.byIndex(SIZE, 1);
            assertThat(ones).allMatch(widget -> widget.getSpec().size == 1);
            assertThat(ones.size()).isIn(0, 20);
        } while (!writer.isDone());
        writer.get();
    }
}
