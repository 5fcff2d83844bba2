package io.kindsmith.runtime.connection;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import com.sun.net.httpserver.HttpServer;
import io.fabric8.kubernetes.api.model.authentication.SelfSubjectReview;
import io.fabric8.kubernetes.api.model.authentication.UserInfo;
import io.fabric8.kubernetes.client.Config;
import io.kindsmith.runtime.client.ApiClient;
import io.kindsmith.runtime.client.ApiException;
import io.kindsmith.testkit.KubernetesExtension;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Whom a real API server sees, for each kind of user in a kubeconfig. */
@ParameterizedClass
@EnumSource(HttpTransport.class)
class CredentialsTest extends ConnectionTestBase {
    private static final Duration MINUTE = Duration.ofMinutes(1);

    @RegisterExtension
    static final KubernetesExtension kubernetes = realServer();

    CredentialsTest(HttpTransport transport) {
        super(kubernetes, transport);
    }

    @Test
    void impersonates() throws Exception {
        ApiClient api = connectAs("token: " + adminToken() + ", as: jo, as-uid: '42', as-groups: [dev, ops team],"
                + " as-user-extra: {acme.com/project: [a, b]}");

        UserInfo seen = identity(api);
        assertThat(seen.getUsername()).isEqualTo("jo");
        assertThat(seen.getUid()).isEqualTo("42");
        assertThat(seen.getGroups()).containsExactlyInAnyOrder("dev", "ops team", "system:authenticated");
        assertThat(seen.getExtra()).containsEntry("acme.com/project", List.of("a", "b"));
        String throughFabric8 = api.kubernetesClient()
                .raw("/apis/authentication.k8s.io/v1/selfsubjectreviews", "POST", new SelfSubjectReview());
        assertThat(throughFabric8).contains("\"username\":\"jo\"");
    }

    @Test
    void aTokenFileIsReadAgainEachMinuteAndMayBeMissingForAWhile() throws Exception {
        Path file = write("secrets/token", tokenOf("first") + "\r\n");
        ApiClient api = connectAs("token: outdated, tokenFile: secrets/token");
        assertThat(whoAmI(api)).isEqualTo("first");

        Files.delete(file);
        clock.advance(MINUTE);
        assertThat(whoAmI(api)).isEqualTo("first");

        Files.writeString(file, tokenOf("second"));
        assertThat(whoAmI(api)).isEqualTo("first");
        clock.advance(MINUTE);
        assertThat(whoAmI(api)).isEqualTo("second");
    }

    @Test
    void aTokenServesUntilItsTokenFileAppears() throws Exception {
        ApiClient api = connectAs("token: " + tokenOf("first") + ", tokenFile: token");
        assertThat(whoAmI(api)).isEqualTo("first");
        write("token", tokenOf("second"));
        clock.advance(MINUTE);
        assertThat(whoAmI(api)).isEqualTo("second");
    }

    @Test
    void aWrongTokenIsA401AndIsReadAgainAtOnce() throws Exception {
        ApiClient api = connectAs("token: revoked");
        ApiException refusal = assertThrows(ApiException.class, () -> whoAmI(api));
        assertThat(refusal.getCode()).isEqualTo(401);
        assertThat(refusal).hasMessageContaining("401");

        kubeconfig(cluster(), "token: " + adminToken());
        assertThat(whoAmI(api)).isEqualTo("admin");
    }

    @Test
    void aUsersOwnClientSeesThe401AndRefreshesAtOnce() {
        AtomicReference<String> token = new AtomicReference<>("revoked");
        Config config = kubernetes.config();
        config.setOauthTokenProvider(token::get);
        ApiClient api = ApiClient.create(closedAfterTest(transport.client(config)));
        for (int i = 0; i < 20; i++) {
            assertThat(assertThrows(ApiException.class, () -> whoAmI(api)).getCode())
                    .isEqualTo(401);
        }

        String next = adminToken();
        config.setOauthTokenProvider(() -> token.getAndSet(next));
        assertThat(whoAmI(api)).isEqualTo("admin");
    }

