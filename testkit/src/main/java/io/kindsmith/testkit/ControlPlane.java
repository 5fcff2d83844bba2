package io.kindsmith.testkit;

import io.fabric8.kubernetes.api.model.apiextensions.v1.CustomResourceDefinition;
import io.fabric8.kubernetes.api.model.authorization.v1.SubjectAccessReviewBuilder;
import io.fabric8.kubernetes.api.model.rbac.PolicyRule;
import io.fabric8.kubernetes.client.KubernetesClient;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.Proxy;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyPairGenerator;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/**
 * A real etcd and kube-apiserver, and on request a kube-controller-manager, on free loopback ports. There is no kubelet
 * or scheduler, so Pods never run. The processes end with {@link #close()}, or else with the JVM.
 */
public final class ControlPlane extends TestCluster {
    static final List<String> DEFAULT_CONTROLLERS =
            List.of("garbagecollector", "namespace", "deployment", "replicaset");
    static final String HOW_TO_ENABLE = "set KUBEBUILDER_ASSETS to a directory that holds etcd and kube-apiserver"
            + " (`setup-envtest use -p path` prints one)";
    private static final String HOST = Loopback.HOST;

    /**
     * An old etcd cannot be asked for its progress, and without it a watch on a quiet resource fails with "Too large
     * resource version". This is not a flag because a newer etcd refuses flags that it no longer knows.
     */
    private static final Map<String, String> ETCD_SETTINGS =
            Map.of("ETCD_EXPERIMENTAL_WATCH_PROGRESS_NOTIFY_INTERVAL", "500ms");

    private final Path assets;
    private final List<String> extraFlags;
    private final int port;
    private final int etcdPort;
    private final int etcdPeerPort;
    private final Thread shutdownHook = new Thread(this::cleanUpAtExit, "kindsmith-control-plane-exit");
    /** Read without the lock, so that the JVM can exit in the middle of a start. */
    private final List<ChildProcess> processes = new CopyOnWriteArrayList<>();

    private volatile boolean closed;
    private @Nullable ChildProcess apiServer;
    private @Nullable ChildProcess controllerManager;
    private List<String> controllers = List.of();

