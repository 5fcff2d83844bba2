package io.kindsmith.runtime.manager;

import io.fabric8.kubernetes.api.model.coordination.v1.Lease;
import io.fabric8.kubernetes.api.model.coordination.v1.LeaseBuilder;
import io.fabric8.kubernetes.api.model.coordination.v1.LeaseSpec;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.extended.leaderelection.resourcelock.LeaderElectionRecord;
import io.fabric8.kubernetes.client.extended.leaderelection.resourcelock.Lock;
import io.kindsmith.runtime.client.ApiClient;
import io.kindsmith.runtime.client.ResourceClient;
import io.kindsmith.runtime.client.ResourceType;
import io.kindsmith.runtime.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The Lease, as fabric8's elector reads and writes it. The elector compares the Lease's {@code renewTime} with its own
 * wall clock, so a replica whose clock is ahead would take a Lease that is alive. This lock times the Lease itself, on
 * a monotonic clock, and gives the elector a {@code renewTime} that leads it to the same verdict.
 */
final class TimedLeaseLock implements Lock {
    private static final ZonedDateTime LONG_AGO = Instant.EPOCH.atZone(ZoneOffset.UTC);
    private static final ZonedDateTime FAR_AHEAD = LONG_AGO.plusYears(5000);

    interface Observer {
        /** Returns whether this replica has left the election, and so may no longer claim the Lease. */
        boolean hasLeft();

        /** The Lease was written in this replica's name, by a request that was sent at {@code sentAt}. */
        void claimed(long sentAt);

        /** The Lease was read. The holder is empty if it has none. */
        void sawHolder(String holder);
    }

    private final ResourceClient<Lease> leases;
    private final String namespace;
    private final String name;
    private final String identity;
    private final Clock clock;
    private final Observer observer;

    // Guarded by `this`.
    private @Nullable Lease lease;
    private long changedAt;
    private boolean won;

    /** Unlike the client that the elector passes in, {@code client} leaves a connection that has gone silent. */
    TimedLeaseLock(ApiClient client, String namespace, String name, String identity, Clock clock, Observer observer) {
        this.leases = client.resource(ResourceType.of(Lease.class), namespace);
        this.namespace = namespace;
        this.name = name;
        this.identity = identity;
        this.clock = clock;
        this.observer = observer;
    }

    @Override
    public synchronized @Nullable LeaderElectionRecord get(KubernetesClient client) {
        Lease found = whileInElection(() -> leases.find(name)).orElse(null);
        remember(found);
        if (found == null) {
            return null;
        }
        LeaseSpec spec = Objects.requireNonNullElseGet(found.getSpec(), LeaseSpec::new);
        String holder = Objects.requireNonNullElse(spec.getHolderIdentity(), "");
        Duration duration = Duration.ofSeconds(Objects.requireNonNullElse(spec.getLeaseDurationSeconds(), 0));
        observer.sawHolder(holder);
        boolean expired = clock.nanoTime() - changedAt >= duration.toNanos();
        return new LeaderElectionRecord(
                holder,
                duration,
                Objects.requireNonNullElse(spec.getAcquireTime(), LONG_AGO),
                expired ? LONG_AGO : FAR_AHEAD,
                Objects.requireNonNullElse(spec.getLeaseTransitions(), 0));
    }

    @Override
    public synchronized void create(KubernetesClient client, LeaderElectionRecord record) {
        LeaseBuilder fresh = new LeaseBuilder()
                .withNewMetadata()
                .withNamespace(namespace)
                .withName(name)
                .endMetadata();
        claim(() -> leases.create(filled(fresh, record)));
    }

    /** The write carries the resourceVersion that was read, so of two racing candidates only one wins. */
    @Override
    public synchronized void update(KubernetesClient client, LeaderElectionRecord record) {
        LeaseBuilder read = Objects.requireNonNull(lease, "the Lease is read before it is updated").toBuilder();
        claim(() -> leases.update(filled(read, record)));
    }

    @Override
    public String identity() {
        return identity;
    }

    @Override
    public String describe() {
        return "Lease " + namespace + "/" + name;
    }

    /** Gives the Lease up, once any request in flight has ended. Returns false if this replica does not hold it. */
    synchronized boolean release() {
        Lease held = leases.find(name).orElse(null);
        LeaseSpec spec = held == null ? null : held.getSpec();
        if (held == null || spec == null || !identity.equals(spec.getHolderIdentity())) {
            return false;
        }
        spec.setHolderIdentity("");
        spec.setLeaseDurationSeconds(1);
        leases.update(held);
        return true;
    }

    private void claim(Supplier<Lease> request) {
        // No other replica can see the write before it is sent, so its wait cannot begin before this.
        long sentAt = clock.nanoTime();
        remember(whileInElection(request));
        won = true;
        observer.claimed(sentAt);
    }

    /**
     * The elector may make one more try after this replica has left, and would log its failure as a warning. It is silent
     * about a conflict while it campaigns, and about a cancellation once it has won.
     */
    private <V> V whileInElection(Supplier<V> request) {
        try {
            if (!observer.hasLeft()) {
                return request.get();
            }
        } catch (KubernetesClientException e) {
            if (!observer.hasLeft()) {
                throw e;
            }
        }
        String why = "this replica has left the election";
        throw won ? new CancellationException(why) : new KubernetesClientException(why, 409, null);
    }

    private void remember(@Nullable Lease current) {
        if (lease == null || current == null || !Objects.equals(lease.getSpec(), current.getSpec())) {
            changedAt = clock.nanoTime();
        }
        lease = current;
    }

    private static Lease filled(LeaseBuilder lease, LeaderElectionRecord record) {
        return lease.editOrNewSpec()
                .withHolderIdentity(record.getHolderIdentity())
                .withLeaseDurationSeconds(
                        (int) record.getLeaseDuration().plusNanos(999_999_999).toSeconds())
                .withAcquireTime(record.getAcquireTime())
                .withRenewTime(record.getRenewTime())
                .withLeaseTransitions(record.getLeaderTransitions())
                .endSpec()
                .build();
    }
}
