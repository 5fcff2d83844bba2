package io.kindsmith.runtime.manager;

import static io.kindsmith.runtime.manager.Replica.createConfigMap;
import static io.kindsmith.runtime.manager.Replica.until;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.kindsmith.runtime.TestLog;
import io.kindsmith.runtime.cache.EventHandler;
import io.kindsmith.runtime.controller.Background;
import io.kindsmith.runtime.controller.Result;
import io.kindsmith.runtime.time.FakeClock;
import io.kindsmith.testkit.Fault;
import io.kindsmith.testkit.KubernetesExtension;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Tasks, servers and checks beside a manager's controllers. */
@Timeout(180)
class ComponentTest {
    @RegisterExtension
    static final KubernetesExtension kubernetes = KubernetesExtension.embedded();

    private final FakeClock clock = new FakeClock();
    private final ManagerOptions options = ManagerOptions.defaults()
            .clock(clock)
            .leaderElection(LeaderElectionOptions.defaults()
                    .leaseDuration(ofMinutes(3))
                    .renewDeadline(ofMinutes(2))
                    .retryPeriod(ofMillis(20))
                    .releaseOnStop(true));
    private final List<String> steps = new CopyOnWriteArrayList<>();
    private Replica replica;
    private Manager manager;

    @BeforeEach
    void setUp() {
        createConfigMap(kubernetes, "a");
        replica = new Replica(kubernetes, options);
        manager = replica.manager;
    }

    @AfterEach
    void tearDown() {
        kubernetes.embeddedServer().clearFaults();
        replica.close();
    }

    private static void untilInterrupted() throws InterruptedException {
        new CountDownLatch(1).await();
    }

    private static Component server(Component start, Component stop) {
        return new Component() {
            @Override
            public void start() throws Exception {
                start.run();
            }

            @Override
            public void run() {}

            @Override
            public void stop() throws Exception {
                stop.run();
            }
        };
    }

    private void addRecorded(String name, Stage stage) {
        manager.add(
                name,
                stage,
                server(() -> steps.add("start " + name + state()), () -> steps.add("stop " + name + state())));
    }

    private String state() {
        var informer = manager.informerFactory().informer(Replica.CONFIG_MAPS);
        boolean open = true;
        try {
            informer.addHandler(new EventHandler<Object>() {}).remove();
        } catch (IllegalStateException stopped) {
            open = false;
        }
        return (open && informer.hasSynced() ? " +caches" : "") + (leaseIsHeld() ? " +lease" : "");
    }

    private static boolean leaseIsHeld() {
        var lease = kubernetes.client().leases().withName("tester").get();
        return lease != null
                && !Objects.toString(lease.getSpec().getHolderIdentity(), "").isEmpty();
    }

    private void lead() {
        manager.start();
        until(manager::isLeading);
    }

    @Test
    void stagesStartInOrderAndStopInTheReverse() {
        addRecorded("pool", Stage.LEADER);
        addRecorded("poller", Stage.LEADER);
        addRecorded("api", Stage.EVERY_REPLICA);
        addRecorded("webhook", Stage.BEFORE_INFORMERS);
        CountDownLatch go = new CountDownLatch(1);
        replica.reconciler = map -> {
            steps.add("reconcile");
            go.await();
            steps.add("reconciled");
            return Result.done();
        };
        lead();
        until(() -> steps.contains("reconcile"));
        CompletableFuture<Void> closed = Background.run(manager::close);
        clock.awaitWait(ofSeconds(30)::equals);
        go.countDown();
        closed.join();

        assertThat(steps)
                .containsExactly(
                        "start webhook",
                        "start api +caches",
                        "start pool +caches +lease",
                        "start poller +caches +lease",
                        "reconcile",
                        "reconciled",
                        "stop poller +caches +lease",
                        "stop pool +caches +lease",
                        "stop api +caches",
                        "stop webhook");
    }

