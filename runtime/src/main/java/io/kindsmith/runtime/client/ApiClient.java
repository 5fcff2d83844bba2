package io.kindsmith.runtime.client;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.kindsmith.runtime.client.internal.ClientInternals;
import io.kindsmith.runtime.internal.Arguments;
import io.kindsmith.runtime.internal.Fabric8Version;
import io.kindsmith.runtime.metrics.Metrics;
import io.kindsmith.runtime.time.Clock;
import io.kindsmith.runtime.workqueue.RateLimiter;
import java.time.Duration;
import java.util.Objects;
import java.util.function.Consumer;

/**
 * A connection to one API server, shared by the clients of every kind. It borrows a fabric8 client, which its owner
 * closes. Thread-safe.
 */
public final class ApiClient {
    static {
        ClientInternals.setEncoder((client, value) -> ((ApiClient) client).codec.encode(value));
    }

    private final KubernetesClient kubernetesClient;
    private final Codec codec;
    private final Transport.Settings settings;
    private final Transport transport;

    private ApiClient(KubernetesClient kubernetesClient, Codec codec, Transport.Settings settings) {
        this.kubernetesClient = kubernetesClient;
        this.codec = codec;
        this.settings = settings;
        this.transport = new Transport(kubernetesClient, codec, settings);
    }

    /**
     * Uses the address, TLS settings, credentials and Jackson modules of {@code kubernetesClient}.
     *
     * @throws IllegalStateException if the class path has a fabric8 other than 7.8, a later 7.x or 8.x, or a mix of them
     */
    public static ApiClient create(KubernetesClient kubernetesClient) {
        Fabric8Version.check();
        Codec codec = new Codec(kubernetesClient.getKubernetesSerialization());
        Integer millis = kubernetesClient.getConfiguration().getRequestTimeout();
        Duration timeout = millis == null || millis <= 0 ? Transport.IDLE_TIMEOUT : Duration.ofMillis(millis);
        return new ApiClient(
                kubernetesClient, codec, new Transport.Settings().with(copy -> copy.requestTimeout = timeout));
    }

    /** Returns a client whose timeouts and retries run on {@code clock}. */
    public ApiClient withClock(Clock clock) {
        Objects.requireNonNull(clock, "clock");
        return with(copy -> copy.clock = clock);
    }

    /**
     * Returns a client whose calls on one object give up when the server is silent for this long. The default is the
     * fabric8 client's {@code requestTimeout}.
     */
    public ApiClient withRequestTimeout(Duration timeout) {
        Arguments.positive("requestTimeout", timeout);
        return with(copy -> copy.requestTimeout = timeout);
    }

    /**
     * Returns a client that reports the first failure. Otherwise a request is sent again, up to ten times, if it gets a
     * 429 or 5xx with {@code Retry-After}, or if it is a read whose connection drops.
     */
    public ApiClient withoutRetries() {
        return with(copy -> copy.retries = 0);
    }

    /**
     * Returns a client that sends this {@code User-Agent} in place of the fabric8 client's. The part before any slash is
     * the field manager of the writes that name none.
     */
    public ApiClient withUserAgent(String userAgent) {
        if (!userAgent.matches("[!-~][ -~]*")) {
            throw new IllegalArgumentException("userAgent must be printable ASCII, but is \"" + userAgent + "\"");
        }
        return with(copy -> copy.userAgent = userAgent);
    }

    /**
     * Returns a client that sends {@code qps} requests a second on average, and up to {@code burst} at once; the rest
     * wait their turn. Opening a watch is not counted. Clients that are made from the result share the limit, which runs
     * on this client's clock.
     */
    public ApiClient withRateLimit(double qps, int burst) {
        RateLimiter<String> limit = RateLimiter.bucket(qps, burst, clock());
        return with(copy -> copy.rateLimit = limit);
    }

    /** Returns a client that reports client-go's {@code rest_client_*} metrics. */
    public ApiClient withMetrics(Metrics metrics) {
        Objects.requireNonNull(metrics, "metrics");
        return with(copy -> copy.metrics = metrics);
    }

    private ApiClient with(Consumer<Transport.Settings> change) {
        return new ApiClient(kubernetesClient, codec, settings.with(change));
    }

    /** Returns the client for a kind in one namespace, or in all if it is empty. Cluster-scoped kinds ignore it. */
    public <T extends HasMetadata> ResourceClient<T> resource(ResourceType<T> type, String namespace) {
        return new ResourceClient<>(this, type, namespace);
    }

    /** Returns the client for a cluster-scoped kind, or for a namespaced one in all namespaces. */
    public <T extends HasMetadata> ResourceClient<T> resource(ResourceType<T> type) {
        return resource(type, "");
    }

    /** Returns the fabric8 client underneath, for logs, exec and all else that is not a verb. */
    public KubernetesClient kubernetesClient() {
        return kubernetesClient;
    }

    /** Returns the clock that timeouts and retries run on. */
    public Clock clock() {
        return settings.clock;
    }

    Codec codec() {
        return codec;
    }

    Transport transport() {
        return transport;
    }
}
