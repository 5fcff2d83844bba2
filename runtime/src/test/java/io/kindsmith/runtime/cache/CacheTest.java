package io.kindsmith.runtime.cache;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.kindsmith.runtime.cache.InformerException.Reason;
import io.kindsmith.runtime.cache.ScriptedServer.Request;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;

class CacheTest extends ScriptedTest {

    @Test
    void eventsKeepTheirOrderAcrossKeys() {
        startWith()
                .event("ADDED", widget("a", 11))
                .event("ADDED", widget("b", 12))
                .event("MODIFIED", widget("a", 13))
                .event("MODIFIED", widget("a", 14));
        handler.expect("add a@11", "add b@12", "update a@11 a@13", "update a@13 a@14");
    }

    @Test
    void theCacheDecidesBetweenAddAndUpdate() {
        startWith(widget("a", 1))
                .event("ADDED", widget("a", 11))
                .event("DELETED", widget("unknown", 12))
                .event("MODIFIED", widget("b", 13));
        handler.expect("update a@1 a@11", "add b@13");
    }

    @Test
    void aRelistGivesTombstonesFirstAndHandlersSeeItWhole() {
        Recorder reader = new Recorder() {
            @Override
            void record(String call) {
                if (call.startsWith("tombstone")) {
                    super.record(cached().toString());
                }
            }
        };
        create().addHandler(reader);
        Request watch = startWith(widget("changed", 1)).event("ADDED", widget("gone", 11));
        relist(watch, "20", widget("new", 12), widget("changed", 13));
        handler.expect("add gone@11", "tombstone gone@11", "add new@12", "update changed@1 changed@13");
        reader.expect("[changed@13, new@12]");
    }

    @Test
    void aMissedDeleteAndCreateIsATombstoneThenAnAdd() {
        relist(startWith(widget("a", 1)), "20", recreated(widget("a", 15))).event("MODIFIED", widget("a", 21));
        handler.expect("tombstone a@1", "add a@15", "tombstone a@15", "add a@21");
    }

    @Test
    void anEmptyListSyncsForGood() {
        start();
        Request list = server.expectList("0");
        assertThat(informer.hasSynced()).isFalse();
        assertThat(informer.lastAppliedResourceVersion("ns")).isEmpty();
        list.list("10");
        server.expectWatch("10").fail(403, "Forbidden");
        passBackoff();
        assertThat(informer.hasSynced()).isTrue();
        server.expectList("10").list("20", widget("a", 11));
        handler.expect("add a@11");
    }

    @Test
    void aListedMisfitIsReportedAndTheRestGoOn() throws Exception {
        start();
        server.expectList("0").list("10", widget("a", 1), misfit("bad", 2), widget("c", 3));
        handler.expect("initial a@1", "initial c@3");
        InformerException error = expectError(Reason.DECODE);
        assertThat(error.key()).hasValue(key("bad"));
        assertThat(error).hasMessageContaining("spec.size");
        assertThat(informer.health().skipped()).containsExactly(key("bad"));

        server.expectWatch("10").open().event("DELETED", misfit("bad", 11)).event("ADDED", widget("d", 12));
        handler.expect("add d@12");
        assertThat(informer.health().skipped()).isEmpty();
    }

    @Test
    void aMisfitKeepsItsLastGoodCopyUntilAGoodVersionOrADelete() {
        startWith(widget("a", 1), widget("b", 2))
                .event("MODIFIED", misfit("a", 11))
                .event("MODIFIED", misfit("b", 12))
                .end();
        Request watch = relist(server.expectWatch("12").open(), "20", misfit("a", 11), misfit("b", 12));
        assertThat(cached()).containsExactly("a@1", "b@2");
        assertThat(informer.health().skipped()).containsExactly(key("a"), key("b"));

        watch.event("MODIFIED", widget("a", 21)).event("DELETED", misfit("b", 22));
        handler.expect("update a@1 a@21", "tombstone b@2");
        assertThat(informer.health().skipped()).isEmpty();
    }

    @Test
    void aMisfitThatIsANewObjectDoesNotKeepTheOldOneAlive() {
        relist(startWith(widget("a", 1), widget("b", 2)), "20", recreated(misfit("a", 11)), widget("b", 12))
                .event("ADDED", recreated(misfit("b", 21)));
        handler.expect("tombstone a@1", "update b@2 b@12", "tombstone b@12");
        assertThat(cached()).isEmpty();
    }

    @Test
    void theTransformRunsOncePerVersionAndNotOnResyncsOrTombstones() {
        List<String> seen = new CopyOnWriteArrayList<>();
        options = options.resyncPeriod(Duration.ofHours(1)).transform(Widget.TYPE, widget -> {
            seen.add(Recorder.describe(widget));
            widget.getSpec().size *= 10;
            return widget;
        });
        Request watch = startWith(widget("a", 1), widget("gone", 2));
        watch = relist(watch, "20", widget("a", 1)).event("ADDED", widget("b", 21));
        handler.expect("tombstone gone@2", "update a@1 a@1", "add b@21");
        clock.advance(Duration.ofHours(1));
        handler.expectInAnyOrder("update a@1 a@1", "update b@21 b@21");
        watch.event("DELETED", widget("b", 22));
        handler.expect("delete b@22");

        assertThat(seen).containsExactly("a@1", "gone@2", "b@21", "b@22");
        assertThat(informer.get(key("a")).orElseThrow().getSpec().size).isEqualTo(10);
    }

    @Test
    void aTransformCannotLoseAnObjectsIdentity() {
        options = options.transform(object -> new Widget());
        startWith(widget("a", 1)).event("MODIFIED", widget("a", 11));
        handler.expect("update a@1 a@11");
        assertThat(informer.get(key("a")).orElseThrow().getSpec()).isNull();
    }

    @Test
    void aFailedTransformSkipsOnlyThatVersion() throws Exception {
        options = options.transform(Widget.TYPE, widget -> switch (widget.getSpec().size) {
            case 0 -> throw new IllegalStateException("no size");
            case 2 -> null;
            default -> widget;
        });
        start();
        server.expectList("0").list("10", sized("bad", 1, 0), widget("a", 2));
        server.expectWatch("10")
                .open()
                .event("MODIFIED", sized("a", 11, 2))
                .event("MODIFIED", widget("bad", 12))
                .event("DELETED", sized("a", 13, 0));
        handler.expect("initial a@2", "add bad@12", "tombstone a@2");
        assertThat(expectError(Reason.TRANSFORM)).hasMessageContainingAll("ns/bad", "no size");
        assertThat(expectError(Reason.TRANSFORM)).hasMessageContainingAll("ns/a", "returned null");
    }

    @Test
    void aFilterTurnsUpdatesIntoAddsAndDeletes() {
        Recorder big = new Recorder();
        EventHandler<HasMetadata> untyped = big;
        create().addHandler(EventHandler.filtering((Widget widget) -> widget.getSpec().size > 5, untyped));
        startWith(sized("a", 1, 1), sized("b", 2, 9), sized("c", 3, 1))
                .event("MODIFIED", sized("a", 11, 2))
                .event("MODIFIED", sized("a", 12, 6))
                .event("MODIFIED", sized("a", 13, 7))
                .event("MODIFIED", sized("a", 14, 1))
                .event("DELETED", sized("c", 15, 1))
                .event("DELETED", sized("b", 16, 9));
        big.expect("initial b@2", "add a@12", "update a@12 a@13", "delete a@13", "delete b@16");
    }
}
