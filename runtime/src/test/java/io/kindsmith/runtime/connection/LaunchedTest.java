package io.kindsmith.runtime.connection;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fabric8.kubernetes.api.model.ConfigMap;
import io.fabric8.kubernetes.api.model.ConfigMapBuilder;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.ManagedFieldsEntry;
import io.fabric8.kubernetes.client.Config;
import io.kindsmith.runtime.client.ApiClient;
import io.kindsmith.runtime.client.ApiException;
import io.kindsmith.runtime.client.ConnectionException;
import io.kindsmith.runtime.client.ResourceType;
import io.kindsmith.runtime.controller.Background;
import io.kindsmith.runtime.manager.Launcher;
import io.kindsmith.runtime.manager.Manager;
import io.kindsmith.testkit.KubernetesExtension;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.awaitility.Awaitility;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.extension.RegisterExtension;

/** What the launcher and the manager add to a connection, on a real API server. */
class LaunchedTest extends ConnectionTestBase {
    @RegisterExtension
    static final KubernetesExtension kubernetes = realServer();

    private final ByteArrayOutputStream err = new ByteArrayOutputStream();

    LaunchedTest() {
        super(kubernetes, HttpTransport.VERTX);
    }

    /** Prints whom the server sees, and exits. */
    static final class WhoAmI {
        public static void main(String[] args) {
            Launcher.of("tester", manager -> {
                        System.out.println("I am " + whoAmI(manager.apiClient()));
                        System.exit(0);
                    })
                    .launch(args);
        }

        private WhoAmI() {}
    }

    private int run(Consumer<Manager> setUp, Path kubeconfig, String... flags) {
        List<String> args = new ArrayList<>(List.of("--health-port=0", "--kubeconfig=" + kubeconfig));
        args.addAll(List.of(flags));
        return Launcher.of("tester", setUp)
                .environment(Map.of())
                .output(System.out, new PrintStream(err, true, UTF_8))
                .run(args.toArray(String[]::new));
    }

    /** Gives the test a launched controller's client. */
    private void launch(Consumer<ApiClient> test, Path kubeconfig, String... flags) {
        CompletableFuture<Manager> created = new CompletableFuture<>();
        CompletableFuture<Integer> status = Background.call(() -> run(created::complete, kubeconfig, flags));
        CompletableFuture.anyOf(created, status).join();
        assertThat(err.toString(UTF_8)).isEmpty();
        try (Manager manager = created.join()) {
            test.accept(manager.apiClient());
        }
        status.handle((code, closedBeforeItStarted) -> code).join();
    }

    private static ConfigMap create(ApiClient api, String label) {
        return api.resource(ResourceType.of(ConfigMap.class), kubernetes.namespace())
                .create(new ConfigMapBuilder()
                        .withNewMetadata()
                        .withGenerateName("map-")
                        .addToLabels(label, "yes")
                        .endMetadata()
                        .build());
    }

    private static List<String> fieldManagers(ApiClient api) {
        return create(api, "plain").getMetadata().getManagedFields().stream()
                .map(ManagedFieldsEntry::getManager)
                .toList();
    }

    @Test
    void theFieldManagerIsTheControllersNameUnlessItsClientHasItsOwn() {
        launch(api -> assertThat(fieldManagers(api)).containsExactly("tester"), kubernetes.kubeconfig());
        try (Manager manager = Manager.create("bakery", kubernetes.client())) {
            assertThat(fieldManagers(manager.apiClient())).containsExactly("bakery");
        }
        Config config = kubernetes.config();
        config.setUserAgent("shop/1.2");
        try (Manager manager = Manager.create("bakery", closedAfterTest(transport.client(config)))) {
            assertThat(fieldManagers(manager.apiClient())).containsExactly("shop");
        }
    }

    @Test
    void theContextFlagChoosesTheUserAndTheNamespace() throws Exception {
        Path file = write("kubeconfig", """
                current-context: gone
                contexts: [{name: other, context: {cluster: test, user: other, namespace: shop}}]
                clusters: [{name: test, cluster: {%s}}]
                users: [{name: other, user: {token: %s}}]
                """.formatted(cluster(), tokenOf("other")));
        launch(
                api -> {
                    assertThat(whoAmI(api)).isEqualTo("other");
                    assertThat(api.kubernetesClient().getNamespace()).isEqualTo("shop");
                },
                file,
                "--context=other",
                "--namespace=watched");

        assertThat(run(manager -> {}, file, "--context=absent")).isOne();
        assertThat(err.toString(UTF_8)).contains("--context is \"absent\", but there is no such context");
    }

