package io.kindsmith.runtime.manager;

import static io.kindsmith.runtime.internal.Arguments.notNegative;
import static io.kindsmith.runtime.internal.Arguments.positive;
import static java.util.Objects.requireNonNull;

import io.kindsmith.runtime.cache.InformerOptions;
import io.kindsmith.runtime.client.Selector;
import io.kindsmith.runtime.internal.OptionValues;
import io.kindsmith.runtime.metrics.Metrics;
import io.kindsmith.runtime.time.Clock;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The settings of a {@link Manager}. Immutable: each method returns a changed copy. */
public final class ManagerOptions {
    private static final ManagerOptions DEFAULTS = new ManagerOptions(new Values());

    private static final class Values extends OptionValues<Values> {
        int workers = 1;
        Sharding sharding = Sharding.NONE;
        double qps;
        int burst;
        UnaryOperator<InformerOptions> informers = UnaryOperator.identity();

        @Nullable
        LeaderElectionOptions leaderElection;

        @Nullable
        InetSocketAddress healthAddress;

        @Nullable
        Metrics metrics;

        @Nullable
        Duration requestTimeout;

        Duration syncTimeout = Duration.ofMinutes(2);
        Duration shutdownTimeout = Duration.ofSeconds(30);
        Duration staleAfter = Duration.ofMinutes(10);
        Clock clock = Clock.system();
        Map<Flag<?>, Object> flags = Map.of();

        /** Null unless a launcher has read a command line. */
        @Nullable
        List<Flag<?>> declaredFlags;
    }

    private final Values values;

    private ManagerOptions(Values values) {
        this.values = values;
    }

    /** Returns the defaults: all namespaces, one worker for each controller, no leader election and no HTTP server. */
    public static ManagerOptions defaults() {
        return DEFAULTS;
    }

    /** Watches only these namespaces, or all if none is given. */
    public ManagerOptions namespaces(String... namespaces) {
        String[] names = namespaces.clone();
        return informers(options -> options.namespaces(names));
    }

    /**
     * Watches the namespaces whose labels match, as they come and go, in place of any that were named; see
     * {@link InformerOptions#namespaceSelector}.
     */
    public ManagerOptions namespaceSelector(Selector selector) {
        return informers(options -> options.namespaceSelector(selector));
    }

    /**
     * Reconciles only the objects whose labels match, and campaigns for a Lease that is named for the selector. Children
     * and watched kinds are not limited. An object that is relabelled moves to another shard, with no clean-up.
     * The flag {@code --label-selector} sets it.
     *
     * @throws IllegalArgumentException if no object can match
     */
    public ManagerOptions shard(Selector selector) {
        return with(copy -> copy.sharding = new Sharding(requireNonNull(selector, "selector")));
    }

    Sharding sharding() {
        return values.sharding;
    }

    /** Changes the options of the shared informers, after any earlier such change: selectors, transforms, resync. */
    public ManagerOptions informers(UnaryOperator<InformerOptions> change) {
        // Tried at once, so that a bad value is refused where it is given.
        requireNonNull(change.apply(InformerOptions.defaults()), "the changed options");
        UnaryOperator<InformerOptions> earlier = values.informers;
        return with(copy -> copy.informers = options -> change.apply(earlier.apply(options)));
    }

    UnaryOperator<InformerOptions> informers() {
        return values.informers;
    }

    /** Sets the number of workers of each controller that does not choose its own. */
    public ManagerOptions workers(int workers) {
        return with(copy -> copy.workers = positive("workers", workers));
    }

    int workers() {
        return values.workers;
    }

    /**
     * Reconciles only while this replica holds a Lease.
     *
     * @throws IllegalArgumentException if the election's durations contradict each other
     */
    public ManagerOptions leaderElection(LeaderElectionOptions options) {
        return with(copy -> copy.leaderElection = options.validate());
    }

    @Nullable
    LeaderElectionOptions leaderElection() {
        return values.leaderElection;
    }

    ManagerOptions withoutLeaderElection() {
        return with(copy -> copy.leaderElection = null);
    }

