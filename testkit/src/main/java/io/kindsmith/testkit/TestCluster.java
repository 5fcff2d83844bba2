package io.kindsmith.testkit;

import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.NamespaceBuilder;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import io.fabric8.kubernetes.api.model.ServiceAccountBuilder;
import io.fabric8.kubernetes.api.model.apiextensions.v1.CustomResourceDefinition;
import io.fabric8.kubernetes.api.model.rbac.ClusterRoleBindingBuilder;
import io.fabric8.kubernetes.api.model.rbac.ClusterRoleBuilder;
import io.fabric8.kubernetes.api.model.rbac.PolicyRule;
import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.RequestConfigBuilder;
import io.fabric8.kubernetes.client.dsl.ServiceAccountResource;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A running Kubernetes API on a loopback port: an {@link EmbeddedServer} or a {@link ControlPlane}. It needs no test
 * framework, and is safe to use from several threads.
 */
public abstract sealed class TestCluster implements AutoCloseable permits ControlPlane, EmbeddedServer {
    private final TempDirectory files = new TempDirectory();
    private final String adminToken = UUID.randomUUID().toString();
    private final ClusterUser admin = new ClusterUser(this, "admin", adminToken);
    private final List<ClusterUser> users = new CopyOnWriteArrayList<>(List.of(admin));
    private final WebhookInstaller webhooks = new WebhookInstaller(this);
    private volatile String defaultNamespace = "default";

    TestCluster() {}

    /** The server's address, with no trailing slash. It stays the same across restarts. */
    public abstract URI url();

    /** The administrator's client: see {@link ClusterUser#client()}. */
    public final KubernetesClient client() {
        return admin.client();
    }

    /** A new configuration with the administrator's rights, which the caller may change. */
    public final Config config() {
        return admin.config();
    }

    /** Writes a kubeconfig file with the administrator's rights. */
    public final Path kubeconfig() {
        return admin.kubeconfig();
    }

    /**
     * Creates or replaces CRDs, and returns once each of their versions is served and, unless a webhook converts it,
     * can be watched. A conversion that {@link #installWebhooks} has installed stays.
     *
     * @see Crds
     */
    public final void installCrds(List<CustomResourceDefinition> crds) {
        List<CustomResourceDefinition> converted =
                crds.stream().map(webhooks::withConversion).toList();
        boolean changed = CrdInstaller.install(client(), converted);
        converted.forEach(webhooks::awaitConversion);
        converted.forEach(this::awaitWatchCache);
        if (changed) {
            crdsChanged();
        }
    }

    /**
     * Has the API server call a webhook server on loopback, and returns once it does.
     *
     * @param server takes a folder with a throw-away {@code tls.crt} and {@code tls.key}, and starts serving with them.
     *     It returns its mutating and validating webhook configurations, and for each kind that it converts a CRD, of
     *     which only the name and {@code spec.conversion} are read. Each {@code clientConfig} needs a {@code url} on
     *     127.0.0.1 or localhost, and is given its {@code caBundle}. Stopping the server is up to the caller.
     * @throws IllegalArgumentException if it returns anything else, or the conversion of a CRD that is not installed
     */
    public final void installWebhooks(Function<Path, ? extends List<? extends HasMetadata>> server) {
        webhooks.install(server);
    }

    /** Removes what {@link #installWebhooks} has installed. A CRD that it gave a conversion gets the strategy None. */
    public final void removeWebhooks() {
        webhooks.keepFirst(0);
    }

    /** Creates a namespace with a name that was not in use, and returns the name. */
    public final String createNamespace() {
        var namespace = new NamespaceBuilder()
                .withNewMetadata()
                .withGenerateName("test-")
                .endMetadata()
                .build();
        return client().resource(namespace).create().getMetadata().getName();
    }

    /** A service account, created if it is missing. It has the rights that the cluster's role bindings give it. */
    public final ClusterUser serviceAccount(String namespace, String name) {
        ServiceAccountResource account =
                client().serviceAccounts().inNamespace(namespace).withName(name);
        if (account.get() == null) {
            ObjectMeta metadata = new ObjectMetaBuilder()
                    .withNamespace(namespace)
                    .withName(name)
                    .build();
            create(new ServiceAccountBuilder().withMetadata(metadata).build());
        }
        String token = account.tokenRequest().getStatus().getToken();
        ClusterUser user = new ClusterUser(this, "system:serviceaccount:" + namespace + ":" + name, token);
        users.add(user);
        return user;
    }

    /** A new user who may do, in every namespace, what these RBAC rules allow. They are in force on return. */
    public final ClusterUser userWith(PolicyRule... rules) {
        String name = "limited-" + UUID.randomUUID();
        ClusterUser user = serviceAccount("default", name);
        ObjectMeta metadata = new ObjectMetaBuilder().withName(name).build();
        create(new ClusterRoleBuilder().withMetadata(metadata).withRules(rules).build());
        create(new ClusterRoleBindingBuilder()
                .withMetadata(metadata)
                .withNewRoleRef("rbac.authorization.k8s.io", "ClusterRole", name)
                .addNewSubject()
                .withKind("User")
                .withName(user.name())
                .endSubject()
                .build());
        awaitRights(user, List.of(rules));
        return user;
    }

    /** fabric8 sends a create again if its answer is lost, as after a GOAWAY, so the object may be there already. */
    private void create(HasMetadata object) {
        client().resource(object).createOr(existing -> object);
    }

    /** Stops the API server abruptly: connections break and new ones are refused. Stored objects are kept. */
    public abstract void stopApiServer();

    /** Starts a stopped API server at the same address, and returns once it is ready. */
    public abstract void startApiServer();

    /** Stops the API server and starts it again. */
    public final void restartApiServer() {
        stopApiServer();
        startApiServer();
    }

    /** Closes the clients, stops the server and deletes its files. Closing twice does nothing more. */
    @Override
    public final void close() {
        try (files) {
            try {
                users.forEach(ClusterUser::closeClient);
            } finally {
                shutDown();
            }
        }
    }

    abstract void shutDown();

    /** The Base64 of the PEM certificates that clients must trust, or null for plain HTTP. */
    abstract @Nullable String certificateAuthority();

    void awaitWatchCache(CustomResourceDefinition crd) {}

    void crdsChanged() {}

    void awaitRights(ClusterUser user, List<PolicyRule> rules) {}

    /** It shares the connections of {@link #client()}, and must not be closed. */
    final KubernetesClient clientWithoutRetries() {
        var once = new RequestConfigBuilder(config().getRequestConfig())
                .withRequestRetryBackoffLimit(0)
                .build();
        return client().newClient(once).adapt(KubernetesClient.class);
    }

    final WebhookInstaller webhooks() {
        return webhooks;
    }

    final TempDirectory files() {
        return files;
    }

    final String adminToken() {
        return adminToken;
    }

    final String defaultNamespace() {
        return defaultNamespace;
    }

    final void useNamespace(String namespace) {
        defaultNamespace = namespace;
        users.forEach(user -> user.useNamespace(namespace));
    }
}