    private ControlPlane(ControlPlaneOptions options) {
        assets = options.assets().orElseThrow(() -> new IllegalStateException("No control plane: " + HOW_TO_ENABLE));
        extraFlags = options.extraFlags();
        try (ServerSocket a = freePort();
                ServerSocket b = freePort();
                ServerSocket c = freePort()) {
            port = a.getLocalPort();
            etcdPort = b.getLocalPort();
            etcdPeerPort = c.getLocalPort();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Starts etcd and kube-apiserver from {@code KUBEBUILDER_ASSETS}, and returns once they are ready. */
    public static ControlPlane start() {
        return start(ControlPlaneOptions.defaults());
    }

    /** Starts etcd and kube-apiserver, and returns once they are ready. */
    public static ControlPlane start(ControlPlaneOptions options) {
        for (int attempt = 1; ; attempt++) {
            ControlPlane plane = new ControlPlane(options);
            try {
                plane.boot();
                return plane;
            } catch (RuntimeException e) {
                plane.close();
                // Another process can take a port between our finding it free and the server's binding it.
                if (attempt == 3 || !String.valueOf(e.getMessage()).contains("address already in use")) {
                    throw e;
                }
            }
        }
    }

    private synchronized void boot() {
        Runtime.getRuntime().addShutdownHook(shutdownHook);
        String peer = "http://" + HOST + ":" + etcdPeerPort;
        ChildProcess etcd = spawn(
                "etcd",
                List.of(
                        "--data-dir=" + files().resolve("etcd"),
                        "--listen-client-urls=http://" + HOST + ":" + etcdPort,
                        "--advertise-client-urls=http://" + HOST + ":" + etcdPort,
                        "--listen-peer-urls=" + peer,
                        "--initial-advertise-peer-urls=" + peer,
                        "--initial-cluster=default=" + peer));
        files().write("sa.key", newPrivateKey());
        files().write("tokens.csv", adminToken() + ",admin,admin,system:masters\n");
        awaitPort("etcd", etcd, etcdPort);
        startApiServer();
    }

    @Override
    public URI url() {
        return URI.create("https://" + HOST + ":" + port);
    }

    @Override
    public synchronized void startApiServer() {
        if (apiServer != null) {
            return;
        }
        List<String> flags = new ArrayList<>(List.of(
                "--etcd-servers=http://" + HOST + ":" + etcdPort,
                "--bind-address=" + HOST,
                "--advertise-address=" + HOST,
                "--secure-port=" + port,
                "--endpoint-reconciler-type=none",
                "--cert-dir=" + files().resolve("certs"),
                "--token-auth-file=" + files().resolve("tokens.csv"),
                "--authorization-mode=RBAC",
                // No controller makes each namespace's default account, and Pods would be refused without it.
                "--disable-admission-plugins=ServiceAccount",
                "--service-cluster-ip-range=127.1.0.0/16",
                "--service-account-issuer=https://localhost",
                "--service-account-key-file=" + files().resolve("sa.key"),
                "--service-account-signing-key-file=" + files().resolve("sa.key")));
        extraFlags.forEach(extra -> flags.removeIf(flag -> flag.startsWith(extra.split("=", 2)[0] + "=")));
        flags.addAll(extraFlags);
        ChildProcess process = spawn("kube-apiserver", flags);
        apiServer = process;
        awaitPort("kube-apiserver", process, port);
        KubernetesClient probe = clientWithoutRetries();
        Await.until("kube-apiserver to be ready", () -> {
            process.checkAlive();
            return probe.raw("/readyz") != null
                    && probe.namespaces().withName("default").get() != null;
        });
    }

    @Override
    public synchronized void stopApiServer() {
        kill(apiServer);
        apiServer = null;
    }

    /**
     * Starts kube-controller-manager in place of any that is running.
     *
     * @param names values of its {@code --controllers} flag; none means garbagecollector, namespace, deployment and
     *     replicaset
     */
    public synchronized void startControllerManager(String... names) {
        stopControllerManager();
        controllers = names.length == 0 ? DEFAULT_CONTROLLERS : List.of(names);
        ChildProcess process = spawn(
                "kube-controller-manager",
                List.of(
                        "--kubeconfig=" + kubeconfig(),
                        "--secure-port=0",
                        "--leader-elect=false",
                        "--kube-api-qps=500",
                        "--kube-api-burst=1000",
                        "--controllers=" + String.join(",", controllers)));
        controllerManager = process;
        Await.until("kube-controller-manager to start", () -> {
            process.checkAlive();
            // It serves no port here. It logs its version once it has accepted its flags.
            return process.log().contains("controllermanager.go");
        });
    }

    /** Stops kube-controller-manager, if it is running. */
    public synchronized void stopControllerManager() {
        kill(controllerManager);
        controllerManager = null;
    }

    @Override
    void awaitWatchCache(CustomResourceDefinition crd) {
        CrdInstaller.awaitWatchCache(clientWithoutRetries(), crd);
    }

    /** The garbage collector looks for new kinds when it starts, and after that only every 30 seconds. */
    @Override
    synchronized void crdsChanged() {
        if (controllerManager != null) {
            startControllerManager(controllers.toArray(String[]::new));
        }
    }

    /** The authorizer reads from a cache. A role arrives there whole, so one rule stands for all. */
    @Override
    void awaitRights(ClusterUser user, List<PolicyRule> rules) {
        rules.stream().filter(r -> !r.getResources().isEmpty()).findFirst().ifPresent(rule -> {
            var review = new SubjectAccessReviewBuilder()
                    .withNewSpec()
                    .withUser(user.name())
                    .withNewResourceAttributes()
                    .withVerb(rule.getVerbs().get(0))
                    .withGroup(rule.getApiGroups().get(0))
                    .withResource(rule.getResources().get(0))
                    .withName(rule.getResourceNames().stream().findFirst().orElse(null))
                    .endResourceAttributes()
                    .endSpec()
                    .build();
            var reviews = client().authorization().v1().subjectAccessReview();
            Await.until(
                    "the rights of " + user.name(),
                    () -> reviews.create(review).getStatus().getAllowed());
        });
    }

    @Override
    String certificateAuthority() {
        try {
            return Base64.getEncoder().encodeToString(Files.readAllBytes(files().resolve("certs/apiserver.crt")));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    void shutDown() {
        closed = true;
        processes.forEach(this::kill);
        try {
            Runtime.getRuntime().removeShutdownHook(shutdownHook);
        } catch (IllegalStateException exiting) {
            // The hook is running, or is about to, and finds nothing left to do.
        }
    }

    private void cleanUpAtExit() {
        shutDown();
        files().close();
    }

    private ChildProcess spawn(String name, List<String> flags) {
        if (closed) {
            throw new IllegalStateException("The control plane is closed");
        }
        Path binary = assets.resolve(Files.exists(assets.resolve(name + ".exe")) ? name + ".exe" : name);
        if (!Files.isExecutable(binary)) {
            throw new IllegalStateException("The control plane needs " + name + ", but " + assets
                    + " has no such program. conda-forge's packages kubernetes-server and etcd have all three.");
        }
        ChildProcess process = new ChildProcess(
                binary.toAbsolutePath(),
                flags,
                name.equals("etcd") ? ETCD_SETTINGS : Map.of(),
                files().resolve(name + ".log"));
        processes.add(process);
        return process;
    }

    private void kill(@Nullable ChildProcess process) {
        if (process != null) {
            process.kill();
            processes.remove(process);
        }
    }

    private static void awaitPort(String name, ChildProcess process, int port) {
        Await.until(name + " to listen", () -> {
            process.checkAlive();
            try (Socket socket = new Socket(Proxy.NO_PROXY)) {
                socket.connect(Loopback.port(port));
                return true;
            } catch (IOException notYet) {
                return false;
            }
        });
    }

    private static ServerSocket freePort() throws IOException {
        return new ServerSocket(0, 1, Loopback.port(0).getAddress());
    }

    private static String newPrivateKey() {
        try {
            KeyPairGenerator generator = KeyPairGenerator.getInstance("RSA");
            generator.initialize(2048);
            return Pem.encode(
                    "PRIVATE KEY", generator.generateKeyPair().getPrivate().getEncoded());
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("This JVM cannot make an RSA key", e);
        }
    }
}
