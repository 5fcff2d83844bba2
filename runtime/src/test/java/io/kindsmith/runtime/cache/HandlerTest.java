package io.kindsmith.runtime.cache;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import io.kindsmith.runtime.cache.InformerException.Reason;
import io.kindsmith.runtime.cache.ScriptedServer.Request;
import io.kindsmith.runtime.controller.Background;
import io.kindsmith.runtime.internal.concurrent.Dispatcher;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.FutureTask;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class HandlerTest extends ScriptedTest {

    @Test
    void aHandlerSeesTheCacheAndIndexesAlreadyChanged() {
        Index<Widget, Integer> bySize = Index.of("size", widget -> widget.getSpec().size);
        create().addIndex(bySize);
        Recorder reader = new Recorder() {
            @Override
            void record(String call) {
                super.record(describe(informer.get(key("a")).orElseThrow()) + informer.keysByIndex(bySize, 7));
            }
        };
        informer.addHandler(reader);
        startWith().event("ADDED", sized("a", 11, 7));
        reader.expect("a@11[ns/a]");
    }

    @Test
    void aBlockedHandlerDelaysNobodyElseAndItsBacklogShows() {
        Recorder slow = new Recorder().blocking();
        Registration registration = create().addHandler(slow);
        Request watch = startWith(widget("a", 10));
        slow.expect("initial a@10");
        IntStream.rangeClosed(11, 2010).forEach(version -> watch.event("MODIFIED", widget("a", version)));
        String[] updates = IntStream.rangeClosed(11, 2010)
                .mapToObj(version -> "update a@" + (version - 1) + " a@" + version)
                .toArray(String[]::new);

        handler.expect(updates);
        slow.expectNoMore();
        assertThat(registration.backlog()).isEqualTo(2000);
        assertThat(informer.health().backlog()).isEqualTo(2000);
        slow.release();
        slow.expect(updates);
        assertThat(informer.health().backlog()).isZero();
    }

    @Test
    void manyHandlersMayBlockAtOnceYetFewThreadsStayIdle() {
        List<Recorder> many =
                Stream.generate(() -> new Recorder().blocking()).limit(50).toList();
        many.forEach(create()::addHandler);
        startWith(widget("a", 1));
        many.forEach(each -> each.expect("initial a@1"));
        many.forEach(Recorder::release);
        eventually(() -> threads.stream().filter(Thread::isAlive).count() == 1 + Dispatcher.MAX_IDLE);
    }

    @Test
    void handlersAddedDuringChangesSeeNoGapAndNoRepeat() {
        Request watch = startWith(widget("a", 10));
        List<Recorder> late = new ArrayList<>();
        for (int version = 11; version <= 400; version++) {
            watch.event("MODIFIED", widget("a", version));
            if (version % 20 == 0) {
                late.add(new Recorder());
                informer.addHandler(late.get(late.size() - 1));
            }
        }
        for (Recorder each : late) {
            int first = Integer.parseInt(each.take(1).get(0).replace("initial a@", ""));
            each.expect(IntStream.range(first, 400)
                    .mapToObj(version -> "update a@" + version + " a@" + (version + 1))
                    .toArray(String[]::new));
        }
    }

    @Test
    void aRegistrationSyncsOnceItsHandlerHasReturnedFromTheInitialAdds() {
        Recorder slow = new Recorder().blocking();
        Registration early = create().addHandler(slow);
        assertThat(early.hasSynced()).isFalse();
        startWith(widget("a", 1));
        Registration late = informer.addHandler(slow);
        slow.expect("initial a@1", "initial a@1");
        assertThat(informer.hasSynced()).isTrue();
        assertThat(early.waitForSync(Duration.ZERO)).isFalse();
        assertThat(late.hasSynced()).isFalse();

        slow.release();
        assertThat(early.waitForSync(NEVER)).isTrue();
        assertThat(late.waitForSync(NEVER)).isTrue();
    }

    @Test
    void twoRegistrationsOfOneHandlerAreIndependent() {
        Request watch = startWith();
        Registration second = informer.addHandler(handler);
        watch.event("ADDED", widget("a", 11));
        handler.expect("add a@11", "add a@11");
        second.remove();
        second.remove();
        watch.event("ADDED", widget("b", 12)).event("ADDED", widget("c", 13));
        handler.expect("add b@12", "add c@13");
        factory.close();
        second.remove();
        handler.expectNoMore();
    }

    @Test
    void removalDiscardsTheBufferAndOnlyItsSecondFormWaits() throws Exception {
        startWith(widget("a", 1), widget("b", 2));
        Recorder slow = new Recorder().blocking();
        Registration registration = informer.addHandler(slow);
        slow.take(1);
        registration.remove();
        assertThat(registration.backlog()).isZero();
        assertThat(registration.waitForSync(NEVER)).isFalse();

        FutureTask<Object> removal = new FutureTask<>(() -> {
            registration.removeAndWait();
            return null;
        });
        Thread remover = new Thread(removal);
        remover.start();
        eventually(() -> remover.getState() == Thread.State.WAITING);
        slow.release();
        removal.get();
        slow.expectNoMore();
    }

    @Test
    void aHandlerCannotWaitForItself() throws Exception {
        CompletableFuture<Registration> own = new CompletableFuture<>();
        own.complete(create().addHandler(new EventHandler<>() {
            @Override
            public void onAdd(Widget object, boolean initialList) {
                try {
                    own.join().removeAndWait();
                } catch (InterruptedException e) {
                    throw new AssertionError(e);
                }
            }
        }));
        startWith(widget("a", 1));
        assertThat(expectError(Reason.HANDLER)).hasMessageContaining("cannot wait for itself");
    }

    @Test
    void aThrowingHandlerIsReportedPausesASecondAndStillSyncs() throws Exception {
        Recorder failing = new Recorder() {
            @Override
            void record(String call) {
                if (call.contains("bad")) {
                    throw new AssertionError("boom");
                }
                super.record(call);
            }
        };
        Registration registration = create().addHandler(failing);
        startWith(widget("bad", 1)).event("ADDED", widget("b", 11));
        handler.expect("add b@11");
        assertThat(expectError(Reason.HANDLER)).hasMessageContainingAll("ns/bad", "boom");
        clock.awaitWait(Duration.ofSeconds(1)::equals);
        assertThat(registration.hasSynced()).isTrue();
        failing.expectNoMore();
        clock.advance(Duration.ofSeconds(1));
        failing.expect("add b@11");
    }

    @Test
    void closingEndsTheWatchDiscardsBuffersAndWaitsForACallInProgress() throws Exception {
        handler.blocking();
        Request watch = startWith().event("ADDED", widget("a", 11)).event("ADDED", widget("b", 12));
        handler.expect("add a@11");
        awaitApplied("12");
        CompletableFuture<Void> closing = Background.run(factory::close);
        watch.expectClosedByClient();
        clock.awaitWait(Duration.ofSeconds(30)::equals);
        assertThat(closing).isNotDone();
        handler.release();
        closing.get();
        handler.expectNoMore();
    }

    @Test
    void closingInterruptsACallAfterThirtySeconds() throws Exception {
        handler.blocking();
        startWith(widget("a", 1));
        CompletableFuture<Void> closing = Background.run(factory::close);
        clock.advance(clock.awaitWait(Duration.ofSeconds(30)::equals));
        closing.get();
        handler.expect("interrupted");
    }

    @Test
    void aHandlerMayCloseItsFactory() {
        Recorder closer = new Recorder() {
            @Override
            void record(String call) {
                factory.close();
                super.record("closed");
            }
        };
        create().addHandler(closer);
        startWith().event("ADDED", widget("a", 11));
        closer.expect("closed");
    }

    @Test
    void aStoppedInformerStaysReadableAndRefusesNewcomers() {
        startWith(widget("a", 1));
        factory.close();
        factory.start();
        assertThat(threads).noneMatch(Thread::isAlive);
        assertThat(cached()).containsExactly("a@1");
        assertThatIllegalStateException().isThrownBy(() -> informer.addHandler(handler));
        assertThatIllegalStateException().isThrownBy(() -> informer.addIndex(Index.ownerUid()));
    }
}
