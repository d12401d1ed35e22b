package io.trailgate.transport;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.trailgate.core.Folders;
import io.trailgate.core.OutageException;
import io.trailgate.core.Problem;
import io.trailgate.core.ProblemException;
import io.trailgate.core.StopSignal;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.lang.ref.WeakReference;
import java.net.ConnectException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpResponse;
import java.net.http.WebSocket;
import java.net.http.WebSocketHandshakeException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import javax.net.ssl.X509TrustManager;

/** Opens a WebSocket to another deployment, and says why if that fails. */
final class Dialler {
    private static final Duration PATIENCE = Duration.ofSeconds(15);
    private static final int LONGEST_REASON = 400;

    /** The text of the first message in an answer of the REST API. */
    private static final Pattern TITLE = Pattern.compile("\"title\"\\s*:\\s*\"((?:[^\"\\\\]++|\\\\.)*+)\"");

    private record Route(URI uri, List<Certificate> trusted) {}

    /**
     * A client cannot be closed, and keeps its threads until it is collected, so a path dials again with its last one.
     * Paths share none: a link that is not read fast enough holds up its client.
     */
    private static final Map<Route, WeakReference<HttpClient>> CLIENTS = new ConcurrentHashMap<>();

    private final URI uri;
    private final Path trusted;

    /** Without the parts that might hold a secret. */
    private final String address;

    Dialler(URI uri, Path trusted) {
        this.uri = uri;
        this.trusted = trusted;
        address = uri.getScheme() + "://" + uri.getHost() + (uri.getPort() < 0 ? "" : ":" + uri.getPort())
                + uri.getRawPath();
    }

    Link dial(String user, String password, StopSignal stop) {
        ClientSocket socket = new ClientSocket();
        CompletableFuture<WebSocket> opening = client().newWebSocketBuilder()
                .connectTimeout(PATIENCE)
                .header(
                        "Authorization",
                        "Basic " + Base64.getEncoder().encodeToString((user + ":" + password).getBytes(UTF_8)))
                .buildAsync(uri, socket)
                .copy()
                .orTimeout(PATIENCE.toSeconds() + 1, TimeUnit.SECONDS);
        StopSignal.Subscription cancelling = stop.onRaise(() -> opening.cancel(false));
        try (cancelling) {
            opening.join();
            return socket.link();
        } catch (CompletionException | CancellationException e) {
            socket.close();
            throw explain(e, user);
        }
    }

    private HttpClient client() {
        List<Certificate> added = !secure()
                ? List.of()
                : Folders.list(trusted).stream()
                        .filter(Files::isRegularFile)
                        .flatMap(file -> read(file).stream())
                        .toList();
        Route route = new Route(uri, added);
        CLIENTS.values().removeIf(last -> last.get() == null);
        HttpClient client =
                Optional.ofNullable(CLIENTS.get(route)).map(WeakReference::get).orElseGet(() -> newClient(added));
        CLIENTS.put(route, new WeakReference<>(client));
        return client;
    }

    private HttpClient newClient(List<Certificate> added) {
        HttpClient.Builder client =
                HttpClient.newBuilder().proxy(HttpClient.Builder.NO_PROXY).followRedirects(HttpClient.Redirect.NEVER);
        return (secure() ? client.sslContext(trust(added)) : client).build();
    }

    private boolean secure() {
        return "wss".equalsIgnoreCase(uri.getScheme());
    }

    private ProblemException explain(RuntimeException failure, String user) {
        Throwable cause = failure.getCause() == null ? failure : failure.getCause();
        if (cause instanceof WebSocketHandshakeException refusal) {
            return refused(refusal.getResponse(), user);
        }
        if (cause instanceof IllegalArgumentException) {
            return new Problem(
                            "PATH_REFUSED",
                            address + " is no WebSocket address.",
                            "Write ws://host:port/... or wss://host:port/...")
                    .stop();
        }
        for (Throwable inner = cause; inner != null; inner = inner.getCause()) {
            if (inner instanceof CertificateException) {
                return new Problem(
                                "BAD_CERTIFICATE",
                                "The certificate of " + address + " is refused: " + PathProblems.reason(inner),
                                "Use a host name that the certificate lists, and put the certificate or its issuer's into "
                                        + trusted + " as a PEM file.")
                        .stop(cause);
            }
        }
        return unreachable(
                cause instanceof ConnectException ? "no connection could be made" : PathProblems.reason(cause));
    }

    private ProblemException refused(HttpResponse<?> response, String user) {
        int status = response.statusCode();
        String body = response.body() instanceof String text ? text : "";
        Matcher title = TITLE.matcher(body);
        String reason = PathProblems.quote(
                        title.find() ? title.group(1).replace("\\n", " ").replaceAll("\\\\(.)", "$1") : body)
                .replaceAll("\\s+", " ");
        String answer = "HTTP " + status
                + (reason.isEmpty()
                        ? ""
                        : " \"" + reason.substring(0, Math.min(reason.length(), LONGEST_REASON)) + "\"");
        if (status == 408 || status == 409 || status == 429 || status >= 500) {
            return unreachable("it answers " + answer);
        }
        return new Problem(
                        "PATH_REFUSED",
                        address + " refuses the path with " + answer + ".",
                        status == 401 || status == 403
                                ? "Check the password and the role of user " + user + " in that deployment."
                                : "Check the path's address. Redirects are not followed.")
                .stop();
    }

    private OutageException unreachable(String why) {
        return new OutageException(
                new Problem(
                        "PATH_UNREACHABLE",
                        "Cannot connect to " + address + ": " + why + ".",
                        "Check the address, whether it takes ws or wss, and that the other deployment is running."),
                null);
    }

    private static SSLContext trust(List<Certificate> added) {
        try {
            TrustManagerFactory factory = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
            factory.init((KeyStore) null);
            List<Certificate> certificates =
                    new ArrayList<>(List.of(((X509TrustManager) factory.getTrustManagers()[0]).getAcceptedIssuers()));
            certificates.addAll(added);
            KeyStore store = KeyStore.getInstance(KeyStore.getDefaultType());
            store.load(null, null);
            for (Certificate certificate : certificates) {
                store.setCertificateEntry(Integer.toString(store.size()), certificate);
            }
            factory.init(store);
            SSLContext context = SSLContext.getInstance("TLS");
            context.init(null, factory.getTrustManagers(), null);
            return context;
        } catch (GeneralSecurityException | IOException e) {
            throw new IllegalStateException(e);
        }
    }

    private static List<Certificate> read(Path file) {
        try {
            String pem = new String(Files.readAllBytes(file), UTF_8).replace("\uFEFF", "");
            return List.copyOf(CertificateFactory.getInstance("X.509")
                    .generateCertificates(new ByteArrayInputStream(pem.getBytes(UTF_8))));
        } catch (CertificateException e) {
            throw new Problem(
                            "BAD_CERTIFICATE",
                            file + " holds no PEM certificate.",
                            "Replace the file, or take it out of that folder.")
                    .stop(e);
        } catch (IOException e) {
            throw Problem.ofFile(file, e).stop(e);
        }
    }
}
