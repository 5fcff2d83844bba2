package io.kindsmith.runtime.manager;

import java.math.BigDecimal;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The command line, in the forms that Go programs accept: {@code --name value} or {@code --name=value}, with one hyphen
 * or two. Mistakes are {@link IllegalArgumentException}s, which never quote what could be a credential.
 */
final class Flags {
    private static final int DEFAULT_HEALTH_PORT = 8081;

    /** The API server answers within a minute, if only to say what it was waiting for. */
    private static final Duration DEFAULT_REQUEST_TIMEOUT = Duration.ofSeconds(70);

    private static final Pattern DURATION = Pattern.compile("(\\d{1,6}(?:\\.\\d{1,6})?)(ms|s|m|h)");
    private static final Map<String, Integer> MILLIS = Map.of("ms", 1, "s", 1000, "m", 60_000, "h", 3_600_000);

    enum Flag {
        KUBECONFIG("FILE", "Kubeconfig to use. Default: $KUBECONFIG, then the in-cluster configuration."),
        CONTEXT("NAME", "Context of the kubeconfig to use. Default: its current-context."),
        MASTER("URL", "Address of the API server, in place of the one in the kubeconfig."),
        REQUEST_TIMEOUT("TIME", "How long a request on one object waits for its answer. Default: %6$s."),
        NAMESPACE("NAME", "Watch only this namespace; repeat it, or use commas, for more. Default: all."),
        WORKERS("N", "Objects that each controller reconciles at once. Default: %d."),
        HEALTH_PORT("PORT", "Port for /healthz, /readyz and /metrics; 0 turns them off. Default: %2$d."),
        HEALTH_HOST("HOST", "Address that they are served on. Default: every interface."),
        LEADER_ELECT("", "Reconcile only while holding a Lease, so that several replicas can run."),
        LEADER_ELECT_RESOURCE_NAMESPACE("NAME", "Namespace of the Lease. Default: the Pod's or the kubeconfig's."),
        LEADER_ELECT_LEASE_DURATION("TIME", "How long others wait for a silent leader. Default: %3$s."),
        LEADER_ELECT_RENEW_DEADLINE("TIME", "How long the leader goes on without a renewal. Default: %4$s."),
        LEADER_ELECT_RETRY_PERIOD("TIME", "Pause between tries. Default: %5$s."),
        HELP("", "Print this and exit.");

        private final String value;
        private final String description;

        Flag(String value, String description) {
            this.value = value;
            this.description = description;
        }

        @Override
        public String toString() {
            return "--" + name().toLowerCase(Locale.ROOT).replace('_', '-');
        }
    }

    private final Map<Flag, List<String>> given = new EnumMap<>(Flag.class);

    Flags(String... args) {
        Deque<String> rest = new ArrayDeque<>(List.of(args));
        while (!rest.isEmpty()) {
            String[] parts = rest.remove().split("=", 2);
            if (!parts[0].startsWith("-")) {
                throw new IllegalArgumentException("argument " + (args.length - rest.size()) + " is not a flag");
            }
            String name = parts[0].equals("-h") ? "--help" : parts[0].replaceFirst("^--?", "--");
            Flag flag = Arrays.stream(Flag.values())
                    .filter(known -> known.toString().equals(name))
                    .findFirst()
                    .orElseThrow(() -> new IllegalArgumentException("unknown flag " + parts[0]));
            String value;
            if (parts.length == 2) {
                value = parts[1];
            } else if (flag.value.isEmpty()) {
                value = "true";
            } else if (rest.isEmpty() || rest.element().startsWith("--")) {
                throw new IllegalArgumentException(flag + " needs a value");
            } else {
                value = rest.remove();
            }
            given.computeIfAbsent(flag, key -> new ArrayList<>()).add(value);
        }
    }

    /** The last one counts, and an empty one is as good as none. */
    Optional<String> text(Flag flag) {
        return Optional.ofNullable(given.get(flag))
                .map(values -> values.get(values.size() - 1))
                .filter(value -> !value.isEmpty());
    }

    Optional<Boolean> bool(Flag flag) {
        return text(flag).map(value -> switch (value) {
            case "true" -> true;
            case "false" -> false;
            default -> throw invalid(flag, "true or false", value);
        });
    }

    List<String> namespaces() {
        return given.getOrDefault(Flag.NAMESPACE, List.of()).stream()
                .flatMap(value -> Arrays.stream(value.split(",", -1)))
                .map(String::strip)
                .filter(namespace -> !namespace.isEmpty())
                .toList();
    }

