package io.trailgate.server.access;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.trailgate.core.Folders;
import io.trailgate.core.Problem;
import io.trailgate.deployment.home.Home;
import java.io.IOException;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.CertificateException;
import java.security.cert.X509Certificate;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;

/** The files with which the server proves who it is. */
public record Identity(Path certificate, Path key) {
    /** Of key stores that never leave the memory or the owner's folder. */
    private static final String STORE_PASSWORD = "trailgate";

    private static final int VALID_DAYS = 3650;

    /** The home's self-signed one. It is made anew if it has expired or does not name the address. */
    public static Identity own(Home home, InetAddress address, Consumer<String> console) {
        Identity own = new Identity(
                home.configFolder().resolve("certificate.pem"),
                home.configFolder().resolve("key.pem"));
        InetAddress named = address.isAnyLocalAddress() ? InetAddress.getLoopbackAddress() : address;
        if (!own.serves(named)) {
            own.generate(named);
            console.accept("Made a new self-signed certificate.");
        }
        console.accept("Clients and other deployments must trust " + own.certificate() + ".");
        return own;
    }

    private boolean serves(InetAddress address) {
        if (!Files.exists(certificate) || !Files.exists(key)) {
            return false;
        }
        X509Certificate first = chain().get(0);
        try {
            first.checkValidity();
            return Objects.requireNonNullElse(first.getSubjectAlternativeNames(), List.<List<?>>of()).stream()
                    .anyMatch(name -> literal(address).equals(name.get(1)));
        } catch (CertificateException e) {
            return false;
        }
    }

    private static String literal(InetAddress address) {
        return address.getHostAddress().replaceFirst("%.*", "");
    }

    /** The JDK makes certificates only through its keytool. */
    private void generate(InetAddress address) {
        Path draft = key.resolveSibling("draft.p12");
        String names = Stream.concat(
                        Stream.of("dns:localhost", "ip:127.0.0.1", "ip:::1", "ip:" + literal(address)),
                        hostName().stream().map(name -> "dns:" + name))
                .distinct()
                .collect(Collectors.joining(","));
        Folders.delete(draft);
        // The certificate is written last, so that a crash cannot leave it beside another key.
        Folders.delete(certificate);
        try {
            Process keytool = new ProcessBuilder(
                            Path.of(System.getProperty("java.home"), "bin", "keytool")
                                    .toString(),
                            "-genkeypair",
                            "-alias",
                            "own",
                            "-keyalg",
                            "EC",
                            "-groupname",
                            "secp256r1",
                            "-startdate",
                            "-1d",
                            "-validity",
                            Integer.toString(VALID_DAYS),
                            "-dname",
                            "CN=Trailgate " + Passwords.random(),
                            "-ext",
                            "san=" + names,
                            "-storetype",
                            "PKCS12",
                            "-keystore",
                            draft.toString(),
                            "-storepass",
                            STORE_PASSWORD)
                    .redirectErrorStream(true)
                    .start();
            String said = new String(keytool.getInputStream().readAllBytes(), UTF_8);
            if (keytool.onExit().join().exitValue() != 0) {
                throw new IOException(said.strip());
            }
            KeyStore store = KeyStore.getInstance(draft.toFile(), STORE_PASSWORD.toCharArray());
            Folders.replace(
                    key,
                    Pem.block(
                                    "PRIVATE KEY",
                                    store.getKey("own", STORE_PASSWORD.toCharArray())
                                            .getEncoded())
                            .getBytes(UTF_8));
            Folders.replace(
                    certificate,
                    Pem.of((X509Certificate) store.getCertificate("own")).getBytes(UTF_8));
        } catch (IOException | GeneralSecurityException e) {
            throw new Problem(
                            "BAD_CERTIFICATE",
                            "No certificate could be made: " + e.getMessage(),
                            "Give one with --certificate and --key.")
                    .stop(e);
        } finally {
            Folders.delete(draft);
        }
    }

    private static Optional<String> hostName() {
        try {
            return Optional.of(InetAddress.getLocalHost().getHostName())
                    .filter(name -> name.matches("[A-Za-z0-9][A-Za-z0-9.-]*"));
        } catch (UnknownHostException e) {
            return Optional.empty();
        }
    }

    public List<X509Certificate> chain() {
        return Pem.certificates(certificate.toString(), Pem.read(certificate));
    }

    public SSLContext context() {
        List<X509Certificate> chain = chain();
        try {
            KeyStore store = KeyStore.getInstance("PKCS12");
            store.load(null, null);
            store.setKeyEntry(
                    "own",
                    Pem.key(key, chain.get(0)),
                    STORE_PASSWORD.toCharArray(),
                    chain.toArray(X509Certificate[]::new));
            KeyManagerFactory keys = KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
            keys.init(store, STORE_PASSWORD.toCharArray());
            SSLContext context = SSLContext.getInstance("TLS");
            context.init(keys.getKeyManagers(), null, null);
            return context;
        } catch (IOException | GeneralSecurityException e) {
            throw new Problem(
                            "BAD_CERTIFICATE",
                            certificate + " cannot be used: " + e.getMessage(),
                            "Put the server's certificate first, and each issuer after it.")
                    .stop(e);
        }
    }
}
