package io.kindsmith.runtime.connection;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.fabric8.kubernetes.client.utils.Serialization;
import io.kindsmith.runtime.TestLog;
import io.kindsmith.runtime.client.ApiClient;
import io.kindsmith.runtime.client.ConnectionException;
import io.kindsmith.runtime.controller.Background;
import io.kindsmith.testkit.KubernetesExtension;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** A credential plugin against a real API server. The plugin is a shell script that prints a file. */
@ParameterizedClass
@EnumSource(HttpTransport.class)
@DisabledOnOs(OS.WINDOWS)
class ExecPluginTest extends ConnectionTestBase {
    private static final String V1 = "client.authentication.k8s.io/v1";
    private static final String EXEC = "exec: {apiVersion: " + V1 + ", interactiveMode: Never, command: ./bin/login";

    @RegisterExtension
    static final KubernetesExtension kubernetes = realServer();

    ExecPluginTest(HttpTransport transport) {
        super(kubernetes, transport);
    }

    @BeforeEach
    void installPlugin() throws IOException {
        Path script = write("bin/login", """
                #!/bin/sh
                cd "$(dirname "$0")"
                echo run >>runs
                printf '%s' "$KUBERNETES_EXEC_INFO" >info
                printf '%s\\n' "$REGION" "$@" >given
                echo 'A newer version is available' >&2
                cat answer || { echo 'Please log in again' >&2; exit 3; }
                """);
        assertThat(script.toFile().setExecutable(true)).isTrue();
    }

    private void answer(Map<String, String> status) throws IOException {
        write("bin/answer", Serialization.asJson(Map.of("apiVersion", V1, "kind", "ExecCredential", "status", status)));
    }

    private void answerWithCertificate(String certificate, String key) throws IOException {
        answer(Map.of(
                "clientCertificateData", Files.readString(tls(certificate + ".crt")),
                "clientKeyData", Files.readString(tls(key + ".key")),
                "expirationTimestamp", clock.now().plusSeconds(600).toString()));
    }

    private int runs() throws IOException {
        return Files.readAllLines(directory.resolve("bin/runs")).size();
    }

    @Test
    void getsItsArgumentsAndTheClusterFromAnotherFileAndItsNoticeIsLogged() throws Exception {
        TestLog log = new TestLog();
        answer(Map.of("token", adminToken()));
        Path contexts = write("elsewhere/config", """
                current-context: test
                contexts: [{name: test, context: {cluster: test, user: test}}]
                clusters:
                - name: test
                  cluster: {%s, extensions: [{name: client.authentication.k8s.io/exec, extension: {audience: shop}}]}
                """.formatted(cluster()));
        Path users = write("users", """
                users:
                - name: test
                  user: {%s, provideClusterInfo: true, args: ['$HOME; a "b"', ''], env: [{name: REGION, value: north}]}}
                """.formatted(EXEC));

        assertThat(whoAmI(connect(contexts, users))).isEqualTo("admin");
        assertThat(directory.resolve("bin/given")).hasContent("north\n$HOME; a \"b\"\n\n");
        Map<String, Object> cluster = Map.of(
                "server", kubernetes.url().toString(),
                "certificate-authority-data", kubernetes.config().getCaCertData(),
                "config", Map.of("audience", "shop"));
        assertThat((Object) Serialization.unmarshal(Files.readString(directory.resolve("bin/info")), Map.class))
                .isEqualTo(Map.of(
                        "apiVersion",
                        V1,
                        "kind",
                        "ExecCredential",
                        "spec",
                        Map.of("interactive", false, "cluster", cluster)));
        assertThat(log.linesWith("A newer version is available")).isNotEmpty();
    }

    @Test
    void runsAgainWhenItsTokenExpiresAndNoSooner() throws Exception {
        String inTenMinutes = clock.now().plusSeconds(600).toString();
        answer(Map.of("token", tokenOf("first"), "expirationTimestamp", inTenMinutes));
        ApiClient api = connectAs(EXEC + "}");
        answer(Map.of("token", tokenOf("second")));

        clock.advance(Duration.ofSeconds(599));
        assertThat(whoAmI(api)).isEqualTo("first");
        clock.advance(Duration.ofSeconds(1));
        assertThat(whoAmI(api)).isEqualTo("second");
        clock.advance(Duration.ofDays(30));
        assertThat(whoAmI(api)).isEqualTo("second");
        assertThat(runs()).isEqualTo(2);
    }

