package io.kindsmith.runtime.manager;

import static io.kindsmith.runtime.manager.Replica.createConfigMap;
import static io.kindsmith.runtime.manager.Replica.until;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fabric8.kubernetes.api.model.coordination.v1.Lease;
import io.fabric8.kubernetes.api.model.coordination.v1.LeaseBuilder;
import io.fabric8.kubernetes.api.model.coordination.v1.LeaseSpec;
import io.kindsmith.runtime.TestLog;
import io.kindsmith.runtime.client.Patch;
import io.kindsmith.runtime.client.ResourceType;
import io.kindsmith.runtime.controller.Background;
import io.kindsmith.runtime.controller.Result;
import io.kindsmith.runtime.metrics.Metrics;
import io.kindsmith.runtime.time.FakeClock;
import io.kindsmith.testkit.EmbeddedServer;
import io.kindsmith.testkit.Fault;
import io.kindsmith.testkit.KubernetesExtension;
import io.kindsmith.testkit.RecordedRequest;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.DoubleSupplier;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;

/** fabric8's elector paces its tries in real time, so they are quick here. Every deadline is on the stepped clock. */
@Timeout(180)
class LeaderElectionTest {
    @RegisterExtension
    static final KubernetesExtension kubernetes = KubernetesExtension.embedded();

    private static final LeaderElectionOptions ELECTION = LeaderElectionOptions.defaults()
            .leaseDuration(ofMinutes(3))
            .renewDeadline(ofMinutes(2))
            .retryPeriod(ofMillis(20));

    private final FakeClock clock = new FakeClock();
    private final List<Replica> replicas = new ArrayList<>();
    private EmbeddedServer server;

    @BeforeEach
    void setUp() {
        server = kubernetes.embeddedServer();
        createConfigMap(kubernetes, "a");
    }

    @AfterEach
    void tearDown() {
        server.clearFaults();
        replicas.forEach(Replica::close);
    }

    private Replica replica(LeaderElectionOptions election) {
        Replica replica =
                new Replica(kubernetes, ManagerOptions.defaults().clock(clock).leaderElection(election));
        replicas.add(replica);
        return replica;
    }

    private Replica started(LeaderElectionOptions election) {
        Replica replica = replica(election);
        replica.manager.start();
        return replica;
    }

    private Replica leader(LeaderElectionOptions election) {
        Replica replica = started(election);
        until(replica.manager::isLeading);
        return replica;
    }

    private static LeaseSpec lease() {
        return kubernetes.client().leases().withName("tester").get().getSpec();
    }

    private long requests(Predicate<RecordedRequest> which) {
        return server.requests().stream()
                .filter(request -> request.resource().equals("leases"))
                .filter(which)
                .count();
    }

    private void awaitMoreTries() {
        long before = requests(request -> request.verb().equals("get"));
        until(() -> requests(request -> request.verb().equals("get")) >= before + 4);
    }

    private static void createLease(String holder, ZonedDateTime renewed) {
        kubernetes
                .client()
                .resource(new LeaseBuilder()
                        .withNewMetadata()
                        .withName("tester")
                        .endMetadata()
                        .withNewSpec()
                        .withHolderIdentity(holder)
                        .withLeaseDurationSeconds(holder == null ? null : 15)
                        .withRenewTime(renewed)
                        .endSpec()
                        .build())
                .create();
    }

