package io.kindsmith.runtime.manager;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import io.kindsmith.runtime.client.internal.kubeconfig.Connector;
import io.kindsmith.runtime.client.internal.kubeconfig.KubeconfigException;
import io.kindsmith.runtime.connection.HttpTransport;
import io.kindsmith.runtime.controller.Background;
import io.kindsmith.runtime.controller.Controller;
import io.kindsmith.runtime.controller.Result;
import io.kindsmith.runtime.time.FakeClock;
import io.kindsmith.testkit.Fault;
import io.kindsmith.testkit.KubernetesExtension;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Timeout(180)
class LauncherTest {
    @RegisterExtension
    static final KubernetesExtension kubernetes = KubernetesExtension.embedded();

    private static final String SECRET = "s3cr3t-t0ken";

    @TempDir
    Path directory;

    private final ByteArrayOutputStream out = new ByteArrayOutputStream();
    private final ByteArrayOutputStream err = new ByteArrayOutputStream();
    private final CompletableFuture<Manager> reconciled = new CompletableFuture<>();
    private final Launcher launcher = Launcher.of("tester", this::setUp)
            .environment(Map.of())
            .output(new PrintStream(out, true, UTF_8), new PrintStream(err, true, UTF_8));

    private void setUp(Manager manager) {
        manager.add(Controller.of(manager.informerFactory().informer(Replica.CONFIG_MAPS))
                .reconciler(map -> {
                    reconciled.complete(manager);
                    return Result.done();
                })
                .build());
    }

    private String errorLine() {
        assertThat(err.toString(UTF_8)).hasLineCount(1).startsWith("tester: ").doesNotContain(SECRET);
        return err.toString(UTF_8).strip();
    }

    private String kubeconfig(String server, String user) throws IOException {
        return file("""
                current-context: test
                contexts: [{name: test, context: {cluster: test, user: test}}]
                clusters: [{name: test, cluster: {server: "%s"}}]
                users: [{name: test, user: {%s}}]
                """.formatted(server, user));
    }

    private String file(String text) throws IOException {
        return Files.writeString(Files.createTempFile(directory, "kubeconfig", ""), text)
                .toString();
    }

    private Manager runUntilReconciled(Launcher configured, String... args) {
        Replica.createConfigMap(kubernetes, "a");
        CompletableFuture<Integer> status = Background.call(() -> configured.run(args));
        CompletableFuture.anyOf(reconciled, status).join();
        assertThat(err.toString(UTF_8)).isEmpty();
        reconciled.join().close();
        assertThat(status.join()).isZero();
        return reconciled.join();
    }

    @Test
    void helpListsTheFlags() {
        assertThat(launcher.options(ManagerOptions.defaults().workers(4)).run("--help"))
                .isZero();
        assertThat(out.toString(UTF_8))
                .contains("--kubeconfig FILE", "--master URL", "--namespace NAME", "--workers N", "--leader-elect\n")
                .contains(
                        "--health-port PORT",
                        "--context NAME",
                        "Default: 70s.",
                        "Default: 4.",
                        "Default: 8081.",
                        "Default: 15s.");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            --token=s3cr3t-t0ken                              | unknown flag --token
            --leader-elect s3cr3t-t0ken                       | argument 2 is not a flag
            --kubeconfig                                      | --kubeconfig needs a value
            --kubeconfig --workers 2                          | --kubeconfig needs a value
            --workers 0                                       | --workers must be a number from 1 to 10000, not "0"
            --workers=99999999999                             | --workers must be a number
            --health-port -1                                  | --health-port must be a number from 0 to 65535
            --leader-elect=yes                                | --leader-elect must be true or false
            --namespace a/b                                   | "a/b" is not the name of a namespace
            --request-timeout 0s                              | requestTimeout must be more than zero
            --label-selector a=b=c                            | --label-selector: Invalid label selector "a=b=c"
            --label-selector shard=a,shard=b                  | no object can match
            --namespace-selector team=a/b                     | --namespace-selector: Invalid value "a/b"
            --namespace-selector team --namespace a           | give --namespace or --namespace-selector, not both
            --kube-api-qps fast                               | --kube-api-qps: must be a number such as 20 or 0.5
            --kube-api-burst 5                                | --kube-api-burst limits nothing without --kube-api-qps
            --leader-elect-retry-period 2                     | must be a time such as 15s
            --leader-elect --leader-elect-lease-duration 9.5s | the lease duration (9500ms) must be longer
            """)
    void wrongFlagGetsOneLineAndStatusTwo(String args, String message) {
        assertThat(launcher.run(args.split(" ", -1))).isEqualTo(2);
        assertThat(errorLine()).contains(message).endsWith("(see --help)");
    }

    @Test
    void flagsAreReadAsGoReadsThem() {
        CommandLine flags = ProgramFlags.STANDARD.parse(
                "-workers=3",
                "--namespace=a,b",
                "--namespace",
                "c",
                "--health-host=127.0.0.1",
                "--leader-elect",
                "--leader-elect-lease-duration=1m30s");
        ManagerOptions options = StandardFlags.apply(flags, ManagerOptions.defaults());
        assertThat(options.workers()).isEqualTo(3);
        assertThat(flags.get(StandardFlags.NAMESPACE).orElseThrow()).containsExactly("a", "b", "c");
        assertThat(options.healthAddress()).hasToString("/127.0.0.1:8081");
        assertThat(options.leaderElection().leaseDuration()).isEqualTo(Duration.ofSeconds(90));
        assertThat(StandardFlags.apply(ProgramFlags.STANDARD.parse("--leader-elect=false"), options)
                        .leaderElection())
                .isNull();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            --workers=1                           | 0   | 0
            --kube-api-qps=0 --kube-api-burst=30  | 0   | 0
            --kube-api-qps=0.5                    | 0.5 | 1
            --kube-api-qps=20                     | 20  | 20
            --kube-api-qps=20 --kube-api-burst=30 | 20  | 30
            """)
    void rateLimitIsOffUnlessAskedFor(String args, double qps, int burst) {
        ManagerOptions options =
                StandardFlags.apply(ProgramFlags.STANDARD.parse(args.split(" ", -1)), ManagerOptions.defaults());
        assertThat(options.qps()).isEqualTo(qps);
        assertThat(options.burst()).isEqualTo(burst);
    }

