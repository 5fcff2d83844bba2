package io.kindsmith.testkit;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.apiextensions.v1.CustomResourceDefinition;
import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.KubernetesClient;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.extension.AfterAllCallback;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeAllCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.opentest4j.TestAbortedException;

/**
 * Gives a JUnit test class a Kubernetes API server, and each of its tests a fresh namespace.
 *
 * <pre>
 * &#64;RegisterExtension
 * static KubernetesExtension kubernetes = KubernetesExtension.create().crds(AppService.class);
 * </pre>
 *
 * <p>Options return a changed copy. After each test, the objects of the extension's CRDs are deleted from the test's
 * namespace, and after the class from everywhere. Other objects stay, and a real control plane goes on to serve the next
 * class. Classes may run in parallel; the tests of one class may not.
 *
 * <p>The system property {@code kindsmith.cache.mutationDetector} is set to {@code true} unless it has a value.
 */
public final class KubernetesExtension
        implements BeforeAllCallback, BeforeEachCallback, AfterEachCallback, AfterAllCallback {
    private static final String SERVER = "kindsmith.testkit.server";
    private static final String MUTATION_DETECTOR = "kindsmith.cache.mutationDetector";

    private final boolean real;
    private final List<Supplier<List<CustomResourceDefinition>>> crdSources;
    private final List<String> controllers;
    private final List<String> flags;
    private final boolean ignoreCelRules;

    private volatile @Nullable TestCluster cluster;
    private List<CustomResourceDefinition> installed = List.of();
    /** The class or test whose end stops the server. Nested classes begin and end within it. */
    private @Nullable ExtensionContext owner;

    /** For each class and test that is running, innermost first, how many webhooks were installed before it. */
    private final Deque<Integer> webhooksBefore = new ArrayDeque<>();

    private String classNamespace = "default";

    private KubernetesExtension(
            boolean real,
            List<Supplier<List<CustomResourceDefinition>>> crdSources,
            List<String> controllers,
            List<String> flags,
            boolean ignoreCelRules) {
        this.ignoreCelRules = ignoreCelRules;
        this.real = real;
        this.crdSources = crdSources;
        this.controllers = controllers;
        this.flags = flags;
        System.getProperties().putIfAbsent(MUTATION_DETECTOR, "true");
    }

    /**
     * The server that the system property {@code kindsmith.testkit.server} names: {@code embedded}, the default, or
     * {@code real}.
     */
    public static KubernetesExtension create() {
        String server = System.getProperty(SERVER, "embedded");
        return switch (server) {
            case "embedded" -> embedded();
            case "real" -> real();
            default -> throw new IllegalArgumentException(SERVER + " must be embedded or real, not '" + server + "'");
        };
    }

    /** Always the embedded server. */
    public static KubernetesExtension embedded() {
        return new KubernetesExtension(false, List.of(), List.of(), List.of(), false);
    }

    /**
     * Always a real control plane. Without {@code KUBEBUILDER_ASSETS} the tests are skipped, or fail if the system
     * property {@code kindsmith.testkit.requireControlPlane} is {@code true}.
     */
    public static KubernetesExtension real() {
        return new KubernetesExtension(true, List.of(), List.of(), List.of(), false);
    }

    /** Also installs the CRDs in a file or directory: see {@link Crds#fromPath}. */
    public KubernetesExtension crds(Path path) {
        return withCrds(() -> Crds.fromPath(path));
    }

    /** Also installs the CRD of a resource class: see {@link Crds#fromClass}. */
    public KubernetesExtension crds(Class<? extends HasMetadata> type) {
        return withCrds(() -> List.of(Crds.fromClass(type)));
    }

    /** Also installs these CRDs. */
    public KubernetesExtension crds(CustomResourceDefinition... crds) {
        List<CustomResourceDefinition> copy = List.of(crds);
        return withCrds(() -> copy);
    }

    /** Also installs the CRDs in a class-path resource: see {@link Crds#fromResource}. */
    public KubernetesExtension crdsFromResource(String name) {
        return withCrds(() -> Crds.fromResource(name));
    }

    /**
     * Runs kube-controller-manager in a real control plane: see {@link ControlPlane#startControllerManager}. The embedded
     * server ignores this; it always collects garbage and empties deleted namespaces, and does nothing else.
     */
    public KubernetesExtension controllerManager(String... controllers) {
        List<String> names = controllers.length == 0 ? ControlPlane.DEFAULT_CONTROLLERS : List.of(controllers);
        return new KubernetesExtension(real, crdSources, names, flags, ignoreCelRules);
    }

    /** Flags for a real kube-apiserver, as {@code --name=value}. The embedded server ignores them. */
    public KubernetesExtension apiServerFlags(String... flags) {
        return new KubernetesExtension(real, crdSources, controllers, List.of(flags), ignoreCelRules);
    }

    /** See {@link EmbeddedServer#ignoreCelRules()}. A real server still checks them. */
    public KubernetesExtension ignoreCelRules() {
        return new KubernetesExtension(real, crdSources, controllers, flags, true);
    }

    private KubernetesExtension withCrds(Supplier<List<CustomResourceDefinition>> source) {
        return new KubernetesExtension(
                real,
                Stream.concat(crdSources.stream(), Stream.of(source)).toList(),
                controllers,
                flags,
                ignoreCelRules);
    }

    /** The running server, for restarts, limited users and more CRDs. The extension closes it. */
    public TestCluster cluster() {
        TestCluster running = cluster;
        if (running == null) {
            throw new IllegalStateException("No server is running. Keep the extension in a @RegisterExtension field,"
                    + " and use it from tests or their @Before and @After methods.");
        }
        return running;
    }

    /**
     * The embedded server, for its faults and its record of requests. Both are empty when a test begins.
     *
     * @throws org.opentest4j.TestAbortedException on a real control plane, so that the test is skipped there
     */
    public EmbeddedServer embeddedServer() {
        if (cluster() instanceof EmbeddedServer server) {
            return server;
        }
        throw new TestAbortedException("This test needs the embedded server's controls");
    }

    /**
     * Has the API server call a webhook server on loopback: see {@link TestCluster#installWebhooks}. The webhooks are
     * removed after the test, or after the class if a {@code @BeforeAll} method installs them.
     *
     * <pre>kubernetes.installWebhooks(Webhooks.of(manager)::serveOnLoopback);</pre>
     */
    public void installWebhooks(Function<Path, ? extends List<? extends HasMetadata>> server) {
        cluster().installWebhooks(server);
    }

    /** Whether the server is a real control plane. */
    public boolean isReal() {
        return real;
    }

    /** The administrator's client. Its default namespace is {@link #namespace()}. */
    public KubernetesClient client() {
        return cluster().client();
    }

    /** A new configuration for the administrator, with {@link #namespace()} as its default. */
    public Config config() {
        return cluster().config();
    }

    /** Writes a kubeconfig file for the administrator, with {@link #namespace()} as its default. */
    public Path kubeconfig() {
        return cluster().kubeconfig();
    }

    /** The server's loopback address. */
    public URI url() {
        return cluster().url();
    }

    /** The namespace made for the running test, or outside a test the one made for the class. */
    public String namespace() {
        return cluster().defaultNamespace();
    }

    @Override
    public void beforeAll(ExtensionContext context) {
        if (owner == null) {
            start(context);
        }
        webhooksBefore.push(cluster().webhooks().count());
    }

    @Override
    public void beforeEach(ExtensionContext context) {
        beforeAll(context);
        cluster().useNamespace(cluster().createNamespace());
        if (cluster instanceof EmbeddedServer server) {
            server.clearRequests();
        }
    }

    @Override
    public void afterEach(ExtensionContext context) {
        TestCluster running = cluster;
        try {
            if (running instanceof EmbeddedServer server) {
                server.clearFaults();
            }
            if (running != null) {
                running.startApiServer();
                removeOwnWebhooks(running);
                running.webhooks()
                        .withoutAdmission(() -> installed.forEach(
                                crd -> CrdInstaller.deleteObjects(running.client(), crd, namespace())));
                running.useNamespace(classNamespace);
            }
        } finally {
            stopIfOwner(context);
        }
    }

    @Override
    public void afterAll(ExtensionContext context) {
        TestCluster running = cluster;
        if (running != null && !context.equals(owner)) {
            removeOwnWebhooks(running);
        }
        stopIfOwner(context);
    }

    private void removeOwnWebhooks(TestCluster running) {
        if (!webhooksBefore.isEmpty()) {
            running.webhooks().keepFirst(webhooksBefore.pop());
        }
    }

    private void stopIfOwner(ExtensionContext context) {
        TestCluster running = cluster;
        if (running == null || !context.equals(owner)) {
            return;
        }
        cluster = null;
        owner = null;
        webhooksBefore.clear();
        if (!(running instanceof ControlPlane plane)) {
            running.close();
            return;
        }
        try {
            plane.stopControllerManager();
            plane.startApiServer();
            plane.removeWebhooks();
            installed.forEach(crd -> CrdInstaller.deleteObjects(plane.client(), crd, null));
        } catch (RuntimeException e) {
            plane.close();
            throw e;
        }
        ControlPlanePool.of(context).giveBack(flags, plane);
    }

    private void start(ExtensionContext context) {
        installed = List.of();
        TestCluster started = real ? ControlPlanePool.of(context).borrow(flags) : EmbeddedServer.start();
        if (ignoreCelRules && started instanceof EmbeddedServer server) {
            server.ignoreCelRules();
        }
        cluster = started;
        owner = context;
        List<CustomResourceDefinition> crds =
                crdSources.stream().flatMap(source -> source.get().stream()).toList();
        crds.forEach(crd -> CrdInstaller.makeWayFor(started.client(), crd));
        started.installCrds(crds);
        installed = crds;
        if (started instanceof ControlPlane plane && !controllers.isEmpty()) {
            plane.startControllerManager(controllers.toArray(String[]::new));
        }
        classNamespace = started.createNamespace();
        started.useNamespace(classNamespace);
    }
}
