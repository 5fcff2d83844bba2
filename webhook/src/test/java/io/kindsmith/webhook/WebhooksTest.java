package io.kindsmith.webhook;

import static io.kindsmith.webhook.Cheeses.ALPHA;
import static io.kindsmith.webhook.Cheeses.BETA;
import static io.kindsmith.webhook.Cheeses.CONVERSION;
import static io.kindsmith.webhook.Yaml.tree;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.kindsmith.runtime.client.Selector;
import io.kindsmith.runtime.internal.json.JsonTrees;
import io.kindsmith.runtime.manager.Launcher;
import io.kindsmith.runtime.manager.Manager;
import io.kindsmith.runtime.manager.ManagerOptions;
import io.kindsmith.testkit.KubernetesExtension;
import io.kindsmith.webhook.Cheeses.AlphaPort;
import io.kindsmith.webhook.internal.tree.Trees;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Base64;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

/** A manager's webhooks, called directly. */
class WebhooksTest {
    private static final String MUTATE = "/mutate-shop-example-com-v1alpha1-cheese";
    private static final String VALIDATE = "/validate-shop-example-com-v1alpha1-cheese";

    @RegisterExtension
    static final KubernetesExtension kubernetes = KubernetesExtension.embedded();

    @TempDir
    Path certificates;

    private Manager manager;
    private Webhooks webhooks;