    /** fabric8 reads this property wherever it reads {@code KUBERNETES_AUTH_TOKEN}. */
    @Test
    void fabric8sOwnSettingsNeverChangeTheIdentity() throws Exception {
        String limited = tokenOf("limited");
        System.setProperty(Config.KUBERNETES_OAUTH_TOKEN_SYSTEM_PROPERTY, adminToken());
        try {
            ApiClient api = connectAs("token: " + limited);
            clock.advance(MINUTE.multipliedBy(2));
            assertThat(whoAmI(api)).isEqualTo("limited");

            ApiClient revoked = connectAs("token: revoked");
            assertThat(assertThrows(ApiException.class, () -> whoAmI(revoked)).getCode())
                    .isEqualTo(401);
        } finally {
            System.clearProperty(Config.KUBERNETES_OAUTH_TOKEN_SYSTEM_PROPERTY);
        }
    }

    @Test
    void aKubeconfigThatComesToMeanNobodyAnotherServerOrAnImpersonationIsNotFollowed() throws Exception {
        ApiClient api = connectAs("token: " + tokenOf("first"));

        kubeconfig(cluster(), "token: " + adminToken() + ", as: jo");
        clock.advance(MINUTE);
        assertThat(whoAmI(api)).isEqualTo("first");

        kubeconfig(cluster(), "");
        clock.advance(MINUTE);
        assertThat(whoAmI(api)).isEqualTo("first");

        kubeconfig("server: '" + kubernetes.url() + "/other'", "token: " + adminToken());
        clock.advance(MINUTE);
        assertThat(whoAmI(api)).isEqualTo("first");
    }

    @ParameterizedTest
    @ValueSource(strings = {"rsa-pkcs1", "rsa-pkcs8", "ec-sec1", "ec-pkcs8", "ed25519"})
    void everyKindOfClientKeyWorks(String name) throws Exception {
        String key = Files.readString(tls(name + ".key")).replace("\n", "\r\n");
        ApiClient api = connectAs("client-certificate: '" + tls(name + ".crt") + "', client-key-data: "
                + Base64.getEncoder().encodeToString(key.getBytes(UTF_8)));
        assertThat(whoAmI(api)).isEqualTo(name);
        assertThat(api.kubernetesClient().namespaces().withName("default").get())
                .isNotNull();
    }

    @Test
    void aRotatedCertificateIsUsedOnceItsKeyIsThereToo() throws Exception {
        Files.copy(tls("ec-sec1.crt"), directory.resolve("tls.crt"));
        Files.copy(tls("ec-sec1.key"), directory.resolve("tls.key"));
        ApiClient api = connectAs("client-certificate: tls.crt, client-key: tls.key");
        assertThat(whoAmI(api)).isEqualTo("ec-sec1");

        Files.copy(tls("ec-pkcs8.crt"), directory.resolve("tls.crt"), REPLACE_EXISTING);
        clock.advance(MINUTE);
        assertThat(whoAmI(api)).isEqualTo("ec-sec1");

        Files.copy(tls("ec-pkcs8.key"), directory.resolve("tls.key"), REPLACE_EXISTING);
        clock.advance(MINUTE);
        assertThat(whoAmI(api)).isEqualTo("ec-pkcs8");
    }

    @Test
    void anExpiredOidcTokenIsRenewedAndStored() throws Exception {
        HttpServer provider =
                HttpServer.create(new InetSocketAddress(InetAddress.getByAddress(new byte[] {127, 0, 0, 1}), 0), 0);
        String issuer = "http://127.0.0.1:" + provider.getAddress().getPort();
        byte[] answer = """
                {"token_endpoint": "%s/token", "id_token": "%s", "refresh_token": "next"}
                """.formatted(issuer, tokenOf("renewed")).getBytes(UTF_8);
        provider.createContext("/", exchange -> {
            try (exchange) {
                exchange.sendResponseHeaders(200, answer.length);
                exchange.getResponseBody().write(answer);
            }
        });
        provider.start();
        try {
            ApiClient api = connectAs("auth-provider: {name: oidc, config: {id-token: expired, refresh-token: last,"
                    + " client-id: a, client-secret: b, idp-issuer-url: '" + issuer + "'}}");
            assertThat(whoAmI(api)).isEqualTo("renewed");
            assertThat(directory.resolve("kubeconfig")).content().contains("refresh-token: \"next\"");
        } finally {
            provider.stop(0);
        }
    }
}
