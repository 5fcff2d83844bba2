package io.kindsmith.runtime.client;

import io.fabric8.kubernetes.client.KubernetesClientException;

/**
 * No whole answer came, so a write may or may not have taken effect. The cause is the transport's failure, a
 * {@link java.net.SocketTimeoutException} if the server fell silent, or a {@link java.io.InterruptedIOException} if the
 * thread was interrupted, whose flag then stays set.
 */
public final class ConnectionException extends KubernetesClientException {
    private static final long serialVersionUID = 1L;

    ConnectionException(String request, Throwable cause) {
        super(request + " failed: " + cause, cause);
    }
}
