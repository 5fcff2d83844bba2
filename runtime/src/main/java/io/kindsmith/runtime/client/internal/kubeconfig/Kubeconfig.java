package io.kindsmith.runtime.client.internal.kubeconfig;

import io.fabric8.kubernetes.api.model.AuthInfo;
import io.fabric8.kubernetes.api.model.Cluster;
import io.fabric8.kubernetes.api.model.Context;
import io.fabric8.kubernetes.api.model.NamedAuthInfo;
import io.fabric8.kubernetes.api.model.NamedCluster;
import io.fabric8.kubernetes.api.model.NamedContext;
import io.fabric8.kubernetes.client.Config;
import io.fabric8.kubernetes.client.internal.KubeConfigUtils;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One context of a kubeconfig, with its cluster and its user. */
public final class Kubeconfig {
    private final List<Path> paths;
    private final @Nullable String master;
    private final NamedContext context;
    private final NamedCluster cluster;
    private final NamedAuthInfo user;

    private Kubeconfig(
            List<Path> paths, @Nullable String master, NamedContext context, NamedCluster cluster, NamedAuthInfo user) {
        this.paths = paths;
        this.master = master;
        this.context = context;
        this.cluster = cluster;
        this.user = user;
    }

    /**
     * Reads these files, of which there may be none if {@code master} is given.
     *
     * @param contextName the context to use in place of the current one
     * @param master the address to use in place of the cluster's
     */
    public static Kubeconfig load(List<Path> paths, @Nullable String contextName, @Nullable String master) {
        KubeconfigFiles files = new KubeconfigFiles(paths);
        String where = "kubeconfig "
                + String.join(" or ", paths.stream().map(Path::toString).toList());
        NamedContext context = Optional.ofNullable(contextName)
                .or(files::currentContext)
                .map(name -> files.context(name)
                        .orElseThrow(
                                () -> new KubeconfigException((contextName == null ? "current-context" : "--context")
                                        + " is \"" + name + "\", but there is no such context in " + where)))
                .orElseGet(() -> new NamedContext(new Context(), ""));

        String clusterName = Objects.requireNonNullElse(context.getContext().getCluster(), "");
        NamedCluster cluster = files.cluster(clusterName).orElseGet(() -> new NamedCluster(new Cluster(), clusterName));
        String server = master != null ? master : cluster.getCluster().getServer();
        if (server == null || server.isBlank()) {
            throw new KubeconfigException(where + " names no server"
                    + (clusterName.isEmpty() ? "" : " for cluster \"" + clusterName + "\"")
                    + ": check its current-context, or pass --context or --master");
        }
        server = checkUrl(server, master != null ? "--master" : "the server of cluster \"" + clusterName + "\"");
        cluster.getCluster().setServer(server);
        if (master != null) {
            // As in kubectl: that was the name of the other server.
            cluster.getCluster().setTlsServerName(null);
        }

        String userName = Objects.requireNonNullElse(context.getContext().getUser(), "");
        Optional<NamedAuthInfo> user = files.user(userName);
        // A plain HTTP address, such as that of kubectl proxy, needs no user.
        if (user.isEmpty() && !userName.isEmpty() && server.startsWith("https:")) {
            throw new KubeconfigException("context \"" + context.getName() + "\" names user \"" + userName
                    + "\", but there is no such user in " + where);
        }
        return new Kubeconfig(
                paths, master, context, cluster, user.orElseGet(() -> new NamedAuthInfo(userName, new AuthInfo())));
    }

    /** Returns the settings of a Pod whose service account is mounted in {@code directory}. */
    public static Kubeconfig inCluster(String server, Path directory) {
        Cluster cluster = new Cluster();
        cluster.setServer(checkUrl(server, "KUBERNETES_SERVICE_HOST"));
        cluster.setCertificateAuthority(directory.resolve("ca.crt").toString());
        AuthInfo user = new AuthInfo();
        user.setTokenFile(directory.resolve("token").toString());
        String name = "in-cluster";
        String namespace = Material.file(
                "the Pod's namespace", directory.resolve("namespace").toString());
        Context context = new Context(name, List.of(), namespace.strip(), name);
        return new Kubeconfig(
                List.of(),
                null,
                new NamedContext(context, name),
                new NamedCluster(cluster, name),
                new NamedAuthInfo(name, user));
    }

