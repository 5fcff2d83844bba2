package io.kindsmith.webhook.internal.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.kindsmith.runtime.internal.Pem;
import io.kindsmith.runtime.metrics.Metrics;
import java.io.IOException;
import java.net.Socket;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.security.KeyStore.PrivateKeyEntry;
import java.security.Principal;
import java.security.PrivateKey;
import java.security.cert.X509Certificate;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.X509ExtendedKeyManager;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Offers the last good pair of {@code tls.crt} and {@code tls.key}. It looks at the files at each TLS handshake. */
final class CertificateWatcher extends X509ExtendedKeyManager {
    private static final Logger log = LoggerFactory.getLogger(CertificateWatcher.class);

    private final Path certificateFile;
    private final Path keyFile;
    private final Metrics.Counter reads;
    private final Metrics.Counter errors;

    // Guarded by `this`. A handshake asks for the key and the chain apart, so the last pair but one stays too.
    private final Map<String, PrivateKeyEntry> pairs = new HashMap<>();
    private int generation;
    private List<String> lastRead = List.of();
    private @Nullable String lastProblem;

    /** Throws {@link IllegalArgumentException} if the folder holds no usable pair. */
    CertificateWatcher(Path directory, Metrics metrics) {
        certificateFile = directory.resolve("tls.crt");
        keyFile = directory.resolve("tls.key");
        reads = metrics.counter("certwatcher_read_certificate_total", Map.of());
        errors = metrics.counter("certwatcher_read_certificate_errors_total", Map.of());
        load();
    }

    /** Returns whether there is a new pair. */
    private synchronized boolean load() {
        String certificate = read(certificateFile);
        String key = read(keyFile);
        if (List.of(certificate, key).equals(lastRead)) {
            return false;
        }
        lastRead = List.of(certificate, key);
        reads.increment();
        // The first certificate of a half-written chain is valid by itself, but no client would trust it.
        if (certificate.lastIndexOf("-----BEGIN") > certificate.lastIndexOf("-----END")) {
            throw new IllegalArgumentException(certificateFile + " ends in the middle of a certificate");
        }
        PrivateKeyEntry pair = Pem.keyPair(
                certificateFile.toString(), certificate, keyFile.toString(), key, IllegalArgumentException::new);
        pairs.remove(String.valueOf(generation - 1));
        pairs.put(String.valueOf(++generation), pair);
        return true;
    }

    private static String read(Path file) {
        try {
            return new String(Files.readAllBytes(file), UTF_8);
        } catch (NoSuchFileException e) {
            throw new IllegalArgumentException(file + " does not exist", e);
        } catch (IOException e) {
            String reason = e instanceof AccessDeniedException ? "permission denied" : e.getMessage();
            throw new IllegalArgumentException("cannot read " + file + ": " + reason, e);
        }
    }

    @Override
    public synchronized @Nullable String chooseEngineServerAlias(
            String keyType, Principal @Nullable [] issuers, @Nullable SSLEngine engine) {
        try {
            if (load()) {
                lastProblem = null;
                log.info("Serving the new certificate in {}", certificateFile);
            }
        } catch (IllegalArgumentException e) {
            if (!String.valueOf(e.getMessage()).equals(lastProblem)) {
                lastProblem = e.getMessage();
                errors.increment();
                log.warn("Still serving the previous certificate: {}", lastProblem);
            }
        }
        String alias = String.valueOf(generation);
        PrivateKey key = getPrivateKey(alias);
        return key != null && key.getAlgorithm().equals(keyType) ? alias : null;
    }

    @Override
    public synchronized X509Certificate @Nullable [] getCertificateChain(String alias) {
        PrivateKeyEntry pair = pairs.get(alias);
        return pair == null ? null : (X509Certificate[]) pair.getCertificateChain();
    }

    @Override
    public synchronized @Nullable PrivateKey getPrivateKey(String alias) {
        PrivateKeyEntry pair = pairs.get(alias);
        return pair == null ? null : pair.getPrivateKey();
    }

    @Override
    public @Nullable String chooseServerAlias(String keyType, Principal[] issuers, Socket socket) {
        return chooseEngineServerAlias(keyType, issuers, null);
    }

    @Override
    public String @Nullable [] getServerAliases(String keyType, Principal[] issuers) {
        String alias = chooseEngineServerAlias(keyType, issuers, null);
        return alias == null ? null : new String[] {alias};
    }

    @Override
    public @Nullable String chooseClientAlias(String[] keyTypes, Principal[] issuers, Socket socket) {
        return null;
    }

    @Override
    public String @Nullable [] getClientAliases(String keyType, Principal[] issuers) {
        return null;
    }
}
