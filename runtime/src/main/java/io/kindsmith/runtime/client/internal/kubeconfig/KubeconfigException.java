package io.kindsmith.runtime.client.internal.kubeconfig;

import io.fabric8.kubernetes.client.KubernetesClientException;

/** A setting cannot be honoured. It has no cause, because a parser's message may quote a credential. */
public final class KubeconfigException extends KubernetesClientException {
    private static final long serialVersionUID = 1L;

    public KubeconfigException(String message) {
        super(message);
    }
}
