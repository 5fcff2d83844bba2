package io.kindsmith.runtime.manager;

import static java.util.Objects.requireNonNull;

import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.utils.HttpClientUtils;
import io.kindsmith.runtime.client.internal.kubeconfig.Connector;
import io.kindsmith.runtime.client.internal.kubeconfig.Kubeconfig;
import io.kindsmith.runtime.client.internal.kubeconfig.KubeconfigException;
import io.kindsmith.runtime.internal.Fabric8Version;
import io.kindsmith.runtime.internal.concurrent.Threads;
import java.io.PrintStream;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;
import org.slf4j.helpers.NOPLoggerFactory;

/**
 * The main method of a controller: reads the flags, connects, and runs a {@link Manager} until SIGTERM.
 *
 * <pre>{@code
 * public static void main(String[] args) {
 *     Launcher.of("bakery-controller", Main::setUp).launch(args);
 * }
 * }</pre>
 *
 * <p>A wrong flag, a missing kubeconfig, an unreachable server or a lost Lease is reported in one line, with no
 * credential in it. Immutable: each option returns a changed copy.
 */
public final class Launcher {
    private static final int FAILED = 1;
    private static final int WRONG_USAGE = 2;

    private final String name;
    private final Consumer<Manager> setUp;
    private final ProgramFlags flags;
    private final ManagerOptions defaults;
    private final Map<String, String> environment;
    private final PrintStream out;
    private final PrintStream err;

    private Launcher(
            String name,
            Consumer<Manager> setUp,
            ProgramFlags flags,
            ManagerOptions defaults,
            Map<String, String> environment,
            PrintStream out,
            PrintStream err) {
        this.name = Manager.checkName(name);
        this.setUp = requireNonNull(setUp, "setUp");
        this.flags = flags;
        this.defaults = requireNonNull(defaults, "defaults");
        this.environment = environment;
        this.out = requireNonNull(out, "out");
        this.err = requireNonNull(err, "err");
    }

    /**
     * Returns a launcher.
     *
     * @param name the {@linkplain Manager#name() manager's name}
     * @param setUp adds controllers and informers to the manager, before it starts
     */
    public static Launcher of(String name, Consumer<Manager> setUp) {
        return new Launcher(
                name, setUp, ProgramFlags.STANDARD, ManagerOptions.defaults(), System.getenv(), System.out, System.err);
    }

    /**
     * Adds flags of the program's own, which the set-up reads with {@link Manager#flag}.
     *
     * @throws IllegalArgumentException if another flag has the name of one
     */
    public Launcher flags(Flag<?>... more) {
        return flags(List.of(more));
    }

    /** Like {@link #flags(Flag...)}, for the flags of a library. */
    public Launcher flags(Collection<? extends Flag<?>> more) {
        return new Launcher(name, setUp, flags.with(more), defaults, environment, out, err);
    }

    /** Sets the options that the flags are applied to. */
    public Launcher options(ManagerOptions defaults) {
        return new Launcher(name, setUp, flags, defaults, environment, out, err);
    }

    /** Looks for {@code KUBECONFIG} and the in-cluster variables here, and not in the process's environment. */
    public Launcher environment(Map<String, String> environment) {
        return new Launcher(name, setUp, flags, defaults, Map.copyOf(environment), out, err);
    }

    /** Sets where help and errors are printed. Logs go to SLF4J. */
    public Launcher output(PrintStream out, PrintStream err) {
        return new Launcher(name, setUp, flags, defaults, environment, out, err);
    }

    /** Runs until SIGTERM, SIGINT or a failure, stops cleanly, and exits the JVM. */
    public void launch(String... args) {
        CompletableFuture<Void> stop = new CompletableFuture<>();
        Signals.onTermination(() -> stop.complete(null));
        System.exit(run(stop, Launcher::closeAtExit, args));
    }

    /** The hook waits for the manager and not for the main thread, which may be the one that is exiting. */
    private static void closeAtExit(Manager manager) {
        Runtime.getRuntime().addShutdownHook(new Thread(manager::closeAtExit, "kindsmith-shutdown"));
    }

