package io.kindsmith.runtime.client.internal.kubeconfig;

import static io.fabric8.kubernetes.client.utils.Utils.isNotNullOrEmpty;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.fabric8.kubernetes.api.model.Cluster;
import io.fabric8.kubernetes.api.model.ExecConfig;
import io.fabric8.kubernetes.client.utils.Serialization;
import io.kindsmith.runtime.internal.Pem;
import io.kindsmith.runtime.internal.concurrent.Threads;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.security.KeyStore.PrivateKeyEntry;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One run of a credential plugin, by client-go's protocol. No shell is involved, so arguments stay as they are. */
final class ExecPlugin {
    private static final Logger log = LoggerFactory.getLogger(ExecPlugin.class);
    private static final List<String> VERSIONS =
            List.of("client.authentication.k8s.io/v1", "client.authentication.k8s.io/v1beta1");

    /** Long enough for a person to log in with a browser. Every request waits meanwhile. */
    private static final int TIMEOUT_MINUTES = 5;

    private static final int LONGEST_OUTPUT = 1024 * 1024;
    private static final int QUOTED_CHARACTERS = 1000;

    private final Kubeconfig kubeconfig;
    private final ExecConfig exec;
    private final String name;

    /** The end of its standard error. Guarded by itself. */
    private final StringBuilder stderr = new StringBuilder();

    ExecPlugin(Kubeconfig kubeconfig) {
        this.kubeconfig = kubeconfig;
        this.exec = kubeconfig.user().getExec();
        this.name = kubeconfig.userField("exec plugin " + exec.getCommand());
    }

    Credential run() throws InterruptedException {
        Process process = start();
        FutureTask<String> output = new FutureTask<>(() -> readOutput(process));
        FutureTask<Void> errors = new FutureTask<>(() -> logErrors(process), null);
        Threads.daemon("exec-output", output).start();
        Threads.daemon("exec-errors", errors).start();
        try {
            String answer = output.get(TIMEOUT_MINUTES, TimeUnit.MINUTES);
            if (process.exitValue() != 0) {
                awaitBriefly(errors);
                throw failure("failed with status " + process.exitValue());
            }
            return parse(answer);
        } catch (TimeoutException e) {
            throw failure("did not end in " + TIMEOUT_MINUTES + " minutes");
        } catch (ExecutionException e) {
            throw failure("cannot be read: "
                    + Objects.requireNonNullElse(e.getCause(), e).getMessage());
        } finally {
            // Process.destroy would also close standard error before its last lines are logged.
            process.toHandle().destroyForcibly();
        }
    }

    private Process start() {
        if (!isNotNullOrEmpty(exec.getCommand())) {
            throw new KubeconfigException(kubeconfig.userField("exec") + " needs a command");
        }
        if (exec.getApiVersion() == null || !VERSIONS.contains(exec.getApiVersion())) {
            throw failure("needs apiVersion " + String.join(" or ", VERSIONS));
        }
        if (!Objects.toString(exec.getInteractiveMode(), "").matches("Never|IfAvailable|")) {
            throw failure("needs interactiveMode Never or IfAvailable, because a controller has no terminal");
        }
        List<String> command = new ArrayList<>(List.of(exec.getCommand()));
        orEmpty(exec.getArgs()).forEach(argument -> command.add(Objects.toString(argument, "")));
        ProcessBuilder builder = new ProcessBuilder(command);
        try {
            orEmpty(exec.getEnv())
                    .forEach(variable -> builder.environment()
                            .put(Objects.toString(variable.getName(), ""), Objects.toString(variable.getValue(), "")));
            builder.environment().put("KUBERNETES_EXEC_INFO", request());
            Process process = builder.start();
            process.getOutputStream().close();
            return process;
        } catch (IllegalArgumentException e) {
            throw failure("has an entry in env that is not a valid variable");
        } catch (IOException e) {
            throw failure("cannot be started: "
                    + Objects.requireNonNullElse(e.getCause(), e).getMessage()
                    + (isNotNullOrEmpty(exec.getInstallHint()) ? ". " + exec.getInstallHint() : ""));
        }
    }

    private String request() {
        Map<String, Object> spec = Boolean.TRUE.equals(exec.getProvideClusterInfo())
                ? Map.of("interactive", false, "cluster", clusterInfo())
                : Map.of("interactive", false);
        return Serialization.asJson(Map.of("apiVersion", exec.getApiVersion(), "kind", "ExecCredential", "spec", spec));
    }

