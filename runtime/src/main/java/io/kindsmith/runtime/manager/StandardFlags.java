package io.kindsmith.runtime.manager;

import io.kindsmith.runtime.client.Selector;
import java.math.BigDecimal;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;

/** The flags that every program has, and the options that they stand for. */
final class StandardFlags {
    private static final int DEFAULT_HEALTH_PORT = 8081;

    /** The API server answers within a minute, if only to say what it was waiting for. */
    private static final Duration DEFAULT_REQUEST_TIMEOUT = Duration.ofSeconds(70);

    static final Flag<String> KUBECONFIG =
            text("kubeconfig", "FILE", "Kubeconfig to use. Default: $KUBECONFIG, then the in-cluster configuration.");
    static final Flag<String> CONTEXT =
            text("context", "NAME", "Context of the kubeconfig to use. Default: its current-context.");
    static final Flag<String> MASTER =
            text("master", "URL", "Address of the API server, in place of the one in the kubeconfig.");
    static final Flag<Duration> REQUEST_TIMEOUT =
            Flag.duration("request-timeout", "How long a request on one object waits for its answer.");
    static final Flag<Double> QPS = Flag.of(
            "kube-api-qps",
            "N",
            StandardFlags::rate,
            "Requests a second to the API server, on average; 0 for no limit. The Lease's are never delayed.");
    static final Flag<Integer> BURST = Flag.integer(
            "kube-api-burst",
            1,
            1_000_000,
            "Requests that may be sent at once under that limit, if not a second's worth.");
    static final Flag<List<String>> NAMESPACE = Flag.list(
                    "namespace", "Watch only this namespace; repeat it, or use commas, for more. Default: all.")
            .valueName("NAME");
    static final Flag<Selector> NAMESPACE_SELECTOR = Flag.of(
            "namespace-selector",
            "SELECTOR",
            Selector::parse,
            "Watch only the namespaces whose labels match, as they come and go.");
    static final Flag<Selector> LABEL_SELECTOR = Flag.of(
            "label-selector",
            "SELECTOR",
            Selector::parse,
            "Reconcile only the objects whose labels match, as a shard with a Lease of its own.");
    static final Flag<Integer> WORKERS =
            Flag.integer("workers", 1, 10_000, "Objects that each controller reconciles at once.");
    static final Flag<Integer> HEALTH_PORT = Flag.integer(
                    "health-port", 0, 65_535, "Port for /healthz, /readyz and /metrics; 0 turns them off.")
            .valueName("PORT");
    static final Flag<String> HEALTH_HOST =
            text("health-host", "HOST", "Address that they are served on. Default: every interface.");
    static final Flag<Boolean> LEADER_ELECT =
            Flag.bool("leader-elect", "Reconcile only while holding a Lease, so that several replicas can run.");
    static final Flag<String> LEASE_NAMESPACE = text(
            "leader-elect-resource-namespace",
            "NAME",
            "Namespace of the Lease. Default: the Pod's or the kubeconfig's.");
    static final Flag<Duration> LEASE_DURATION =
            Flag.duration("leader-elect-lease-duration", "How long others wait for a silent leader.");
    static final Flag<Duration> RENEW_DEADLINE =
            Flag.duration("leader-elect-renew-deadline", "How long the leader goes on without a renewal.");
    static final Flag<Duration> RETRY_PERIOD = Flag.duration("leader-elect-retry-period", "Pause between tries.");
    static final Flag<Boolean> HELP = Flag.bool("help", "Print this and exit.");

    static final List<Flag<?>> ALL = List.of(
            KUBECONFIG,
            CONTEXT,
            MASTER,
            REQUEST_TIMEOUT,
            QPS,
            BURST,
            NAMESPACE,
            NAMESPACE_SELECTOR,
            LABEL_SELECTOR,
            WORKERS,
            HEALTH_PORT,
            HEALTH_HOST,
            LEADER_ELECT,
            LEASE_NAMESPACE,
            LEASE_DURATION,
            RENEW_DEADLINE,
            RETRY_PERIOD,
            HELP);

    private StandardFlags() {}

    private static Flag<String> text(String name, String valueName, String description) {
        return Flag.of(name, valueName, Function.identity(), description);
    }