    /** Serves {@code /healthz}, {@code /readyz} and {@code /metrics} here. Port 0 picks a free one. */
    public ManagerOptions healthAddress(InetSocketAddress address) {
        return with(copy -> copy.healthAddress = requireNonNull(address, "address"));
    }

    @Nullable
    InetSocketAddress healthAddress() {
        return values.healthAddress;
    }

    ManagerOptions withoutHealthAddress() {
        return with(copy -> copy.healthAddress = null);
    }

    /** Sends all measurements to {@code metrics}, such as an application's own registry, and not to {@code /metrics}. */
    public ManagerOptions metrics(Metrics metrics) {
        return with(copy -> copy.metrics = requireNonNull(metrics, "metrics"));
    }

    @Nullable
    Metrics metrics() {
        return values.metrics;
    }

    /**
     * Sets how long a request on one object waits for its answer. By default that is 70 seconds under a {@link Launcher},
     * which outlasts the server's own limit, and otherwise the fabric8 client's {@code requestTimeout}.
     */
    public ManagerOptions requestTimeout(Duration timeout) {
        return with(copy -> copy.requestTimeout = positive("requestTimeout", timeout));
    }

    @Nullable
    Duration requestTimeout() {
        return values.requestTimeout;
    }

    /**
     * Limits the requests of the manager's client, as {@link io.kindsmith.runtime.client.ApiClient#withRateLimit} does.
     * Those for the Lease are never delayed. By default there is no limit.
     */
    public ManagerOptions rateLimit(double qps, int burst) {
        if (!Double.isFinite(qps) || qps <= 0) {
            throw new IllegalArgumentException("qps must be more than zero, but is " + qps);
        }
        return with(copy -> {
            copy.qps = qps;
            copy.burst = positive("burst", burst);
        });
    }

    ManagerOptions withoutRateLimit() {
        return with(copy -> copy.qps = 0);
    }

    /** Zero if there is no limit. */
    double qps() {
        return values.qps;
    }

    int burst() {
        return values.burst;
    }

    /** Sets how long the start waits for the informers; two minutes by default. */
    public ManagerOptions syncTimeout(Duration timeout) {
        return with(copy -> copy.syncTimeout = notNegative("syncTimeout", timeout));
    }

    Duration syncTimeout() {
        return values.syncTimeout;
    }

    /** Sets how long a stop waits in all for running reconciles and components before it cancels them; 30 seconds by default. */
    public ManagerOptions shutdownTimeout(Duration timeout) {
        return with(copy -> copy.shutdownTimeout = notNegative("shutdownTimeout", timeout));
    }

    Duration shutdownTimeout() {
        return values.shutdownTimeout;
    }

    /** Sets how long an informer may be cut off from the server before {@code /healthz} fails; 10 minutes by default. */
    public ManagerOptions staleAfter(Duration time) {
        return with(copy -> copy.staleAfter = notNegative("staleAfter", time));
    }

    Duration staleAfter() {
        return values.staleAfter;
    }

    /** Sets the clock of the manager's client, informers and controllers. */
    public ManagerOptions clock(Clock clock) {
        return with(copy -> copy.clock = requireNonNull(clock, "clock"));
    }

    Clock clock() {
        return values.clock;
    }

    /** Gives one of the program's own flags a value: in a test, or as its default under a {@link Launcher}. */
    public <T> ManagerOptions flag(Flag<T> flag, T value) {
        Map<Flag<?>, Object> flags = new HashMap<>(values.flags);
        flags.put(requireNonNull(flag, "flag"), requireNonNull(value, "value"));
        return with(copy -> copy.flags = Map.copyOf(flags));
    }

    @SuppressWarnings("unchecked") // Only a T is stored for a Flag<T>.
    <T> Optional<T> valueOf(Flag<T> flag) {
        return Optional.ofNullable((T) values.flags.get(flag)).or(flag::defaultValue);
    }

    ManagerOptions declaredFlags(List<Flag<?>> flags) {
        return with(copy -> copy.declaredFlags = flags);
    }

    boolean mayRead(Flag<?> flag) {
        return values.declaredFlags == null || values.declaredFlags.contains(flag);
    }

    private ManagerOptions with(Consumer<Values> change) {
        return new ManagerOptions(values.with(change));
    }
}