    /**
     * Reads the files again, for credentials that were rotated. It returns this one if they cannot be read just now, or
     * have come to name another server, user or impersonation.
     */
    Kubeconfig reload() {
        // A pipe can be read only once.
        if (paths.isEmpty() || !paths.stream().allMatch(Files::isRegularFile)) {
            return this;
        }
        try {
            Kubeconfig now = load(paths, context.getName(), master);
            return now.identity().equals(identity()) ? now : this;
        } catch (KubeconfigException e) {
            return this;
        }
    }

    private List<@Nullable Object> identity() {
        return Arrays.asList(
                server(),
                user.getName(),
                user().getAs(),
                user().getAsUid(),
                user().getAsGroups(),
                user().getAsUserExtra());
    }

    /** Returns the API server's address, which has a scheme and ends with a slash. */
    public String server() {
        return cluster().getServer();
    }

    /** Returns the context's namespace. */
    Optional<String> namespace() {
        return Optional.ofNullable(context.getContext().getNamespace()).filter(name -> !name.isEmpty());
    }

    Cluster cluster() {
        return cluster.getCluster();
    }

    AuthInfo user() {
        return user.getUser();
    }

    /** Names a field of the cluster, for a message. */
    String clusterField(String field) {
        return field + " of cluster \"" + cluster.getName() + "\"";
    }

    /** Names a field of the user, for a message. */
    String userField(String field) {
        return field + " of user \"" + user.getName() + "\"";
    }

    /** Returns the cluster's trusted certificates as PEM. */
    Optional<String> certificateAuthority() {
        return Material.of(
                clusterField("certificate-authority"),
                cluster().getCertificateAuthority(),
                cluster().getCertificateAuthorityData());
    }

    /** Names the fields that kubectl does not know either, which are probably misspelled. */
    List<String> unknownFields() {
        List<String> unknown = new ArrayList<>();
        names(context.getContext().getAdditionalProperties())
                .forEach(field -> unknown.add(field + " of context \"" + context.getName() + "\""));
        names(cluster().getAdditionalProperties()).forEach(field -> unknown.add(clusterField(field)));
        names(user().getAdditionalProperties()).forEach(field -> unknown.add(userField(field)));
        if (user().getExec() != null) {
            names(user().getExec().getAdditionalProperties()).forEach(field -> unknown.add(userField("exec." + field)));
        }
        return unknown;
    }

    /** With no space after its colon, a field's value is part of its name, and may be a credential. */
    private static Stream<String> names(Map<String, Object> fields) {
        return fields.keySet().stream().map(name -> name.replaceFirst("(?s)([^\\w-]).+", "$1..."));
    }

    /** Copies the settings that fabric8 knows. It would run an exec plugin, unless {@code config} has a token provider. */
    void mergeInto(Config config) {
        var single = new io.fabric8.kubernetes.api.model.Config();
        single.setContexts(List.of(context));
        single.setClusters(List.of(cluster));
        single.setUsers(List.of(user));
        KubeConfigUtils.merge(config, context.getName(), single);
    }

    /**
     * Given an address with no scheme, fabric8 tries TLS, and on failure would send the credentials in the clear. The
     * text is not quoted, because it may hold a password.
     */
    private static String checkUrl(String text, String what) {
        try {
            URI url = new URI(text.contains("://") ? text : "https://" + text);
            if (url.getRawAuthority() != null && url.getRawAuthority().contains("@")) {
                throw new KubeconfigException(what + " must not hold credentials: put them in the kubeconfig's user");
            }
            if (url.getHost() != null
                    && url.getRawQuery() == null
                    && url.getScheme().matches("https?")) {
                return url.toString().replaceFirst("/*$", "/");
            }
        } catch (URISyntaxException e) {
            // Reported below.
        }
        throw new KubeconfigException(what + " is not an address such as https://host:6443");
    }
}