    /** Returns {@code defaults} with what the flags say. */
    static ManagerOptions apply(CommandLine given, ManagerOptions defaults) {
        ManagerOptions options = given.get(WORKERS).map(defaults::workers).orElse(defaults);
        options = given.get(NAMESPACE)
                .map(names -> names.toArray(String[]::new))
                .map(options::namespaces)
                .orElse(options);
        if (given.get(NAMESPACE).isPresent() && given.get(NAMESPACE_SELECTOR).isPresent()) {
            throw new IllegalArgumentException("give " + NAMESPACE + " or " + NAMESPACE_SELECTOR + ", not both");
        }
        options = given.get(NAMESPACE_SELECTOR).map(options::namespaceSelector).orElse(options);
        options = given.get(LABEL_SELECTOR).map(options::shard).orElse(options);
        options = given.get(REQUEST_TIMEOUT).map(options::requestTimeout).orElse(options);
        return applyElection(given, applyHealth(given, applyRateLimit(given, options)));
    }

    private static double rate(String text) {
        if (!text.matches("\\d{1,6}(\\.\\d{1,3})?")) {
            throw new IllegalArgumentException(
                    "must be a number such as 20 or 0.5, or 0 for no limit, not \"" + text + "\"");
        }
        return Double.parseDouble(text);
    }

    private static ManagerOptions applyRateLimit(CommandLine given, ManagerOptions options) {
        double qps = given.get(QPS).orElse(options.qps());
        Optional<Integer> burst = given.get(BURST);
        if (qps > 0) {
            return options.rateLimit(qps, burst.orElse(options.qps() > 0 ? options.burst() : (int) Math.ceil(qps)));
        }
        if (burst.isPresent() && given.get(QPS).isEmpty()) {
            throw new IllegalArgumentException(BURST + " limits nothing without " + QPS);
        }
        return options.withoutRateLimit();
    }

    private static ManagerOptions applyHealth(CommandLine given, ManagerOptions options) {
        InetSocketAddress health = healthAddress(options);
        int port = given.get(HEALTH_PORT).orElse(-1);
        return port == 0
                ? options.withoutHealthAddress()
                : options.healthAddress(new InetSocketAddress(
                        given.get(HEALTH_HOST).orElse(health.getHostString()), port < 0 ? health.getPort() : port));
    }

    private static ManagerOptions applyElection(CommandLine given, ManagerOptions options) {
        LeaderElectionOptions election = election(options);
        election = given.get(LEASE_NAMESPACE).map(election::namespace).orElse(election);
        election = given.get(LEASE_DURATION).map(election::leaseDuration).orElse(election);
        election = given.get(RENEW_DEADLINE).map(election::renewDeadline).orElse(election);
        election = given.get(RETRY_PERIOD).map(election::retryPeriod).orElse(election);
        return given.get(LEADER_ELECT).orElse(options.leaderElection() != null)
                ? options.leaderElection(election)
                : options.withoutLeaderElection();
    }

    /** Returns the defaults that come from the options, and so cannot be part of a flag's description. */
    static Map<Flag<?>, Object> defaults(ManagerOptions options) {
        LeaderElectionOptions election = election(options);
        return Map.of(
                REQUEST_TIMEOUT, requestTimeout(options),
                QPS, BigDecimal.valueOf(options.qps()).stripTrailingZeros().toPlainString(),
                BURST, options.qps() > 0 ? options.burst() : "",
                WORKERS, options.workers(),
                HEALTH_PORT, healthAddress(options).getPort(),
                LEASE_DURATION, election.leaseDuration(),
                RENEW_DEADLINE, election.renewDeadline(),
                RETRY_PERIOD, election.retryPeriod());
    }

    static Duration requestTimeout(ManagerOptions options) {
        return Objects.requireNonNullElse(options.requestTimeout(), DEFAULT_REQUEST_TIMEOUT);
    }

    private static InetSocketAddress healthAddress(ManagerOptions options) {
        return Objects.requireNonNullElseGet(options.healthAddress(), () -> new InetSocketAddress(DEFAULT_HEALTH_PORT));
    }

    /** The process ends with the manager, so nothing can go on acting once the Lease is released. */
    private static LeaderElectionOptions election(ManagerOptions options) {
        return Objects.requireNonNullElse(
                options.leaderElection(), LeaderElectionOptions.defaults().releaseOnStop(true));
    }
}