    @Test
    void aLeadersTaskRunsOnOneReplicaAndEndsBeforeItRunsOnTheNext() {
        try (Replica second = new Replica(kubernetes, options)) {
            for (Manager each : List.of(manager, second.manager)) {
                String name = each.equals(manager) ? "first" : "second";
                each.add("everywhere", Stage.EVERY_REPLICA, () -> steps.add(name + " runs"));
                each.add("poller", Stage.LEADER, () -> {
                    steps.add(name + " leads: " + each.isLeading());
                    try {
                        untilInterrupted();
                    } finally {
                        steps.add(name + " ends");
                    }
                });
            }
            lead();
            second.manager.start();
            until(() -> steps.size() == 3);
            assertThat(steps).containsExactlyInAnyOrder("first runs", "second runs", "first leads: true");
            manager.close();
            until(() -> steps.size() == 5);
            assertThat(steps).endsWith("first ends", "second leads: true");
        }
    }

    @Test
    void aLostLeaseInterruptsTheLeadersTaskAtOnceAndRefusesItsWrites() {
        CompletableFuture<Throwable> refusal = new CompletableFuture<>();
        CountDownLatch running = new CountDownLatch(1);
        manager.add("poller", Stage.LEADER, () -> {
            running.countDown();
            assertThatThrownBy(ComponentTest::untilInterrupted).isInstanceOf(InterruptedException.class);
            try {
                manager.apiClient()
                        .resource(Replica.CONFIG_MAPS, kubernetes.namespace())
                        .delete("a");
                refusal.complete(null);
            } catch (RuntimeException e) {
                refusal.complete(e);
            }
        });
        // In a clean stop, the poller would wait for this one.
        manager.add("slow", Stage.LEADER, server(() -> {}, refusal::join));
        lead();
        until(() -> running.getCount() == 0);
        loseLease();

        assertThat(refusal.join()).isInstanceOf(CancellationException.class);
        assertThat(kubernetes.client().configMaps().withName("a").get()).isNotNull();
    }

    private void loseLease() {
        kubernetes.embeddedServer().inject(Fault.status(500).resource("leases"));
        CompletableFuture<Void> ended = Background.run(
                () -> assertThatThrownBy(manager::awaitTermination).hasMessageStartingWith("lost "));
        // A renewal that was already under way moves the deadline once more.
        until(() -> {
            clock.advance(ofMinutes(2));
            return ended.isDone();
        });
        ended.join();
    }

    @Test
    void aLeaseThatIsLostWhileAComponentStartsInterruptsThat() {
        manager.add(
                "migration",
                Stage.LEADER,
                server(
                        () -> {
                            steps.add("starting");
                            untilInterrupted();
                        },
                        () -> steps.add("stop")));
        manager.start();
        until(() -> !steps.isEmpty());
        loseLease();
        assertThat(steps).containsExactly("starting");
        assertThat(replica.reconciled).isEmpty();
    }

    @ParameterizedTest
    @EnumSource
    void aTaskThatThrowsStopsTheManagerInOrderWithItsCause(Stage stage) {
        IOException cause = new IOException("the queue\nis gone");
        CountDownLatch go = new CountDownLatch(1);
        addRecorded("pool", Stage.LEADER);
        manager.add("consumer", stage, () -> {
            go.await();
            throw cause;
        });
        lead();
        go.countDown();

        assertThatThrownBy(manager::awaitTermination)
                .isInstanceOf(ManagerException.class)
                .hasMessage("consumer failed: the queue is gone")
                .hasCause(cause);
        assertThat(steps).endsWith("stop pool +caches +lease");
        assertThat(leaseIsHeld()).isFalse();
    }

    @Test
    void aFailedStartIsThrownOnceWhatHadStartedHasStopped() {
        addRecorded("first", Stage.BEFORE_INFORMERS);
        manager.add(
                "second",
                Stage.BEFORE_INFORMERS,
                server(
                        () -> {
                            throw new IOException("the port is taken");
                        },
                        () -> steps.add("stop second")));
        addRecorded("third", Stage.BEFORE_INFORMERS);

        assertThatThrownBy(manager::start).hasMessage("second failed: the port is taken");
        assertThat(steps).containsExactly("start first", "stop first");
        assertThat(kubernetes.embeddedServer().requests())
                .noneMatch(request -> request.verb().equals("watch"));
    }

