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
import io.fabric8.kubernetes.client.internal.KubeConfigUtils;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Kubeconfig files, merged as kubectl does it: the first file to have a name, or a current context, wins. */
final class KubeconfigFiles {
    private static final Pattern LINE = Pattern.compile("line:? (\\d+), column");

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

    /** In the result no entry lacks its body, and every path is absolute. */
    private static Config parse(Path file) {
        if (!Files.exists(file)) {
            throw new KubeconfigException("kubeconfig " + file + " does not exist");
        }
        if (Files.isDirectory(file) || !Files.isReadable(file)) {
            throw new KubeconfigException("kubeconfig " + file + " is not a readable file");
        }
        // fabric8 fails on a file with no document. A pipe cannot be read twice to find out.
        if (Files.isRegularFile(file)
                && Material.file("kubeconfig " + file, file.toString())
                        .lines()
                        .allMatch(line -> line.isBlank() || line.strip().startsWith("#"))) {
            return new Config();
        }
        try {
            Config parsed = KubeConfigUtils.parseConfig(file.toFile());
            for (NamedContext named : entries(parsed.getContexts())) {
                named.setContext(Objects.requireNonNullElseGet(named.getContext(), Context::new));
            }
            for (NamedCluster named : entries(parsed.getClusters())) {
                Cluster cluster = Objects.requireNonNullElseGet(named.getCluster(), Cluster::new);
                cluster.setCertificateAuthority(beside(file, cluster.getCertificateAuthority()));
                named.setCluster(cluster);
            }
            for (NamedAuthInfo named : entries(parsed.getUsers())) {
                named.setUser(Objects.requireNonNullElseGet(named.getUser(), AuthInfo::new));
                resolvePaths(named.getUser(), file);
            }
            return parsed;
        } catch (RuntimeException e) {
            throw new KubeconfigException("kubeconfig " + file + " is not valid" + lineOf(e));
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
        return path == null || path.isEmpty()
                ? null
                : file.toAbsolutePath().resolveSibling(path).toString();
    }

    /** kubectl writes {@code null} for a section with no entries. */
    private static <T> List<T> entries(@Nullable List<T> section) {
        return section == null
                ? List.of()
                : section.stream().filter(Objects::nonNull).toList();
    }

    /** Only the number is taken from the parser's message, which also quotes the text around the fault. */
    private static String lineOf(Throwable failure) {
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            Matcher line = LINE.matcher(String.valueOf(cause.getMessage()));
            if (line.find()) {
                return ": see line " + line.group(1);
            }
        }
        return "";
    }
}
