package io.kindsmith.runtime.client.internal.kubeconfig;

import static io.fabric8.kubernetes.client.utils.Utils.isNotNullOrEmpty;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.fabric8.kubernetes.api.model.AuthInfo;
import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientBuilder;
import io.fabric8.kubernetes.client.http.HttpClient;
import io.fabric8.kubernetes.client.utils.TokenRefreshInterceptor;
import io.kindsmith.runtime.client.internal.http.Connections;
import io.kindsmith.runtime.time.Clock;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URLEncoder;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Stream;
import javax.net.ssl.KeyManager;
import javax.net.ssl.TrustManager;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Makes the fabric8 client for a kubeconfig. Each setting is honoured, or refused by name. */
public final class Connector {
    private static final Logger log = LoggerFactory.getLogger(Connector.class);

    /** By default the JDK's client keeps a proxy's password out of the request that opens a tunnel. */
    private static final String TUNNEL_SCHEMES = "jdk.http.auth.tunneling.disabledSchemes";

    /** Gives fabric8 a builder that is already set up. */
    private record Prepared(HttpClient.Builder newBuilder) implements HttpClient.Factory {
        @Override
        public HttpClient.Builder newBuilder(Config config) {
            return newBuilder;
        }
    }

    private Connector() {}

    /**
     * Returns a client that has its first credentials, and has sent nothing yet.
     *
     * @param adjust sets what does not come from the kubeconfig, such as the user agent, and a namespace for a
     *     context that has none
     * @throws KubeconfigException if a setting cannot be honoured
     */
    public static KubernetesClient connect(
            Kubeconfig kubeconfig, HttpClient.Factory transport, Clock clock, Consumer<Config> adjust)
            throws InterruptedException {
        kubeconfig.unknownFields().forEach(field -> log.warn("The kubeconfig's {} is no known field", field));
        Config config = Config.empty();
        config.setMasterUrl(kubeconfig.server());
        config.setCustomHeaders(new HashMap<>());
        if (Boolean.TRUE.equals(kubeconfig.cluster().getDisableCompression())) {
            config.getCustomHeaders().put("Accept-Encoding", "identity");
        }
        impersonate(kubeconfig, config);
        URI proxy = isNotNullOrEmpty(kubeconfig.cluster().getProxyUrl()) ? proxy(kubeconfig) : null;
        if (proxy != null) {
            // fabric8 chooses between the two by the server's scheme.
            config.setHttpProxy(proxy.toString());
            config.setHttpsProxy(proxy.toString());
        }
        adjust.accept(config);
        TrustManager[] trust = ServerTrust.of(kubeconfig);
        Credentials credentials = new Credentials(new CredentialSource(kubeconfig, transport), clock);

        // The configuration has no keys yet, so fabric8 does not stumble over those that it cannot read.
        HttpClient.Builder http = transport
                .newBuilder(config)
                .sslContext(new KeyManager[] {new ClientCertificate(credentials)}, trust)
                .addOrReplaceInterceptor(TokenRefreshInterceptor.NAME, credentials);
        if (Connections.isJdk(http)) {
            if (proxy != null && proxy.getScheme().equals("socks5")) {
                throw new KubeconfigException(kubeconfig.clusterField("proxy-url")
                        + " is a SOCKS proxy, which the JDK's HTTP client cannot use: use fabric8's Vert.x transport");
            }
            if (proxy != null && proxy.getRawUserInfo() != null && System.getProperty(TUNNEL_SCHEMES) == null) {
                System.setProperty(TUNNEL_SCHEMES, "");
            }
            http.preferHttp11();
        }

        // Now it gets the rest, for programs that read it or make other clients from it.
        config.setOauthTokenProvider(credentials::token);
        String namespace = kubeconfig.namespace().orElse(config.getNamespace());
        kubeconfig.mergeInto(config);
        config.setNamespace(namespace);
        return new KubernetesClientBuilder()
                .withConfig(config)
                .withHttpClientFactory(new Prepared(http))
                .build();
    }

    private static void impersonate(Kubeconfig kubeconfig, Config config) {
        AuthInfo user = kubeconfig.user();
        List<String> groups = Objects.requireNonNullElse(user.getAsGroups(), List.of());
        Map<String, List<String>> extra = new HashMap<>();
        // A key is part of a header's name, and the server decodes it.
        Objects.requireNonNullElse(user.getAsUserExtra(), Map.<String, List<String>>of())
                .forEach((key, values) -> extra.put(
                        URLEncoder.encode(key, UTF_8).replace("+", "%20"),
                        Objects.requireNonNullElse(values, List.of())));
        String uid = Objects.toString(user.getAsUid(), "");
        if (!isNotNullOrEmpty(user.getAs())) {
            if (!groups.isEmpty() || !extra.isEmpty() || !uid.isEmpty()) {
                throw new KubeconfigException(
                        kubeconfig.userField("as-groups, as-uid or as-user-extra") + " needs as, the user to act as");
            }
            return;
        }
        // The HTTP clients would replace other characters, and so name somebody else.
        if (!Stream.concat(Stream.of(List.of(user.getAs(), uid), groups), extra.values().stream())
                .flatMap(List::stream)
                .allMatch(text -> text != null && text.matches("[ -~]*"))) {
            throw new KubeconfigException(
                    kubeconfig.userField("as, as-groups, as-uid and as-user-extra") + " must be printable ASCII");
        }
        config.setImpersonateUsername(user.getAs());
        config.setImpersonateGroups(groups.toArray(String[]::new));
        config.setImpersonateExtras(extra);
        if (!uid.isEmpty()) {
            config.getCustomHeaders().put("Impersonate-Uid", uid);
        }
    }

    /** Returns the proxy's address with its port. It is never quoted, because it may hold a password. */
    private static URI proxy(Kubeconfig kubeconfig) {
        String field = kubeconfig.clusterField("proxy-url");
        URI url;
        try {
            url = new URI(kubeconfig.cluster().getProxyUrl()).parseServerAuthority();
        } catch (URISyntaxException e) {
            throw new KubeconfigException(field + " is not an address such as http://host:3128");
        }
        String scheme = Objects.toString(url.getScheme(), "");
        if (url.getHost() == null || !scheme.matches("http|socks5")) {
            throw new KubeconfigException(field + " must begin with http:// or socks5://"
                    + (scheme.equals("https") ? ", because fabric8 cannot speak TLS to a proxy" : ""));
        }
        String defaultPort = url.getPort() >= 0 ? "" : scheme.equals("http") ? ":80" : ":1080";
        return URI.create(scheme + "://" + url.getRawAuthority() + defaultPort);
    }
}
