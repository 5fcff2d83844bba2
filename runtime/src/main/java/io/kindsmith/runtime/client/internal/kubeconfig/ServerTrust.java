package io.kindsmith.runtime.client.internal.kubeconfig;

import static io.fabric8.kubernetes.client.utils.Utils.isNotNullOrEmpty;

import io.fabric8.kubernetes.api.model.Cluster;
import io.fabric8.kubernetes.client.internal.SSLUtils;
import io.kindsmith.runtime.internal.Pem;
import java.io.IOException;
import java.net.Socket;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.CertificateException;
import java.security.cert.X509Certificate;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.TrustManager;
import javax.net.ssl.TrustManagerFactory;
import javax.net.ssl.X509ExtendedTrustManager;
import javax.net.ssl.X509TrustManager;

/** Decides which server certificates are trusted. */
final class ServerTrust {
    private ServerTrust() {}

    /** A cluster's own authority is trusted in place of the JVM's, where fabric8 would trust both. */
    static TrustManager[] of(Kubeconfig kubeconfig) {
        Cluster cluster = kubeconfig.cluster();
        String field = kubeconfig.clusterField("certificate-authority");
        Optional<String> authority = kubeconfig.certificateAuthority();
        try {
            if (Boolean.TRUE.equals(cluster.getInsecureSkipTlsVerify())) {
                if (authority.isPresent()) {
                    throw new KubeconfigException(field + " cannot be used with insecure-skip-tls-verify");
                }
                return SSLUtils.trustManagers(null, null, true, null, null);
            }
            TrustManagerFactory factory = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
            factory.init(
                    authority.isEmpty()
                            ? null
                            : store(Pem.certificates(field, authority.get(), KubeconfigException::new)));
            TrustManager[] managers = factory.getTrustManagers();
            if (isNotNullOrEmpty(cluster.getTlsServerName())) {
                managers[0] = new NamedServer(
                        (X509TrustManager) managers[0],
                        cluster.getTlsServerName(),
                        kubeconfig.clusterField("tls-server-name"));
            }
            return managers;
        } catch (GeneralSecurityException | IOException e) {
            throw new KubeconfigException("cannot set up the trusted certificates: " + e.getMessage());
        }
    }

    private static KeyStore store(List<X509Certificate> authorities) throws GeneralSecurityException, IOException {
        KeyStore store = KeyStore.getInstance(KeyStore.getDefaultType());
        store.load(null, null);
        for (X509Certificate authority : authorities) {
            store.setCertificateEntry("authority-" + store.size(), authority);
        }
        return store;
    }

    /**
     * Checks the server's certificate against a given name. The JDK leaves that check to an extended trust manager, so
     * the host in the address plays no part.
     */
    private static final class NamedServer extends X509ExtendedTrustManager {
        private static final int DNS_NAME = 2;
        private static final int IP_ADDRESS = 7;

        private final X509TrustManager chains;
        private final String name;
        private final String field;

        NamedServer(X509TrustManager chains, String name, String field) {
            this.chains = chains;
            this.name = name.replaceFirst("\\.$", "");
            this.field = field;
        }

        @Override
        public void checkServerTrusted(X509Certificate[] chain, String authType) throws CertificateException {
            try {
                chains.checkServerTrusted(chain, authType);
            } catch (CertificateException e) {
                throw refusal("is not from a trusted authority");
            }
            var names = Objects.requireNonNullElse(chain[0].getSubjectAlternativeNames(), List.<List<?>>of());
            if (names.stream()
                    .noneMatch(
                            entry -> covers((Integer) entry.get(0), entry.get(1).toString()))) {
                throw refusal("is not valid for " + name);
            }
        }

        private boolean covers(int type, String pattern) {
            if (type == DNS_NAME && pattern.startsWith("*.")) {
                int dot = name.indexOf('.');
                return dot > 0 && name.substring(dot).equalsIgnoreCase(pattern.substring(1));
            }
            return (type == DNS_NAME || type == IP_ADDRESS) && name.equalsIgnoreCase(pattern);
        }

        private CertificateException refusal(String why) {
            return new CertificateException("the server's certificate " + why + " (" + field
                    + " is checked, but is not sent as SNI for the server to choose a certificate by)");
        }

        @Override
        public void checkServerTrusted(X509Certificate[] chain, String authType, Socket socket)
                throws CertificateException {
            checkServerTrusted(chain, authType);
        }

        @Override
        public void checkServerTrusted(X509Certificate[] chain, String authType, SSLEngine engine)
                throws CertificateException {
            checkServerTrusted(chain, authType);
        }

        @Override
        public void checkClientTrusted(X509Certificate[] chain, String authType) throws CertificateException {
            throw new CertificateException("only servers are trusted");
        }

        @Override
        public void checkClientTrusted(X509Certificate[] chain, String authType, Socket socket)
                throws CertificateException {
            checkClientTrusted(chain, authType);
        }

        @Override
        public void checkClientTrusted(X509Certificate[] chain, String authType, SSLEngine engine)
                throws CertificateException {
            checkClientTrusted(chain, authType);
        }

        @Override
        public X509Certificate[] getAcceptedIssuers() {
            return chains.getAcceptedIssuers();
        }
    }
}
