package io.kindsmith.runtime.client.internal.kubeconfig;

import java.security.KeyStore.PrivateKeyEntry;
import java.security.cert.Certificate;
import java.time.Instant;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What proves who we are. A user may have a header, a certificate, both or neither.
 *
 * @param authorization the value of the {@code Authorization} header
 * @param expiry when it stops being valid; null if it comes from files, which do not say
 */
record Credential(
        @Nullable String authorization,
        @Nullable PrivateKeyEntry keyPair,
        @Nullable Instant expiry) {

    static final String BEARER = "Bearer ";

    /** Returns the header for a token. An HTTP client's own complaint about a bad one would quote it. */
    static String bearer(String field, String token) {
        if (!token.strip().matches("[ -~]+")) {
            throw new KubeconfigException(
                    field + (token.isBlank() ? " is empty" : " has characters that cannot be sent in an HTTP header"));
        }
        return BEARER + token.strip();
    }

    @Nullable
    Certificate certificate() {
        return keyPair == null ? null : keyPair.getCertificate();
    }

    boolean looksTheSameAs(Credential other) {
        return Objects.equals(authorization, other.authorization) && Objects.equals(certificate(), other.certificate());
    }

    boolean isAnonymous() {
        return authorization == null && keyPair == null;
    }

    @Override
    public String toString() {
        return "Credential";
    }
}