    @Test
    void aNameMayHaveADotWhereverItMayHaveAHyphen() {
        assertThat(Launcher.of("a..b-.c", this::setUp)
                        .output(new PrintStream(out, true, UTF_8), System.err)
                        .run("--help"))
                .isZero();
        assertThatThrownBy(() -> Launcher.of("a.", this::setUp)).hasMessageContaining("cannot name a manager");
    }

    @Test
    void noConfigurationAtAll() {
        assertThat(launcher.run()).isOne();
        assertThat(errorLine()).contains("no kubeconfig", "--kubeconfig FILE");
    }

    @Test
    void missingKubeconfig() {
        assertThat(launcher.run("--kubeconfig", directory.resolve("absent").toString()))
                .isOne();
        assertThat(errorLine()).endsWith("absent does not exist");
    }

    @Test
    void missingKubeconfigInTheEnvironment() {
        assertThat(launcher.environment(Map.of("KUBECONFIG", directory + "/absent"))
                        .run())
                .isOne();
        assertThat(errorLine()).contains("KUBECONFIG", "absent");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            users: [{user: {token: "s3cr3t-t0ken}] | is not valid
            users: s3cr3t-t0ken                    | is not valid
            ''                                     | kubeconfig
            current-context: absent                | no such context
            """)
    void unusableKubeconfigIsNotQuoted(String text, String message) throws IOException {
        // Loaded but never connected to, in case a fault left it with a default address.
        ClusterConfig config = new ClusterConfig(Map.of(), directory);
        CommandLine flags = ProgramFlags.STANDARD.parse("--kubeconfig", file(text));
        assertThatThrownBy(() -> config.load(flags))
                .isInstanceOf(KubeconfigException.class)
                .hasNoCause()
                .hasMessageContaining(message)
                .hasMessageNotContaining(SECRET);
    }

    @Test
    void addressWithNoSchemeIsNeverPlainHttp() throws IOException {
        String address = kubernetes.url().getAuthority();
        CommandLine flags = ProgramFlags.STANDARD.parse("--kubeconfig", kubeconfig(address, "token: " + SECRET));
        assertThat(new ClusterConfig(Map.of(), directory).load(flags).server()).isEqualTo("https://" + address + "/");
    }

    @Test
    void passwordInTheAddressIsRefused() {
        assertThat(launcher.run("--master", kubernetes.url().toString().replace("//", "//me:" + SECRET + "@")))
                .isOne();
        assertThat(errorLine()).contains("--master must not hold credentials");
    }

    @Test
    void unreachableServer() throws IOException {
        kubernetes.cluster().stopApiServer();
        assertThat(launcher.run(
                        "--health-port=0",
                        "--kubeconfig",
                        kubeconfig(kubernetes.url().toString(), "token: " + SECRET)))
                .isOne();
        assertThat(errorLine())
                .contains("cannot reach the API server at " + kubernetes.url())
                .containsIgnoringCase("refused");
    }

    @Test
    void refusedCredentials() throws IOException {
        kubernetes.embeddedServer().inject(Fault.status(401));
        assertThat(launcher.run(
                        "--health-port=0",
                        "--kubeconfig",
                        kubeconfig(kubernetes.url().toString(), "token: " + SECRET)))
                .isOne();
        assertThat(errorLine()).contains("refused the credentials");
    }

    @Test
    void runsFromTheFilesInKubeconfigVariable() {
        String files = directory.resolve("absent") + File.pathSeparator + kubernetes.kubeconfig();
        Manager manager = runUntilReconciled(
                launcher.environment(Map.of("KUBECONFIG", files)), "--health-port=0", "--leader-elect");
        assertThat(manager.healthAddress()).isEmpty();
        assertThat(kubernetes
                        .client()
                        .leases()
                        .withName("tester")
                        .get()
                        .getSpec()
                        .getHolderIdentity())
                .isNullOrEmpty();
    }

    @Test
    void flagsGoBeforeTheEnvironmentAndMasterBeforeTheKubeconfig() throws IOException {
        runUntilReconciled(
                launcher.environment(Map.of("KUBECONFIG", directory + "/absent")),
                "--kubeconfig=" + kubeconfig(kubernetes.url() + "/wrong", ""),
                "--master=" + kubernetes.url(),
                "--namespace=" + kubernetes.namespace(),
                "--health-port=0");
        assertThat(kubernetes.embeddedServer().requests())
                .filteredOn(request -> request.verb().equals("list"))
                .last()
                .matches(request -> request.namespace().equals(kubernetes.namespace()));
    }

    @Test
    void namespaceSelectorFollowsTheLabels() {
        Replica.createConfigMap(kubernetes, "a");
        CompletableFuture<Manager> running = new CompletableFuture<>();
        Launcher following = Launcher.of("tester", manager -> {
            setUp(manager);
            manager.add("started", Stage.LEADER, () -> running.complete(manager));
        });
        CompletableFuture<Integer> status = Background.call(() -> following.run(
                "--kubeconfig=" + kubernetes.kubeconfig(), "--health-port=0", "--namespace-selector=team=shop"));
        try (Manager manager = running.join()) {
            var maps = manager.informerFactory().informer(Replica.CONFIG_MAPS);
            var namespace = kubernetes.client().namespaces().withName(kubernetes.namespace());
            assertThat(maps.list()).isEmpty();

            namespace.patch(PatchContext.of(PatchType.JSON_MERGE), "{\"metadata\":{\"labels\":{\"team\":\"shop\"}}}");
            reconciled.join();
            namespace.patch(PatchContext.of(PatchType.JSON_MERGE), "{\"metadata\":{\"labels\":{\"team\":null}}}");
            Replica.until(() -> maps.list().isEmpty());
        }
        assertThat(status.join()).isZero();
    }

    @Test
    void inAClusterTheServiceAccountIsUsedAndItsTokenFollowsRotation() throws Exception {
        Map<String, String> environment = Map.of("KUBERNETES_SERVICE_HOST", "::1", "KUBERNETES_SERVICE_PORT", "6443");
        ClusterConfig cluster = new ClusterConfig(environment, directory);
        assertThatThrownBy(() -> cluster.load(ProgramFlags.STANDARD.parse()))
                .hasMessageContaining("mount a service account");

        Files.writeString(directory.resolve("token"), "first");
        Files.writeString(directory.resolve("namespace"), "shop\n");
        Files.copy(Path.of(getClass().getResource("/tls/ca.crt").toURI()), directory.resolve("ca.crt"));
        FakeClock clock = new FakeClock();
        // It is made, but sends nothing.
        try (KubernetesClient client = Connector.connect(
                cluster.load(ProgramFlags.STANDARD.parse()), HttpTransport.JDK.factory(), clock, config -> {})) {
            Config config = client.getConfiguration();
            Files.writeString(directory.resolve("token"), "second");
            clock.advance(Duration.ofMinutes(1));
            assertThat(config.getMasterUrl()).isEqualTo("https://[::1]:6443/");
            assertThat(config.getNamespace()).isEqualTo("shop");
            assertThat(config.getCaCertFile())
                    .isEqualTo(directory.resolve("ca.crt").toString());
            assertThat(config.getOauthTokenProvider().getToken()).isEqualTo("second");
        }
    }
}
