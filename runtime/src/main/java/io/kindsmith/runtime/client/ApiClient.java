package io.kindsmith.runtime.client;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.kindsmith.runtime.internal.Arguments;
import io.kindsmith.runtime.time.Clock;
import java.time.Duration;
import java.util.Objects;

/**
 * A connection to one API server, shared by the clients of every kind. It borrows a fabric8 client, which its owner
 * closes. Thread-safe.
 */
public final class ApiClient {
    private final KubernetesClient kubernetesClient;
    private final Codec codec;
    private final Clock clock;
    private final int retries;
    private final Duration requestTimeout;
    private final Transport transport;

    private ApiClient(
            KubernetesClient kubernetesClient, Codec codec, Clock clock, int retries, Duration requestTimeout) {
        this.kubernetesClient = kubernetesClient;
        this.codec = codec;
        this.clock = clock;
        this.retries = retries;
        this.requestTimeout = requestTimeout;
        this.transport = new Transport(kubernetesClient, codec, clock, retries, requestTimeout);
    }

    /** Uses the address, TLS settings, credentials and Jackson modules of {@code kubernetesClient}. */
    public static ApiClient create(KubernetesClient kubernetesClient) {
        Codec codec = new Codec(kubernetesClient.getKubernetesSerialization());
        Integer millis = kubernetesClient.getConfiguration().getRequestTimeout();
        Duration timeout = millis == null || millis <= 0 ? Transport.IDLE_TIMEOUT : Duration.ofMillis(millis);
        return new ApiClient(kubernetesClient, codec, Clock.system(), Transport.RETRIES, timeout);
    }

    /** Returns a client whose timeouts and retries run on {@code clock}. */
    public ApiClient withClock(Clock clock) {
        return new ApiClient(kubernetesClient, codec, Objects.requireNonNull(clock, "clock"), retries, requestTimeout);
    }

    /**
     * Returns a client whose calls on one object give up when the server is silent for this long. The default is the
     * fabric8 client's {@code requestTimeout}.
     */
    public ApiClient withRequestTimeout(Duration timeout) {
        return new ApiClient(kubernetesClient, codec, clock, retries, Arguments.positive("requestTimeout", timeout));
    }

    /**
     * Returns a client that reports the server's first answer. Otherwise a 429 or 5xx with {@code Retry-After} is
     * tried again after that time, up to ten times. Nothing else is ever repeated.
     */
    public ApiClient withoutRetries() {
        return new ApiClient(kubernetesClient, codec, clock, 0, requestTimeout);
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
        return clock;
    }

    Codec codec() {
        return codec;
    }

    Transport transport() {
        return transport;
    }
}