    @Test
    void theMasterFlagReplacesTheServerAndItsName() throws Exception {
        Path file = kubeconfig(
                "server: '" + kubernetes.url() + "/other', tls-server-name: other, " + trust(),
                "token: " + adminToken());
        launch(api -> assertThat(whoAmI(api)).isEqualTo("admin"), file, "--master=" + kubernetes.url());
    }

    @Test
    void aWrongTokenOrAForbiddenImpersonationEndsTheStart() throws Exception {
        assertThat(run(manager -> {}, kubeconfig(cluster(), "token: revoked"))).isOne();
        assertThat(run(manager -> {}, kubeconfig(cluster(), "token: " + tokenOf("limited") + ", as: jo")))
                .isOne();
        assertThat(err.toString(UTF_8)).hasLineCount(2).contains("(401)", "impersonate");
    }

    @Test
    void aWriteWaitsForTheServersWordOnAWebhookThatHangs() throws Exception {
        // Connections wait in its backlog, and are never answered.
        try (ServerSocket hanging = new ServerSocket(0, 50, InetAddress.getByAddress(new byte[] {127, 0, 0, 1}))) {
            HasMetadata webhook = kubernetes
                    .client()
                    .resource("""
                    apiVersion: admissionregistration.k8s.io/v1
                    kind: ValidatingWebhookConfiguration
                    metadata: {name: hanging}
                    webhooks:
                    - name: hanging.example.com
                      admissionReviewVersions: [v1]
                      sideEffects: None
                      clientConfig: {url: "https://127.0.0.1:%d"}
                      objectSelector: {matchLabels: {hang: "yes"}}
                      rules: [{apiGroups: [""], apiVersions: [v1], operations: [CREATE], resources: [configmaps]}]
                    """.formatted(hanging.getLocalPort()))
                    .serverSideApply();
            try {
                launch(
                        api -> Awaitility.await()
                                .atMost(Duration.ofMinutes(1))
                                .untilAsserted(() -> assertThatThrownBy(() -> create(api, "hang"))
                                        .isInstanceOf(ApiException.class)
                                        .hasMessageContaining("failed calling webhook \"hanging.example.com\"")),
                        kubernetes.kubeconfig());
                launch(
                        api -> assertThatThrownBy(() -> create(api, "hang")).isInstanceOf(ConnectionException.class),
                        kubernetes.kubeconfig(),
                        "--request-timeout=200ms");
            } finally {
                kubernetes.client().resource(webhook).delete();
            }
        }
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void aStopEndsALoginThatIsStillWaiting() throws Exception {
        Path script = write("login", "#!/bin/sh\nexec sleep 600\n");
        assertThat(script.toFile().setExecutable(true)).isTrue();
        Path file = kubeconfig(cluster(), "exec: {apiVersion: client.authentication.k8s.io/v1, command: ./login}");
        CompletableFuture<Integer> status = new CompletableFuture<>();
        Thread main = new Thread(() -> status.complete(run(manager -> {}, file)));
        main.start();
        ProcessHandle login = Awaitility.await()
                .atMost(Duration.ofMinutes(1))
                .until(
                        () -> ProcessHandle.current()
                                .children()
                                .filter(child ->
                                        child.info().commandLine().orElse("").endsWith("sleep 600"))
                                .findAny(),
                        found -> found.isPresent())
                .orElseThrow();

        main.interrupt();
        assertThat(status.join()).isZero();
        assertThat(login.onExit()).succeedsWithin(Duration.ofMinutes(1));
    }

    /** The JDK reads its rule for proxy passwords once, so this needs a JVM of its own. */
    @Test
    void aProxysPasswordIsSent() throws Exception {
        String header = "Proxy-Authorization: Basic " + Base64.getEncoder().encodeToString("me:p@ss".getBytes(UTF_8));
        try (TunnelProxy proxy = new TunnelProxy(kubernetes.url().getPort())) {
            Path file = kubeconfig(
                    cluster() + ", proxy-url: 'http://me:p%40ss@" + proxy.address() + "'", "token: " + adminToken());
            assertThat(whoAmI(connect(file))).isEqualTo("admin");
            assertThat(proxy.heads).anyMatch(header::equalsIgnoreCase);

            proxy.heads.clear();
            ProcessBuilder onJdk = new ProcessBuilder(
                    Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                    "-XX:TieredStopAtLevel=1",
                    "-cp",
                    System.getProperty("java.class.path"),
                    WhoAmI.class.getName(),
                    "--kubeconfig=" + file,
                    "--health-port=0");
            onJdk.environment().put("KUBERNETES_AUTH_TOKEN", tokenOf("other"));
            Process process = onJdk.redirectErrorStream(true).start();
            try {
                assertThat(process.getInputStream()).asString(UTF_8).contains("I am admin");
            } finally {
                process.destroyForcibly();
            }
            assertThat(proxy.heads).anyMatch(header::equalsIgnoreCase);
        }
    }
}
