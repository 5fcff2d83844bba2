package io.kindsmith.runtime.client.internal.kubeconfig;

import static io.fabric8.kubernetes.client.utils.Utils.isNotNullOrEmpty;

import io.fabric8.kubernetes.api.model.AuthInfo;
import io.fabric8.kubernetes.api.model.Cluster;
import io.fabric8.kubernetes.api.model.Config;
import io.fabric8.kubernetes.api.model.Context;
import io.fabric8.kubernetes.api.model.ExecConfig;
import io.fabric8.kubernetes.api.model.NamedAuthInfo;
import io.fabric8.kubernetes.api.model.NamedCluster;
import io.fabric8.kubernetes.api.model.NamedContext;
import io.kindsmith.runtime.internal.json.JsonCodec;
import io.kindsmith.runtime.internal.json.JsonException;
import io.kindsmith.yaml.internal.DocumentException;
import io.kindsmith.yaml.internal.Documents;
import io.kindsmith.yaml.internal.Node;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Kubeconfig files, merged as kubectl does it: the first file to have a name, or a current context, wins. */
final class KubeconfigFiles {
    private final List<Path> paths;
    private final List<Config> files;

    KubeconfigFiles(List<Path> paths) {
        this.paths = paths;
        this.files = paths.stream().map(KubeconfigFiles::parse).toList();
    }

    Optional<String> currentContext() {
        return files.stream()
                .map(Config::getCurrentContext)
                .filter(name -> isNotNullOrEmpty(name))
                .findFirst();
    }

    Optional<NamedContext> context(String name) {
        return find("context", name, Config::getContexts, NamedContext::getName);
    }

    Optional<NamedCluster> cluster(String name) {
        return find("cluster", name, Config::getClusters, NamedCluster::getName);
    }

    Optional<NamedAuthInfo> user(String name) {
        return find("user", name, Config::getUsers, NamedAuthInfo::getName);
    }

    private <T> Optional<T> find(
            String what, String name, Function<Config, List<T>> section, Function<T, String> nameOf) {
        for (int i = 0; i < files.size(); i++) {
            List<T> found = entries(section.apply(files.get(i))).stream()
                    .filter(entry -> name.equals(nameOf.apply(entry)))
                    .toList();
            if (found.size() > 1) {
                throw new KubeconfigException(
                        "kubeconfig " + paths.get(i) + " has more than one " + what + " \"" + name + "\"");
            }
            if (!found.isEmpty()) {
                return Optional.of(found.get(0));
            }
        }
        return Optional.empty();
    }

    /**
     * In the result no entry lacks its body, and every path is absolute. Each entry names its file under the key where
     * fabric8 looks for it, to store a renewed OIDC token.
     */
    private static Config parse(Path file) {
        Config parsed = read(file);
        for (NamedContext named : entries(parsed.getContexts())) {
            named.setContext(Objects.requireNonNullElseGet(named.getContext(), Context::new));
            named.setAdditionalProperty("KUBERNETES_CONFIG_CONTEXT_FILE_KEY", file.toFile());
        }
        for (NamedCluster named : entries(parsed.getClusters())) {
            Cluster cluster = Objects.requireNonNullElseGet(named.getCluster(), Cluster::new);
            cluster.setCertificateAuthority(beside(file, cluster.getCertificateAuthority()));
            named.setCluster(cluster);
            named.setAdditionalProperty("KUBERNETES_CONFIG_CLUSTER_FILE_KEY", file.toFile());
        }
        for (NamedAuthInfo named : entries(parsed.getUsers())) {
            named.setUser(Objects.requireNonNullElseGet(named.getUser(), AuthInfo::new));
            resolvePaths(named.getUser(), file);
            named.setAdditionalProperty("KUBERNETES_CONFIG_AUTH_INFO_FILE_KEY", file.toFile());
        }
        return parsed;
    }

    /**
     * fabric8's own reader would load every kind that it knows, which is a fifth of a controller's start-up. A fault is
     * reported by its place alone, because a parser's message may quote a credential.
     */
    private static Config read(Path file) {
        try {
            List<Node> documents = Documents.read(Files.readAllBytes(file));
            Object tree = documents.isEmpty() ? null : documents.get(0).toUntyped();
            return tree == null ? new Config() : JsonCodec.standard().convert(tree, Config.class);
        } catch (NoSuchFileException e) {
            throw new KubeconfigException("kubeconfig " + file + " does not exist");
        } catch (IOException e) {
            throw new KubeconfigException("kubeconfig " + file + " is not a readable file");
        } catch (DocumentException e) {
            throw new KubeconfigException("kubeconfig " + file + " is not valid: see line "
                    + e.location().line());
        } catch (JsonException e) {
            throw new KubeconfigException("kubeconfig " + file + " is not valid: "
                    + (e.field().isEmpty() ? "it is not a mapping" : e.field() + " has the wrong type"));
        }
    }

    private static void resolvePaths(AuthInfo user, Path file) {
        user.setClientCertificate(beside(file, user.getClientCertificate()));
        user.setClientKey(beside(file, user.getClientKey()));
        user.setTokenFile(beside(file, user.getTokenFile()));
        ExecConfig exec = user.getExec();
        // A bare name is looked up in PATH.
        if (exec != null && exec.getCommand() != null && new File(exec.getCommand()).getParent() != null) {
            exec.setCommand(beside(file, exec.getCommand()));
        }
    }

    private static @Nullable String beside(Path file, @Nullable String path) {
        try {
            return path == null || path.isEmpty()
                    ? null
                    : file.toAbsolutePath().resolveSibling(path).toString();
        } catch (InvalidPathException e) {
            throw new KubeconfigException("kubeconfig " + file + " is not valid: it has a path that no file can have");
        }
    }

    /** kubectl writes {@code null} for a section with no entries. */
    private static <T> List<T> entries(@Nullable List<T> section) {
        return section == null
                ? List.of()
                : section.stream().filter(Objects::nonNull).toList();
    }
}
