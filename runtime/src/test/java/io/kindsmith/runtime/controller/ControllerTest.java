package io.kindsmith.runtime.controller;

import static io.kindsmith.runtime.controller.Rig.until;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.kindsmith.runtime.TestLog;
import io.kindsmith.runtime.client.ObjectKey;
import io.kindsmith.runtime.workqueue.RateLimiter;
import io.kindsmith.testkit.Fault;
import io.kindsmith.testkit.KubernetesExtension;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The loop: starting, acting on results, and stopping. */
@Timeout(180)
class ControllerTest {
    @RegisterExtension
    static final KubernetesExtension kubernetes = KubernetesExtension.embedded().crdsFromResource(Widget.CRD);

    private Rig rig;

    @BeforeEach
    void setUp() {
        rig = new Rig(kubernetes);
    }

    @AfterEach
    void tearDown() {
        rig.close();
    }

    private long results(String result) {
        return rig.metrics.count("controller_runtime_reconcile_total{controller=widget, result=" + result + "}");
    }

    /** Gives each outcome in turn, and then succeeds. */
    private Reconciler<Widget> script(Object... outcomes) {
        return widget -> {
            Object outcome = rig.calls.size() <= outcomes.length ? outcomes[rig.calls.size() - 1] : Result.done();
            if (outcome instanceof Exception exception) {
                throw exception;
            }
            if (outcome instanceof Error error) {
                throw error;
            }
            return (Result) outcome;
        };
    }

    @Test
    void workersStartOnlyOnceEverySourceHasSynced() {
        rig.create("a");
        rig.configMapClient.create(rig.configMap("child"));
        rig.freeze(Rig.CONFIG_MAPS.javaType());
        CompletableFuture<Controller> started = Background.call(
                () -> rig.start(rig.controller(widget -> Result.done()).owns(rig.configMaps)));
        until(() -> rig.metrics.names().contains("workqueue_depth{name=widget}")
                && rig.metrics.value("workqueue_depth{name=widget}") == 1);
        assertThat(started).isNotDone();
        assertThat(rig.calls).isEmpty();

        rig.thaw(Rig.CONFIG_MAPS.javaType());
        rig.awaitCalls(1);
        assertThatIllegalStateException().isThrownBy(started.join()::start).withMessageContaining("started before");
        assertThat(rig.metrics.value("controller_runtime_max_concurrent_reconciles{controller=widget}"))
                .isEqualTo(1);
    }

    @Test
    void startFailsAfterTwoMinutesWithoutSyncAndNamesTheInformer() {
        CompletableFuture<Void> started =
                Background.run(rig.controller(widget -> Result.done()).build()::start);
        rig.pass(Duration.ofMinutes(2));
        assertThatThrownBy(started::join).hasMessageContaining("widgets").hasMessageContaining("not synced");
    }

    @Test
    void workersReconcileDifferentObjectsAtOnce() {
        CountDownLatch never = new CountDownLatch(1);
        List.of("a", "b", "c").forEach(rig::create);
        rig.start(rig.controller(widget -> {
                    never.await();
                    return Result.done();
                })
                .workers(2));
        rig.awaitCalls(2);
        assertThat(rig.metrics.value("controller_runtime_active_workers{controller=widget}"))
                .isEqualTo(2);
        assertThat(rig.metrics.value("workqueue_depth{name=widget}")).isEqualTo(1);
    }

    @Test
    void reconcilerMayChangeItsCopy() {
        rig.create("a");
        rig.start(rig.controller(widget -> {
            widget.getSpec().put("size", "scribbled");
            return Result.done();
        }));
        rig.settle();
        assertThat(results("error")).isZero();
        assertThat(rig.widgets.get(rig.key("a")).orElseThrow().getSpec()).isEqualTo(Map.of("size", "1"));
    }

    @Test
    void missingObjectIsNoFailure() {
        List<ObjectKey> gone = new CopyOnWriteArrayList<>();
        rig.create("a");
        rig.start(rig.controller(widget -> Result.done()).whenGone(key -> {
            gone.add(key);
            return Result.done();
        }));
        rig.settle();
        rig.widgetClient.delete("a");
        rig.settle();
        assertThat(gone).containsExactly(rig.key("a"));
        assertThat(rig.calls).hasSize(1);
        assertThat(results("error")).isZero();
    }

    @Test
    void deletedObjectIsGoneEvenIfTheControllerMayNoLongerList() {
        List<ObjectKey> gone = new CopyOnWriteArrayList<>();
        rig.create("a");
        rig.start(rig.controller(widget -> Result.done()).whenGone(key -> {
            gone.add(key);
            return gone.size() == 1 ? Result.requeueAfter(Duration.ZERO) : Result.done();
        }));
        rig.settle();
        kubernetes.embeddedServer().inject(Fault.status(403).verbs("list").resource("widgets"));
        rig.widgetClient.delete("a");
        until(() -> gone.size() == 2);
        assertThat(results("error")).isZero();
    }