    @Test
    void runsOnceMoreWhenItsTokenIsRefusedHoweverManyRequestsAre() throws Exception {
        answer(Map.of("token", "revoked"));
        ApiClient api = connectAs(EXEC + "}");
        answer(Map.of("token", adminToken()));

        assertThat(Stream.generate(() -> Background.call(() -> whoAmI(api))).limit(8).toList().stream()
                        .map(CompletableFuture::join))
                .containsOnly("admin");
        assertThat(runs()).isEqualTo(2);
    }

    @Test
    void itsCertificateIsKeptUntilItExpiresOrIsRefused() throws Exception {
        answerWithCertificate("untrusted", "ec-pkcs8");
        ApiClient api = connectAs(EXEC + "}");
        answerWithCertificate("ed25519", "ed25519");
        assertThat(whoAmI(api)).isEqualTo("ed25519");
        assertThat(whoAmI(api)).isEqualTo("ed25519");
        assertThat(runs()).isEqualTo(2);

        clock.advance(Duration.ofMinutes(10));
        answerWithCertificate("rsa-pkcs1", "rsa-pkcs1");
        assertThat(whoAmI(api)).isEqualTo("rsa-pkcs1");
        assertThat(runs()).isEqualTo(3);
    }

    @Test
    void aFailureQuotesItsStandardErrorAndIsNotFinal() throws Exception {
        assertThatThrownBy(() -> connectAs(EXEC + "}"))
                .hasMessageContainingAll("bin/login", "user \"test\"", "status 3", "Please log in again");

        answer(Map.of("token", "revoked"));
        ApiClient api = connectAs(EXEC + "}");
        Files.delete(directory.resolve("bin/answer"));
        assertThatThrownBy(() -> whoAmI(api))
                .isInstanceOf(ConnectionException.class)
                .hasMessageContaining("Please log in again");

        answer(Map.of("token", adminToken()));
        assertThat(whoAmI(api)).isEqualTo("admin");
    }

    @Test
    void aRequestWaitsForASlowLoginNoLongerThanItsTimeoutAndTheLoginGoesOn() throws Exception {
        answer(Map.of("token", tokenOf("first"), "expirationTimestamp", "2000-01-01T00:00:00Z"));
        ApiClient api = connectAs(EXEC + "}");
        assertThat(whoAmI(api)).isEqualTo("first");
        assertThat(runs()).isOne();

        // The plugin now waits until somebody writes to this pipe.
        Path pipe = directory.resolve("bin/answer");
        Files.delete(pipe);
        assertThat(new ProcessBuilder("mkfifo", pipe.toString()).start().waitFor())
                .isZero();
        clock.advance(Duration.ofSeconds(1));
        assertThatThrownBy(() -> whoAmI(api.withRequestTimeout(Duration.ofMillis(1))))
                .isInstanceOf(ConnectionException.class)
                .hasMessageContaining("not renewed in time");

        answer(Map.of("token", tokenOf("second")));
        assertThat(whoAmI(api)).isEqualTo("second");
        assertThat(runs()).isEqualTo(2);
    }

    @Test
    void aWrongAnswerIsNamedButNotQuoted() throws Exception {
        write("bin/answer", "s3cr3t");
        assertThatThrownBy(() -> connectAs(EXEC + "}"))
                .hasMessageContaining("did not print an ExecCredential")
                .hasMessageNotContaining("s3cr3t");
        answer(Map.of());
        assertThatThrownBy(() -> connectAs(EXEC + "}")).hasMessageContaining("neither a token nor a certificate");
        answer(Map.of("token", "a", "expirationTimestamp", "tomorrow"));
        assertThatThrownBy(() -> connectAs(EXEC + "}")).hasMessageContaining("expirationTimestamp");
        assertThatThrownBy(() -> connectAs(EXEC.replace(V1, V1 + "beta1") + "}"))
                .hasMessageContaining("ExecCredential of " + V1 + "beta1");
    }
}
