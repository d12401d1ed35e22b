package io.trailgate.cli.rest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.trailgate.deployment.Deployment;
import io.trailgate.deployment.home.Databases;
import io.trailgate.deployment.home.Home;
import io.trailgate.deployment.work.RunOptions;
import io.trailgate.deployment.work.Site;
import io.trailgate.engine.Throttle;
import io.trailgate.server.Listening;
import io.trailgate.server.Server;
import io.trailgate.server.access.Pem;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.Base64;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;

/** A deployment in this JVM that listens on loopback, and a client of it. Bodies are written with ' for ". */
final class Served implements AutoCloseable {
    static final String PASSWORD = "first-pässword";

    record Result(int status, String text) {
        JsonNode json() {
            try {
                return new ObjectMapper().readTree(text);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }

        String at(String pointer) {
            JsonNode node = json().at("/response" + pointer);
            assertThat(node.isMissingNode()).as(pointer + " in " + text).isFalse();
            return node.isContainerNode() ? node.toString() : node.asText();
        }

        Result is(int expected, String... shown) {
            assertThat(status).as(text).isEqualTo(expected);
            Stream.of(shown).forEach(part -> assertThat(text).contains(part));
            return this;
        }
    }

    final Home home;
    final Deployment deployment;
    final Server server;
    private final HttpClient client;

    Served(Path folder, boolean tls) throws IOException, GeneralSecurityException {
        home = new Home(folder);
        home.create();
        deployment = new Deployment(
                new Site(home, new Databases(Map.of()), RunOptions.of(false, 2, Throttle.Rate.UNLIMITED), line -> {}));
        server = new Server(
                deployment,
                new Listening(InetAddress.getLoopbackAddress(), 0, tls, Optional.empty()),
                Map.of(Server.PASSWORD_VARIABLE, PASSWORD),
                line -> {});
        deployment.resume();
        HttpClient.Builder builder =
                HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).proxy(HttpClient.Builder.NO_PROXY);
        client = (tls ? builder.sslContext(trustingOwnCertificate()) : builder).build();
    }

    private SSLContext trustingOwnCertificate() throws IOException, GeneralSecurityException {
        KeyStore store = KeyStore.getInstance("PKCS12");
        store.load(null, null);
        store.setCertificateEntry(
                "own",
                Pem.certificates("own", Pem.read(home.configFolder().resolve("certificate.pem")))
                        .get(0));
        TrustManagerFactory trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
        trust.init(store);
        SSLContext context = SSLContext.getInstance("TLS");
        context.init(null, trust.getTrustManagers(), null);
        return context;
    }

    Result get(String path) {
        return call("GET", path, "");
    }

    Result post(String path, String body) {
        return call("POST", path, body);
    }

    Result call(String method, String path, String body, String... headers) {
        return as("admin:" + PASSWORD, method, path, body, headers);
    }

    /** A path that starts with a slash is taken as it is. */
    Result as(String login, String method, String path, String body, String... headers) {
        HttpRequest.Builder request = HttpRequest.newBuilder(
                        URI.create(server.url() + (path.startsWith("/") ? path : "/services/v2/" + path)))
                .method(method, HttpRequest.BodyPublishers.ofString(body.replace('\'', '"')));
        if (!login.isEmpty()) {
            request.header("Authorization", basic(login));
        }
        if (headers.length > 0) {
            request.headers(headers);
        }
        HttpResponse<String> response = client.sendAsync(request.build(), HttpResponse.BodyHandlers.ofString())
                .join();
        return new Result(response.statusCode(), response.body());
    }

    static String basic(String login) {
        return "Basic " + Base64.getEncoder().encodeToString(login.getBytes(UTF_8));
    }

    /** Adds a user who is named as the role, and returns the login. */
    String user(String role) {
        post("authorizations/" + role + "/" + role, "{'credential': 'secret-of-" + role + "'}")
                .is(201);
        return role + ":secret-of-" + role;
    }

    /** The head of the answer to a GET with headers that the JDK's client does not send, and the body of a refusal. */
    String raw(String path, String... headers) throws IOException {
        try (Socket socket = new Socket(
                InetAddress.getLoopbackAddress(), URI.create(server.url()).getPort())) {
            socket.setSoTimeout(10_000);
            socket.getOutputStream()
                    .write(("GET " + path + " HTTP/1.1\r\n" + String.join("\r\n", headers) + "\r\n\r\n")
                            .getBytes(UTF_8));
            StringBuilder head = new StringBuilder();
            for (int next;
                    head.indexOf("\r\n\r\n") < 0
                            && (next = socket.getInputStream().read()) >= 0; ) {
                head.append((char) next);
            }
            Matcher length = Pattern.compile("Content-Length: (\\d+)").matcher(head);
            return head
                    + (length.find()
                            ? new String(socket.getInputStream().readNBytes(Integer.parseInt(length.group(1))), UTF_8)
                            : "");
        }
    }

    String log() {
        return String.join("\n", home.messages().lines(0));
    }

    @Override
    public void close() {
        server.close();
        deployment.close();
    }
}
