package io.kindsmith.runtime.client.internal.kubeconfig;

import static io.fabric8.kubernetes.client.utils.Utils.isNotNullOrEmpty;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.fabric8.kubernetes.api.model.AuthInfo;
import io.fabric8.kubernetes.api.model.AuthProviderConfig;
import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.http.HttpClient;
import io.fabric8.kubernetes.client.utils.HttpClientUtils;
import io.fabric8.kubernetes.client.utils.OpenIDConnectionUtils;
import io.kindsmith.runtime.internal.Pem;
import java.security.KeyStore.PrivateKeyEntry;
import java.util.Base64;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Gets a kubeconfig user's credential anew, with kubectl's order among the fields. Not thread-safe. */
final class CredentialSource {
    private static final Logger log = LoggerFactory.getLogger(CredentialSource.class);
    private static final int OIDC_SECONDS = 60;

    private final HttpClient.Factory transport;
    private Kubeconfig kubeconfig;
    private boolean first = true;

    CredentialSource(Kubeconfig kubeconfig, HttpClient.Factory transport) {
        this.kubeconfig = kubeconfig;
        this.transport = transport;
    }

    Credential fetch() throws InterruptedException {
        boolean atStart = first;
        first = false;
        if (!atStart) {
            kubeconfig = kubeconfig.reload();
        }
        AuthInfo user = kubeconfig.user();
        if (user.getExec() != null && user.getAuthProvider() != null) {
            throw new KubeconfigException(kubeconfig.userField("exec") + " cannot be used with auth-provider");
        }
        String authorization = authorization(user, atStart);
        PrivateKeyEntry keyPair = keyPair(user);
        if (user.getExec() != null) {
            if (authorization == null && keyPair == null) {
                return new ExecPlugin(kubeconfig).run();
            }
            if (atStart) {
                log.warn("{} is not run, because the user has other credentials", kubeconfig.userField("exec"));
            }
        }
        return new Credential(authorization, keyPair, null);
    }

    private @Nullable String authorization(AuthInfo user, boolean atStart) throws InterruptedException {
        boolean basic = isNotNullOrEmpty(user.getUsername()) || isNotNullOrEmpty(user.getPassword());
        if (basic && (user.getTokenFile() != null || isNotNullOrEmpty(user.getToken()))) {
            throw new KubeconfigException(kubeconfig.userField("username") + " cannot be used with a token");
        }
        if (basic) {
            return HttpClientUtils.basicCredentials(
                    Objects.toString(user.getUsername(), ""), Objects.toString(user.getPassword(), ""));
        }
        if (user.getTokenFile() != null) {
            String field = kubeconfig.userField("tokenFile");
            try {
                return Credential.bearer(field, Material.file(field, user.getTokenFile()));
            } catch (KubeconfigException e) {
                // Later on, the last token from the file is the better guess.
                if (!atStart || !isNotNullOrEmpty(user.getToken())) {
                    throw e;
                }
                log.warn("Using the token, because {}", e.getMessage());
            }
        }
        if (isNotNullOrEmpty(user.getToken())) {
            return Credential.bearer(kubeconfig.userField("token"), user.getToken());
        }
        return user.getAuthProvider() == null ? null : fromProvider(user.getAuthProvider());
    }

    private @Nullable PrivateKeyEntry keyPair(AuthInfo user) {
        String certificateField = kubeconfig.userField("client-certificate");
        String keyField = kubeconfig.userField("client-key");
        Optional<String> certificate =
                Material.of(certificateField, user.getClientCertificate(), user.getClientCertificateData());
        Optional<String> key = Material.of(keyField, user.getClientKey(), user.getClientKeyData());
        if (certificate.isPresent() != key.isPresent()) {
            throw new KubeconfigException(
                    key.isEmpty()
                            ? certificateField + " needs a client-key"
                            : keyField + " needs a client-certificate");
        }
        return key.isEmpty()
                ? null
                : Pem.keyPair(
                        certificateField, certificate.orElseThrow(), keyField, key.get(), KubeconfigException::new);
    }

    /** fabric8 renews an OpenID Connect token and, like kubectl, stores the new one in the kubeconfig. */
    private String fromProvider(AuthProviderConfig provider) throws InterruptedException {
        String field = kubeconfig.userField("auth-provider " + provider.getName());
        Config config = Config.empty();
        kubeconfig.mergeInto(config);
        String token = config.getAutoOAuthToken();
        Map<String, String> settings = provider.getConfig();
        if ("oidc".equalsIgnoreCase(provider.getName())
                && settings != null
                && settings.containsKey("refresh-token")
                && OpenIDConnectionUtils.idTokenExpired(config)) {
            String authority = settings.get("idp-certificate-authority");
            if (authority != null) {
                // fabric8 takes it only as data.
                byte[] pem = Material.file(kubeconfig.userField("idp-certificate-authority"), authority)
                        .getBytes(UTF_8);
                settings.putIfAbsent(
                        "idp-certificate-authority-data", Base64.getEncoder().encodeToString(pem));
            }
            try {
                token = OpenIDConnectionUtils.resolveOIDCTokenFromAuthConfig(config, settings, transport.newBuilder())
                        .get(OIDC_SECONDS, TimeUnit.SECONDS);
            } catch (ExecutionException | TimeoutException | RuntimeException e) {
                Throwable cause = Objects.requireNonNullElse(e.getCause(), e);
                throw new KubeconfigException(field + " cannot renew its token at its idp-issuer-url ("
                        + cause.getClass().getSimpleName() + ")");
            }
        }
        if (token == null) {
            throw new KubeconfigException(field + " holds no token: use that provider's exec plugin");
        }
        return Credential.bearer(field, token);
    }
}
