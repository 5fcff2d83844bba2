package io.kindsmith.runtime.cache;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import io.kindsmith.runtime.cache.InformerException.Reason;
import io.kindsmith.runtime.cache.ScriptedServer.Request;
import java.time.Duration;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class MutationDetectorTest extends ScriptedTest {

    @BeforeEach
    void detect() {
        options = options.mutationDetector(true);
    }

    private void closingFails(String field) {
        InformerFactory closing = factory;
        factory = null;
        assertThatExceptionOfType(InformerException.class)
                .isThrownBy(closing::close)
                .withMessageContainingAll("ns/a", "changed at " + field);
    }

    @Test
    void aChangeIsFoundWithinASecondAndThenFailsReads() throws Exception {
        startWith(widget("a", 1));
        informer.list().get(0).getSpec().size++;
        clock.advance(clock.awaitWait(Duration.ofSeconds(1)::equals));
        assertThat(expectError(Reason.MUTATION).key()).hasValue(key("a"));
        clock.awaitWait(Duration.ofSeconds(1)::equals);
        assertThatExceptionOfType(InformerException.class).isThrownBy(informer::list);
        closingFails("spec.size");
    }

    @Test
    void aChangeToAnObjectThatHasLeftTheCacheIsFoundAtClose() {
        Request watch = startWith(widget("a", 1));
        Widget first = informer.list().get(0);
        watch.event("DELETED", widget("a", 11));
        awaitApplied("11");
        first.getMetadata().getLabels().put("app", "web");
        closingFails("metadata.labels");
    }

    @Test
    void aChangeIsFoundEvenIfManyVersionsFollow() {
        Request watch = startWith(widget("a", 1));
        informer.list().get(0).getSpec().note = "mine";
        int last = 20 + MutationDetector.RETIRED_LIMIT;
        for (int version = 11; version <= last; version++) {
            watch.event("MODIFIED", widget("a", version));
        }
        awaitApplied("" + last);
        closingFails("spec.note");
    }

    @Test
    void objectsThatNobodyChangesPassEvenWithoutEquals() {
        relist(startWith(widget("a", 1), widget("b", 2)), "20", widget("a", 1), widget("c", 11));
        factory.close();
        assertThat(errors).noneMatch(error -> error.reason() == Reason.MUTATION);
    }

    @Test
    void nothingIsCheckedWhenItIsOff() {
        options = options.mutationDetector(false);
        startWith(widget("a", 1));
        informer.list().get(0).getSpec().size++;
        factory.close();
        assertThat(errors).isEmpty();
    }
}
