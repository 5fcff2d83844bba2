package io.kindsmith.runtime.manager;

import io.kindsmith.runtime.client.internal.kubeconfig.Kubeconfig;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Finds the API server and its credentials: from the flags, then {@code KUBECONFIG}, then the Pod's service account. It
 * never falls back to {@code ~/.kube/config}, so a controller cannot start on whichever cluster kubectl last used.
 */
record ClusterConfig(Map<String, String> environment, Path serviceAccount) {
    static final Path SERVICE_ACCOUNT = Path.of("/var/run/secrets/kubernetes.io/serviceaccount");

    Kubeconfig load(CommandLine given) {
        String master = given.get(StandardFlags.MASTER).orElse(null);
        String context = given.get(StandardFlags.CONTEXT).orElse(null);
        List<Path> files = given.get(StandardFlags.KUBECONFIG)
                .map(file -> List.of(Path.of(file)))
                .or(() -> variable("KUBECONFIG").map(ClusterConfig::existing))
                .orElse(List.of());
        if (files.isEmpty() && context != null) {
            throw new ManagerException("--context needs a kubeconfig: pass --kubeconfig FILE or set KUBECONFIG");
        }
        return files.isEmpty() && master == null ? inCluster() : Kubeconfig.load(files, context, master);
    }

    /** As for kubectl, files in the list need not all exist. */
    private static List<Path> existing(String paths) {
        List<Path> files = Arrays.stream(paths.split(File.pathSeparator, -1))
                .map(File::new)
                .filter(File::exists)
                .map(File::toPath)
                .toList();
        if (files.isEmpty()) {
            boolean looksLikeContent = paths.contains("\n") || paths.contains("{") || paths.length() > 500;
            throw new ManagerException(
                    "KUBECONFIG names no kubeconfig file that exists" + (looksLikeContent ? "" : ": " + paths));
        }
        return files;
    }

    private Kubeconfig inCluster() {
        String host = variable("KUBERNETES_SERVICE_HOST")
                .orElseThrow(() -> new ManagerException(
                        "no kubeconfig, and not running in a cluster: pass --kubeconfig FILE or set KUBECONFIG"));
        Path token = serviceAccount.resolve("token");
        if (!Files.isReadable(token)) {
            throw new ManagerException("cannot read " + token + ": mount a service account, or pass --kubeconfig FILE");
        }
        String port = variable("KUBERNETES_SERVICE_PORT").orElse("443");
        return Kubeconfig.inCluster((host.contains(":") ? "[" + host + "]" : host) + ":" + port, serviceAccount);
    }

    private Optional<String> variable(String name) {
        return Optional.ofNullable(environment.get(name)).filter(value -> !value.isEmpty());
    }
}