    @Test
    void everyKindOfFailureIsRetriedWithBackoffUntilSuccessResetsIt() {
        rig.create("a");
        rig.start(rig.controller(script(
                new IOException("checked"),
                new AssertionError("error"),
                null,
                new InterruptedException("stray"),
                Result.done(),
                new IllegalStateException("again"))));
        for (int millis : new int[] {5, 10, 20, 40}) {
            rig.pass(ofMillis(millis));
        }
        until(() -> results("success") == 1);
        rig.resize("a", "2");
        rig.pass(ofMillis(5));
        until(() -> results("success") == 2);
        assertThat(results("error")).isEqualTo(5);
        assertThat(rig.metrics.count("controller_runtime_reconcile_errors_total{controller=widget}"))
                .isEqualTo(5);
    }

    @Test
    void requeueBacksOffAndRequeueAfterResetsTheBackoff() {
        rig.create("a");
        rig.start(rig.controller(
                script(Result.requeue(), Result.requeue(), Result.requeueAfter(ofSeconds(7)), Result.requeue())));
        List.of(ofMillis(5), ofMillis(10), ofSeconds(7), ofMillis(5)).forEach(rig::pass);
        until(() -> results("success") == 1);
        assertThat(List.of(results("requeue"), results("requeue_after"), results("error")))
                .containsExactly(3L, 1L, 0L);
    }

    @Test
    void terminalErrorIsCountedButNotRetriedAndKeepsTheFailureCount() {
        rig.create("a");
        Exception nested = new IllegalStateException(new TerminalException("bad spec"));
        rig.start(rig.controller(script(new IOException(), nested, new IOException())));
        rig.pass(ofMillis(5));
        until(() -> results("error") == 2);
        rig.clock.advance(ofSeconds(5));
        rig.settle();
        assertThat(rig.calls).hasSize(2);
        assertThat(rig.metrics.count("controller_runtime_terminal_reconcile_errors_total{controller=widget}"))
                .isOne();

        rig.resize("a", "2");
        rig.pass(ofMillis(10));
        rig.awaitCalls(4);
    }

    @Test
    void rateLimiterCanBeReplacedAndDurationsAreMeasured() {
        rig.create("a");
        rig.start(rig.controller(widget -> {
                    rig.clock.sleep(ofSeconds(2));
                    return Result.requeue();
                })
                .rateLimiter(RateLimiter.fastSlow(ofSeconds(3), ofSeconds(3), 0)));
        rig.pass(ofSeconds(2));
        rig.clock.awaitWait(ofSeconds(3)::equals);
        assertThat(rig.metrics.durations("controller_runtime_reconcile_time_seconds{controller=widget}"))
                .containsExactly(ofSeconds(2));
    }

    @Test
    void aWorkerOutlivesAFailureOutsideItsReconcilerAndKeepsTheKey() {
        AtomicBoolean fail = new AtomicBoolean(true);
        rig.create("a");
        rig.start(
                rig.controller(widget -> Result.done()),
                ControllerOptions.defaults().whileLeading(() -> {
                    if (fail.getAndSet(false)) {
                        throw new NoClassDefFoundError("Elector");
                    }
                    return true;
                }));
        rig.pass(ofSeconds(1));
        rig.awaitCalls(1);
        assertThat(rig.callNames()).containsExactly("a");
    }

    @Test
    void realChangesGoBeforeTheInitialListAndItsRetries() {
        CountDownLatch go = new CountDownLatch(1);
        List.of("old1", "old2", "old3").forEach(rig::create);
        rig.start(rig.controller(widget -> {
            go.await();
            return rig.calls.size() == 1 ? Result.requeueAfter(Duration.ZERO) : Result.done();
        }));
        rig.awaitCalls(1);
        rig.create("new");
        until(() -> rig.metrics.value("workqueue_depth{name=widget}") == 3);
        go.countDown();
        rig.awaitCalls(5);
        assertThat(rig.callNames().get(1)).isEqualTo("new");
        assertThat(rig.callNames().get(4)).isEqualTo(rig.callNames().get(0));
    }

