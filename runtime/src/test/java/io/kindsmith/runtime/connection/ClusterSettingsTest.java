package io.kindsmith.runtime.connection;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.kindsmith.runtime.client.ApiClient;
import io.kindsmith.runtime.client.ConnectionException;
import io.kindsmith.testkit.KubernetesExtension;
import java.io.IOException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** How a kubeconfig's cluster is reached and trusted, on a real API server. */
@ParameterizedClass
@EnumSource(HttpTransport.class)
class ClusterSettingsTest extends ConnectionTestBase {
    @RegisterExtension
    static final KubernetesExtension kubernetes = realServer();

    private TunnelProxy proxy;

    ClusterSettingsTest(HttpTransport transport) {
        super(kubernetes, transport);
    }

    @BeforeEach
    void startProxy() throws IOException {
        proxy = new TunnelProxy(kubernetes.url().getPort());
    }

    @AfterEach
    void stopProxy() throws IOException {
        proxy.close();
    }

    private ApiClient connectTo(String cluster) throws Exception {
        return connect(kubeconfig(cluster, "token: " + adminToken()));
    }

    /** Only the proxy leads there, and the server's certificate does not have that address. */
    private String anotherAddress() {
        return "server: 'https://127.0.0.2:" + kubernetes.url().getPort() + "', proxy-url: 'http://" + proxy.address()
                + "'";
    }

    @Test
    void anHttpProxyIsUsedForAnHttpsServer() throws Exception {
        assertThat(whoAmI(connectTo(cluster() + ", proxy-url: 'http://" + proxy.address() + "'")))
                .isEqualTo("admin");
        assertThat(proxy.heads)
                .contains("CONNECT " + kubernetes.url().getAuthority() + " HTTP/1.1")
                .noneMatch(line -> line.contains(adminToken()));
    }

    @Test
    void aSocksProxyIsUsedOnVertxAndRefusedOnTheJdk() throws Exception {
        String cluster = cluster() + ", proxy-url: 'socks5://" + proxy.address() + "'";
        if (transport == HttpTransport.JDK) {
            assertThatThrownBy(() -> connectTo(cluster)).hasMessageContainingAll("proxy-url", "SOCKS");
        } else {
            assertThat(whoAmI(connectTo(cluster))).isEqualTo("admin");
            assertThat(proxy.heads).containsOnly("SOCKS5");
        }
    }

    @Test
    void theCertificateIsCheckedAgainstTheTlsServerNameInPlaceOfTheAddress() throws Exception {
        ApiClient unnamed = connectTo(anotherAddress() + ", " + trust());
        assertThatThrownBy(() -> whoAmI(unnamed)).isInstanceOf(ConnectionException.class);

        assertThat(whoAmI(connectTo(anotherAddress() + ", tls-server-name: Kubernetes.default, " + trust())))
                .isEqualTo("admin");

        ApiClient misnamed = connectTo(cluster() + ", tls-server-name: shop.default");
        assertThatThrownBy(() -> whoAmI(misnamed))
                .isInstanceOf(ConnectionException.class)
                .rootCause()
                .hasMessageContainingAll("not valid for shop.default", "tls-server-name");
    }

    @Test
    void anotherAuthoritysServerIsRefusedUnlessVerificationIsOff() throws Exception {
        String otherAuthority = "server: '" + kubernetes.url() + "', certificate-authority: '" + tls("ca.crt") + "'";
        for (String name : new String[] {"", ", tls-server-name: kubernetes"}) {
            ApiClient api = connectTo(otherAuthority + name);
            assertThatThrownBy(() -> whoAmI(api)).isInstanceOf(ConnectionException.class);
        }
        assertThat(whoAmI(connectTo(anotherAddress() + ", insecure-skip-tls-verify: true")))
                .isEqualTo("admin");
    }
}
