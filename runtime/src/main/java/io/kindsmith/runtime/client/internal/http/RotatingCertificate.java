package io.kindsmith.runtime.client.internal.http;

import java.io.IOException;
import java.security.cert.Certificate;
import java.time.Duration;
import javax.net.ssl.KeyManager;
import org.jspecify.annotations.Nullable;

/** A key manager whose client certificate may be replaced while it is in use. */
public interface RotatingCertificate extends KeyManager {
    /**
     * Fetches new credentials if the latest have expired, and waits for them no longer than {@code timeout}.
     *
     * @return what replaces the credentials that are then the latest
     */
    Renewal renewIfDue(Duration timeout) throws IOException;

    /** Returns the certificate that the next handshake presents, if any. It never blocks. */
    @Nullable
    Certificate latest();
}
