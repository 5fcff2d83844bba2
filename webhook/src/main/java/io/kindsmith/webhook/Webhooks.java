package io.kindsmith.webhook;

import static java.util.Objects.requireNonNull;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.kindsmith.runtime.client.ResourceType;
import io.kindsmith.runtime.internal.concurrent.Threads;
import io.kindsmith.runtime.internal.json.JsonCodec;
import io.kindsmith.runtime.manager.Component;
import io.kindsmith.runtime.manager.Flag;
import io.kindsmith.runtime.manager.Manager;
import io.kindsmith.runtime.manager.ManagerException;
import io.kindsmith.runtime.manager.Stage;
import io.kindsmith.webhook.internal.conversion.Crd;
import io.kindsmith.webhook.internal.http.Endpoint;
import io.kindsmith.webhook.internal.http.WebhookServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.ref.WeakReference;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A manager's webhooks, and the HTTPS server for them.
 *
 * <pre>{@code
 * Launcher.of("cheese-controller", Main::setUp).flags(Webhooks.FLAGS).launch(args);
 *
 * // in setUp
 * Webhooks.of(manager).converting(CONVERSION).validating(CheeseClient.TYPE, new CheeseValidator());
 * }</pre>
 *
 * <p>Every replica serves them, from before its informers start until after they stop. Thread-safe.
 */
public final class Webhooks {
    /** {@code --webhook-port}: 9443 by default, and 0 to serve no webhooks. */
    public static final Flag<Integer> PORT = Flag.integer(
                    "webhook-port", 0, 65535, "Port for webhooks; 0 turns them off.")
            .defaultValue(9443);

    /** {@code --webhook-host}: the address to listen on. By default it is empty, for all addresses. */
    public static final Flag<String> HOST = Flag.text("webhook-host", "Address to serve webhooks on, if not on all.")
            .defaultValue("");

    /** {@code --webhook-cert-dir}: the folder with {@code tls.crt} and {@code tls.key}. */
    public static final Flag<Path> CERT_DIR = Flag.<Path>of(
                    "webhook-cert-dir", "DIR", Path::of, "Folder with the webhooks' tls.crt and tls.key.")
            .defaultValue(Path.of("/tmp/k8s-webhook-server/serving-certs"));

    /** All three flags, for {@code Launcher.flags}. */
    public static final List<Flag<?>> FLAGS = List.of(PORT, HOST, CERT_DIR);

    private static final Logger log = LoggerFactory.getLogger(Webhooks.class);

    /** An API server has given up on the request by then, unless it was told to wait longer. */
    private static final Duration CLIENT_TIMEOUT = Duration.ofSeconds(10);

    /** The values are weak because they refer to their keys. A manager holds on to its own, through the component. */
    private static final Map<Manager, WeakReference<Webhooks>> BY_MANAGER = new WeakHashMap<>();

    private final Manager manager;

    // Guarded by `this`.
    private final List<Conversion<?>> conversions = new ArrayList<>();
    private final List<AdmissionWebhook<?>> admissions = new ArrayList<>();
    private @Nullable WebhookServer server;
    private boolean started;

    private Webhooks(Manager manager) {
        this.manager = manager;
    }

    /**
     * Returns the manager's webhooks. The first call adds their server to it, as the component {@code webhook}.
     *
     * @throws IllegalStateException if this is the first call, and the manager has started
     */
    public static Webhooks of(Manager manager) {
        synchronized (BY_MANAGER) {
            WeakReference<Webhooks> known = BY_MANAGER.get(manager);
            Webhooks webhooks = known == null ? null : known.get();
            if (webhooks == null) {
                WebhookServer.preferNoDelay();
                webhooks = new Webhooks(manager);
                manager.add("webhook", Stage.BEFORE_INFORMERS, webhooks.new Serving());
                BY_MANAGER.put(manager, new WeakReference<>(webhooks));
            }
            return webhooks;
        }
    }

    /**
     * Serves a kind's conversion at {@code /convert}, and returns this.
     *
     * @throws IllegalArgumentException if the kind has one already, or its CRD has a version that this one lacks
     */
    public synchronized Webhooks converting(Conversion<?> conversion) {
        requireNew();
        conversion.requireEveryVersion();
        String crd = Crd.nameOf(conversion.hubType());
        if (conversions.stream().anyMatch(other -> Crd.nameOf(other.hubType()).equals(crd))) {
            throw new IllegalArgumentException(crd + " has a conversion already");
        }
        conversions.add(conversion);
        return this;
    }

    /** Serves a defaulter for creates and updates, and returns this. */
    public <T extends HasMetadata> Webhooks defaulting(ResourceType<T> type, Defaulter<T> defaulter) {
        return defaulting(type, defaulter, AdmissionOptions.defaults());
    }

    /**
     * Serves a defaulter at {@code /mutate-GROUP-VERSION-KIND}, and returns this.
     *
     * @throws IllegalArgumentException if this version of the kind has one already, or the options ask for deletes
     */
    public <T extends HasMetadata> Webhooks defaulting(
            ResourceType<T> type, Defaulter<T> defaulter, AdmissionOptions options) {
        if (options.values.operations.contains(Operation.DELETE)) {
            throw new IllegalArgumentException("a delete has no object to change: use a validator for it");
        }
        return add(new AdmissionWebhook<>(type, true, defaulter::setDefaults, options));
    }

