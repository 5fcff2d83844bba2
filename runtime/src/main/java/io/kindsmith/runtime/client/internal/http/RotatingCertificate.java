package io.kindsmith.runtime.client.internal.http;

import java.security.cert.Certificate;
import javax.net.ssl.KeyManager;
import org.jspecify.annotations.Nullable;

/** A key manager whose client certificate may be replaced while it is in use. */
public interface RotatingCertificate extends KeyManager {
    /** Fetches another certificate if the latest has expired or was refused. It may block. */
    void renewIfDue();

    /** Returns the certificate that the next handshake presents, if any. It never blocks. */
    @Nullable
    Certificate latest();
}