    @Test
    void defaultsAreClientGosAndContradictionsAreRefused() {
        LeaderElectionOptions defaults = LeaderElectionOptions.defaults();
        assertThat(List.of(defaults.leaseDuration(), defaults.renewDeadline(), defaults.retryPeriod()))
                .containsExactly(ofSeconds(15), ofSeconds(10), ofSeconds(2));
        assertThat(defaults.identityOrNew()).matches(".+_[-0-9a-f]{36}").isNotEqualTo(defaults.identityOrNew());
        assertThatIllegalArgumentException()
                .isThrownBy(() -> ManagerOptions.defaults().leaderElection(defaults.leaseDuration(ofSeconds(10))))
                .withMessage("the lease duration (10s) must be longer than the renew deadline (10s)");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> ManagerOptions.defaults().leaderElection(defaults.renewDeadline(ofMillis(2400))))
                .withMessageContaining("1.2 times");
        assertThatIllegalArgumentException().isThrownBy(() -> defaults.identity(""));
    }

    @Test
    void onlyTheLeaderReconcilesWhileTheOtherIsSyncedAndReady() throws Exception {
        Replica one = leader(ELECTION.identity("one"));
        LeaseSpec first = lease();
        Replica two = started(ELECTION.identity("two"));
        awaitMoreTries();
        until(() -> !lease().getRenewTime().equals(first.getRenewTime()) && !one.reconciled.isEmpty());

        assertThat(two.reconciled).isEmpty();
        assertThat(two.get("/readyz").text()).contains("[+]manager: standing by", "[+]v1/configmaps: synced");
        assertThat(one.get("/metrics").text()).contains("leader_election_master_status{name=\"tester\"} 1.0");
        assertThat(two.get("/metrics").text()).contains("leader_election_master_status{name=\"tester\"} 0.0");
        assertThat(lease())
                .usingRecursiveComparison()
                .ignoringFields("renewTime")
                .isEqualTo(first);
    }

    @Test
    void leaseIsTakenOnceItHasNotChangedForItsDurationWhateverTimeItClaims() {
        createLease("slow-clock", ZonedDateTime.now(ZoneOffset.UTC).minusDays(1));
        Replica replica = started(ELECTION.identity("one"));
        awaitMoreTries();
        clock.advance(ofSeconds(14));
        renewAs("fast-clock", "2999-01-01T00:00:00.000000Z");
        awaitMoreTries();
        clock.advance(ofSeconds(14));
        awaitMoreTries();
        assertThat(replica.manager.isLeading()).isFalse();

        clock.advance(ofSeconds(1));
        until(replica.manager::isLeading);
        assertThat(lease().getHolderIdentity()).isEqualTo("one");
        assertThat(lease().getLeaseTransitions()).isOne();
    }

    private void renewAs(String holder, String time) {
        replicas.get(0)
                .manager
                .apiClient()
                .resource(ResourceType.of(Lease.class), kubernetes.namespace())
                .patch("tester", Patch.merge(Map.of("spec", Map.of("holderIdentity", holder, "renewTime", time))));
    }

    @Test
    void ofTwoCandidatesThatReadAFreeLeaseOneWins() {
        createLease(null, null);
        server.inject(Fault.hang().verbs("update").resource("leases"));
        Replica one = started(ELECTION.identity("one"));
        Replica two = started(ELECTION.identity("two"));
        until(() -> requests(request -> request.verb().equals("get")) == 2);
        server.clearFaults();
        until(() -> one.manager.isLeading() || two.manager.isLeading());
        awaitMoreTries();
        assertThat(one.manager.isLeading()).isNotEqualTo(two.manager.isLeading());
        assertThat(lease().getLeaseTransitions()).isOne();
    }

    @Test
    void leaderWhoseRenewalHangsIsCancelledBeforeAnotherCanStart() {
        CompletableFuture<Void> interrupted = new CompletableFuture<>();
        Replica one = replica(ELECTION.identity("one"));
        one.reconciler = map -> {
            try {
                new CountDownLatch(1).await();
            } finally {
                interrupted.complete(null);
            }
            return Result.done();
        };
        one.manager.start();
        until(() -> !one.reconciled.isEmpty());
        CountDownLatch hanging = new CountDownLatch(1);
        server.inject(Fault.hang().verbs("update").resource("leases").when(request -> {
            hanging.countDown();
            return request.body().contains("\"holderIdentity\":\"one\"");
        }));
        until(() -> hanging.getCount() == 0);
        Replica two = started(ELECTION.identity("two"));
        awaitMoreTries();

        clock.advance(ofSeconds(119));
        assertThat(one.manager.isLeading()).isTrue();
        clock.advance(ofSeconds(1));
        interrupted.join();
        assertThatThrownBy(one.manager::awaitTermination)
                .hasMessage("lost Lease " + kubernetes.namespace() + "/tester: it could not be renewed within 120s");
        awaitMoreTries();
        assertThat(two.reconciled).isEmpty();

        clock.advance(ofMinutes(1));
        until(() -> !two.reconciled.isEmpty());
        server.clearFaults();
        awaitMoreTries();
        assertThat(lease().getHolderIdentity()).isEqualTo("two");
    }

    @Test
    void failedRenewalsWithinTheDeadlineDoNoHarm() {
        Replica one = leader(ELECTION);
        server.inject(Fault.status(500).resource("leases"));
        awaitMoreTries();
        clock.advance(ofSeconds(119));
        server.clearFaults();
        awaitMoreTries();
        clock.advance(ofSeconds(119));
        assertThat(one.manager.isLeading()).isTrue();
    }

    @Test
    void leaderThatFindsAnotherHolderStopsAtOnce() {
        Replica one = leader(ELECTION);
        renewAs("usurper", "2030-01-01T00:00:00.000000Z");
        assertThatThrownBy(one.manager::awaitTermination).hasMessageEndingWith("it is now held by usurper");
    }

    @Test
    void leaseIsKeptAtStopUnlessReleaseIsAskedFor() {
        leader(ELECTION.identity("one")).close();
        assertThat(lease().getHolderIdentity()).isEqualTo("one");
    }

    @Test
    void releaseComesAfterTheWorkersHaveEnded() {
        CountDownLatch go = new CountDownLatch(1);
        Replica one = replica(ELECTION.identity("one").releaseOnStop(true));
        one.reconciler = map -> {
            go.await();
            return Result.done();
        };
        one.manager.start();
        until(() -> !one.reconciled.isEmpty());
        CompletableFuture<Void> closed = Background.run(one::close);
        clock.awaitWait(ofSeconds(30)::equals);
        awaitMoreTries();
        assertThat(lease().getHolderIdentity()).isEqualTo("one");

        go.countDown();
        closed.join();
        assertThat(lease().getHolderIdentity()).isNullOrEmpty();
        assertThat(lease().getLeaseDurationSeconds()).isOne();
        assertThat(leader(ELECTION.identity("two")).manager.isLeading()).isTrue();
    }

    @Test
    void leaseIsNotReleasedWhileAReconcileMayStillBeRunning() {
        Replica one = replica(ELECTION.identity("one").releaseOnStop(true));
        one.reconciler = map -> {
            new CountDownLatch(1).await();
            return Result.done();
        };
        one.manager.start();
        until(() -> !one.reconciled.isEmpty());
        CompletableFuture<Void> closed = Background.run(one::close);
        clock.advance(clock.awaitWait(ofSeconds(30)::equals));
        closed.join();
        assertThat(lease().getHolderIdentity()).isEqualTo("one");
    }

    @Test
    void callbacksHearOfEachLeaderOnceAndOfTheStopEvenWithoutLeading() {
        List<String> leaders = new CopyOnWriteArrayList<>();
        AtomicInteger stops = new AtomicInteger();
        createLease("first", null);
        Replica replica = started(ELECTION.onNewLeader(leaders::add).onStopped(stops::incrementAndGet));
        awaitMoreTries();
        renewAs("second", "2030-01-01T00:00:00.000000Z");
        awaitMoreTries();
        replica.close();
        replica.close();
        assertThat(leaders).containsExactly("first", "second");
        assertThat(stops).hasValue(1);
    }

    @Test
    void stopCallbackMayCloseTheManager() {
        AtomicInteger stops = new AtomicInteger();
        Replica one = leader(ELECTION.onStopped(() -> {
            replicas.forEach(Replica::close);
            stops.incrementAndGet();
        }));
        renewAs("usurper", "2030-01-01T00:00:00.000000Z");
        assertThatThrownBy(one.manager::awaitTermination).isInstanceOf(ManagerException.class);
        assertThat(stops).hasValue(1);
    }

    @Test
    void leaderWhoseControllersCannotStartLeavesTheElection() {
        Metrics broken = new Metrics() {
            @Override
            public Counter counter(String name, Map<String, String> labels) {
                return Metrics.none().counter(name, labels);
            }

            @Override
            public Timer timer(String name, Map<String, String> labels) {
                throw new NoClassDefFoundError("Histogram");
            }

            @Override
            public Gauge gauge(String name, Map<String, String> labels, DoubleSupplier value) {
                return () -> {};
            }
        };
        AtomicInteger stops = new AtomicInteger();
        Replica replica = new Replica(
                kubernetes,
                ManagerOptions.defaults()
                        .clock(clock)
                        .metrics(broken)
                        .leaderElection(ELECTION.onStopped(stops::incrementAndGet)));
        replicas.add(replica);
        replica.manager.start();

        assertThatThrownBy(replica.manager::awaitTermination)
                .isInstanceOf(ManagerException.class)
                .hasMessageContaining("Histogram");
        assertThat(stops).hasValue(1);
    }

    @Test
    void closingInTheMiddleOfARenewalLogsNoWarning() {
        Replica leader = leader(ELECTION);
        server.inject(Fault.hang().verbs("get").resource("leases"));
        // The elector is now between its read and its write, as it often is just after it has won.
        until(() -> electorStack().anyMatch(frame -> frame.getMethodName().equals("find")));
        TestLog log = new TestLog();
        leader.close();
        server.clearFaults();
        until(() -> electorStack().findAny().isEmpty());
        assertThat(log.linesWith("LeaderElector")).isEmpty();
    }

    private static Stream<StackTraceElement> electorStack() {
        return Thread.getAllStackTraces().entrySet().stream()
                .filter(thread -> thread.getKey().getName().equals("kindsmith-leader-election"))
                .flatMap(thread -> Stream.of(thread.getValue()));
    }
}