    @Test
    void anErrorIsReportedWithItsType() {
        Component unlinked = server(
                () -> {
                    throw new NoClassDefFoundError("com/acme/Pool");
                },
                () -> {});
        manager.add("pool", Stage.BEFORE_INFORMERS, unlinked);
        assertThatThrownBy(manager::start).hasMessage("pool failed: java.lang.NoClassDefFoundError: com/acme/Pool");
    }

    @Test
    void aTaskThatOutlastsTheShutdownTimeoutKeepsTheLeaseFromBeingReleased() {
        Semaphore end = new Semaphore(0);
        manager.add("deaf", Stage.LEADER, end::acquireUninterruptibly);
        addRecorded("webhook", Stage.BEFORE_INFORMERS);
        lead();
        until(end::hasQueuedThreads);
        TestLog log = new TestLog();
        CompletableFuture<Void> closed = Background.run(manager::close);
        clock.awaitWait(ofSeconds(30)::equals);
        clock.advance(ofSeconds(30));
        closed.join();

        assertThat(log.linesWith("deaf did not stop in time")).hasSize(1);
        until(() -> steps.contains("stop webhook +lease"));
        end.release();
    }

    @Test
    void aTaskMayCloseItsManager() throws Exception {
        manager.add("once", Stage.LEADER, manager::close);
        manager.start();
        manager.awaitTermination();
        assertThat(leaseIsHeld()).isFalse();
    }

    @Test
    void aServerThatTheListsNeedMakesThePodReadyBeforeTheyAnswer() throws Exception {
        CountDownLatch bound = new CountDownLatch(1);
        manager.add("webhook", Stage.BEFORE_INFORMERS, server(bound::await, () -> {}));
        kubernetes.embeddedServer().inject(Fault.hang().verbs("list").resource("configmaps"));
        CompletableFuture<Void> started = Background.run(manager::start);
        until(() -> manager.healthAddress().isPresent());
        assertThat(replica.get("/readyz").status()).isEqualTo(503);

        bound.countDown();
        until(() -> replica.get("/readyz").status() == 200);
        assertThat(replica.get("/readyz").text()).contains("v1/configmaps: not synced", "(not required)");
        assertThat(started).isNotDone();
        kubernetes.embeddedServer().clearFaults();
        started.join();
    }

    @Test
    void ownChecksFailTheirOwnProbeAndKeepWhatTheyThrowOffThePage() throws Exception {
        AtomicBoolean connected = new AtomicBoolean(true);
        AtomicBoolean stuck = new AtomicBoolean();
        manager.addReadyCheck("vault", connected::get);
        manager.addHealthCheck("pool", () -> {
            if (stuck.get()) {
                throw new IOException("s3cr3t");
            }
            return true;
        });
        manager.start();
        assertThat(replica.get("/readyz").text()).endsWith("[+]vault: ok\nok\n");

        connected.set(false);
        assertThat(replica.get("/readyz").status()).isEqualTo(503);
        assertThat(replica.get("/healthz").status()).isEqualTo(200);

        connected.set(true);
        stuck.set(true);
        TestLog log = new TestLog();
        assertThat(replica.get("/readyz").status()).isEqualTo(200);
        assertThat(replica.get("/healthz").status()).isEqualTo(503);
        assertThat(replica.get("/healthz").text()).contains("[-]pool: failed").doesNotContain("s3cr3t");
        assertThat(log.linesWith("s3cr3t")).hasSize(1);
    }

    @Test
    void misuseIsRefused() {
        manager.add("poller", Stage.LEADER, () -> {});
        assertThatIllegalArgumentException()
                .isThrownBy(() -> manager.add("poller", Stage.EVERY_REPLICA, () -> {}))
                .withMessageContaining("already a component named poller");
        assertThatIllegalArgumentException().isThrownBy(() -> manager.addReadyCheck(" ", () -> true));
        manager.start();
        assertThatIllegalStateException().isThrownBy(() -> manager.add("late", Stage.LEADER, () -> {}));
        assertThatIllegalStateException().isThrownBy(() -> manager.addInformerFactory("late", same -> same));
    }
}
