package io.kindsmith.runtime.manager;

import io.fabric8.kubernetes.api.model.NamedCluster;
import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.internal.KubeConfigUtils;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;

/**
 * Finds the API server and its credentials: from the flags, then {@code KUBECONFIG}, then the Pod's service account. It
 * never falls back to {@code ~/.kube/config}, so a controller cannot start on whichever cluster kubectl last used.
 */
record ClusterConfig(Map<String, String> environment, Path serviceAccount) {
    static final Path SERVICE_ACCOUNT = Path.of("/var/run/secrets/kubernetes.io/serviceaccount");

    /** Stands for no address, and is never connected to. */
    private static final String NO_SERVER = "https://none.invalid/";

    Config load(Flags flags) {
        Optional<String> master = flags.text(Flags.Flag.MASTER).map(url -> checkUrl(url, "--master"));
        Config config = flags.text(Flags.Flag.KUBECONFIG)
                .map(file -> fromFiles(List.of(new File(file))))
                .or(() -> variable("KUBECONFIG").map(ClusterConfig::fromPathList))
                .or(() -> master.isEmpty() ? inCluster() : Optional.of(blank()))
                .orElseThrow(() -> new ManagerException(
                        "no kubeconfig, and not running in a cluster: pass --kubeconfig FILE or set KUBECONFIG"));
        master.ifPresent(config::setMasterUrl);
        if (config.getMasterUrl().equals(NO_SERVER)) {
            throw new ManagerException("the kubeconfig names no server: check its current-context, or pass --master");
        }
        config.setMasterUrl(checkUrl(config.getMasterUrl(), "the kubeconfig's server"));
        if (config.getNamespace() == null && !flags.namespaces().isEmpty()) {
            config.setNamespace(flags.namespaces().get(0));
        }
        return config;
    }

    /** Without fabric8's default address, which a kubeconfig that names no server would otherwise be left with. */
    private static Config blank() {
        Config config = Config.empty();
        config.setMasterUrl(NO_SERVER);
        return config;
    }

    /** As for kubectl, files in the list need not all exist. */
    private static Config fromPathList(String paths) {
        List<File> files = Arrays.stream(paths.split(File.pathSeparator, -1))
                .map(File::new)
                .filter(File::exists)
                .toList();
        if (files.isEmpty()) {
            boolean looksLikeContent = paths.contains("\n") || paths.contains("{") || paths.length() > 500;
            throw new ManagerException(
                    "KUBECONFIG names no kubeconfig file that exists" + (looksLikeContent ? "" : ": " + paths));
        }
        return fromFiles(files);
    }

    private static Config fromFiles(List<File> files) {
        Config config = blank();
        var parsed = files.stream().map(ClusterConfig::parse).toArray(io.fabric8.kubernetes.api.model.Config[]::new);
        try {
            KubeConfigUtils.merge(config, null, parsed);
        } catch (RuntimeException e) {
            throw new ManagerException("cannot use the current context of kubeconfig " + files + " ("
                    + e.getClass().getSimpleName() + ")");
        }
        return config;
    }

    private static io.fabric8.kubernetes.api.model.Config parse(File file) {
        if (!file.exists()) {
            throw new ManagerException("kubeconfig " + file + " does not exist");
        }
        if (file.isDirectory() || !file.canRead()) {
            throw new ManagerException("kubeconfig " + file + " is not a readable file");
        }
        try {
            var parsed = KubeConfigUtils.parseConfig(file);
            parsed.getClusters().stream()
                    .map(NamedCluster::getCluster)
                    .filter(Objects::nonNull)
                    .forEach(cluster -> cluster.setServer(withScheme(cluster.getServer())));
            return parsed;
        } catch (RuntimeException e) {
            // A parser's message quotes the text around the fault, which may be a token, so it is left out.
            throw new ManagerException("kubeconfig " + file + " is not valid" + lineOf(e));
        }
    }

    /** Given an address with no scheme, fabric8 tries TLS, and on failure would send the credentials in the clear. */
    private static String withScheme(@Nullable String server) {
        if (server == null || server.isBlank()) {
            return NO_SERVER;
        }
        if (!server.contains("://")) {
            return "https://" + server;
        }
        return server.matches("(?s)https?://.*") ? server : NO_SERVER;
    }

    private static String lineOf(Throwable failure) {
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof JacksonException e
                    && e.getLocation() != null
                    && e.getLocation().getLineNr() > 0) {
                return ": see line " + e.getLocation().getLineNr();
            }
        }
        return "";
    }

    private Optional<Config> inCluster() {
        return variable("KUBERNETES_SERVICE_HOST").map(host -> {
            Config config = blank();
            config.setMasterUrl("https://" + (host.contains(":") ? "[" + host + "]" : host) + ":"
                    + variable("KUBERNETES_SERVICE_PORT").orElse("443"));
            config.setCaCertFile(serviceAccount.resolve("ca.crt").toString());
            read("token");
            // The kubelet rotates the token, so it is read for each request.
            config.setOauthTokenProvider(() -> read("token"));
            config.setNamespace(read("namespace"));
            return config;
        });
    }

    private String read(String name) {
        Path file = serviceAccount.resolve(name);
        try {
            return Files.readString(file).strip();
        } catch (IOException e) {
            throw new ManagerException("cannot read " + file + ": mount a service account, or pass --kubeconfig FILE");
        }
    }

    private Optional<String> variable(String name) {
        return Optional.ofNullable(environment.get(name)).filter(value -> !value.isEmpty());
    }

    /** The text is not quoted, because it may hold a password. */
    private static String checkUrl(String text, String what) {
        try {
            URI url = new URI(text.contains("://") ? text : "https://" + text);
            if (url.getRawAuthority() != null && url.getRawAuthority().contains("@")) {
                throw new ManagerException(what + " must not hold credentials: put them in the kubeconfig's user");
            }
            if (url.getHost() != null
                    && url.getRawQuery() == null
                    && url.getScheme().matches("https?")) {
                return url.toString().replaceFirst("/*$", "/");
            }
        } catch (URISyntaxException e) {
            // Reported below.
        }
        throw new ManagerException(what + " is not an address such as https://host:6443");
    }
}