    /** Returns {@code defaults} with what the flags say. */
    ManagerOptions applyTo(ManagerOptions defaults) {
        ManagerOptions options =
                defaults.workers(number(Flag.WORKERS, 1, 10_000).orElse(defaults.workers()));
        if (!namespaces().isEmpty()) {
            options = options.namespaces(namespaces().toArray(String[]::new));
        }
        options = time(Flag.REQUEST_TIMEOUT).map(options::requestTimeout).orElse(options);
        InetSocketAddress health = healthAddress(defaults);
        int port = number(Flag.HEALTH_PORT, 0, 65_535).orElse(-1);
        InetSocketAddress address = new InetSocketAddress(
                text(Flag.HEALTH_HOST).orElse(health.getHostString()), port < 0 ? health.getPort() : port);
        options = port == 0 ? options.withoutHealthAddress() : options.healthAddress(address);

        LeaderElectionOptions election = election(defaults);
        election = text(Flag.LEADER_ELECT_RESOURCE_NAMESPACE)
                .map(election::namespace)
                .orElse(election);
        election = time(Flag.LEADER_ELECT_LEASE_DURATION)
                .map(election::leaseDuration)
                .orElse(election);
        election = time(Flag.LEADER_ELECT_RENEW_DEADLINE)
                .map(election::renewDeadline)
                .orElse(election);
        election =
                time(Flag.LEADER_ELECT_RETRY_PERIOD).map(election::retryPeriod).orElse(election);
        return bool(Flag.LEADER_ELECT).orElse(defaults.leaderElection() != null)
                ? options.leaderElection(election)
                : options.withoutLeaderElection();
    }

    static String usage(String program, ManagerOptions defaults) {
        LeaderElectionOptions election = election(defaults);
        StringBuilder text = new StringBuilder("Usage: " + program + " [flags]\n\n");
        for (Flag flag : Flag.values()) {
            String description = String.format(
                    Locale.ROOT,
                    flag.description,
                    defaults.workers(),
                    healthAddress(defaults).getPort(),
                    LeaderElectionOptions.seconds(election.leaseDuration()),
                    LeaderElectionOptions.seconds(election.renewDeadline()),
                    LeaderElectionOptions.seconds(election.retryPeriod()),
                    LeaderElectionOptions.seconds(requestTimeout(defaults)));
            text.append(("  " + flag + " " + flag.value).stripTrailing() + "\n      " + description + "\n");
        }
        return text.toString();
    }

    static Duration requestTimeout(ManagerOptions options) {
        return Objects.requireNonNullElse(options.requestTimeout(), DEFAULT_REQUEST_TIMEOUT);
    }

    private static InetSocketAddress healthAddress(ManagerOptions defaults) {
        return Objects.requireNonNullElseGet(
                defaults.healthAddress(), () -> new InetSocketAddress(DEFAULT_HEALTH_PORT));
    }

    /** The process ends with the manager, so nothing can go on acting once the Lease is released. */
    private static LeaderElectionOptions election(ManagerOptions defaults) {
        return Objects.requireNonNullElse(
                defaults.leaderElection(), LeaderElectionOptions.defaults().releaseOnStop(true));
    }

    private Optional<Integer> number(Flag flag, int min, int max) {
        return text(flag).map(value -> {
            int number = value.matches("\\d{1,9}") ? Integer.parseInt(value) : -1;
            if (number < min || number > max) {
                throw invalid(flag, "a number from " + min + " to " + max, value);
            }
            return number;
        });
    }

    private Optional<Duration> time(Flag flag) {
        return text(flag).map(value -> {
            if (!value.matches("(" + DURATION + "){1,4}")) {
                throw invalid(flag, "a time such as 15s, 500ms or 1m30s", value);
            }
            long millis = 0;
            for (Matcher part = DURATION.matcher(value); part.find(); ) {
                BigDecimal unit = BigDecimal.valueOf(MILLIS.getOrDefault(part.group(2), 0));
                millis += new BigDecimal(part.group(1)).multiply(unit).longValue();
            }
            return Duration.ofMillis(millis);
        });
    }

    private static IllegalArgumentException invalid(Flag flag, String wanted, String value) {
        return new IllegalArgumentException(flag + " must be " + wanted + ", not \"" + value + "\"");
    }
}
