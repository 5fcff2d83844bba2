package io.kindsmith.runtime.manager;

import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.extended.leaderelection.LeaderCallbacks;
import io.fabric8.kubernetes.client.extended.leaderelection.LeaderElectionConfig;
import io.fabric8.kubernetes.client.extended.leaderelection.LeaderElector;
import io.kindsmith.runtime.client.ApiClient;
import io.kindsmith.runtime.internal.concurrent.Threads;
import io.kindsmith.runtime.metrics.Metrics;
import io.kindsmith.runtime.time.Clock;
import java.time.Duration;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One replica's part in an election: it campaigns, leads at most once, and ends.
 *
 * <p>fabric8's elector paces the requests, but it notices a missed deadline only between them. So leadership is decided
 * here: it lasts for the renew deadline from the moment the last successful write was sent. Others wait for the longer
 * lease duration from the moment they see that write, which leaves the difference for reconciles to end in.
 */
final class LeaderElection implements TimedLeaseLock.Observer {
    private static final Logger log = LoggerFactory.getLogger(Manager.class);

    private enum State {
        CAMPAIGNING,
        LEADING,
        LOST,
        CLOSED
    }

    private final LeaderElectionOptions options;
    private final Clock clock;
    private final TimedLeaseLock lease;
    private final ExecutorService executor;
    private final LeaderElector elector;
    private final Metrics.Gauge gauge;
    private volatile CompletableFuture<?> campaign = new CompletableFuture<>();

    private final Lock lock = new ReentrantLock();
    private final Condition changed = lock.newCondition();
    // Guarded by `lock`.
    private State state = State.CAMPAIGNING;
    private long leadsUntil;
    private String whyLost = "";

    LeaderElection(String name, ApiClient api, LeaderElectionOptions options, Metrics metrics) {
        KubernetesClient client = api.kubernetesClient();
        String namespace = options.namespace().isEmpty()
                ? Objects.requireNonNullElse(client.getConfiguration().getNamespace(), "default")
                : options.namespace();
        this.options = options;
        this.clock = api.clock();
        // One slow request must leave time for another.
        Duration patience =
                Duration.ofMillis(Math.max(1000, options.renewDeadline().toMillis() / 2));
        // Like the elector's pauses, its requests are timed in real time.
        ApiClient impatient =
                api.withClock(Clock.system()).withRequestTimeout(patience).withoutRetries();
        this.lease = new TimedLeaseLock(impatient, namespace, name, options.identityOrNew(), clock, this);
        // The elector's timer may hand over one more task after the end.
        this.executor = new ThreadPoolExecutor(
                1,
                1,
                0,
                TimeUnit.SECONDS,
                new LinkedBlockingQueue<>(),
                task -> Threads.daemon("leader-election", task),
                new ThreadPoolExecutor.DiscardPolicy());
        LeaderElectionConfig config = new LeaderElectionConfig(
                lease,
                options.leaseDuration(),
                options.renewDeadline(),
                options.retryPeriod(),
                new LeaderCallbacks(() -> {}, () -> {}, this::announce),
                false,
                name);
        this.elector = new LeaderElector(client, config, executor);
        this.gauge = metrics.gauge("leader_election_master_status", Map.of("name", name), () -> isLeading() ? 1 : 0);
    }

    void start() {
        log.info("Campaigning for {} as {}", lease.describe(), lease.identity());
        campaign = elector.start();
        var unused = campaign.whenComplete((result, failure) ->
                change(() -> lose(failure == null ? "it could not be renewed" : "the election failed: " + failure)));
    }

    /** Once this has turned false, it stays so. */
    boolean isLeading() {
        lock.lock();
        try {
            return currentState() == State.LEADING;
        } finally {
            lock.unlock();
        }
    }

    /** Waits until this replica leads, and returns false if the election is closed first. */
    boolean awaitLeading() throws InterruptedException {
        lock.lockInterruptibly();
        try {
            while (state == State.CAMPAIGNING) {
                changed.await();
            }
            throwIfLost();
            return state == State.LEADING;
        } finally {
            lock.unlock();
        }
    }

    /** Waits for as long as this replica leads. It returns if the election is closed, and throws if the Lease is lost. */
    void awaitEnd() throws InterruptedException {
        lock.lockInterruptibly();
        try {
            while (currentState() == State.LEADING) {
                clock.awaitUntil(lock, changed, leadsUntil);
            }
            throwIfLost();
        } finally {
            lock.unlock();
        }
    }

    /** Leaves the election. The Lease is given up only if {@code idle} says that no reconcile is still running. */
    void close(boolean idle) {
        boolean release = idle && options.releaseOnStop() && isLeading();
        change(() -> {
            state = State.CLOSED;
        });
        // Cancelling waits for a request in flight, which must not hold up the exit of a leader that was cut off.
        executor.execute(() -> campaign.cancel(true));
        try {
            if (release && lease.release()) {
                log.info("Released {}", lease.describe());
            }
        } catch (KubernetesClientException e) {
            log.warn("Could not release {}: {}", lease.describe(), e.getMessage());
        } finally {
            executor.shutdown();
            gauge.close();
        }
    }

    void announceStop() {
        try {
            options.onStopped().run();
        } catch (RuntimeException e) {
            log.error("The callback for leaving the election failed", e);
        }
    }

    @Override
    public boolean hasLeft() {
        lock.lock();
        try {
            return currentState() == State.LOST || state == State.CLOSED;
        } finally {
            lock.unlock();
        }
    }

    @Override
    public void claimed(long sentAt) {
        change(() -> {
            if (currentState() == State.CAMPAIGNING || state == State.LEADING) {
                state = State.LEADING;
                leadsUntil = sentAt + options.renewDeadline().toNanos();
            }
        });
    }

    @Override
    public void sawHolder(String holder) {
        change(() -> {
            if (state == State.LEADING && !holder.equals(lease.identity())) {
                lose(holder.isEmpty() ? "its holder was cleared" : "it is now held by " + holder);
            }
        });
    }

    private void announce(String holder) {
        if (holder == null || holder.isEmpty()) {
            return;
        }
        log.info("The leader is {}", holder.equals(lease.identity()) ? "this replica" : holder);
        try {
            options.onNewLeader().accept(holder);
        } catch (RuntimeException e) {
            log.error("The callback for a new leader failed", e);
        }
    }

    private State currentState() {
        if (state == State.LEADING && leadsUntil - clock.nanoTime() <= 0) {
            Duration deadline = options.renewDeadline();
            lose("it could not be renewed within " + LeaderElectionOptions.seconds(deadline));
        }
        return state;
    }

    private void lose(String why) {
        if (state == State.CAMPAIGNING || state == State.LEADING) {
            state = State.LOST;
            whyLost = why;
            changed.signalAll();
        }
    }

    private void throwIfLost() {
        if (state == State.LOST) {
            throw new ManagerException("lost " + lease.describe() + ": " + whyLost);
        }
    }

    private void change(Runnable action) {
        lock.lock();
        try {
            action.run();
            changed.signalAll();
        } finally {
            lock.unlock();
        }
    }
}