    private Map<String, @Nullable Object> clusterInfo() {
        Cluster cluster = kubeconfig.cluster();
        Map<String, @Nullable Object> info = new LinkedHashMap<>();
        info.put("server", kubeconfig.server().replaceFirst("/$", ""));
        info.put("tls-server-name", cluster.getTlsServerName());
        info.put("insecure-skip-tls-verify", cluster.getInsecureSkipTlsVerify());
        info.put("proxy-url", cluster.getProxyUrl());
        info.put("disable-compression", cluster.getDisableCompression());
        kubeconfig
                .certificateAuthority()
                .ifPresent(pem -> info.put(
                        "certificate-authority-data", Base64.getEncoder().encodeToString(pem.getBytes(UTF_8))));
        orEmpty(cluster.getExtensions()).stream()
                .filter(extension -> "client.authentication.k8s.io/exec".equals(extension.getName()))
                .forEach(extension -> info.put("config", extension.getExtension()));
        info.values().removeIf(Objects::isNull);
        return info;
    }

    /** Returns once the process has ended. */
    private static String readOutput(Process process) throws IOException, InterruptedException {
        try (InputStream output = process.getInputStream()) {
            byte[] bytes = output.readNBytes(LONGEST_OUTPUT + 1);
            if (bytes.length > LONGEST_OUTPUT) {
                throw new IOException("it printed more than 1 MiB");
            }
            process.waitFor();
            return new String(bytes, UTF_8);
        }
    }

    /** Lines are logged as they come, because one may ask somebody to log in. */
    private void logErrors(Process process) {
        try (BufferedReader lines = process.errorReader(UTF_8)) {
            for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                log.info("{}: {}", exec.getCommand(), line);
                synchronized (stderr) {
                    stderr.append(line).append(' ');
                    stderr.delete(0, Math.max(0, stderr.length() - QUOTED_CHARACTERS));
                }
            }
        } catch (IOException e) {
            // The process has been ended.
        }
    }

    /** A process that the plugin left running may hold the stream open. */
    private static void awaitBriefly(FutureTask<Void> errors) throws InterruptedException, ExecutionException {
        try {
            errors.get(5, TimeUnit.SECONDS);
        } catch (TimeoutException e) {
            // What has come so far is quoted.
        }
    }

    /** The output is never quoted, because it holds the credential. */
    private Credential parse(String output) {
        Map<?, ?> answer;
        try {
            answer = Objects.requireNonNull(Serialization.unmarshal(output, Map.class));
        } catch (RuntimeException e) {
            throw failure("did not print an ExecCredential");
        }
        if (!"ExecCredential".equals(answer.get("kind"))
                || !exec.getApiVersion().equals(answer.get("apiVersion"))) {
            throw failure("did not print an ExecCredential of " + exec.getApiVersion());
        }
        Map<?, ?> status = answer.get("status") instanceof Map<?, ?> map ? map : Map.of();
        Optional<String> token = text(status, "token");
        String certificate = text(status, "clientCertificateData").orElse("");
        String key = text(status, "clientKeyData").orElse("");
        PrivateKeyEntry keyPair = certificate.isEmpty() && key.isEmpty()
                ? null
                : Pem.keyPair(
                        "the certificate from " + name,
                        certificate,
                        "the key from " + name,
                        key,
                        KubeconfigException::new);
        if (token.isEmpty() && keyPair == null) {
            throw failure("printed neither a token nor a certificate");
        }
        try {
            return new Credential(
                    token.map(text -> Credential.bearer("the token from " + name, text))
                            .orElse(null),
                    keyPair,
                    text(status, "expirationTimestamp").map(Instant::parse).orElse(Instant.MAX));
        } catch (DateTimeParseException e) {
            throw failure("printed an expirationTimestamp that is not an RFC 3339 time");
        }
    }

    private static Optional<String> text(Map<?, ?> status, String field) {
        return Optional.ofNullable(status.get(field)).map(Object::toString).filter(text -> !text.isEmpty());
    }

    private static <T> List<T> orEmpty(@Nullable List<T> list) {
        return list == null ? List.of() : list;
    }

    private KubeconfigException failure(String what) {
        String said;
        synchronized (stderr) {
            said = stderr.toString().strip();
        }
        return new KubeconfigException(name + " " + what + (said.isEmpty() ? "" : ": " + said));
    }
}
