package io.trailgate.cli.admin;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.trailgate.core.DatabaseUrl;
import io.trailgate.core.Problem;
import io.trailgate.core.ProblemException;
import io.trailgate.core.settings.Alias;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import javax.net.ssl.HttpsURLConnection;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;

/**
 * A deployment's REST API. It uses no proxy and follows no redirect, so the password goes only where the user said.
 *
 * @param trusting whether any certificate is accepted
 */
record Remote(URI url, SavedLogins.Login who, boolean trusting, Consumer<String> trace) {
    private static final int CONNECT_MILLIS = 10_000;
    private static final int LARGEST_ANSWER = 64 << 20;

    private record Reply(int status, Document body) {}

    static URI address(String text) {
        URI url;
        try {
            url = new URI(text.replaceFirst("/+$", "")
                    .replaceFirst("^(?i)http:", "http:")
                    .replaceFirst("^(?i)https:", "https:"));
        } catch (URISyntaxException e) {
            throw malformed(); // without its cause, whose message quotes the text
        }
        if (!List.of("http", "https").contains(String.valueOf(url.getScheme()))
                || url.getHost() == null
                || url.getPort() > 65535
                || url.getUserInfo() != null
                || url.getQuery() != null
                || url.getFragment() != null) {
            throw malformed();
        }
        if (url.getScheme().equals("http")
                && !url.getHost().matches("(?i)localhost|127(\\.(25[0-5]|2[0-4]\\d|1?\\d?\\d)){3}|\\[::1]")) {
            throw new Problem(
                            "BAD_URL",
                            "Plain http would show your password to the network on its way to " + url.getHost() + ".",
                            "Use https, or a tunnel to 127.0.0.1.")
                    .stop();
        }
        return url;
    }

    private static ProblemException malformed() {
        return new Problem(
                        "BAD_URL",
                        "That is not the address of a deployment.",
                        "Write CONNECT https://host:9012 AS user.")
                .stop();
    }

    String deploymentName() {
        return accepted(call("GET", "config/health", null))
                .one("/response/deploymentName")
                .orElseThrow(() -> new Problem(
                                "NOT_CONNECTED", url + " is no Trailgate deployment.", "Check the host and the port.")
                        .stop());
    }

    Document command(String line, Optional<Alias> login) {
        return accepted(call("POST", "commands/admin", json -> {
            json.writeStringField("line", line);
            if (login.isPresent()) {
                json.writeObjectFieldStart("login");
                json.writeStringField("domain", login.get().domain());
                json.writeStringField("alias", login.get().name());
                json.writeEndObject();
            }
        }));
    }

    Optional<String> file(String name) {
        Reply reply = call("GET", pathOf(name), null);
        return reply.status() == HttpURLConnection.HTTP_NOT_FOUND
                ? Optional.empty()
                : Optional.of(accepted(reply).all("/response/lines").stream()
                        .map(line -> line + "\n")
                        .collect(Collectors.joining()));
    }

    void save(String name, String text, boolean exists) {
        String[] lines = text.lines().toArray(String[]::new);
        accepted(call(exists ? "PUT" : "POST", pathOf(name), json -> {
            json.writeFieldName("lines");
            json.writeArray(lines, 0, lines.length);
        }));
    }

    private static String pathOf(String file) {
        return "config/files/" + DatabaseUrl.encode(file);
    }

    private Document accepted(Reply reply) {
        if (reply.status() == HttpURLConnection.HTTP_UNAUTHORIZED) {
            throw new Problem(
                            Problem.BAD_PASSWORD,
                            url + " refused the login of " + who.user() + ".",
                            "Check the user and the password.")
                    .stop();
        }
        if (reply.status() / 100 != 2) {
            List<String> titles = reply.body().all("/messages/title");
            throw new Problem(
                            "REFUSED",
                            url + " answered with status " + reply.status() + ".",
                            titles.isEmpty() ? "Check that it is a Trailgate deployment." : String.join(" ", titles))
                    .stop();
        }
        return reply.body();
    }

    private Reply call(String method, String path, Document.@Nullable Fields fields) {
        String resource = url + "/services/v2/" + path;
        try {
            HttpURLConnection http = open(resource);
            http.setRequestMethod(method);
            // A command may wait for a source's transactions, for as long as they take.
            http.setReadTimeout(method.equals("GET") ? 3 * CONNECT_MILLIS : 0);
            if (fields != null) {
                byte[] body = Document.write(fields);
                http.setRequestProperty("Content-Type", "application/json");
                http.setDoOutput(true);
                // Streaming also keeps Java from sending a command again when the connection breaks.
                http.setFixedLengthStreamingMode(body.length);
                try (OutputStream request = http.getOutputStream()) {
                    request.write(body);
                }
            }
            int status = http.getResponseCode();
            try (InputStream in =
                    status < HttpURLConnection.HTTP_BAD_REQUEST ? http.getInputStream() : http.getErrorStream()) {
                byte[] answer = in == null ? new byte[0] : in.readNBytes(LARGEST_ANSWER);
                trace.accept(method + " " + resource + " " + status + "\n" + new String(answer, UTF_8));
                return new Reply(status, Document.read(answer));
            }
        } catch (SSLException e) {
            throw new Problem(
                            "NOT_CONNECTED",
                            "No secure connection to " + url + " was made: " + e.getMessage() + ".",
                            "Check that it serves https. To accept its certificate unchecked, end CONNECT with !.")
                    .stop(e);
        } catch (IOException e) {
            throw new Problem(
                            "NOT_CONNECTED",
                            url + " did not answer: " + e.getMessage() + ".",
                            "Check that 'trailgate serve' runs there. If a command was under way, INFO shows whether it took effect.")
                    .stop(e);
        }
    }

    private HttpURLConnection open(String resource) throws IOException {
        HttpURLConnection http =
                (HttpURLConnection) URI.create(resource).toURL().openConnection(Proxy.NO_PROXY);
        if (trusting && http instanceof HttpsURLConnection https) {
            AnyCertificate.acceptOn(https);
        }
        http.setInstanceFollowRedirects(false);
        http.setConnectTimeout(CONNECT_MILLIS);
        http.setRequestProperty("Accept", "application/json");
        http.setRequestProperty(
                "Authorization",
                "Basic " + Base64.getEncoder().encodeToString((who.user() + ":" + who.password()).getBytes(UTF_8)));
        return http;
    }
}
