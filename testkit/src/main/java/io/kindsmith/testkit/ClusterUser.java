package io.kindsmith.testkit;

import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.ConfigBuilder;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * One identity on a {@link TestCluster}, and three ways to connect as it. None of them reads the machine's kubeconfig,
 * proxy settings or environment.
 */
public final class ClusterUser {
    private final TestCluster cluster;
    private final String name;
    private final String token;
    private @Nullable KubernetesClient client;

    ClusterUser(TestCluster cluster, String name, String token) {
        this.cluster = cluster;
        this.name = name;
        this.token = token;
    }

    /** The user name that the server sees. */
    public String name() {
        return name;
    }

    /** A new configuration, which the caller may change. */
    public Config config() {
        return new ConfigBuilder(Config.empty())
                .withAutoConfigure(false)
                .withMasterUrl(cluster.url().toString())
                .withCaCertData(cluster.certificateAuthority())
                .withOauthToken(token)
                .withNamespace(cluster.defaultNamespace())
                // fabric8's ten seconds are too few for a busy build machine.
                .withConnectionTimeout(60_000)
                .withRequestTimeout(60_000)
                .build();
    }

    /** A client that is closed with the cluster. If the caller closes it sooner, the next call makes another. */
    public synchronized KubernetesClient client() {
        if (client == null || client.getHttpClient().isClosed()) {
            client = new KubernetesClientBuilder().withConfig(config()).build();
        }
        return client;
    }

    /** Writes a kubeconfig file for kubectl or another process. It is deleted with the cluster. */
    public Path kubeconfig() {
        Map<String, String> server = new LinkedHashMap<>();
        server.put("server", cluster.url().toString());
        String authority = cluster.certificateAuthority();
        if (authority != null) {
            server.put("certificate-authority-data", authority);
        }
        Map<String, String> context = Map.of("cluster", "test", "user", name, "namespace", cluster.defaultNamespace());
        Map<String, Object> file = Map.of(
                "apiVersion",
                "v1",
                "kind",
                "Config",
                "current-context",
                "test",
                "clusters",
                List.of(Map.of("name", "test", "cluster", server)),
                "users",
                List.of(Map.of("name", name, "user", Map.of("token", token))),
                "contexts",
                List.of(Map.of("name", "test", "context", context)));
        return cluster.files().write("kubeconfig-" + UUID.randomUUID(), new KubernetesSerialization().asYaml(file));
    }

    synchronized void useNamespace(String namespace) {
        if (client != null) {
            client.getConfiguration().setNamespace(namespace);
        }
    }

    synchronized void closeClient() {
        if (client != null) {
            client.close();
            client = null;
        }
    }
}
