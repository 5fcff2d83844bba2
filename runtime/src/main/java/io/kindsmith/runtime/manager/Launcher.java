package io.kindsmith.runtime.manager;

import static java.util.Objects.requireNonNull;

import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.utils.HttpClientUtils;
import io.kindsmith.runtime.client.internal.kubeconfig.Connector;
import io.kindsmith.runtime.client.internal.kubeconfig.Kubeconfig;
import io.kindsmith.runtime.client.internal.kubeconfig.KubeconfigException;
import java.io.PrintStream;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;
import org.slf4j.helpers.NOPLoggerFactory;

/**
 * The main method of a controller: reads the standard flags, connects, and runs a {@link Manager} until SIGTERM.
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
    private final ManagerOptions defaults;
    private final Map<String, String> environment;
    private final PrintStream out;
    private final PrintStream err;

    private Launcher(
            String name,
            Consumer<Manager> setUp,
            ManagerOptions defaults,
            Map<String, String> environment,
            PrintStream out,
            PrintStream err) {
        this.name = Manager.checkName(name);
        this.setUp = requireNonNull(setUp, "setUp");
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
        return new Launcher(name, setUp, ManagerOptions.defaults(), System.getenv(), System.out, System.err);
    }

    /** Sets the options that the flags are applied to. */
    public Launcher options(ManagerOptions defaults) {
        return new Launcher(name, setUp, defaults, environment, out, err);
    }

    /** Looks for {@code KUBECONFIG} and the in-cluster variables here, and not in the process's environment. */
    public Launcher environment(Map<String, String> environment) {
        return new Launcher(name, setUp, defaults, Map.copyOf(environment), out, err);
    }

    /** Sets where help and errors are printed. Logs go to SLF4J. */
    public Launcher output(PrintStream out, PrintStream err) {
        return new Launcher(name, setUp, defaults, environment, out, err);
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
        Flags flags;
        ManagerOptions options;
        try {
            flags = new Flags(args);
            if (flags.bool(Flags.Flag.HELP).orElse(false)) {
                out.print(Flags.usage(name, defaults));
                return 0;
            }
            options = flags.applyTo(defaults);
        } catch (IllegalArgumentException e) {
            err.println(name + ": " + e.getMessage() + " (see --help)");
            return WRONG_USAGE;
        }
        try (KubernetesClient client = connectUnless(stop, flags, options)) {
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
    private @Nullable KubernetesClient connectUnless(CompletableFuture<Void> stop, Flags flags, ManagerOptions options)
            throws InterruptedException {
        CompletableFuture<KubernetesClient> connected = new CompletableFuture<>();
        Thread thread = Manager.daemon("kindsmith-connect", () -> connect(flags, options, connected));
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

    private void connect(Flags flags, ManagerOptions options, CompletableFuture<KubernetesClient> connected) {
        KubernetesClient client = null;
        try {
            Kubeconfig kubeconfig = new ClusterConfig(environment, ClusterConfig.SERVICE_ACCOUNT).load(flags);
            client = Connector.connect(kubeconfig, HttpClientUtils.getHttpClientFactory(), options.clock(), config -> {
                config.setUserAgent(name);
                config.setRequestTimeout(
                        (int) Math.min(Flags.requestTimeout(options).toMillis(), Integer.MAX_VALUE));
                flags.namespaces().stream().findFirst().ifPresent(config::setNamespace);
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