    /**
     * Runs until the manager is closed or fails, or this thread is interrupted, and leaves the JVM alone.
     *
     * @return the exit status: 0 for a clean stop or {@code --help}, 2 for a wrong flag, and 1 for any other failure
     */
    public int run(String... args) {
        return run(new CompletableFuture<>(), manager -> {}, args);
    }

    private int run(CompletableFuture<Void> stop, Consumer<Manager> onCreated, String... args) {
        CommandLine given;
        ManagerOptions options;
        try {
            given = flags.parse(args);
            if (given.get(StandardFlags.HELP).orElse(false)) {
                out.print(flags.usage(name, defaults));
                return 0;
            }
            options = flags.apply(given, defaults);
        } catch (IllegalArgumentException e) {
            err.println(name + ": " + ManagerException.oneLine(String.valueOf(e.getMessage())) + " (see --help)");
            return WRONG_USAGE;
        }
        try (KubernetesClient client = connectUnless(stop, given, options)) {
            if (client == null) {
                return 0;
            }
            try (Manager manager = Manager.create(name, client, options)) {
                onCreated.accept(manager);
                if (LoggerFactory.getILoggerFactory() instanceof NOPLoggerFactory) {
                    err.println(name + ": nothing will be logged, not even failed reconciles: add an SLF4J provider,"
                            + " such as org.slf4j:slf4j-simple");
                }
                setUp.accept(manager);
                runUntil(stop, manager);
            }
            return 0;
        } catch (ManagerException e) {
            err.println(name + ": " + e.getMessage());
            return FAILED;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return 0;
        }
    }

    private static void runUntil(CompletableFuture<Void> stop, Manager manager) throws InterruptedException {
        var unused = stop.thenRun(manager::close);
        try {
            manager.start();
        } catch (IllegalStateException closedFirst) {
            if (!stop.isDone()) {
                throw closedFirst;
            }
        }
        manager.awaitTermination();
    }

    /** Returns null if it is told to stop first. It uses another thread, because a login may take minutes. */
    private @Nullable KubernetesClient connectUnless(
            CompletableFuture<Void> stop, CommandLine given, ManagerOptions options) throws InterruptedException {
        CompletableFuture<KubernetesClient> connected = new CompletableFuture<>();
        Thread thread = Threads.daemon("connect", () -> connect(given, options, connected));
        thread.start();
        try {
            CompletableFuture.anyOf(connected, stop).get();
        } catch (ExecutionException e) {
            Throwable cause = Objects.requireNonNullElse(e.getCause(), e);
            throw cause instanceof ManagerException known
                    ? known
                    : new ManagerException(
                            cause instanceof KubeconfigException
                                    ? String.valueOf(cause.getMessage())
                                    : "cannot set up a client: " + cause,
                            cause);
        } finally {
            if (connected.cancel(false)) {
                // This ends an exec plugin that is still running.
                thread.interrupt();
                thread.join(1000);
            }
        }
        return connected.isCancelled() ? null : connected.join();
    }

    private void connect(CommandLine given, ManagerOptions options, CompletableFuture<KubernetesClient> connected) {
        KubernetesClient client = null;
        try {
            Fabric8Version.check();
            Kubeconfig kubeconfig = new ClusterConfig(environment, ClusterConfig.SERVICE_ACCOUNT).load(given);
            client = Connector.connect(kubeconfig, HttpClientUtils.getHttpClientFactory(), options.clock(), config -> {
                config.setUserAgent(name);
                config.setRequestTimeout(
                        (int) Math.min(StandardFlags.requestTimeout(options).toMillis(), Integer.MAX_VALUE));
                given.get(StandardFlags.NAMESPACE).ifPresent(names -> config.setNamespace(names.get(0)));
            });
            FirstContact.check(client);
            connected.complete(client);
        } catch (Throwable e) {
            connected.completeExceptionally(e);
        }
        if (client != null && connected.isCompletedExceptionally()) {
            client.close();
        }
    }
}