    /** Serves a validator for creates and updates, and returns this. */
    public <T extends HasMetadata> Webhooks validating(ResourceType<T> type, Validator<T> validator) {
        return validating(type, validator, AdmissionOptions.defaults());
    }

    /**
     * Serves a validator at {@code /validate-GROUP-VERSION-KIND}, and returns this.
     *
     * @throws IllegalArgumentException if this version of the kind has one already
     */
    public <T extends HasMetadata> Webhooks validating(
            ResourceType<T> type, Validator<T> validator, AdmissionOptions options) {
        return add(new AdmissionWebhook<>(
                type, false, requireNonNull(validator, "validator"), requireNonNull(options, "options")));
    }

    private synchronized Webhooks add(AdmissionWebhook<?> webhook) {
        requireNew();
        if (admissions.stream().anyMatch(other -> other.path().equals(webhook.path()))) {
            throw new IllegalArgumentException(
                    "there is already a webhook at " + webhook.path() + "; let one handler call the other");
        }
        admissions.add(webhook);
        return this;
    }

    /**
     * Returns what a cluster needs to call the webhooks through port 443 of a Service, less the {@code caBundle}: the
     * webhook configurations, which are named after the manager, and for each converted kind a patch of its CRD, with
     * only the name and {@code spec.conversion}.
     */
    public synchronized List<HasMetadata> manifests(String serviceNamespace, String serviceName) {
        return new Manifests(
                        manager.name(),
                        path -> Map.of(
                                "service", Map.of("namespace", serviceNamespace, "name", serviceName, "path", path)))
                .of(admissions, conversions);
    }

    /**
     * For tests: serves from now until the manager stops, on a free port of 127.0.0.1, whatever the flags say.
     *
     * <pre>{@code
     * kubernetes.installWebhooks(Webhooks.of(manager)::serveOnLoopback);
     * manager.start();
     * }</pre>
     *
     * @return the {@link #manifests}, with URLs in place of the Service
     */
    @SuppressWarnings(
            "AddressSelection") // The test kit's certificate is for this address, even where IPv6 is preferred.
    public synchronized List<HasMetadata> serveOnLoopback(Path certDir) {
        requireNew();
        int port = serve(new InetSocketAddress("127.0.0.1", 0), certDir).getPort();
        // A manager stops only the components that it has started, and a test may never start it.
        Threads.daemon("webhook-closer", this::stopWithManager).start();
        return new Manifests(manager.name(), path -> Map.of("url", "https://127.0.0.1:" + port + path))
                .of(admissions, conversions);
    }

    /** Returns where the webhooks are served, while they are. */
    synchronized Optional<InetSocketAddress> address() {
        return Optional.ofNullable(server).map(WebhookServer::address);
    }

    private synchronized void serveByFlags() {
        if (started) {
            return;
        }
        started = true;
        int port = manager.flag(PORT);
        if (port == 0) {
            log.warn("Serving no webhooks, because {} is {}", PORT, port);
            return;
        }
        String host = manager.flag(HOST);
        serve(host.isEmpty() ? new InetSocketAddress(port) : new InetSocketAddress(host, port), manager.flag(CERT_DIR));
    }

    private InetSocketAddress serve(InetSocketAddress address, Path certDir) {
        Map<String, Endpoint> endpoints = endpoints();
        try {
            server = new WebhookServer(address, certDir, endpoints, CLIENT_TIMEOUT, manager.metrics());
        } catch (IOException e) {
            throw new UncheckedIOException(
                    "cannot listen on " + address.getHostString() + ":" + address.getPort() + ": " + e.getMessage(), e);
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException(
                    e.getMessage() + "; set " + CERT_DIR + ", or " + PORT + "=0 to serve no webhooks", e);
        }
        started = true;
        log.info(
                "Serving {} on port {}",
                String.join(", ", endpoints.keySet()),
                server.address().getPort());
        return server.address();
    }

    private Map<String, Endpoint> endpoints() {
        JsonCodec codec = new JsonCodec(manager.apiClient().kubernetesClient().getKubernetesSerialization());
        Map<String, Endpoint> endpoints = new TreeMap<>();
        if (!conversions.isEmpty()) {
            endpoints.put(ConversionEndpoint.PATH, new ConversionEndpoint(conversions, codec, manager.metrics()));
        }
        for (AdmissionWebhook<?> webhook : admissions) {
            endpoints.put(webhook.path(), new AdmissionEndpoint<>(webhook, codec, manager.metrics()));
        }
        return endpoints;
    }

    private void stopServing() throws InterruptedException {
        WebhookServer running;
        synchronized (this) {
            running = server;
            server = null;
        }
        if (running != null) {
            running.stop();
        }
    }

    private void stopWithManager() {
        try {
            try {
                manager.awaitTermination();
            } catch (ManagerException e) {
                log.debug("The manager has failed, which it reports itself", e);
            }
            stopServing();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void requireNew() {
        if (started) {
            throw new IllegalStateException("the webhooks of " + manager.name() + " are being served already");
        }
    }

    private final class Serving implements Component {
        @Override
        public void start() {
            serveByFlags();
        }

        @Override
        public void run() {}

        @Override
        public void stop() throws InterruptedException {
            stopServing();
        }
    }
}
