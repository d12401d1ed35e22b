package io.trailgate.server.access;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.trailgate.core.Problem;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.PrivateKey;
import java.security.Signature;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.security.spec.PKCS8EncodedKeySpec;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Certificates and keys as text. */
public final class Pem {
    private static final Pattern KEY = Pattern.compile("-----BEGIN PRIVATE KEY-----([^-]+)-----END");
    private static final Pattern CERTIFICATE = Pattern.compile("-----BEGIN CERTIFICATE-----([^-]+)-----END");

    private Pem() {}

    public static String read(Path file) {
        try {
            return new String(Files.readAllBytes(file), UTF_8);
        } catch (IOException e) {
            throw Problem.ofFile(file, e).stop(e);
        }
    }

    /** At least one. The source names the text in a refusal. */
    public static List<X509Certificate> certificates(String source, String text) {
        Problem none = new Problem(
                "BAD_CERTIFICATE",
                source + " holds no readable certificate.",
                "Give one in PEM format, which starts with -----BEGIN CERTIFICATE-----.");
        List<X509Certificate> all = new ArrayList<>();
        try {
            for (Matcher block = CERTIFICATE.matcher(text); block.find(); ) {
                all.add((X509Certificate) CertificateFactory.getInstance("X.509")
                        .generateCertificate(
                                new ByteArrayInputStream(Base64.getMimeDecoder().decode(block.group(1)))));
            }
        } catch (CertificateException | IllegalArgumentException e) {
            throw none.stop(e);
        }
        if (all.isEmpty()) {
            throw none.stop();
        }
        return all;
    }

    /** The private half of the certificate's key. */
    static PrivateKey key(Path file, X509Certificate certificate) {
        Matcher block = KEY.matcher(read(file));
        if (!block.find()) {
            throw new Problem(
                            "BAD_CERTIFICATE",
                            file + " holds no unencrypted PKCS #8 key.",
                            "Convert it: openssl pkcs8 -topk8 -nocrypt -in " + file)
                    .stop();
        }
        Problem other = new Problem(
                "BAD_CERTIFICATE",
                file + " is not the key of the certificate.",
                "Give the key that the file's first certificate was made for.");
        String algorithm = certificate.getPublicKey().getAlgorithm();
        try {
            PrivateKey key = KeyFactory.getInstance(algorithm)
                    .generatePrivate(
                            new PKCS8EncodedKeySpec(Base64.getMimeDecoder().decode(block.group(1))));
            Signature proof = Signature.getInstance(
                    Map.of("RSA", "SHA256withRSA", "EC", "SHA256withECDSA").getOrDefault(algorithm, algorithm));
            proof.initSign(key);
            byte[] signed = proof.sign();
            proof.initVerify(certificate.getPublicKey());
            if (!proof.verify(signed)) {
                throw other.stop();
            }
            return key;
        } catch (GeneralSecurityException | IllegalArgumentException e) {
            throw other.stop(e);
        }
    }

    public static String of(X509Certificate certificate) {
        try {
            return block("CERTIFICATE", certificate.getEncoded());
        } catch (CertificateException e) {
            throw new IllegalStateException(e);
        }
    }

    static String block(String label, byte[] content) {
        return "-----BEGIN " + label + "-----\n"
                + Base64.getMimeEncoder(64, new byte[] {'\n'}).encodeToString(content) + "\n-----END " + label
                + "-----\n";
    }
}
