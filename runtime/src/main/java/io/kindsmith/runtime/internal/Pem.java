package io.kindsmith.runtime.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.fabric8.kubernetes.client.internal.CertUtils;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.KeyStore;
import java.security.KeyStore.PrivateKeyEntry;
import java.security.PrivateKey;
import java.security.Signature;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.security.spec.PKCS8EncodedKeySpec;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads certificates and private keys. As in Go, blocks of other types and text between blocks are skipped. The caller's
 * {@code failure} makes the exception from a message, which names a field or file and never quotes it.
 */
public final class Pem {
    private static final Pattern CERTIFICATE = Pattern.compile("-----BEGIN CERTIFICATE-----([^-]*)-----END");
    private static final Pattern KEY =
            Pattern.compile("-----BEGIN ((RSA |EC )?PRIVATE KEY)-----([^-]*)-----END \\1-----");

    private Pem() {}

    public static List<X509Certificate> certificates(
            String field, String pem, Function<String, RuntimeException> failure) {
        List<X509Certificate> certificates = new ArrayList<>();
        try {
            for (Matcher block = CERTIFICATE.matcher(pem); block.find(); ) {
                InputStream der =
                        new ByteArrayInputStream(Base64.getMimeDecoder().decode(block.group(1)));
                certificates.add((X509Certificate)
                        CertificateFactory.getInstance("X.509").generateCertificate(der));
            }
        } catch (CertificateException | IllegalArgumentException e) {
            throw failure.apply(field + " holds a damaged certificate");
        }
        if (certificates.isEmpty()) {
            throw failure.apply(field + " holds no PEM certificate");
        }
        return certificates;
    }

    /** Takes RSA, EC and Ed25519 keys, as PKCS#8, PKCS#1 or SEC1. */
    public static PrivateKeyEntry keyPair(
            String certificateField,
            String certificatePem,
            String keyField,
            String keyPem,
            Function<String, RuntimeException> failure) {
        List<X509Certificate> chain = certificates(certificateField, certificatePem, failure);
        Matcher block = KEY.matcher(keyPem);
        if (!block.find()) {
            throw failure.apply(
                    keyField + (keyPem.contains("ENCRYPTED") ? " is encrypted" : " holds no PEM private key"));
        }
        X509Certificate leaf = chain.get(0);
        try {
            PrivateKey key = privateKey(block, leaf);
            if (belongTogether(key, leaf)) {
                return new PrivateKeyEntry(key, chain.toArray(X509Certificate[]::new));
            }
        } catch (GeneralSecurityException | IOException | RuntimeException e) {
            // Reported below.
        }
        throw failure.apply(keyField + " is damaged, or is not the key of " + certificateField);
    }

    /** A PKCS#8 block does not say in its label what kind of key it holds, so the certificate tells. */
    private static PrivateKey privateKey(Matcher block, X509Certificate leaf)
            throws GeneralSecurityException, IOException {
        String algorithm = leaf.getPublicKey().getAlgorithm();
        if (block.group(2) == null) {
            byte[] der = Base64.getMimeDecoder().decode(block.group(3));
            return KeyFactory.getInstance(algorithm).generatePrivate(new PKCS8EncodedKeySpec(der));
        }
        // fabric8 reads the two older formats, but only into a key store, under the issuer's name.
        char[] password = "unused".toCharArray();
        KeyStore store = CertUtils.createKeyStore(
                new ByteArrayInputStream(leaf.getEncoded()),
                new ByteArrayInputStream(block.group().getBytes(UTF_8)),
                algorithm,
                password,
                null,
                null);
        return (PrivateKey) store.getKey(leaf.getIssuerX500Principal().getName(), password);
    }

    /** While they are being rotated, one of the two files may still be the old one. */
    private static boolean belongTogether(PrivateKey key, X509Certificate certificate) throws GeneralSecurityException {
        Signature signature = Signature.getInstance(
                switch (key.getAlgorithm()) {
                    case "RSA" -> "SHA256withRSA";
                    case "EC" -> "SHA256withECDSA";
                    default -> key.getAlgorithm();
                });
        signature.initSign(key);
        signature.update((byte) 0);
        byte[] signed = signature.sign();
        signature.initVerify(certificate.getPublicKey());
        signature.update((byte) 0);
        return signature.verify(signed);
    }
}
