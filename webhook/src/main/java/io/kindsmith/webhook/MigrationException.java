package io.kindsmith.webhook;

import io.fabric8.kubernetes.client.KubernetesClientException;
import org.jspecify.annotations.Nullable;

/** A {@link StorageMigration} did not finish, and left {@code status.storedVersions} as it was. It can be run again. */
public final class MigrationException extends KubernetesClientException {
    private static final long serialVersionUID = 1L;

    MigrationException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