    @Test
    void resyncsGoAfterRealChanges() {
        CountDownLatch go = new CountDownLatch(1);
        List.of("a", "b").forEach(rig::create);
        rig.start(rig.controller(widget -> {
            if (rig.calls.size() > 2) {
                go.await();
            }
            return Result.done();
        }));
        until(() -> results("success") == 2);
        // A request's own timeout runs on this clock too, so the watch must be open before it jumps.
        until(() -> kubernetes.embeddedServer().requests().stream()
                .anyMatch(request -> request.verb().equals("watch")
                        && request.resource().equals("widgets")
                        && request.namespace().equals(rig.namespace)));
        rig.pass(Duration.ofHours(10));
        rig.awaitCalls(3);
        rig.create("new");
        until(() -> rig.metrics.value("workqueue_depth{name=widget}") == 2);
        go.countDown();
        rig.awaitCalls(5);
        assertThat(rig.callNames().get(3)).isEqualTo("new");
    }

    @Test
    void closeWaitsForTheRunningReconcileAndStartsNoOther() {
        CountDownLatch go = new CountDownLatch(1);
        List.of("a", "b").forEach(rig::create);
        Controller controller = rig.start(rig.controller(widget -> {
            go.await();
            rig.configMapClient.create(rig.configMap("finished"));
            return Result.done();
        }));
        rig.awaitCalls(1);
        CompletableFuture<Void> closed = Background.run(controller::close);
        rig.clock.awaitWait(ofSeconds(30)::equals);
        assertThat(closed).isNotDone();
        go.countDown();
        closed.join();
        assertThat(rig.calls).hasSize(1);
        assertThat(rig.configMapClient.find("finished")).isPresent();
        until(() -> Thread.getAllStackTraces().keySet().stream()
                .noneMatch(thread -> thread.getName().startsWith("kindsmith-widget")));
    }

    @Test
    void closeCancelsAfterThirtySecondsAndRefusesLaterWrites() {
        CompletableFuture<Object> lateWrite = new CompletableFuture<>();
        rig.create("a");
        Controller controller = rig.start(rig.controller(widget -> {
            try {
                new CountDownLatch(1).await();
            } catch (InterruptedException swallowed) {
                try {
                    lateWrite.complete(rig.configMapClient.create(rig.configMap("late")));
                } catch (RuntimeException e) {
                    lateWrite.complete(e);
                }
            }
            return Result.done();
        }));
        rig.awaitCalls(1);
        CompletableFuture<Void> closed = Background.run(controller::close);
        rig.pass(ofSeconds(30));
        closed.join();
        assertThat(lateWrite.join()).isInstanceOf(CancellationException.class);
        assertThat(rig.configMapClient.find("late")).isEmpty();
    }

    @Test
    void stopsAtItsNextWriteOnceItNoLongerLeads() throws Exception {
        AtomicBoolean leading = new AtomicBoolean(true);
        List.of("a", "b").forEach(rig::create);
        Controller controller = rig.start(
                rig.controller(widget -> {
                    leading.set(false);
                    rig.configMapClient.create(rig.configMap("late"));
                    return Result.done();
                }),
                ControllerOptions.defaults().whileLeading(leading::get));
        assertThat(controller.awaitTermination(ofSeconds(1))).isTrue();
        assertThat(rig.calls).hasSize(1);
        assertThat(rig.configMapClient.find("late")).isEmpty();
    }

    @Test
    void mistakesInTheBuilderAreNamed() {
        ControllerBuilder<Widget> builder = Controller.of(rig.widgets);
        assertThatIllegalStateException()
                .isThrownBy(builder::build)
                .withMessage("controller widget needs a reconciler");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> builder.workers(0))
                .withMessageContaining("at least 1");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> builder.finalizer("cleanup", widget -> Result.done()))
                .withMessageContaining("example.com/clean-up");
    }

    @Test
    void workersRunOnThreadsOfTheGivenFactory() {
        List<Thread> made = new CopyOnWriteArrayList<>();
        List<Thread> used = new CopyOnWriteArrayList<>();
        rig.create("a");
        rig.start(
                rig.controller(widget -> {
                    used.add(Thread.currentThread());
                    return Result.done();
                }),
                ControllerOptions.defaults().threadFactory(task -> {
                    made.add(new Thread(task));
                    return made.get(0);
                }));
        rig.settle();
        assertThat(used).hasSize(1).isEqualTo(made);
    }

    @Test
    void objectsThatFailInTheSameWayLogOneTrace() {
        TestLog log = new TestLog();
        for (int i = 0; i < 50; i++) {
            rig.create("w" + i);
        }
        rig.start(rig.controller(widget -> {
            throw new IllegalStateException("no room for " + widget.name());
        }));
        until(() -> rig.metrics.count("controller_runtime_reconcile_errors_total{controller=widget}") == 50);
        assertThat(log.linesWith("IllegalStateException: no room")).hasSize(1);
        assertThat(log.linesWith("will be retried: no room"))
                .hasSize(10)
                .last()
                .asString()
                .contains("10 such failures");
    }
}
