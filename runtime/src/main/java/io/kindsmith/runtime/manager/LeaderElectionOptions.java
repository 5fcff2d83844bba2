package io.kindsmith.runtime.manager;

import io.kindsmith.runtime.internal.OptionValues;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.Objects;
import java.util.UUID;
import java.util.function.Consumer;

/** How replicas choose the one that reconciles. Immutable: each method returns a changed copy. */
public final class LeaderElectionOptions {
    private static final LeaderElectionOptions DEFAULTS = new LeaderElectionOptions(new Values());

    /** Empty text stands for the default. */
    private static final class Values extends OptionValues<Values> {
        String leaseName = "";
        String namespace = "";
        String identity = "";
        Duration leaseDuration = Duration.ofSeconds(15);
        Duration renewDeadline = Duration.ofSeconds(10);
        Duration retryPeriod = Duration.ofSeconds(2);
        boolean releaseOnStop;
        Consumer<String> onNewLeader = leader -> {};
        Runnable onStopped = () -> {};
    }

    private final Values values;

    private LeaderElectionOptions(Values values) {
        this.values = values;
    }

    /** Returns client-go's defaults: a lease of 15 s, a renew deadline of 10 s and a retry period of 2 s. */
    public static LeaderElectionOptions defaults() {
        return DEFAULTS;
    }

    /** Sets the name of the Lease. The default is the manager's name. A shard adds a suffix to either. */
    public LeaderElectionOptions leaseName(String leaseName) {
        return with(copy -> copy.leaseName = requireText(leaseName, "the name of the Lease"));
    }

    String leaseName() {
        return values.leaseName;
    }

    /** Sets the namespace of the Lease. The default is the client's, which in a cluster is the Pod's own. */
    public LeaderElectionOptions namespace(String namespace) {
        return with(copy -> copy.namespace = requireText(namespace, "the namespace of the Lease"));
    }

    String namespace() {
        return values.namespace;
    }

    /** Sets what this replica is called in the Lease; no other may share it. The default is the host name and a UUID. */
    public LeaderElectionOptions identity(String identity) {
        return with(copy -> copy.identity = requireText(identity, "the identity"));
    }

    String identityOrNew() {
        return values.identity.isEmpty() ? hostName() + "_" + UUID.randomUUID() : values.identity;
    }

    /** Sets how long others wait for a Lease that is not renewed. It is rounded up to whole seconds. */
    public LeaderElectionOptions leaseDuration(Duration leaseDuration) {
        return with(copy -> copy.leaseDuration = requireSane(leaseDuration, "the lease duration"));
    }

    Duration leaseDuration() {
        return values.leaseDuration;
    }

    /** Sets how long the leader goes on without a renewal. It must be shorter than the lease duration. */
    public LeaderElectionOptions renewDeadline(Duration renewDeadline) {
        return with(copy -> copy.renewDeadline = requireSane(renewDeadline, "the renew deadline"));
    }

    Duration renewDeadline() {
        return values.renewDeadline;
    }

    /** Sets the pause between tries. The renew deadline must be more than 1.2 times as long. */
    public LeaderElectionOptions retryPeriod(Duration retryPeriod) {
        return with(copy -> copy.retryPeriod = requireSane(retryPeriod, "the retry period"));
    }

    Duration retryPeriod() {
        return values.retryPeriod;
    }

    /** Gives the Lease up at a clean stop, once every reconcile has ended, so that the next leader need not wait. */
    public LeaderElectionOptions releaseOnStop(boolean releaseOnStop) {
        return with(copy -> copy.releaseOnStop = releaseOnStop);
    }

    boolean releaseOnStop() {
        return values.releaseOnStop;
    }

    /** Sets what is told the identity of each leader that is seen, this replica included. It must be quick. */
    public LeaderElectionOptions onNewLeader(Consumer<String> callback) {
        return with(copy -> copy.onNewLeader = Objects.requireNonNull(callback, "callback"));
    }

    Consumer<String> onNewLeader() {
        return values.onNewLeader;
    }

    /**
     * Sets what is run once when this replica has left the election, whether or not it ever led. The manager has stopped
     * by then, so the callback may exit the JVM. {@link Manager#awaitTermination()} waits for it; a JVM that is exiting
     * gives it two seconds.
     */
    public LeaderElectionOptions onStopped(Runnable callback) {
        return with(copy -> copy.onStopped = Objects.requireNonNull(callback, "callback"));
    }

    Runnable onStopped() {
        return values.onStopped;
    }

    LeaderElectionOptions validate() {
        if (values.leaseDuration.compareTo(values.renewDeadline) <= 0) {
            throw new IllegalArgumentException("the lease duration (" + seconds(values.leaseDuration)
                    + ") must be longer than the renew deadline (" + seconds(values.renewDeadline) + ")");
        }
        if (values.renewDeadline.multipliedBy(5).compareTo(values.retryPeriod.multipliedBy(6)) <= 0) {
            throw new IllegalArgumentException("the renew deadline (" + seconds(values.renewDeadline)
                    + ") must be more than 1.2 times the retry period (" + seconds(values.retryPeriod) + ")");
        }
        return this;
    }

    static String seconds(Duration duration) {
        return duration.toMillis() % 1000 == 0 ? duration.toSeconds() + "s" : duration.toMillis() + "ms";
    }

    private LeaderElectionOptions with(Consumer<Values> change) {
        return new LeaderElectionOptions(values.with(change));
    }

    private static String requireText(String value, String what) {
        if (value.isBlank()) {
            throw new IllegalArgumentException(what + " must not be empty");
        }
        return value;
    }

    private static Duration requireSane(Duration value, String what) {
        if (value.compareTo(Duration.ofMillis(1)) < 0 || value.compareTo(Duration.ofDays(1)) > 0) {
            throw new IllegalArgumentException(what + " must be between a millisecond and a day");
        }
        return value;
    }

    private static String hostName() {
        try {
            return InetAddress.getLocalHost().getHostName();
        } catch (UnknownHostException e) {
            return "unknown";
        }
    }
}