    @BeforeEach
    void createManager() throws Exception {
        manager = Manager.create(
                "cheese-controller",
                kubernetes.client(),
                ManagerOptions.defaults()
                        .healthAddress(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0))
                        .flag(Webhooks.HOST, "127.0.0.1")
                        .flag(Webhooks.PORT, freePort())
                        .flag(Webhooks.CERT_DIR, Tls.install("ec-sec1", certificates)));
        webhooks = Webhooks.of(manager);
    }

    private static int freePort() throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }

    @AfterEach
    void closeManager() {
        manager.close();
    }

    private Object review(String path, String apiVersion, String kind, String request) throws Exception {
        String body = Trees.write(
                tree("{apiVersion: %s, kind: %s, request: {uid: u, %s}}".formatted(apiVersion, kind, request)));
        String answer = Tls.post(webhooks.address().orElseThrow(), path, body);
        assertThat(answer).startsWith("200 ");
        return Trees.at(Trees.parse(answer.substring(4)), "response");
    }

    private Object admit(String path, String kind, String request) throws Exception {
        return review(
                path,
                "admission.k8s.io/v1",
                "AdmissionReview",
                "kind: {group: shop.example.com, version: v1alpha1, kind: %s}, %s".formatted(kind, request));
    }

    private Object convert(String kind) throws Exception {
        return review(
                "/convert",
                "apiextensions.k8s.io/v1",
                "ConversionReview",
                "desiredAPIVersion: shop.example.com/v1beta1, objects: [{apiVersion: shop.example.com/v1alpha1, kind: %s, spec: {size: 5}}]"
                        .formatted(kind));
    }

    private String page(String path) throws Exception {
        URI uri = URI.create(
                "http://127.0.0.1:" + manager.healthAddress().orElseThrow().getPort() + path);
        try (InputStream in = uri.toURL().openStream()) {
            return new String(in.readAllBytes(), UTF_8);
        }
    }

    @Test
    void aPatchHoldsOnlyWhatTheDefaulterChanged() throws Exception {
        webhooks.defaulting(ALPHA, (cheese, admission) -> {
            cheese.getSpec().size = 1;
            cheese.getSpec().host = null;
            cheese.getSpec().ports.replaceAll(port -> port.port() == null ? new AlphaPort(port.name(), 80) : port);
            cheese.getSpec().ports.add(0, new AlphaPort("metrics", 9090));
            admission.warn("size is\nnow 1");
        });
        manager.start();

        Object response = admit(
                MUTATE,
                "Cheese",
                "operation: CREATE, object: {future: 1, status: {}, spec: {host: a, weight: 0.1234567890123, future: null,"
                        + " ports: [{name: web, future: 1}, {name: tls, port: 443, future: 2}]}}");

        assertThat(Trees.parse(new String(Base64.getDecoder().decode(Trees.text(response, "patch")), UTF_8)))
                .isEqualTo(tree("""
                        - {op: remove, path: /spec/host}
                        - {op: add, path: /spec/ports/0, value: {name: metrics, port: 9090}}
                        - {op: add, path: /spec/ports/1/port, value: 80}
                        - {op: add, path: /spec/size, value: 1}
                        """));
        assertThat(Trees.at(response, "warnings")).isEqualTo(tree("[size is now 1]"));
        assertThat(page("/metrics"))
                .contains("controller_runtime_webhook_requests_total{code=\"200\",webhook=\"" + MUTATE + "\"} 1")
                .contains("controller_runtime_webhook_latency_seconds_count{webhook=\"" + MUTATE + "\"} 1")
                .contains("controller_runtime_webhook_requests_in_flight{webhook=\"" + MUTATE + "\"} 0");
    }

    @Test
    void whatAHandlerCannotJudgeIsRefusedWithItsCauseAndNoStackTrace() throws Exception {
        webhooks.converting(CONVERSION).validating(ALPHA, (cheese, admission) -> {
            if (cheese.getSpec() == null) {
                throw new AssertionError("no spec\n\tat com.example.Secret.method(Secret.java:1)");
            }
        });
        manager.start();

        assertThat(admit(VALIDATE, "Cheese", "operation: CREATE, object: {}"))
                .isEqualTo(tree("{uid: u, allowed: false, status: {status: Failure, code: 500, reason: InternalError,"
                        + " message: 'the webhook failed: no spec'}}"));
        assertThat(page("/metrics")).contains("controller_runtime_webhook_panics_total 1");
        assertThat(Trees.text(admit(VALIDATE, "Curd", "operation: CREATE, object: {}"), "status", "message"))
                .endsWith("takes shop.example.com/v1alpha1 Cheese, not shop.example.com/v1alpha1 Curd");
        assertThat(Trees.text(
                        admit(VALIDATE, "Cheese", "operation: CREATE, object: {spec: {size: big}}"),
                        "status",
                        "message"))
                .startsWith("spec.size does not fit");
        assertThat(admit(VALIDATE, "Cheese", "operation: UPDATE, object: {spec: {}}, oldObject: {spec: {size: big}}"))
                .as("an update may repair an object")
                .isEqualTo(tree("{uid: u, allowed: true}"));
        assertThat(admit(VALIDATE, "Cheese", "operation: DELETE, oldObject: {}").toString())
                .contains("allowed=true", "lack the operation DELETE");
        assertThat(Trees.at(convert("Curd"), "result").toString())
                .contains("Failure", "no conversion for the kind \"Curd\"");
    }

    @Test
    void aReplicaServesAndIsReadyBeforeItsInformersSync() throws Exception {
        webhooks.converting(CONVERSION);
        // No CRD is installed, so this never syncs.
        var informer = manager.informerFactory().informer(BETA);
        new Thread(manager::start).start();

        await().atMost(Duration.ofMinutes(1))
                .ignoreExceptions()
                .until(() -> page("/readyz").endsWith("ok\n"));

        assertThat(Trees.at(convert("Cheese"), "convertedObjects"))
                .isEqualTo(tree("[{apiVersion: shop.example.com/v1beta1, kind: Cheese, spec: {replicas: 5}}]"));
        assertThat(informer.hasSynced()).isFalse();
        assertThat(manager.isLeading()).isFalse();
    }

    @Test
    void aServerForATestStopsWithAManagerThatNeverStarted() {
        webhooks.converting(CONVERSION).serveOnLoopback(certificates);
        assertThat(Webhooks.of(manager).address()).isPresent();

        manager.close();

        await().atMost(Duration.ofMinutes(1)).until(() -> webhooks.address().isEmpty());
    }

    @Test
    void portZeroServesNoneAndNeedsNoCertificate() {
        ManagerOptions options = ManagerOptions.defaults().flag(Webhooks.PORT, 0);
        try (Manager without = Manager.create("without", kubernetes.client(), options)) {
            Webhooks.of(without).converting(CONVERSION);
            without.start();
            assertThat(Webhooks.of(without).address()).isEmpty();
        }
    }

    @Test
    void aMissingCertificateIsOneLineThatNamesTheFlags() {
        ByteArrayOutputStream errors = new ByteArrayOutputStream();
        Path missing = certificates.resolve("missing");

        int status = Launcher.of("cheese-controller", it -> Webhooks.of(it).converting(CONVERSION))
                .flags(Webhooks.FLAGS)
                .environment(Map.of())
                .output(System.out, new PrintStream(errors, true, UTF_8))
                .run(
                        "--kubeconfig=" + kubernetes.kubeconfig(),
                        "--health-port=0",
                        "--webhook-host=127.0.0.1",
                        "--webhook-cert-dir=" + missing);

        assertThat(status).isEqualTo(1);
        assertThat(errors.toString(UTF_8))
                .hasLineCount(1)
                .contains(missing.resolve("tls.crt") + " does not exist", "--webhook-cert-dir", "--webhook-port=0");
    }

    @Test
    void manifestsSayWhatTheOptionsDo() {
        AdmissionOptions options = AdmissionOptions.defaults()
                .operations(Operation.DELETE, Operation.UPDATE)
                .includeStatus(true)
                .ignoreFailures(true)
                .timeout(Duration.ofSeconds(3))
                .namespaceSelector(Selector.of("a", "b"));
        webhooks.converting(CONVERSION).validating(ALPHA, (cheese, admission) -> {}, options);

        assertThat(Trees.parse(JsonTrees.write(webhooks.manifests("shop", "hooks"))))
                .isEqualTo(tree("""
                - apiVersion: admissionregistration.k8s.io/v1
                  kind: ValidatingWebhookConfiguration
                  metadata: {name: cheese-controller}
                  webhooks:
                    - name: validate.cheeses.v1alpha1.shop.example.com
                      clientConfig:
                        service: {namespace: shop, name: hooks, path: /validate-shop-example-com-v1alpha1-cheese}
                      rules:
                        - apiGroups: [shop.example.com]
                          apiVersions: [v1alpha1]
                          operations: [UPDATE, DELETE]
                          resources: [cheeses, cheeses/status]
                      namespaceSelector: {matchLabels: {a: b}}
                      matchPolicy: Equivalent
                      failurePolicy: Ignore
                      timeoutSeconds: 3
                      sideEffects: None
                      admissionReviewVersions: [v1]
                - apiVersion: apiextensions.k8s.io/v1
                  kind: CustomResourceDefinition
                  metadata: {name: cheeses.shop.example.com}
                  spec:
                    conversion:
                      strategy: Webhook
                      webhook:
                        clientConfig: {service: {namespace: shop, name: hooks, path: /convert}}
                        conversionReviewVersions: [v1]
                """));
    }

    @Test
    void mistakesInTheSetUpAreNamed() {
        webhooks.converting(CONVERSION).defaulting(ALPHA, (cheese, admission) -> {});

        assertThatThrownBy(() -> webhooks.converting(CONVERSION)).hasMessageContaining("has a conversion already");
        assertThatThrownBy(() -> webhooks.converting(Conversion.hub(BETA).spoke(ALPHA)))
                .hasMessageContaining("has the version v1, but the conversion does not");
        assertThatThrownBy(() -> webhooks.defaulting(ALPHA, (cheese, admission) -> {}))
                .hasMessageContaining(MUTATE);
        assertThatThrownBy(() -> webhooks.defaulting(
                        BETA,
                        (cheese, admission) -> {},
                        AdmissionOptions.defaults().operations(Operation.DELETE)))
                .hasMessageContaining("use a validator");
        manager.start();
        assertThatThrownBy(() -> webhooks.validating(ALPHA, (cheese, admission) -> {}))
                .isInstanceOf(IllegalStateException.class);
    }
}
