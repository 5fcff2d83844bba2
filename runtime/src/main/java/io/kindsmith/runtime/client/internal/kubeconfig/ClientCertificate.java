package io.kindsmith.runtime.client.internal.kubeconfig;

import io.kindsmith.runtime.client.internal.http.Renewal;
import io.kindsmith.runtime.client.internal.http.RotatingCertificate;
import java.io.IOException;
import java.net.Socket;
import java.security.KeyStore.PrivateKeyEntry;
import java.security.Principal;
import java.security.PrivateKey;
import java.security.cert.Certificate;
import java.security.cert.X509Certificate;
import java.time.Duration;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.X509ExtendedKeyManager;
import org.jspecify.annotations.Nullable;

/** Presents the user's latest certificate in each TLS handshake, whichever issuers the server names. */
final class ClientCertificate extends X509ExtendedKeyManager implements RotatingCertificate {
    private static final String ALIAS = "client";

    /** A handshake asks for the alias, the key and the chain in three calls, between which they may be rotated. */
    private static final ThreadLocal<@Nullable PrivateKeyEntry> CHOSEN = new ThreadLocal<>();

    private final Credentials credentials;

    ClientCertificate(Credentials credentials) {
        this.credentials = credentials;
    }

    @Override
    public Renewal renewIfDue(Duration timeout) throws IOException {
        return credentials.renewIfDue(timeout);
    }

    @Override
    public @Nullable Certificate latest() {
        return credentials.latest().certificate();
    }

    @Override
    public @Nullable String chooseEngineClientAlias(String[] keyTypes, Principal[] issuers, SSLEngine engine) {
        return choose();
    }

    @Override
    public @Nullable String chooseClientAlias(String[] keyTypes, Principal[] issuers, Socket socket) {
        return choose();
    }

    private @Nullable String choose() {
        CHOSEN.set(credentials.latest().keyPair());
        return CHOSEN.get() == null ? null : ALIAS;
    }

    @Override
    public @Nullable PrivateKey getPrivateKey(String alias) {
        PrivateKeyEntry keyPair = CHOSEN.get();
        return keyPair == null ? null : keyPair.getPrivateKey();
    }

    @Override
    public X509Certificate @Nullable [] getCertificateChain(String alias) {
        PrivateKeyEntry keyPair = CHOSEN.get();
        return keyPair == null ? null : (X509Certificate[]) keyPair.getCertificateChain();
    }

    @Override
    public String[] getClientAliases(String keyType, Principal[] issuers) {
        return new String[] {ALIAS};
    }

    @Override
    public String[] getServerAliases(String keyType, Principal[] issuers) {
        return new String[0];
    }

    @Override
    public @Nullable String chooseServerAlias(String keyType, Principal[] issuers, Socket socket) {
        return null;
    }
}
