package io.kindsmith.runtime.connection;

import io.fabric8.kubernetes.api.model.authentication.SelfSubjectReview;
import io.fabric8.kubernetes.api.model.authentication.UserInfo;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.kindsmith.runtime.client.ApiClient;
import io.kindsmith.runtime.client.ResourceType;
import io.kindsmith.runtime.client.internal.kubeconfig.Connector;
import io.kindsmith.runtime.client.internal.kubeconfig.Kubeconfig;
import io.kindsmith.runtime.time.FakeClock;
import io.kindsmith.testkit.KubernetesExtension;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Writes kubeconfigs for a real API server, connects with them, and asks the server whom it sees. */
@Timeout(300)
abstract class ConnectionTestBase {
    @TempDir
    Path directory;

    final FakeClock clock = new FakeClock();
    final HttpTransport transport;
    private final KubernetesExtension server;
    private final List<KubernetesClient> clients = new ArrayList<>();

    ConnectionTestBase(KubernetesExtension server, HttpTransport transport) {
        this.server = server;
        this.transport = transport;
    }

    /** Classes that ask for the same flags share one control plane. */
    static KubernetesExtension realServer() {
        return KubernetesExtension.real().apiServerFlags("--client-ca-file=" + tls("ca.crt"), "--goaway-chance=0.02");
    }

    static Path tls(String name) {
        return Path.of(
                URI.create(ConnectionTestBase.class.getResource("/tls/" + name).toString()));
    }

    @AfterEach
    void closeClients() {
        clients.forEach(KubernetesClient::close);
    }

    KubernetesClient closedAfterTest(KubernetesClient client) {
        clients.add(client);
        return client;
    }

    String adminToken() {
        return server.config().getOauthToken();
    }

    /** Returns the token of a service account whose user name ends with {@code name}. */
    String tokenOf(String name) {
        return server.cluster().serviceAccount("default", name).config().getOauthToken();
    }

    String trust() {
        return "certificate-authority-data: " + server.config().getCaCertData();
    }

    String cluster() {
        return "server: '" + server.url() + "', " + trust();
    }

    Path write(String name, String text) throws IOException {
        Files.createDirectories(directory.resolve(name).getParent());
        return Files.writeString(directory.resolve(name), text);
    }

    Path kubeconfig(String cluster, String user) throws IOException {
        return write("kubeconfig", """
                current-context: test
                contexts: [{name: test, context: {cluster: test, user: test}}]
                clusters: [{name: test, cluster: {%s}}]
                users: [{name: test, user: {%s}}]
                """.formatted(cluster, user));
    }

    ApiClient connect(Path... files) throws InterruptedException {
        Kubeconfig kubeconfig = Kubeconfig.load(List.of(files), null, null);
        return ApiClient.create(closedAfterTest(Connector.connect(kubeconfig, transport.factory(), clock, config -> {
            config.setConnectionTimeout(60_000);
            config.setRequestTimeout(60_000);
        })));
    }

    ApiClient connectAs(String user) throws IOException, InterruptedException {
        return connect(kubeconfig(cluster(), user));
    }

    static UserInfo identity(ApiClient api) {
        return api.resource(ResourceType.of(SelfSubjectReview.class))
                .create(new SelfSubjectReview())
                .getStatus()
                .getUserInfo();
    }

    static String whoAmI(ApiClient api) {
        return identity(api).getUsername().replace("system:serviceaccount:default:", "");
    }
}
