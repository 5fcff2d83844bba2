package io.kindsmith.runtime.cache;

import static org.assertj.core.api.Assertions.assertThat;

import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.model.annotation.Group;
import io.fabric8.kubernetes.model.annotation.Version;
import io.kindsmith.runtime.cache.InformerException.Reason;
import io.kindsmith.runtime.cache.ScriptedServer.Request;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Failures in odd places, none of which may end a thread or leave the cache behind. */
@SuppressWarnings("serial")
class SurvivalTest extends ScriptedTest {
    private static final class Unprintable extends RuntimeException {
        @Override
        public String getMessage() {
            throw new IllegalStateException("no message");
        }
    }

    private record Unhashable() {
        @Override
        public int hashCode() {
            throw new StackOverflowError();
        }

        @Override
        public boolean equals(Object other) {
            return other instanceof Unhashable;
        }
    }

    @Test
    void aHandlerGoesOnAfterAnExceptionThatCannotBePrinted() throws Exception {
        create().addHandler(EventHandler.filtering(
                widget -> {
                    if (widget.getMetadata().getName().equals("bad")) {
                        throw new Unprintable();
                    }
                    return true;
                },
                handler));
        factory.start();
        server.expectList("0").list("10", widget("bad", 1), widget("good", 2));

        assertThat(expectError(Reason.HANDLER)).hasMessageContaining("Unprintable");
        clock.advance(clock.awaitWait(wait -> wait.toMillis() == 1000));
        handler.expect("initial good@2");
    }

    @Test
    void anErrorInATransformSkipsOnlyThatVersion() throws Exception {
        options = options.transform(object -> {
            if (object.getMetadata().getName().equals("bad")) {
                throw new NoClassDefFoundError("Missing");
            }
            return object;
        });
        startWith().event("ADDED", widget("bad", 11)).event("ADDED", widget("good", 12));

        assertThat(expectError(Reason.TRANSFORM)).hasMessageContaining("Missing");
        handler.expect("add good@12");
    }

    @Test
    void anIndexValueThatCannotBeHashedCostsNoEvent() throws Exception {
        create().addIndex(Index.of("broken", widget -> new Unhashable()));
        startWith().event("ADDED", widget("a", 11));

        assertThat(expectError(Reason.INDEX).key()).hasValue(key("a"));
        handler.expect("add a@11");
    }

    @Test
    void callsThatWereRefusedAThreadGetOneAtTheNextContact() {
        AtomicBoolean refuse = new AtomicBoolean();
        ThreadFactory usual = options.threadFactory();
        options = options.threadFactory(task -> refuse.get() ? null : usual.newThread(task));
        Request watch = startWith();
        refuse.set(true);
        watch.event("ADDED", widget("a", 11)).bookmark("12");
        awaitApplied("12");
        handler.expectNoMore();

        refuse.set(false);
        watch.bookmark("13");

        handler.expect("add a@11");
    }

    @Test
    void aQueuedChangeThatCannotBeAppliedIsReportedAndFoundByARelist() throws Exception {
        AtomicBoolean failOnce = new AtomicBoolean();
        @Group("cache.example.com")
        @Version("v1")
        class Fragile extends Widget {
            @Override
            public ObjectMeta getMetadata() {
                if (failOnce.getAndSet(false)) {
                    throw new OutOfMemoryError("pretended");
                }
                return super.getMetadata();
            }
        }
        options = options.namespaces("ns", "other")
                .transform(Widget.TYPE, widget -> widget.getMetadata().getName().equals("b") ? new Fragile() : widget);
        Recorder index = new Recorder().blocking();
        start();
        both().forEach(list -> list.list("10"));
        List<Request> watches = both();
        informer.addIndex(Index.of("slow", widget -> {
            index.record("called");
            return null;
        }));

        // While one reflector is held in the index function, the other's event is queued.
        watches.get(0).open().event("ADDED", widget("a", 11));
        index.expect("called");
        watches.get(1).open().event("ADDED", widget("other/b", 12)).end();
        server.expectWatch("12").open();
        failOnce.set(true);
        index.release();

        assertThat(expectError(Reason.WATCH)).hasMessageContaining("pretended");
        handler.expect("add a@11");
        eventually(() -> {
            clock.advance(Duration.ofSeconds(1));
            return server.waiting() == 2;
        });
        assertThat(informer.health().connected()).isFalse();
        List<Request> lists = both();
        lists.get(0).expect("watch", null).list("13", widget("a", 11));
        lists.get(1).expect("watch", null).list("13", widget("other/b", 12));
        handler.expectInAnyOrder("update a@11 a@11", "add b@12");
    }

    /** Takes a request from each reflector, that of "ns" first. */
    private List<Request> both() {
        return Stream.of(server.next(), server.next())
                .sorted(Comparator.comparing(Request::path))
                .toList();
    }
}
