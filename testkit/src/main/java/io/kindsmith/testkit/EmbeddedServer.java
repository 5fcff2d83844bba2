package io.kindsmith.testkit;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import io.kindsmith.testkit.internal.http.HttpFrontEnd;
import io.kindsmith.testkit.internal.verbs.Api;
import java.net.URI;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A Kubernetes API server inside this JVM, over plain HTTP on a loopback port. It serves the built-in kinds and any CRD,
 * collects garbage, and runs no other controller: a Deployment makes no Pods. A request that depends on something it does
 * not model gets a 400 that names the thing.
 *
 * <p>A request with no token has the administrator's rights.
 */
public final class EmbeddedServer extends TestCluster {
    static final KubernetesSerialization JSON = new KubernetesSerialization();

    private final Api api = new Api(adminToken());
    private final Script script = new Script();
    private final int port;
    private @Nullable HttpFrontEnd http;
    private boolean closed;

    private EmbeddedServer() {
        http = new HttpFrontEnd(api, script, Loopback.port(0));
        port = http.port();
    }

    /** Starts a server with no objects but the four standard namespaces. */
    public static EmbeddedServer start() {
        return new EmbeddedServer();
    }

    @Override
    public URI url() {
        return URI.create("http://" + Loopback.HOST + ":" + port);
    }

    /**
     * Creates or updates an object with no request, and returns it as stored. Unlike a request,
     * this keeps the status and any uid, and makes the namespace if it is missing. Watches see the write.
     *
     * @throws IllegalArgumentException if the object is invalid or its kind is not served
     */
    public <T extends HasMetadata> T seed(T object) {
        @SuppressWarnings("unchecked") // An object's class is a class of its own type.
        Class<T> type = (Class<T>) object.getClass();
        return JSON.unmarshal(api.seed(JSON.asJson(object), defaultNamespace()), type);
    }

    /** Seeds each of the objects, in order. */
    public void seed(Iterable<? extends HasMetadata> objects) {
        objects.forEach(object -> api.seed(JSON.asJson(object), defaultNamespace()));
    }

    /**
     * The requests so far, oldest first. Each is there before its client has the answer, and a watch once it is open.
     * The WebSocket handshakes that fabric8 tries before an HTTP watch are left out.
     */
    public List<RecordedRequest> requests() {
        return script.requests();
    }

    /** Forgets the requests so far. */
    public void clearRequests() {
        script.clearRequests();
    }

    /** Adds a fault. A request gets the earliest one that matches it and is not used up. */
    public void inject(Fault fault) {
        script.inject(fault);
    }

    /** Removes all faults, and lets the requests that they hold go on. */
    public void clearFaults() {
        script.clearFaults();
    }

    /** All open watches. */
    public Watches watches() {
        return new Watches(api::watches);
    }

    /** The open watches of one resource, by its plural name. */
    public Watches watches(String resource) {
        return new Watches(() -> api.watches().stream()
                .filter(watch -> watch.plural().equals(resource))
                .toList());
    }

    /**
     * Forgets history: a new watch or a further page from before the current resourceVersion gets 410. Open watches go
     * on.
     */
    public void compact() {
        api.compact();
    }

    /** From now on neither compiles nor runs the CEL rules of any CRD. By default writes must pass them. */
    public void ignoreCelRules() {
        api.ignoreCelRules();
    }

    @Override
    public synchronized void stopApiServer() {
        if (http != null) {
            http.stop();
            http = null;
        }
    }

    /** History is {@linkplain #compact() compacted}, as the real server's watch cache starts empty. */
    @Override
    public synchronized void startApiServer() {
        if (closed) {
            throw new IllegalStateException("The embedded server is closed");
        }
        if (http == null) {
            api.compact();
            http = new HttpFrontEnd(api, script, Loopback.port(port));
        }
    }

    @Override
    synchronized void shutDown() {
        closed = true;
        api.close();
        stopApiServer();
    }

    @Override
    @Nullable
    String certificateAuthority() {
        return null;
    }
}
